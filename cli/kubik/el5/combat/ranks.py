"""Who stands where, and all that follows from that alone. Many states of a fight share it."""

from collections.abc import Sequence
from typing import NamedTuple

from kubik.el5.character.strikes import Strike
from kubik.el5.combat.combatant import Combatant

_MOST_KEPT = 2_000


class Prospect(NamedTuple):
    """What a strike on a `target` can be expected to deal in a unit of time."""

    rate: float
    target: int
    strike: Strike


class Ranks:
    """Each of its lists has an entry for every fighter. `near` are the enemies in melee reach.

    A fighter is `sheltered` in the back row, while anybody stands in front.
    """

    __slots__ = (
        "_attacks",
        "_kin",
        "enemies",
        "fighters",
        "friends",
        "near",
        "sheltered",
        "standing",
    )

    def __init__(self, fighters: tuple[Combatant, ...], standing: tuple[bool, ...]) -> None:
        self.fighters, self.standing = fighters, standing
        sides: tuple[list[int], list[int]] = [], []
        for me, fighter in enumerate(fighters):
            if standing[me]:
                sides[fighter.side].append(me)
        fronts = [[at for at in side if not fighters[at].in_back] for side in sides]
        self.friends = [sides[each.side] for each in fighters]
        self.enemies = [sides[1 - each.side] for each in fighters]
        self.sheltered = [each.in_back and bool(fronts[each.side]) for each in fighters]
        self.near = [
            [] if sheltered else fronts[1 - each.side] or sides[1 - each.side]
            for each, sheltered in zip(fighters, self.sheltered, strict=True)
        ]
        self._attacks: dict[tuple[int, int], list[Prospect]] = {}
        self._kin: dict[object, Ranks] = {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ranks) and (self.fighters, self.standing) == (
            other.fighters,
            other.standing,
        )

    def __hash__(self) -> int:
        return hash((self.fighters, self.standing))

    def changed(self, fighters: tuple[Combatant, ...], standing: tuple[bool, ...]) -> "Ranks":
        """Ranks that have been met before come with all that was worked out for them."""
        kin, key = self._kin, (fighters, standing)
        if (ranks := kin.get(key)) is None:
            if len(kin) >= _MOST_KEPT:
                kin.clear()
            ranks = kin[key] = Ranks(*key)
            ranks._kin = kin
        return ranks

    def attacks(self, me: int, options: Sequence[Strike]) -> list[Prospect]:
        """For each enemy in reach, the best of the `options`, which are the fighter's `usable`.

        They are in the order of the options. If one is best against all, it is there once.
        """
        if (found := self._attacks.get(key := (me, len(options)))) is None:
            found = self.prospects(me, options, self.enemies[me])
            is_plain = all(each.strike is found[0].strike for each in found)
            found = self._attacks[key] = found[:1] if is_plain else found
        return found

    def prospects(self, me: int, options: Sequence[Strike], among: Sequence[int]) -> list[Prospect]:
        """For each enemy `among` these who is in reach, the best of the `options`."""
        fighters, best = self.fighters, dict[int, Prospect]()
        for strike in options:
            if strike.for_friends:
                continue
            reached = self.near[me] if strike.reach == "melee" else self.enemies[me]
            rates, times = fighters[me].rates(strike), min(strike.traits.targets, len(reached))
            for at in reached:
                rate = times * rates[fighters[at]]
                if at in among and (at not in best or rate > best[at].rate):
                    best.pop(at, None)
                    best[at] = Prospect(rate, at, strike)
        return [*best.values()]
