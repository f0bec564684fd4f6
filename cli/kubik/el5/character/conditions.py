"""Conditions on a card: putting them on and off, and finding those that are in force."""

from collections.abc import Iterator
from dataclasses import replace

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.core.names import fold_name
from kubik.el5.character.card import AnyCreature, Condition, Creature
from kubik.el5.rulebook import ConditionRule, Rulebook

STUNNED = "stunned"


def condition_name(name: str, rules: Rulebook) -> str:
    """Returns a condition's name in the user's language. A reminder stays as it is."""
    if name in rules.conditions:
        return str(rules.conditions[name].name)
    return name


def active_conditions(card: Creature, rules: Rulebook) -> list[ConditionRule]:
    """Returns the rules of the card's conditions, each once. A reminder has none."""
    names = dict.fromkeys(condition.name for condition in card.conditions)
    return [rules.conditions[name] for name in names if name in rules.conditions]


def acting_objections(card: Creature, rules: Rulebook) -> Iterator[str]:
    """Yields an objection for each condition that keeps the card from acting."""
    for condition in active_conditions(card, rules):
        if condition.stops:
            yield cannot_act_message(card.shown_name, str(condition.name))


def cannot_act_message(name: str, condition: str) -> str:
    return _("{name} cannot act: {condition}.", name=name, condition=condition)


def add_condition(
    card: AnyCreature, name: str, rounds: int | None, rules: Rulebook, days: int | None = None
) -> AnyCreature:
    """Returns the card with a condition, which takes the place of one of the same name.

    With neither `rounds` nor `days`, it lasts as long as the table says.
    """
    if rounds is None and days is None and name in rules.conditions:
        rounds = rules.conditions[name].rounds
    conditions = list(card.conditions)
    names = [fold_name(old.name) for old in conditions]
    if fold_name(name) in names:
        conditions[names.index(fold_name(name))] = Condition(name, rounds, days)
    else:
        conditions.append(Condition(name, rounds, days))
    return replace(card, conditions=tuple(conditions))


def time_for_trap(condition: Condition, rules: Rulebook) -> Condition:
    """Returns a trap's condition, with the table's rounds unless it has a length of its own."""
    rule = rules.conditions.get(condition.name)
    if rule is None or condition.rounds or condition.days:
        return condition
    return replace(condition, rounds=rule.trap_rounds or rule.rounds)


def bears_longer(card: Creature, new: Condition) -> bool:
    """Whether the card has this condition already, and for longer. A day outlasts any rounds."""
    return any(
        fold_name(old.name) == fold_name(new.name) and _rank_length(old) > _rank_length(new)
        for old in card.conditions
    )


def _rank_length(condition: Condition) -> tuple[bool, int, int]:
    is_endless = condition.rounds is None and condition.days is None
    return is_endless, condition.days or 0, condition.rounds or 0


def is_longer_lasting(old: int | None, new: int | None) -> bool:
    """Whether the `old` number of rounds outlasts the `new` one. None is for good."""
    if old is None:
        return True
    return new is not None and old > new


def remove_condition(card: AnyCreature, name: str, rules: Rulebook) -> AnyCreature:
    """Returns the card without a condition, and refuses one that it does not have."""
    kept = tuple(old for old in card.conditions if fold_name(old.name) != fold_name(name))
    if kept != card.conditions:
        return replace(card, conditions=kept)
    cause = _(
        "{name} has no condition “{condition}”.",
        name=card.shown_name,
        condition=condition_name(name, rules),
    )
    choices = ", ".join(condition_name(old.name, rules) for old in kept)
    raise KubikError(cause, fix=_("Choose from: {choices}.", choices=choices) if choices else "")


def remove_timed_conditions(card: AnyCreature) -> AnyCreature:
    """Returns the card without the conditions that last some rounds.

    These outlast neither a battle nor a day. Those that last some days stay.
    """
    return replace(
        card, conditions=tuple(old for old in card.conditions if old.days or not old.rounds)
    )
