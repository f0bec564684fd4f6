"""A turn as the table calls it: a strike, its targets and up to two numbers, in any order."""

import re
from collections.abc import Sequence
from dataclasses import replace

from kubik.core.errors import AmbiguousMove, IllegalMove, MalformedMove
from kubik.core.i18n import _
from kubik.core.names import (
    fold_name,
    has_name_prefix,
    shorten_text,
    suggest_name,
)
from kubik.core.resolver import (
    ACTIVE_FORM,
    TRANSLATED_RANKS,
    TURN_ORDER,
    Candidate,
    Rank,
    ambiguous_name_error,
    describe_candidate,
    match_candidates,
)
from kubik.el5.character.card import Hero, item_name
from kubik.el5.character.strikes import Strike
from kubik.el5.combat.battle import Battle
from kubik.el5.combat.players import best_attack, best_cure
from kubik.el5.combat.tags import PREPOSITIONS
from kubik.el5.combat.turns import Turn, check_strike

WORDS = {
    "pass": ("pass", "пас", "wait", "ждать", "пропуск"),
    "flee": ("flee", "бежать", "бегство"),
    "use": ("use", "применить", "drink", "выпить"),
    "attack": ("attack", "атака", "удар"),
}
_NUMBER = re.compile(r"[-+−]?[0-9]{1,12}")
_MOST_WORDS_IN_NAME = 6

# What some words can mean: a strike, a fighter's place, or one of the `WORDS`.
Reading = Candidate[Strike | int | str]


def default_strike(battle: Battle, me: int, target: int | None = None) -> Strike | None:
    """Returns the strike used last if it will do, against this target too; or else the best."""
    usable = battle.usable(me)
    last = battle.fighters[me].readied
    if last and last in usable and (target is None or target in battle.targets(me, last)):
        return last
    if target is not None and battle.fighters[target].side == battle.fighters[me].side:
        fitting = [strike for strike in usable if target in battle.targets(me, strike)]
        cure = best_cure(fitting, dead=not battle.fighters[target].stands)
        return cure or best_cure(usable) or best_attack(battle, me)
    return best_attack(battle, me, target) or best_attack(battle, me) or best_cure(usable)


def default_target(battle: Battle, me: int, strike: Strike) -> int:
    """Returns the last target if it will do, or else the best.

    An enemy who is falling at this very instant is passed over, unless all are.
    """
    options = battle.targets(me, strike)
    if not strike.for_friends:
        options = [enemy for enemy in options if battle.life(enemy)] or options
    last = battle.fighters[me].target
    if last is not None and last in options:
        return last
    return battle.best_target(me, strike, options)


def add_numbers(turn: Turn, numbers: Sequence[int]) -> Turn:
    """Returns the turn with the numbers that were called for it.

    A blow takes the roll and then the damage, healing only the amount, and flight only the roll.
    """
    heals = turn.strike is not None and turn.strike.for_friends
    if heals or turn.flees:
        most = 1
    elif turn.strike:
        most = 2
    else:
        most = 0
    if len(numbers) > most or any(number < 0 for number in numbers):
        raise MalformedMove(
            _("These numbers do not fit the turn: {numbers}.", numbers=" ".join(map(str, numbers))),
            fix=_("A blow takes the roll and the damage, healing the amount, and flight the roll."),
        )
    first = numbers[0] if numbers else None
    second = numbers[1] if len(numbers) > 1 else None
    return replace(turn, amount=first) if heals else replace(turn, roll=first, amount=second)


def describe_unusual_amount(turn: Turn) -> str:
    """Returns the warning for damage that was called outside the strike's range, or nothing."""
    if not turn.strike or turn.amount is None:
        return ""
    low, high = turn.strike.damage_range
    if low <= turn.amount <= high:
        return ""
    return _(
        "{amount} is outside the range of {strike}, {low}–{high}, and stands as called.",
        amount=turn.amount,
        strike=turn.strike.name,
        low=low,
        high=high,
    )


def parse_turn(
    battle: Battle, me: int, words: Sequence[str], fighters: Sequence[Candidate[int]]
) -> Turn:
    """Returns the turn that the words call for. The `fighters` are those who can be named."""
    fighter = battle.fighters[me]
    words = _drop_prepositions(" ".join(words).replace(",", " ").split(), fighters)
    readings, numbers = _read_words(battle, me, words, fighters)
    places = [each.meaning for each in readings if isinstance(each.meaning, int)]
    deed = _pick_deed(readings)
    if deed in ("pass", "flee"):
        if any(place != me for place in places):
            raise IllegalMove(_("It is the turn of {name}.", name=fighter.shown))
        return add_numbers(Turn(flees=deed == "flee"), numbers)
    is_empty = not readings and not numbers
    if is_empty and fighter.stopping_condition():
        return Turn()
    target = places[0] if places else None
    strike = deed if isinstance(deed, Strike) else default_strike(battle, me, target)
    if deed == "attack":
        strike = best_attack(battle, me, target) or strike
    if not strike:
        if is_empty:
            return Turn()
        raise IllegalMove(_("{name} has nothing to strike with.", name=fighter.shown))
    if len(places) > 1 and strike.traits.targets == 1:
        named = ", ".join(
            describe_candidate(each) for each in readings if isinstance(each.meaning, int)
        )
        raise AmbiguousMove(
            _("A blow has one target, and this names several: {names}.", names=named)
        )
    check_strike(battle, me, strike, target)
    if target is None:
        target = default_target(battle, me, strike)
    return add_numbers(Turn(strike, target, others=tuple(places[1:])), numbers)


