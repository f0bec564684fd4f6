"""Nights of rest for several cards, and where their suppers come from."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from kubik.actions.stash import take_from_stash
from kubik.core.events import Event
from kubik.el5.character import resting
from kubik.el5.character.card import Hero, Item
from kubik.el5.events import Ate
from kubik.el5.items import equipment
from kubik.storage.files import CAMPAIGN
from kubik.workspace.draft import Draft
from kubik.workspace.henchmen import is_henchman, takes_share
from kubik.workspace.workspace import Workspace


class Camp:
    """The `sleepers`, who rest night after night until `report` tells all that happened.

    `rates` are the game master's percentages by pool, and those who are `hosted` eat for free.
    Otherwise a member of the party eats their own food, or else the stash's. With none there, a
    henchman eats from the pack of the sleeping hero who has the most.
    """

    def __init__(
        self,
        sleepers: Sequence[Draft],
        work: Workspace,
        rates: Mapping[str, int] | None = None,
        hosted: bool = False,
    ) -> None:
        self.sleepers = sleepers
        self.work = work
        self.rules = work.library.el5
        self.rates = rates or {}
        self.hosted = hosted
        party = work.party()
        self._members = [draft for draft in sleepers if work.member(party, draft.reference)]
        self._henchmen = [draft for draft in self._members if is_henchman(draft, work)]
        self._heroes = [draft for draft in self._members if takes_share(draft, work)]
        self._events: dict[Draft, list[Event]] = defaultdict(list)

    def spend_night(self, living: Sequence[Draft]) -> None:
        """Gives a supper and a night's sleep to the sleepers who are among the `living`."""
        sleepers = [draft for draft in self.sleepers if draft in living]
        for draft in sleepers:
            if isinstance(draft.card, Hero) and draft not in self._henchmen:
                self._serve_supper(draft)
        for draft in sleepers:
            if draft in self._henchmen:
                self._serve_supper(draft)
        for draft in sleepers:
            draft.card, events = resting.sleep_one_night(
                draft.creature, self.work.dice, self.rules, self.rates
            )
            self._events[draft] += events

    def _serve_supper(self, draft: Draft) -> None:
        has_eaten = self.hosted or resting.has_eaten_today(draft.creature)
        if not has_eaten:
            meal = self._take_meal(draft)
            if meal:
                self._events[draft].append(Ate(meal))
                has_eaten = True
        draft.card = resting.count_hunger(draft.creature, has_eaten)

    def _take_meal(self, draft: Draft) -> Item | None:
        meal = self._take_from_pack(draft)
        if meal is None and draft in self._members and not self.work.is_foreign(CAMPAIGN):
            meal = take_from_stash(
                lambda item: resting.is_ordinary_food(item, self.rules), self.work
            )
        if meal is None and draft in self._henchmen and self._heroes:
            meal = self._take_from_pack(max(self._heroes, key=self._count_meals))
        return meal

    def _count_meals(self, draft: Draft) -> int:
        return resting.count_meals(draft.hero.items, self.rules)

    def _take_from_pack(self, draft: Draft) -> Item | None:
        hero = draft.card
        if not isinstance(hero, Hero):
            return None
        at = resting.choose_meal(hero.items, self.rules)
        if at is None:
            return None
        draft.card = equipment.remove_item(hero, at, 1, self.rules)
        return hero.items[at]

    def report(self) -> None:
        """Emits what happened to each sleeper."""
        for draft, events in self._events.items():
            self.work.emit(draft, *events)
