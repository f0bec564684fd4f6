"""Playing an adventure's fights in order, many times, with the wounds of each carried over."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from kubik.actions.battle import AddFighters, StartBattle
from kubik.actions.rest import Rest
from kubik.actions.step_trials import SoundStep
from kubik.actions.supplies import Supplies
from kubik.actions.travel import Travel
from kubik.core.errors import KubikError
from kubik.core.tally import find_wilson_interval
from kubik.el5.combat.profile import CombatProfile
from kubik.el5.combat.ranks import Camp
from kubik.el5.encounters.forecast import MONSTERS_SIDE, PARTY_SIDE, Verdict, find_verdict
from kubik.el5.encounters.wounded_fight import WoundedFight
from kubik.el5.items.drinking import drink_between_fights
from kubik.el5.rulebook import Rulebook
from kubik.queries.battle_sides import find_battle_sides, split_off_ambush
from kubik.queries.sizing import make_profiles
from kubik.storage.files.adventure_state import Journey
from kubik.workspace.draft import Draft
from kubik.workspace.henchmen import is_henchman
from kubik.workspace.performing import Action
from kubik.workspace.rehearsal import Rehearsal
from kubik.workspace.rolled_counts import roll_card_counts

# Besides fights, loot and travel, only these steps change whether the party lives.
_STEPS_THAT_COUNT = ("trap", "damage", "heal", "condition", "rest", "give")
# So many times through, or as many as fit in so many turns, but never under the least. The measure
# is in turns and not in seconds, so that a seed gives the same figures everywhere.
_RUNS = 200
_TURNS = 14_000
_LEAST_RUNS = 30
# A step that is no fight takes about as long as so many turns.
_TURNS_FOR_STEP = 6


class FightOdds(NamedTuple):
    verdict: Verdict
    win: float
    death: float


@dataclass
class FightRecord:
    """A `step` that begins a battle, and how the times went that somebody lived to fight it.

    `words` name the fighters, with any reinforcements of the same scene.
    """

    step: SoundStep
    words: list[str]
    ambushers: Camp | None
    fought: int = 0
    won: int = 0
    mourned: int = 0

    def find_odds(self, rules: Rulebook) -> FightOdds:
        """Returns the fight's chances for those who reach it. One that nobody reaches is lost."""
        if not self.fought:
            return FightOdds("deadly", win=0.0, death=1.0)
        verdict = find_verdict(self.mourned, self.fought, rules)
        return FightOdds(verdict, self.won / self.fought, self.mourned / self.fought)


@dataclass
class Playthroughs:
    """The counts over all `runs`. `mourned` are those in which any hero died, in a fight or not."""

    fights: list[FightRecord] = field(default_factory=list)
    runs: int = 0
    mourned: int = 0

    @property
    def death(self) -> float:
        """The share of runs in which any hero died."""
        return self.mourned / self.runs

    @property
    def death_interval(self) -> tuple[float, float]:
        return find_wilson_interval(self.mourned, self.runs)

    def find_verdict(self, rules: Rulebook) -> Verdict:
        return find_verdict(self.mourned, self.runs, rules)


class _Lineup(NamedTuple):
    """A fight, with the party's members by their places in it."""

    fight: WoundedFight
    members: dict[int, Draft]


def plan_fights(steps: Sequence[SoundStep], rehearsal: Rehearsal) -> list[FightRecord]:
    fights: list[FightRecord] = []
    for step in steps:
        if isinstance(step.action, StartBattle):
            ambushers, words = split_off_ambush(step.action.words, step.action.ambush, rehearsal)
            fights.append(FightRecord(step, words, ambushers))
        elif isinstance(step.action, AddFighters) and not step.action.side and fights:
            fights[-1].words += step.action.words
    return fights


