"""A fight played from its players' choices, with a log of moves that replays it."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from kubik.core.errors import BadMove, KubikError, in_round
from kubik.core.i18n import _
from kubik.lostworlds import pairing
from kubik.lostworlds.exchange import Blow
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.players import Player

T = TypeVar("T")


class Round(NamedTuple):
    before: Fight
    blows: list[Blow]
    after: Fight


class Joined(NamedTuple):
    """`relieved` is the friend whom the enemy was drawn off."""

    after: Fight
    fighter: int
    enemy: int
    relieved: int | None


class Escaped(NamedTuple):
    after: Fight
    runners: list[int]


Event = Round | Joined | Escaped


class Referee:
    """`fight`, `events` and `moves` hold finished steps only, however the play is broken off.

    `chosen` are the maneuvers of a round that waits only for somebody to say whom they hit.
    """

    def __init__(self, fight: Fight, players: Sequence[Player]) -> None:
        self.fight = fight
        self.players = players
        self.events: list[Event] = []
        self.moves: list[list[int | str]] = [[] for _player in players]
        self.chosen: dict[int, int] = {}

    def play(self) -> Iterator[Event]:
        """Runs until the fight ends or a fighter has no more moves."""
        while not self.fight.ending():
            yield from self._regroup()
            engaged = self.fight.engaged()
            if runners := [me for me in engaged if self._ask(me, self.players[me].escapes)]:
                escaped = Escaped(self.fight.escape(runners), runners)
                yield self._commit(escaped, [(me, "escape") for me in runners])
            elif all(self.players[me].has_maneuver() for me in engaged):
                yield self._round(engaged)
            else:
                return

    def rounds(self) -> list[Round]:
        return [event for event in self.events if isinstance(event, Round)]

    def _ask(self, me: int, question: Callable[..., T], *more: object) -> T:
        try:
            return question(self.fight, me, *more)
        except BadMove as error:
            raise in_round(error, self.fight.round + 1, self.fight.fighters[me].shown) from None

    def _commit(self, event: Event, moves: Sequence[tuple[int, int | str]]) -> Event:
        self.fight, self.chosen = event.after, {}
        self.events.append(event)
        for me, move in moves:
            self.moves[me].append(move)
        return event

    def _regroup(self) -> Iterator[Event]:
        for me in pairing.unengaged(self.fight):
            if self.fight.opponents(me):
                continue
            enemy = self._ask(me, self.players[me].joins)
            if enemy is None:
                self.moves[me].append("wait")
            else:
                yield self._join(me, enemy, [(me, f"join {self.fight.fighters[enemy].name}")])
        if not self.fight.stances:
            # Everybody is waiting, so the first of them has to begin.
            first = self.fight.standing()[0]
            yield self._join(first, pairing.default_enemy(self.fight, first), [])

    def _join(self, me: int, enemy: int, moves: list[tuple[int, str]]) -> Event:
        relieved = pairing.outnumbered_by(self.fight, enemy)
        return self._commit(Joined(self._ask(me, pairing.join, enemy), me, enemy, relieved), moves)

    def _check_ranges(self) -> None:
        try:
            self.fight.check_ranges()
        except KubikError as error:
            if self.fight.round:
                error.message = f"{_('Round {n}', n=self.fight.round)}: {error.message}"
            raise

    def _round(self, engaged: list[int]) -> Event:
        fight = self.fight
        self._check_ranges()
        asked = sorted(engaged, key=lambda me: self.players[me].chooses_last())
        maneuvers = {me: self._ask(me, self.players[me].maneuver) for me in asked}
        blows, self.chosen = fight.blows(maneuvers), maneuvers
        surplus = {me: fight.surplus_hits(blows, me) for me in engaged}
        targets = {me: self._ask(me, self.players[me].targets, surplus[me]) for me in engaged}
        after, blows = fight.step(maneuvers, targets)
        moves: list[tuple[int, int | str]] = list(maneuvers.items())
        moves += [
            (blow.striker, f"hit {fight.fighters[blow.victim].name}")
            for blow in blows
            if surplus[blow.striker] and blow.score is not None and not blow.spared
        ]
        return self._commit(Round(fight, blows, after), moves)
