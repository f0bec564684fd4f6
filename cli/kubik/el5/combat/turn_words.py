"""A turn as the table calls it: a strike, its targets and up to two numbers, in any order."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kubik.core.errors import AmbiguousMove, IllegalMove, MalformedMove
from kubik.core.i18n import _
from kubik.core.names import begins, either, fold, shortened, suggestion
from kubik.el5.character.card import item_name
from kubik.el5.character.strikes import Strike
from kubik.el5.combat.battle import Battle, Turn
from kubik.el5.combat.players import best_attack, best_cure
from kubik.el5.combat.tags import PREPOSITIONS

WORDS = {
    "pass": ("pass", "пас", "wait", "ждать", "пропуск"),
    "flee": ("flee", "бежать", "бегство"),
    "use": ("use", "применить", "drink", "выпить"),
    "attack": ("attack", "атака", "удар"),
}
_NUMBER = re.compile(r"[-+−]?[0-9]{1,12}")
_LONGEST_NAME = 6


class Reading(NamedTuple):
    """What some words can mean: a strike, a fighter's place, or one of the `WORDS`."""

    meaning: Strike | int | str
    shown: str


def default_strike(battle: Battle, me: int, target: int | None = None) -> Strike | None:
    """The last one used if it will do, against this target too; or else the best."""
    usable, last = battle.usable(me), battle.states[me].readied
    if last and last in usable and (target is None or target in battle.targets(me, last)):
        return last
    if target is not None and battle.fighters[target].side == battle.fighters[me].side:
        fitting = [s for s in usable if target in battle.targets(me, s)]
        cure = best_cure(fitting, dead=not battle.states[target].stands)
        return cure or best_cure(usable) or best_attack(battle, me)
    among = () if target is None else [target]
    return best_attack(battle, me, among) or best_attack(battle, me) or best_cure(usable)


def default_target(battle: Battle, me: int, strike: Strike) -> int:
    """The last one if it will do, or else the best; not one who is falling at this very instant."""
    options, last = battle.targets(me, strike), battle.states[me].target
    options = [at for at in options if strike.for_friends or battle.life(at)] or options
    return last if last is not None and last in options else battle.best_target(me, strike, options)


def with_numbers(turn: Turn, numbers: Sequence[int]) -> Turn:
    """The roll and then the damage; for healing only the amount, and for flight only the roll."""
    heals = bool(turn.strike and turn.strike.for_friends)
    most = 1 if heals or turn.flees else 2 if turn.strike else 0
    if len(numbers) > most or any(number < 0 for number in numbers):
        raise MalformedMove(
            _("These numbers do not fit the turn: {numbers}.", numbers=" ".join(map(str, numbers))),
            fix=_("A blow takes the roll and the damage, healing the amount, and flight the roll."),
        )
    first, second = (numbers[at] if numbers[at:] else None for at in (0, 1))
    return turn._replace(amount=first) if heals else turn._replace(roll=first, amount=second)


def unusual_amount(turn: Turn) -> str:
    """The warning for damage that was called outside the strike's range, and stands even so."""
    if not turn.strike or turn.amount is None:
        return ""
    low, high = turn.strike.damage_range
    warning = _(
        "{amount} is outside the range of {strike}, {low}–{high}, and stands as called.",
        amount=turn.amount, strike=turn.strike.name, low=low, high=high,
    )  # fmt: skip
    return warning * (not low <= turn.amount <= high)


def parse_turn(
    battle: Battle, me: int, words: Sequence[str], names: Sequence[Sequence[str]]
) -> Turn:
    """`names` are each fighter's tag and other spellings; one who has left has none."""
    words = _without_prepositions(" ".join(words).replace(",", " ").split(), names)
    readings, numbers = _read(battle, me, words, names)
    targets = [each for each in readings if isinstance(each.meaning, int)]
    deeds = [each for each in readings if each not in targets]
    if deeds[1:]:
        names_of = ", ".join(each.shown for each in deeds)
        raise AmbiguousMove(
            _("A turn is one thing to do, and this names several: {names}.", names=names_of)
        )
    deed = deeds[0].meaning if deeds else None
    places = [each.meaning for each in targets if isinstance(each.meaning, int)]
    target = places[0] if places else None
    if deed in ("pass", "flee"):
        if {*places} - {me}:
            raise IllegalMove(_("It is the turn of {name}.", name=battle.fighters[me].shown))
        return with_numbers(Turn(flees=deed == "flee"), numbers)
    if not (deed or targets or numbers) and battle.stopped_by(me):
        return Turn()
    strike = deed if isinstance(deed, Strike) else default_strike(battle, me, target)
    if deed == "attack":
        strike = best_attack(battle, me, () if target is None else [target]) or strike
    if not strike:
        if readings or numbers:
            raise IllegalMove(
                _("{name} has nothing to strike with.", name=battle.fighters[me].shown)
            )
        return Turn()
    if places[1:] and strike.traits.targets == 1:
        names_of = ", ".join(each.shown for each in targets)
        raise AmbiguousMove(
            _("A blow has one target, and this names several: {names}.", names=names_of)
        )
    battle.check_strike(me, strike, target)
    target = default_target(battle, me, strike) if target is None else target
    return with_numbers(Turn(strike, target, others=tuple(places[1:])), numbers)


