"""Sizing an encounter for the party as it is now. Nothing is changed."""

import random
from collections.abc import Callable, Sequence
from typing import NamedTuple

from kubik.core.errors import KubikError
from kubik.core.i18n import _, language
from kubik.dice.source import RandomDice
from kubik.el5.character.card import Monster
from kubik.el5.combat.profile import CombatProfile
from kubik.el5.combat.roster import check_fighter_count
from kubik.el5.encounters.forecast import DIFFICULTIES, MONSTERS_SIDE, PARTY_SIDE, Forecast, Verdict
from kubik.el5.encounters.search import suggest_troops
from kubik.queries.battle_sides import find_battle_sides, find_living_cards, split_off_ambush
from kubik.storage.locating import list_ready_made
from kubik.workspace.draft import Draft
from kubik.workspace.henchmen import is_henchman
from kubik.workspace.workspace import Workspace

# Without --seed the battles' dice are always the same, so that a verdict can be had again.
USUAL_SEED = 0


class Encounter(NamedTuple):
    """Some monsters, and how the party fares against them.

    Each of the `cards` is a word that finds one. `words` are the same, but with ready-made
    monsters in the user's language.
    """

    cards: list[str]
    words: list[str]
    forecast: Forecast


def _make_encounter(cards: list[str], forecast: Forecast, work: Workspace) -> Encounter:
    foes = [each for each in forecast.profiles if each.side == MONSTERS_SIDE]
    words = []
    for card, foe in zip(cards, foes, strict=True):
        if language() == "ru" and not work.find_file(card) and not work.find_file(foe.shown):
            words.append(foe.shown.lower())
        else:
            words.append(card)
    return Encounter(cards, words, forecast)


def make_profiles(drafts: Sequence[Draft], side: int, work: Workspace) -> list[CombatProfile]:
    rules = work.library.el5
    party = work.party()
    profiles = []
    for draft in drafts:
        row = work.row_in(party, draft.reference)
        is_hired = side == PARTY_SIDE and is_henchman(draft, work)
        profiles.append(
            CombatProfile(
                draft.name, draft.shown, side, draft.creature, rules, row=row, is_hired=is_hired
            )
        )
    return profiles


def _card_word(draft: Draft) -> str:
    return draft.reference.removesuffix(".toml")


def split_off_difficulty(words: Sequence[str], work: Workspace) -> tuple[str | None, list[str]]:
    """Returns a word that is a difficulty and no card, and the other words."""
    found = next(
        (word for word in words if DIFFICULTIES.get(word) and not work.find_file(word)), None
    )
    return found, [word for word in words if word != found]


def size_encounter(
    words: Sequence[str],
    ambush: str | None,
    work: Workspace,
    seed: int | None,
    times: int | None,
    report: Callable[[float], None],
) -> Encounter:
    """Plays the battle that `battle start` would begin with these words, many times."""
    if seed is not None:
        work.dice = RandomDice(random.Random(f"counts {seed}"))
    ambushers, cards = split_off_ambush(words, ambush, work)
    heroes, foes = find_battle_sides(cards, work)
    check_fighter_count(len(heroes) + len(foes))
    profiles = make_profiles(heroes, PARTY_SIDE, work) + make_profiles(foes, MONSTERS_SIDE, work)
    forecast = Forecast(profiles, USUAL_SEED if seed is None else seed, ambushers)
    return _make_encounter([_card_word(foe) for foe in foes], forecast.run(times, report), work)


def find_encounters(
    cards: Sequence[str],
    wanted: Verdict,
    among: Sequence[str],
    work: Workspace,
    seed: int | None,
    report: Callable[[float], None],
) -> list[Encounter]:
    """Returns groups of the `wanted` difficulty for the party, made `among` some monsters.

    The `cards` stand in for the party, unless all are monsters and there is nothing else to choose.
    """
    named = find_living_cards(cards, work)
    if not among and all(isinstance(each.card, Monster) for each in named):
        named = []
        among = cards
    party = make_profiles(named or find_living_cards(["party"], work), PARTY_SIDE, work)
    check_fighter_count(len(party) + 1)
    words: list[str] = []
    for typed in among:
        words += [typed] if work.find_file(typed) else typed.split()
    found = suggest_troops(
        party,
        _read_stock(words, work),
        wanted,
        bool(words),
        random.Random(seed),
        USUAL_SEED if seed is None else seed,
        report,
    )
    return [_make_encounter(each.troop.cards, each.forecast, work) for each in found]


def _read_stock(words: Sequence[str], work: Workspace) -> dict[str, Monster]:
    """Returns the monsters named, or with no words the ready-made ones that no file here hides."""
    if words:
        drafts = find_living_cards(words, work)
    else:
        stems = [stem for stem, _file in list_ready_made(("monsters",))]
        drafts = [work.load_card(stem, None) for stem in stems if not work.find_file(stem)]
    stock = {}
    for draft in drafts:
        if not isinstance(draft.card, Monster):
            raise KubikError(
                _("{name} is a hero, and a group is made of monsters.", name=draft.shown)
            )
        stock[_card_word(draft)] = draft.card
    return stock
