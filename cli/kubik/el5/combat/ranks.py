"""Who stands where, and all that follows from that alone."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from kubik.el5.character.strikes import Strike
from kubik.el5.combat.profile import CombatProfile

SIDES = (0, 1)
# The two sides as the table calls them.
Camp = Literal["party", "monsters"]
_MOST_REMEMBERED = 2_000


class Prospect(NamedTuple):
    """What a strike on a `target` can be expected to deal in a unit of time."""

    rate: float
    target: int
    strike: Strike


class Ranks:
    """Whom each fighter has for friends and enemies, while the same ones are `standing`.

    Each list has an entry for every fighter. A fighter is `sheltered` in the back row while anybody
    stands in front, and `near` are the enemies in melee reach. Ranks never change, so a battle and
    its copies share them.
    """

    def __init__(self, profiles: tuple[CombatProfile, ...], standing: tuple[bool, ...]) -> None:
        self.profiles = profiles
        sides: list[list[int]] = [[], []]
        fronts: list[list[int]] = [[], []]
        for me, profile in enumerate(profiles):
            if standing[me]:
                sides[profile.side].append(me)
                if not profile.in_back:
                    fronts[profile.side].append(me)
        self.friends: list[list[int]] = []
        self.enemies: list[list[int]] = []
        self.sheltered: list[bool] = []
        self.near: list[list[int]] = []
        for profile in profiles:
            other_side = 1 - profile.side
            is_sheltered = profile.in_back and bool(fronts[profile.side])
            self.friends.append(sides[profile.side])
            self.enemies.append(sides[other_side])
            self.sheltered.append(is_sheltered)
            self.near.append([] if is_sheltered else fronts[other_side] or sides[other_side])
        self._best_prospects: dict[object, list[Prospect]] = {}
        self._remembered: dict[object, Ranks] = {}

    def regroup(self, profiles: tuple[CombatProfile, ...], standing: tuple[bool, ...]) -> "Ranks":
        """Returns the ranks of these fighters. Those met before keep all that was worked out."""
        key = (profiles, standing)
        ranks = self._remembered.get(key)
        if ranks is None:
            if len(self._remembered) >= _MOST_REMEMBERED:
                self._remembered.clear()
            ranks = self._remembered[key] = Ranks(profiles, standing)
            ranks._remembered = self._remembered
        return ranks

    def best_prospects(
        self, me: int, crystals: int, target: int | None, exposed: tuple[int, ...] = ()
    ) -> list[Prospect]:
        """Returns a fighter's prospects with so many crystals: at the `target`, or else at all.

        If one strike is best against all of them, only its first prospect is there. Only the
        `exposed` can be struck from behind.
        """
        # Fewer crystals only take strikes away, so their number tells which are left.
        key = (me, len(self.profiles[me].usable(crystals)), target, exposed)
        prospects = self._best_prospects.get(key)
        if prospects is None:
            among = self.enemies[me] if target is None else [target]
            prospects = self._list_prospects(me, crystals, among, exposed)
            if all(prospect.strike is prospects[0].strike for prospect in prospects):
                prospects = prospects[:1]
            self._best_prospects[key] = prospects
        return prospects

    def _list_prospects(
        self, me: int, crystals: int, among: Sequence[int], exposed: Sequence[int]
    ) -> list[Prospect]:
        """Returns the best strike at each enemy `among` these who is in reach.

        They come in the order of the fighter's strikes.
        """
        profile = self.profiles[me]
        best: dict[int, Prospect] = {}
        for strike in profile.usable(crystals):
            if strike.for_friends:
                continue
            reached = self.near[me] if strike.reach == "melee" else self.enemies[me]
            if strike.traits.from_behind:
                reached = [enemy for enemy in reached if enemy in exposed]
            rates = profile.rates(strike)
            struck_at_once = min(strike.traits.targets, len(reached))
            for enemy in reached:
                if enemy not in among:
                    continue
                rate = struck_at_once * rates[self.profiles[enemy]]
                if enemy not in best or rate > best[enemy].rate:
                    best.pop(enemy, None)
                    best[enemy] = Prospect(rate, enemy, strike)
        return list(best.values())
