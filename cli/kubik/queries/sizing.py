"""Sizing an encounter for the party as it is now. Nothing is changed."""

import random
from collections.abc import Callable, Sequence
from typing import NamedTuple

from kubik.core import limits
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _
from kubik.el5.character.card import Monster
from kubik.el5.combat.combatant import Combatant
from kubik.el5.encounters.forecast import DIFFICULTIES, Forecast, Verdict
from kubik.el5.encounters.search import suggest
from kubik.queries.battle_sides import battle_sides, cards_named
from kubik.storage.locating import find_file, ready_made
from kubik.workspace.drafts import Draft
from kubik.workspace.workspace import Workspace

# Without --seed the battles' dice are always the same, so that a verdict can be had again.
_USUAL_SEED = 0


class Encounter(NamedTuple):
    """`cards` are the monsters, each by a word that finds its card."""

    cards: list[str]
    forecast: Forecast


def _fighters(drafts: Sequence[Draft], side: int, work: Workspace) -> list[Combatant]:
    rules, party = work.library.el5, work.party()
    return [
        Combatant(d.name, d.shown, side, d.creature, rules, row=work.row_in(party, d.reference))
        for d in drafts
    ]


def _word(draft: Draft) -> str:
    return draft.reference.removesuffix(".toml")


def difficulty_among(words: Sequence[str]) -> tuple[str | None, list[str]]:
    """A word that is a difficulty and no card, and the other words."""
    found = next((word for word in words if DIFFICULTIES.get(word) and not find_file(word)), None)
    return found, [word for word in words if word != found]


def size_up(
    words: Sequence[str],
    work: Workspace,
    seed: int | None,
    times: int | None,
    report: Callable[[float], None],
) -> Encounter:
    """Plays the battle that `battle start` would begin with these words, many times."""
    heroes, foes = battle_sides(words, work)
    if len(heroes) + len(foes) > limits.FIGHTERS:
        raise UsageError(_("A fight has from 2 to {n} fighters.", n=limits.FIGHTERS))
    fighters = _fighters(heroes, 0, work) + _fighters(foes, 1, work)
    forecast = Forecast(fighters, _USUAL_SEED if seed is None else seed)
    return Encounter([*map(_word, foes)], forecast.run(times, report))


def find_encounters(
    cards: Sequence[str],
    wanted: Verdict,
    among: Sequence[str],
    work: Workspace,
    seed: int | None,
    report: Callable[[float], None],
) -> list[Encounter]:
    """By default for the party, and among the ready-made monsters that no file here hides.

    The `cards` stand in for the party, unless all are monsters and there is nothing else to choose.
    """
    named = cards_named(cards, work)
    if not among and all(isinstance(each.card, Monster) for each in named):
        named, among = [], cards
    party = _fighters(named or cards_named(["party"], work), 0, work)
    if len(party) >= limits.FIGHTERS:
        raise UsageError(_("A fight has from 2 to {n} fighters.", n=limits.FIGHTERS))
    stock, among = {}, [w for each in among for w in ([each] if find_file(each) else each.split())]
    shipped = (
        work.card_file(stem, None)
        for stem, _file in ready_made(("monsters",))
        if not find_file(stem)
    )
    for draft in cards_named(among, work) if among else shipped:
        if not isinstance(draft.card, Monster):
            raise KubikError(_("{name} is a hero, and --from is for monsters.", name=draft.shown))
        stock[_word(draft)] = draft.card
    found = suggest(
        party,
        stock,
        wanted,
        bool(among),
        random.Random(seed),
        _USUAL_SEED if seed is None else seed,
        report,
    )
    return [Encounter(each.troop.cards, each.forecast) for each in found]
