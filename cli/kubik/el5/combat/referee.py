"""A duel played from its fighters' moves, with a log of moves that replays it.

Written moves and the computer's are declared ahead, as soon as the last has landed. A person's
are made when the turn comes, as in a battle, and are logged with `LATE` before them.
"""

import random
from collections import deque
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from kubik.core.advice import SuggestedFlag, advise
from kubik.core.errors import BadMove, KubikError, add_round_to_error
from kubik.core.i18n import _, format_thousands
from kubik.core.resolver import Handle
from kubik.core.tally import Tally
from kubik.dice.source import Dice
from kubik.el5.combat.battle import Battle
from kubik.el5.combat.battle_events import BattleEvent, Struck
from kubik.el5.combat.clock import advance_clock
from kubik.el5.combat.orders import format_order, parse_order
from kubik.el5.combat.players import Tactician, best_attack
from kubik.el5.combat.turn_loop import TurnLoop
from kubik.el5.combat.turns import Turn

LATE = "!"
# However fast the fighters are, a fight has to end.
MOST_BLOWS = 50_000


@dataclass(slots=True)
class LoggedTurn:
    """A move of a duel, and what came of it. A late one has no `turn` until it is chosen."""

    turn: Turn | None
    is_late: bool
    events: Sequence[BattleEvent] = ()

    def log_outcome(self, turn: Turn, events: Sequence[BattleEvent]) -> None:
        """Keeps the turn as it was made. A strike from behind stays, since it set the wait."""
        declared = self.turn.strike if self.turn else None
        if declared and declared.traits.from_behind:
            turn = replace(turn, strike=declared)
        self.turn = turn
        self.events = events