def _without_prepositions(words: list[str], names: Sequence[Sequence[str]]) -> list[str]:
    """One counts as such only before a name, and if it is nobody's tag."""
    prepositions = {*PREPOSITIONS} - {spellings[0] for spellings in names if spellings}
    pairs = zip(words, [*words[1:], ""], strict=False)
    return [
        w for w, following in pairs if not (fold(w) in prepositions and following[:1].isalpha())
    ]


def _read(
    battle: Battle, me: int, words: list[str], names: Sequence[Sequence[str]]
) -> tuple[list[Reading], list[int]]:
    """A whole name comes before the start of one, and a longer name before a shorter."""
    readings, numbers, at = list[Reading](), [], 0
    while at < len(words):
        if _NUMBER.fullmatch(words[at]):
            numbers.append(int(words[at].replace("−", "-")))
            at += 1
            continue
        alone = _readings(battle, me, words[at], names)
        for length in range(min(_LONGEST_NAME, len(words) - at), 0, -1):
            text = " ".join(words[at : at + length])
            if found := _readings(battle, me, text, names):
                break
        else:
            raise _unknown(battle, me, words[at], names)
        if length == 2 and _NUMBER.fullmatch(words[at + 1]) and len(alone) == 1:
            # With a Goblin and a Goblin 2, `goblin 2` may as well be a roll of 2 at the first.
            found += [each for each in alone if each not in found]
        if len(found) > 1:
            raise AmbiguousMove(
                _(
                    "“{text}” can mean {readings}.",
                    text=text,
                    readings=either([f.shown for f in found]),
                ),
                fix=_("Type a little more of the name, or the tag."),
            )
        readings += [each for each in found if each not in readings]
        at += length
    return readings, numbers


def _everything(
    battle: Battle, me: int, names: Sequence[Sequence[str]]
) -> Iterator[tuple[Reading, Sequence[str], str]]:
    """Each meaning with its whole spellings, and the name whose start will also do."""
    strikes: dict[str, Strike] = {}
    for strike in battle.fighters[me].strikes:
        strikes.setdefault(strike.id, strike)
    for strike in strikes.values():
        yield (
            Reading(strike, str(strike.name)),
            (strike.id, *strike.name.spellings),
            str(strike.name),
        )
    for at, (fighter, spellings) in enumerate(zip(battle.fighters, names, strict=True)):
        if spellings:
            reading = Reading(at, f"{fighter.shown} ({spellings[0]})")
            may_be_meant = battle.states[at].stands or (
                battle.fighters[me].revives and at in battle.fallen_friends(me)
            )
            yield reading, spellings, fighter.shown * may_be_meant
    for word in ("pass", "flee", "attack"):
        shown = {"pass": _("pass"), "flee": _("flee"), "attack": _("attack")}[word]
        yield Reading(word, shown), WORDS[word], ""


def _readings(battle: Battle, me: int, text: str, names: Sequence[Sequence[str]]) -> list[Reading]:
    everything, wanted = list(_everything(battle, me, names)), fold(text)
    whole = [reading for reading, spellings, _name in everything if wanted in map(fold, spellings)]
    return whole or [reading for reading, _spellings, name in everything if begins(name, text)]


def _unknown(battle: Battle, me: int, word: str, names: Sequence[Sequence[str]]) -> MalformedMove:
    fighter = battle.fighters[me]
    strikes = [str(strike.name) for strike in battle.usable(me)]
    tags = [names[at][0] for at in battle.enemies(me)]
    near = suggestion(
        word, [*strikes, *(each.shown for each in battle.fighters), _("pass"), _("flee")]
    )
    choices = _(
        "Strikes: {strikes}. Enemies: {tags}.",
        strikes=", ".join(strikes) or "—",
        tags=", ".join(tags),
    )
    carried = getattr(fighter.card, "items", ())
    if any(begins(item_name(item, battle.rules), word) for item in carried if not item.equipped):
        near = _("To use a thing: use {thing}.", thing=word)
    return MalformedMove(
        _(
            "“{text}” is neither a fighter nor a strike of {name}.",
            text=shortened(word),
            name=fighter.shown,
        ),
        fix=f"{near} {choices}".strip(),
        text=word,
    )
