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


def simulate(
    opening: Fight,
    opponents: Sequence[Opponent],
    times: int,
    generator: random.Random,
    report: Callable[[float], None] = lambda share: None,
) -> Tally:
    """The outcomes of so many fights from one opening. `report` is told the share done."""
    tally = Tally.of(len(opening.fighters))
    kind = _Duels if len(opening.fighters) == 2 else _Battles
    fights = kind(opening, opponents, generator)
    for done in range(times):
        report(done / times)
        fights.play(tally)
    return tally


class _Battles:
    def __init__(
        self, opening: Fight, opponents: Sequence[Opponent], generator: random.Random
    ) -> None:
        self.opening = opening
        self.players = [Computer(opponent, generator) for opponent in opponents]

    def play(self, tally: Tally) -> None:
        *_earlier, last = Referee(self.opening, self.players).play()
        fight = last.after
        if ending := fight.ending():
            dead = [me for me, state in enumerate(fight.vitals) if state.status == "dead"]
            tally.add(ending.winner, fight.round, dead, ending.reason == "limit")


class _Duels:
    """One on one, where each transition and each mix is worked out only the first time."""

    def __init__(
        self, opening: Fight, opponents: Sequence[Opponent], generator: random.Random
    ) -> None:
        self.opening = opening
        self.opponents = opponents
        self.random = generator.random
        self.positions = Positions(opening)
        self.mixes: dict[object, tuple[list[int], list[float]]] = {}

    def choose(
        self, me: int, position: int, bodies: tuple[int, int], rounds: int, stall: int
    ) -> int:
        opponent = self.opponents[me]
        key = me, position, bodies if opponent.heeds_body else stall
        if key not in self.mixes:
            if len(self.mixes) > _MOST_MIXES_KEPT:
                self.mixes.clear()
            mix = opponent.mix(self.positions.fight_at(position, bodies)._replace(round=rounds), me)
            self.mixes[key] = list(mix), list(accumulate(mix.values()))
        pages, thresholds = self.mixes[key]
        return pages[bisect(thresholds, self.random() * thresholds[-1], 0, len(pages) - 1)]

    def play(self, tally: Tally) -> None:
        first, second = fighters = self.opening.fighters
        rules, choose, transition = first.rules, self.choose, self.positions.transition
        position, rounds, bodies = 0, 0, (first.body_points, second.body_points)
        whole = sum(bodies)
        while min(bodies) > rules.unconscious_at and rounds < self.opening.max_rounds:
            stall = stall_level(rounds, whole - sum(bodies), whole) if rounds >= PATIENCE else 0
            position, damage, heals = transition(
                position,
                choose(0, position, bodies, rounds, stall),
                choose(1, position, bodies, rounds, stall),
            )
            bodies = bodies[0] - damage[1], bodies[1] - damage[0]
            if heals != (0, 0):
                bodies = first.healed(bodies[0], heals[0]), second.healed(bodies[1], heals[1])
            rounds += 1
        statuses = [status_at(body, rules) for body in bodies]
        standing = [f.side for f, s in zip(fighters, statuses, strict=True) if s == "standing"]
        dead = [me for me, status in enumerate(statuses) if status == "dead"]
        tally.add(standing[0] if len(standing) == 1 else None, rounds, dead, len(standing) == 2)