class BattleReferee(TurnLoop):
    """Plays a duel until it ends, or somebody has no move left.

    `orders` are each fighter's written moves, and a fighter with no player stops when they end.
    The players of `people` are asked late. A move may name a fighter by one of the `handles`.
    """

    def __init__(
        self,
        battle: Battle,
        dice: Dice,
        generator: random.Random,
        players: Sequence[Tactician | None],
        orders: Sequence[Sequence[int | str]],
        people: Collection[int] = (),
        handles: Sequence[Handle] = (),
    ) -> None:
        super().__init__(battle, dice, generator)
        self.players = list(players)
        self.people = people
        self.handles = handles
        self.orders_left = [deque(map(str, moves)) for moves in orders]
        self.events: list[BattleEvent] = []
        self._log: list[list[LoggedTurn]] = [[] for _player in players]
        self._to_declare = list(range(len(players)))
        self._out_of_moves: set[int] = set()

    def list_moves(self) -> list[list[str]]:
        """Returns the orders that replay each fighter's part."""
        return [
            [self._format_move(me, move) for move in moves] for me, moves in enumerate(self._log)
        ]

    def _format_move(self, me: int, move: LoggedTurn) -> str:
        """Returns a move as an order, with the targets that it turned out to have."""
        sign = LATE if move.is_late else ""
        turn = move.turn
        if turn is None:
            return sign
        struck = [event.aimed_at for event in move.events if isinstance(event, Struck)]
        if struck:
            turn = replace(turn, target=struck[0], others=tuple(struck[1:]))
        return sign + format_order(self.battle, me, turn)

    def play(self) -> None:
        super().play()
        if self.battle.ending:
            self._check_length()

    def record(self, events: Sequence[BattleEvent]) -> None:
        self.events += events

    def prepare_turn(self) -> bool:
        """Between two instants, has those who have acted declare their next moves."""
        battle = self.battle
        if battle.acted:
            return True
        self._check_length()
        for me in self._to_declare:
            if battle.fighters[me].stands:
                self._declare_move(me)
        self._to_declare = []
        if not self._out_of_moves:
            return True
        # The fight goes on until somebody who has no move would have to make one.
        ahead = battle.copy()
        advance_clock(ahead)
        return ahead.ending is not None or self._out_of_moves.isdisjoint(ahead.acting())

    def _check_length(self) -> None:
        if len(self.events) > MOST_BLOWS:
            raise KubikError(
                _("A fight is limited to {n} blows.", n=format_thousands(MOST_BLOWS)),
                fix=advise(
                    _("Lower {flag}, or the fighters' time factors."),
                    flag=SuggestedFlag("--max-rounds"),
                ),
            )

    def _declare_move(self, me: int) -> None:
        battle = self.battle
        orders = self.orders_left[me]
        is_late = self._is_late(me, orders[0]) if orders else me in self.people
        if is_late:
            if not self._log[me]:
                battle.declare(me, best_attack(battle, me))
            if orders and orders[0] == LATE:
                orders.popleft()
            self._log[me].append(LoggedTurn(None, True))
            return
        turn = self._ask_for_turn(me)
        if turn is None:
            self._out_of_moves.add(me)
            battle.fighters[me].readied = None
            battle.fighters[me].wait = battle.round_ticks
            return
        self._log[me].append(LoggedTurn(turn, False))
        if turn.is_stance:
            battle.declare(me, battle.fighters[me].readied or best_attack(battle, me))
        elif not turn.flees:
            battle.declare(me, turn.strike)

    def _is_late(self, me: int, order: str) -> bool:
        """Returns whether an order has the sign. A weapon's own name may begin with it too."""
        ids = (strike.id for strike in self.battle.fighters[me].profile.strikes)
        return order.startswith(LATE) and order.partition(" > ")[0] not in ids

    def _ask_for_turn(self, me: int) -> Turn | None:
        """Returns the fighter's next written move, or else their player's, if they have one."""
        if not self.orders_left[me]:
            player = self.players[me]
            return player(self.battle, me, self.generator) if player else None
        order = self.orders_left[me].popleft()
        if self._is_late(me, order):
            order = order.removeprefix(LATE)
        try:
            return parse_order(self.battle, me, order, self.handles)
        except BadMove as error:
            raise self._locate_error(error, me) from None

    def choose_turn(self, me: int) -> Turn | None:
        if self.battle.fighters[me].stopping_condition():
            return Turn()
        move = self._log[me][-1]
        if move.turn is None:
            return self._ask_for_turn(me)
        return move.turn if move.is_late else self._update_turn(me, move.turn)

    def _update_turn(self, me: int, turn: Turn) -> Turn:
        """Returns a declared turn as it can be made now.

        Since it was declared, the fighter's numbers may have changed and its targets fallen.
        A strike from behind that finds no opening is a plain blow.
        """
        if turn.ward is not None and not self.battle.fighters[turn.ward].stands:
            return Turn(defends=True)
        if not turn.strike:
            return turn
        strike = self.battle.fighters[me].readied
        usable = self.battle.usable(me)
        if strike and strike.traits.from_behind and strike not in usable:
            alike = (each for each in usable if each.reach == strike.reach and not each.for_friends)
            strike = next(alike, None)
        if not strike or strike not in usable:
            return Turn()
        if strike is turn.strike and turn.target is None:
            return turn
        options = self.battle.targets(me, strike)
        if turn.target not in options:
            return replace(turn, strike=strike, target=None, others=())
        if strike is turn.strike and not turn.others:
            return turn
        others = tuple([target for target in turn.others if target in options])
        return replace(turn, strike=strike, others=others[: strike.traits.targets - 1])

    def take_turn(self, me: int, turn: Turn) -> list[BattleEvent]:
        """Takes the turn and logs it. One who cannot act keeps their declared move for later."""
        keeps_move = self.battle.fighters[me].stopping_condition()
        try:
            events = self.battle.step(turn, self.dice)
        except BadMove as error:
            raise self._locate_error(error, me) from None
        if not keeps_move:
            move = self._log[me][-1]
            if turn.strike or move.is_late:
                move.log_outcome(turn, events)
            self._to_declare.append(me)
        return events

    def _locate_error(self, error: KubikError, me: int) -> KubikError:
        return add_round_to_error(error, max(self.battle.round, 1), self.battle.fighters[me].shown)


class LiveReferee(BattleReferee):
    """A referee whom Ctrl-C may stop anywhere: `battle` is then as the last whole turn left it."""

    def play(self) -> None:
        self._last_whole = self.battle.copy()
        try:
            super().play()
        except KeyboardInterrupt:
            self.battle = self._last_whole
            raise

    def record(self, events: Sequence[BattleEvent]) -> None:
        self._last_whole = self.battle.copy()
        super().record(events)


def simulate_duels(
    opening: Battle,
    players: Sequence[Tactician | None],
    times: int,
    dice: Dice,
    generator: random.Random,
    report: Callable[[float], None] = lambda share: None,
) -> Tally:
    """Returns the outcomes of so many fights from one opening. `report` is told the share done."""
    tally = Tally.for_fighters(len(players))
    no_orders = [() for _player in players]
    for done in range(times):
        report(done / times)
        battle = opening.copy()
        BattleReferee(battle, dice, generator, players, no_orders).play()
        if battle.ending:
            dead = [me for me, fighter in enumerate(battle.fighters) if not fighter.life]
            tally.add(battle.ending.winner, battle.round, dead, battle.ending.reason == "limit")
    return tally
