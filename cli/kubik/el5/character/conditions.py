"""Conditions on a card: putting them on and off, and what they do to its numbers."""

from collections.abc import Iterator
from dataclasses import replace

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.core.names import fold
from kubik.el5.character.card import AnyCreature, Condition, Creature
from kubik.el5.rulebook import ConditionRule, Rulebook, Traits

STUNNED = "stunned"


def shown_name(name: str, rules: Rulebook) -> str:
    return str(rules.conditions[name].name) if name in rules.conditions else name


def in_force(card: Creature, rules: Rulebook) -> list[ConditionRule]:
    """The card's conditions that are more than reminders."""
    names = dict.fromkeys(condition.name for condition in card.conditions)
    return [rules.conditions[name] for name in names if name in rules.conditions]


def helplessness(card: Creature, rules: Rulebook) -> Iterator[str]:
    """An objection for each condition that keeps the card from acting."""
    for rule in in_force(card, rules):
        if rule.stops:
            yield cannot_act(card.shown_name, str(rule.name))


def cannot_act(name: str, condition: str) -> str:
    return _("{name} cannot act: {condition}.", name=name, condition=condition)


def with_condition(
    card: AnyCreature, name: str, rounds: int | None, rules: Rulebook
) -> AnyCreature:
    """It takes the place of one of the same name."""
    if rounds is None and name in rules.conditions:
        rounds = rules.conditions[name].rounds
    new = Condition(name, rounds)
    places = [at for at, old in enumerate(card.conditions) if fold(old.name) == fold(name)]
    at: int = places[0] if places else len(card.conditions)
    return replace(card, conditions=(*card.conditions[:at], new, *card.conditions[at + 1 :]))


def outlasts(old: int | None, new: int | None) -> bool:
    """Of two numbers of rounds, where None is for good."""
    return old is None or (new is not None and old > new)


def marked(card: AnyCreature, traits: Traits, rules: Rulebook) -> tuple[AnyCreature, list[str]]:
    """The card after a hit with these traits, and the conditions that begin on it."""
    card = replace(card, conditions=tuple(c for c in card.conditions if c.name not in traits.cures))
    begun = [STUNNED] * traits.stuns
    if traits.stuns:
        card = with_condition(card, STUNNED, None, rules)
    if name := traits.inflicts:
        rounds = traits.rounds or rules.conditions[name].rounds
        if not any(old.name == name and outlasts(old.rounds, rounds) for old in card.conditions):
            card = with_condition(card, name, rounds, rules)
            begun.append(name)
    return card, begun


def without_condition(card: AnyCreature, name: str, rules: Rulebook) -> AnyCreature:
    kept = tuple(old for old in card.conditions if fold(old.name) != fold(name))
    if kept == card.conditions:
        has = ", ".join(shown_name(old.name, rules) for old in kept)
        raise KubikError(
            _(
                "{name} has no condition “{condition}”.",
                name=card.shown_name,
                condition=shown_name(name, rules),
            ),
            fix=_("Choose from: {choices}.", choices=has) * bool(has),
        )
    return replace(card, conditions=kept)


def without_timed(card: AnyCreature) -> AnyCreature:
    """What lasts some rounds outlasts neither a battle nor a night."""
    return replace(card, conditions=tuple(old for old in card.conditions if old.rounds is None))
