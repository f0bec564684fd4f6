"""A fight played from its players' choices, with a log of moves that replays it."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from kubik.core.errors import BadMove, KubikError, add_round_to_error
from kubik.core.i18n import _
from kubik.lostworlds import pairing
from kubik.lostworlds.exchange import Blow
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.players import Player

T = TypeVar("T")


class Round(NamedTuple):
    """One round that was played."""

    before: Fight
    blows: list[Blow]
    after: Fight

    def healing(self, me: int) -> int:
        """Returns the body points that a fighter gained apart from the blows; negative if lost."""
        damage = sum(blow.damage for blow in self.blows if blow.victim == me)
        return self.after.vitals[me].body - (self.before.vitals[me].body - damage)

    def has_gained_state(self, me: int, state: str) -> bool:
        """Whether the fighter came into this state, or into one more of a state that stacks."""
        times_before = self.before.vitals[me].states.count(state)
        return self.after.vitals[me].states.count(state) > times_before

    def has_lost_state(self, me: int, state: str) -> bool:
        return state in self.before.vitals[me].states and state not in self.after.vitals[me].states


class Joined(NamedTuple):
    """A free fighter took on an enemy. `relieved` is the friend whom the enemy was drawn off."""

    after: Fight
    fighter: int
    enemy: int
    relieved: int | None


class Escaped(NamedTuple):
    """Some fighters escaped or resigned, all at once. Their status tells which."""

    after: Fight
    runners: list[int]


FightEvent = Round | Joined | Escaped


class Referee:
    """Asks the players for their choices, and plays the fight by them.

    `fight`, `events` and `moves` hold finished steps only, however the play is broken off.
    `chosen` are the maneuvers of a round that waits only for somebody to say whom they hit.
    """

    def __init__(self, fight: Fight, players: Sequence[Player]) -> None:
        self.fight = fight
        self.players = players
        self.events: list[FightEvent] = []
        self.moves: list[list[int | str]] = [[] for _player in players]
        self.chosen: dict[int, int] = {}

    def play(self) -> Iterator[FightEvent]:
        """Yields each step, until the fight ends or a fighter has no more moves."""
        while not self.fight.ending():
            yield from self._pair_free_fighters()
            engaged = self.fight.engaged_fighters()
            quitters = [me for me in engaged if self.players[me].chooses_resignation()]
            if quitters:
                resigned = Escaped(self.fight.resign(quitters), quitters)
                yield self._commit_event(resigned, [(me, "resign") for me in quitters])
                continue
            runners = [
                me for me in engaged if self._ask_player(me, self.players[me].chooses_escape)
            ]
            if runners:
                escaped = Escaped(self.fight.escape(runners), runners)
                yield self._commit_event(escaped, [(me, "escape") for me in runners])
            elif all(self.players[me].has_maneuver() for me in engaged):
                yield self._play_round(engaged)
            else:
                return

    def rounds(self) -> list[Round]:
        return [event for event in self.events if isinstance(event, Round)]

    def _ask_player(self, me: int, question: Callable[..., T], *more: object) -> T:
        """Returns the answer to a question. A bad move's error gets the round and the fighter."""
        try:
            return question(self.fight, me, *more)
        except BadMove as error:
            raise add_round_to_error(
                error, self.fight.round + 1, self.fight.fighters[me].shown
            ) from None

    def _commit_event(
        self, event: FightEvent, moves: Sequence[tuple[int, int | str]]
    ) -> FightEvent:
        """Moves on to the fight after the event, and logs the moves that made it."""
        self.fight = event.after
        self.chosen = {}
        self.events.append(event)
        for me, move in moves:
            self.moves[me].append(move)
        return event

    def _pair_free_fighters(self) -> Iterator[FightEvent]:
        for me in pairing.free_fighters(self.fight):
            if self.fight.opponents(me):
                continue
            enemy = self._ask_player(me, self.players[me].choose_enemy)
            if enemy is None:
                self.moves[me].append("wait")
            else:
                move = f"join {self.fight.fighters[enemy].name}"
                yield self._join_battle(me, enemy, [(me, move)])
        if not self.fight.stances:
            # Everybody is waiting, so the first of them has to begin.
            first = self.fight.standing()[0]
            yield self._join_battle(first, pairing.default_enemy(self.fight, first), [])

    def _join_battle(self, me: int, enemy: int, moves: list[tuple[int, str]]) -> FightEvent:
        relieved = pairing.outnumbered_by(self.fight, enemy)
        after = self._ask_player(me, pairing.join_battle, enemy)
        return self._commit_event(Joined(after, me, enemy, relieved), moves)

    def _check_ranges(self) -> None:
        try:
            self.fight.check_ranges()
        except KubikError as error:
            if self.fight.round:
                error.message = f"{_('Round {n}', n=self.fight.round)}: {error.message}"
            raise

    def _play_round(self, engaged: list[int]) -> FightEvent:
        fight = self.fight
        self._check_ranges()
        asked = sorted(engaged, key=lambda me: self.players[me].chooses_last())
        maneuvers = {me: self._ask_player(me, self.players[me].choose_maneuver) for me in asked}
        blows = fight.look_up_blows(maneuvers)
        self.chosen = maneuvers
        surplus = {me: fight.surplus_hits(blows, me) for me in engaged}
        targets = {}
        for me in engaged:
            targets[me] = self._ask_player(me, self.players[me].choose_targets, surplus[me])
        after, blows = fight.step(maneuvers, targets)
        moves: list[tuple[int, int | str]] = list(maneuvers.items())
        for blow in blows:
            if surplus[blow.striker] and blow.score is not None and not blow.spared:
                moves.append((blow.striker, f"hit {fight.fighters[blow.victim].name}"))
        return self._commit_event(Round(fight, blows, after), moves)