class Playthrough:
    """Takes the party through the steps in written order. The dead stay dead."""

    def __init__(self, steps: Sequence[SoundStep], rehearsal: Rehearsal) -> None:
        self.steps = steps
        self.rehearsal = rehearsal
        rehearsal.start_over()
        self._supplies = {
            id(step): Supplies(step, rehearsal) for step in steps if step.word == "loot"
        }
        self.counts = Playthroughs(plan_fights(steps, rehearsal))
        self._fights = {id(fight.step): fight for fight in self.counts.fights}
        living = self._list_living(rehearsal.members)
        self._heroes = [each for each in living if not is_henchman(each, rehearsal)] or living
        self._lineups: dict[object, _Lineup] = {}
        self._sides: dict[tuple[str, ...], list[list[Draft]]] = {}
        self._profiles: dict[object, CombatProfile] = {}
        self._turns = 0

    def run(self, times: int | None, report: Callable[[float], None]) -> Playthroughs:
        """Plays so many `times`, or else enough for a verdict."""
        while self._share_done(times) < 1:
            report(self._share_done(times))
            self._play_once()
        return self.counts

    def _share_done(self, times: int | None) -> float:
        runs = self.counts.runs
        if times:
            return runs / times
        return max(runs / _RUNS, min(self._turns / _TURNS, runs / _LEAST_RUNS))

    def _list_living(self, drafts: Sequence[Draft]) -> list[Draft]:
        """Goes by the number on the card, which is far quicker than working out a maximum."""
        return [draft for draft in drafts if draft.creature.life.current != 0]

    def _play_once(self) -> None:
        self.rehearsal.start_over()
        for step in self.steps:
            if id(step) in self._fights:
                if not self._list_living(self._heroes):
                    break
                self._play_fight(self._fights[id(step)])
            elif id(step) in self._supplies:
                self._supplies[id(step)].put_in_stash()
            elif step.word in _STEPS_THAT_COUNT:
                self._apply(step.action)
            elif isinstance(step.action, Travel):
                self._walk(step.action)
        self.counts.runs += 1
        if self._list_living(self._heroes) != self._heroes:
            self.counts.mourned += 1

    def _apply(self, action: Action) -> None:
        """Applies a step, unless the way that the game has gone leaves nobody for it."""
        self._turns += _TURNS_FOR_STEP
        self.rehearsal.begin_action()
        with suppress(KubikError):
            action.apply_to(self.rehearsal)

    def _walk(self, travel: Travel) -> None:
        """Takes a journey for so many nights of rest. Its chance encounters are not played."""
        days = travel.count_days(Journey(left=1), self.rehearsal)
        self._apply(Rest(("party",), days))

    def _play_fight(self, record: FightRecord) -> None:
        living = self._list_living(self.rehearsal.members)
        self._drink_potions(living)
        heroes_before = self._list_living(self._heroes)
        lineup = self._find_lineup(record)
        cards = {me: draft.creature for me, draft in lineup.members.items()}
        outcome = lineup.fight.play(cards, self.rehearsal.luck)
        for me, draft in lineup.members.items():
            draft.card = outcome.cards[me]
        self._turns += outcome.turns
        record.fought += 1
        if outcome.is_won:
            record.won += 1
        if self._list_living(self._heroes) != heroes_before:
            record.mourned += 1

    def _drink_potions(self, living: Sequence[Draft]) -> None:
        stash = self.rehearsal.stash
        stash.card, cards = drink_between_fights(
            stash.holder,
            [draft.creature for draft in living],
            self.rehearsal.dice,
            self.rehearsal.library.el5,
        )
        for draft, card in zip(living, cards, strict=True):
            draft.card = card

    def _find_lineup(self, record: FightRecord) -> _Lineup:
        """Returns the fight for this roll of its counts, and for the party as it stands."""
        words = tuple(roll_card_counts(record.words, self.rehearsal))
        members = self.rehearsal.members
        living = self._list_living(members)
        fighters = [
            (draft, side)
            for side, drafts in zip(
                (PARTY_SIDE, MONSTERS_SIDE), self._find_sides(words), strict=True
            )
            for draft in drafts
            if draft not in members or draft in living
        ]
        profiles = tuple(self._find_profile(draft, side) for draft, side in fighters)
        key = (profiles, record.ambushers)
        if key not in self._lineups:
            places = {me: draft for me, (draft, _side) in enumerate(fighters) if draft in members}
            self._lineups[key] = _Lineup(WoundedFight(profiles, record.ambushers), places)
        return self._lineups[key]

    def _find_sides(self, words: tuple[str, ...]) -> list[list[Draft]]:
        """Returns the cards that the words name, as they would be with nobody dead."""
        if words not in self._sides:
            cards = [draft.card for draft in self.rehearsal.members]
            self.rehearsal.restore_party()
            self._sides[words] = find_battle_sides(words, self.rehearsal)
            for draft, card in zip(self.rehearsal.members, cards, strict=True):
                draft.card = card
        return self._sides[words]

    def _find_profile(self, draft: Draft, side: int) -> CombatProfile:
        """Returns a fighter's numbers, which are costly, and change only with their conditions."""
        key = (draft, side, draft.creature.conditions)
        if key not in self._profiles:
            self._profiles[key] = make_profiles([draft], side, self.rehearsal)[0]
        return self._profiles[key]