def _pick_deed(readings: Sequence[Reading]) -> Strike | int | str | None:
    """Returns the one meaning that is no fighter, if there is one."""
    deeds = [each for each in readings if not isinstance(each.meaning, int)]
    if len(deeds) > 1:
        named = ", ".join(each.shown for each in deeds)
        raise AmbiguousMove(
            _("A turn is one thing to do, and this names several: {names}.", names=named)
        )
    return deeds[0].meaning if deeds else None


def _drop_prepositions(words: list[str], fighters: Sequence[Candidate[int]]) -> list[str]:
    """Leaves out prepositions. One counts as such only before a name, and if it is nobody's tag."""
    tags = {fighter.tag for fighter in fighters}
    prepositions = set(PREPOSITIONS) - tags
    kept = []
    for at, word in enumerate(words):
        is_before_name = at + 1 < len(words) and words[at + 1][0].isalpha()
        if not (is_before_name and fold_name(word) in prepositions):
            kept.append(word)
    return kept


def _read_words(
    battle: Battle, me: int, words: list[str], fighters: Sequence[Candidate[int]]
) -> tuple[list[Reading], list[int]]:
    """Returns what the words name, each thing once, and the numbers among them."""
    options = _list_readings(battle, me, fighters)
    readings: list[Reading] = []
    numbers = []
    at = 0
    while at < len(words):
        if _NUMBER.fullmatch(words[at]):
            numbers.append(int(words[at].replace("−", "-")))
            at += 1
            continue
        ahead = words[at : at + _MOST_WORDS_IN_NAME]
        reading, length = _read_name(options, ahead, TURN_ORDER)
        if reading is None:
            reading, length = _read_name(options, ahead, TRANSLATED_RANKS)
        if reading is None:
            raise _refuse_word(battle, me, words[at], fighters)
        if reading not in readings:
            readings.append(reading)
        at += length
    return readings, numbers


def _read_name(
    options: Sequence[Reading], words: list[str], order: Sequence[Rank]
) -> tuple[Reading | None, int]:
    """Returns what the longest name at the start of the words means, and how many it takes."""
    for length in range(len(words), 0, -1):
        text = " ".join(words[:length])
        found = match_candidates(text, options, order)
        if not found:
            continue
        if length == 2 and _NUMBER.fullmatch(words[1]):
            # With a Goblin and a Goblin 2, `goblin 2` may as well be a roll of 2 at the first.
            # Any other case of the first word fits both, and so leaves no such doubt.
            other_ranks = [rank for rank in order if rank is not ACTIVE_FORM]
            alone = match_candidates(words[0], options, other_ranks)
            if len(alone) == 1 and alone[0] not in found:
                found += alone
        if len(found) > 1:
            raise ambiguous_name_error(text, found, AmbiguousMove)
        return found[0], length
    return None, 0


def _list_readings(battle: Battle, me: int, fighters: Sequence[Candidate[int]]) -> list[Reading]:
    """Returns all that a word of this fighter's turn can mean."""
    profile = battle.fighters[me].profile
    strikes: dict[str, Strike] = {}
    for strike in profile.strikes:
        strikes.setdefault(strike.id, strike)
    readings: list[Reading] = []
    for strike in strikes.values():
        name = strike.name
        readings.append(
            Candidate(strike, str(name), name.en, name.ru, aliases=(strike.id, *name.also))
        )
    raisable = battle.fallen_friends(me) if profile.can_revive else []
    for fighter in fighters:
        readings.append(fighter._replace(active=fighter.active or fighter.meaning in raisable))
    for word, shown in (("pass", _("pass")), ("flee", _("flee")), ("attack", _("attack"))):
        # These are not active, so that only the whole word will do.
        readings.append(Candidate(word, shown, aliases=WORDS[word], active=False))
    return readings


def _refuse_word(
    battle: Battle, me: int, word: str, fighters: Sequence[Candidate[int]]
) -> MalformedMove:
    """Returns the error for a word that means nothing, with what may have been meant."""
    fighter = battle.fighters[me]
    strikes = [str(strike.name) for strike in battle.usable(me)]
    card = fighter.profile.card
    packed = [item for item in card.items if not item.equipped] if isinstance(card, Hero) else []
    if any(has_name_prefix(item_name(item, battle.rules), word) for item in packed):
        guess = _("To use a thing: use {thing}.", thing=word)
    else:
        names = [each.shown for each in battle.fighters]
        guess = suggest_name(word, [*strikes, *names, _("pass"), _("flee")])
    tags = {each.meaning: each.tag for each in fighters}
    choices = _(
        "Strikes: {strikes}. Enemies: {tags}.",
        strikes=", ".join(strikes) or "—",
        tags=", ".join(tags[enemy] for enemy in battle.enemies(me)),
    )
    return MalformedMove(
        _(
            "“{text}” is neither a fighter nor a strike of {name}.",
            text=shorten_text(word),
            name=fighter.shown,
        ),
        fix=f"{guess} {choices}".strip(),
        text=word,
    )
