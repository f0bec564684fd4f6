"""Many fights between computer opponents, counted."""

import random
from bisect import bisect
from collections.abc import Callable, Sequence
from itertools import accumulate

from kubik.core.tally import Tally
from kubik.lostworlds.fight import Fight, status_at
from kubik.lostworlds.opponents import PATIENCE, Opponent, stall_level
from kubik.lostworlds.players import Computer
from kubik.lostworlds.positions import Positions
from kubik.lostworlds.referee import Referee

_MOST_MIXES_KEPT = 100_000


def simulate_fights(
    opening: Fight,
    opponents: Sequence[Opponent],
    times: int,
    generator: random.Random,
    report: Callable[[float], None] = lambda share: None,
) -> Tally:
    """Plays so many fights from one opening, and counts them. `report` is told the share done."""
    tally = Tally.for_fighters(len(opening.fighters))
    kind = _Duels if len(opening.fighters) == 2 else _Battles
    fights = kind(opening, opponents, generator)
    for done in range(times):
        report(done / times)
        fights.play(tally)
    return tally


class _Battles:
    """Fights of any size, each played through by the referee."""

    def __init__(
        self, opening: Fight, opponents: Sequence[Opponent], generator: random.Random
    ) -> None:
        self.opening = opening
        self.players = [Computer(opponent, generator) for opponent in opponents]

    def play(self, tally: Tally) -> None:
        """Plays one fight, and adds its outcome to the tally."""
        events = list(Referee(self.opening, self.players).play())
        fight = events[-1].after
        ending = fight.ending()
        if ending:
            dead = [me for me, vitals in enumerate(fight.vitals) if vitals.status == "dead"]
            tally.add(ending.winner, fight.round, dead, ending.reason == "limit")


class _Duels:
    """Fights of one on one, where each transition and mix is worked out only the first time."""

    def __init__(
        self, opening: Fight, opponents: Sequence[Opponent], generator: random.Random
    ) -> None:
        self.opening = opening
        self.opponents = opponents
        self.random = generator.random
        self.positions = Positions(opening)
        self.mixes: dict[object, tuple[list[int], list[float]]] = {}

    def choose_maneuver(
        self, me: int, position: int, bodies: tuple[int, int], rounds: int, stall: int
    ) -> int:
        """Draws a maneuver with one random number, just as `random.choices` would."""
        opponent = self.opponents[me]
        situation = bodies if opponent.heeds_body else stall
        key = me, position, situation
        if key not in self.mixes:
            if len(self.mixes) > _MOST_MIXES_KEPT:
                self.mixes.clear()
            fight = self.positions.fight_at(position, bodies)._replace(round=rounds)
            mix = opponent.mix(fight, me)
            self.mixes[key] = list(mix), list(accumulate(mix.values()))
        pages, thresholds = self.mixes[key]
        return pages[bisect(thresholds, self.random() * thresholds[-1], 0, len(pages) - 1)]

    def play(self, tally: Tally) -> None:
        """Plays one fight, and adds its outcome to the tally."""
        first, second = self.opening.fighters
        unconscious_at = first.rules.unconscious_at
        bodies = first.body_points, second.body_points
        whole = sum(bodies)
        position = rounds = 0
        while min(bodies) > unconscious_at and rounds < self.opening.max_rounds:
            stall = stall_level(rounds, whole - sum(bodies), whole) if rounds >= PATIENCE else 0
            position, damage, heals = self.positions.transition(
                position,
                self.choose_maneuver(0, position, bodies, rounds, stall),
                self.choose_maneuver(1, position, bodies, rounds, stall),
            )
            bodies = bodies[0] - damage[1], bodies[1] - damage[0]
            if heals != (0, 0):
                bodies = (
                    first.apply_healing(bodies[0], heals[0]),
                    second.apply_healing(bodies[1], heals[1]),
                )
            rounds += 1
        self._add_outcome(tally, bodies, rounds)

    def _add_outcome(self, tally: Tally, bodies: tuple[int, int], rounds: int) -> None:
        standing_sides = []
        dead = []
        for me, fighter in enumerate(self.opening.fighters):
            status = status_at(bodies[me], fighter.rules)
            if status == "standing":
                standing_sides.append(fighter.side)
            elif status == "dead":
                dead.append(me)
        winner = standing_sides[0] if len(standing_sides) == 1 else None
        is_timeout = len(standing_sides) == 2
        tally.add(winner, rounds, dead, is_timeout)
