"""A duel played from its fighters' moves, with a log of moves that replays it.

Written moves and the computer's are declared ahead, as soon as the last has landed. A person's
are made when the turn comes, as in a battle, and are logged with `LATE` before them.
"""

import random
from collections import deque
from collections.abc import Callable, Collection, Sequence

from kubik.core.errors import BadMove, KubikError, in_round
from kubik.core.i18n import _, grouped
from kubik.core.tally import Tally
from kubik.dice.source import Dice
from kubik.el5.combat import battle_clock
from kubik.el5.combat.battle import Battle, Turn
from kubik.el5.combat.battle_events import BattleEvent, Struck
from kubik.el5.combat.orders import parse_order, written_order
from kubik.el5.combat.players import Tactician, best_attack

LATE = "!"
# However fast the fighters are, a fight has to end.
MOST_BLOWS = 50_000

# A turn, or None if it is still to be chosen; whether it is a late one; and what came of it.
_Move = tuple[Turn | None, bool, Sequence[BattleEvent]]


def too_many_blows() -> KubikError:
    return KubikError(
        _("A fight is limited to {n} blows.", n=grouped(MOST_BLOWS)),
        fix=_("Lower --max-rounds, or the fighters' time factors."),
    )


def _aimed(turn: Turn, events: Sequence[BattleEvent]) -> Turn:
    """With the targets that it turned out to have."""
    struck = [event.target for event in events if isinstance(event, Struck)]
    return turn._replace(target=struck[0], others=tuple(struck[1:])) if struck else turn


class BattleReferee:
    """`orders` are each fighter's written moves; a fighter with no player stops when they end.

    The players of `people` are asked late. `battle` and `events` hold finished turns only.
    """

    def __init__(
        self,
        battle: Battle,
        players: Sequence[Tactician | None],
        orders: Sequence[Sequence[int | str]],
        people: Collection[int] = (),
    ) -> None:
        self.battle = battle
        self.players = players
        self.people = people
        self.left = [deque(map(str, moves)) for moves in orders]
        self.events: list[BattleEvent] = []
        self._made: list[list[_Move]] = [[] for _player in players]
        self._stopped: set[int] = set()

    def moves(self) -> list[list[str]]:
        """The orders that replay each fighter's part."""
        return [
            [
                LATE * late + (written_order(self.battle, _aimed(turn, events)) if turn else "")
                for turn, late, events in made
            ]
            for made in self._made
        ]

    def play(self, dice: Dice, generator: random.Random) -> None:
        """Until the fight ends, or somebody has no move left."""
        free = list(range(len(self.players)))
        while not self.battle.ending:
            for me in free:
                if self.battle.states[me].stands:
                    self._declare(me, generator)
            waited, events = battle_clock.waited(self.battle)
            acting = [] if waited.ending else waited.acting()
            if self._stopped and self._stopped.intersection(acting):
                return
            self.battle, free = waited, []
            self.events += events
            for me in acting:
                if self.battle.ending:
                    break
                if self.battle.stopped_by(me):
                    self.battle, events = self.battle.step(Turn(), dice)
                elif turn := self._made[me][-1][0] or self._late_turn(me, generator):
                    events = self._take(me, turn, dice)
                    free.append(me)
                else:
                    return
                self.events += events
            if len(self.events) > MOST_BLOWS:
                raise too_many_blows()

    def _declare(self, me: int, generator: random.Random) -> None:
        battle, player, left = self.battle, self.players[me], self.left[me]
        if self._is_late(me, left[0]) if left else me in self.people:
            if not self._made[me]:
                self.battle = battle_clock.declared(battle, me, best_attack(battle, me))
            if left and left[0] == LATE:
                left.popleft()
            self._made[me].append((None, True, ()))
        elif turn := self._written(me) if left else player and player(battle, me, generator):
            self._made[me].append((turn, False, ()))
            self.battle = battle if turn.flees else battle_clock.declared(battle, me, turn.strike)
        else:
            # With no move left, the fight goes on until this fighter would have struck again.
            self._stopped.add(me)
            self.battle = battle.with_state(me, readied=None, wait=battle.round_ticks)

    def _is_late(self, me: int, order: str) -> bool:
        """A weapon's own name may begin with the same sign."""
        ids = (strike.id for strike in self.battle.fighters[me].strikes)
        return order.startswith(LATE) and order.partition(" > ")[0] not in ids

    def _written(self, me: int) -> Turn | None:
        if not self.left[me]:
            return None
        order = self.left[me].popleft()
        try:
            return parse_order(self.battle, me, order[self._is_late(me, order) :])
        except BadMove as error:
            raise self._placed(error, me) from None

    def _late_turn(self, me: int, generator: random.Random) -> Turn | None:
        player = self.players[me]
        return self._written(me) or (player(self.battle, me, generator) if player else None)

    def _take(self, me: int, turn: Turn, dice: Dice) -> list[BattleEvent]:
        battle, late = self.battle, self._made[me][-1][1]
        if turn.strike and not late:
            # Since it was declared, the fighter's numbers may have changed and its target fallen.
            strike, target = battle.states[me].readied, turn.target
            if not strike or strike not in battle.usable(me):
                turn = Turn()
            elif strike is not turn.strike or (
                target is not None and target not in battle.targets(me, strike)
            ):
                target = target if target in battle.targets(me, strike) else None
                turn = turn._replace(strike=strike, target=target)
            if strike and turn.others:
                standing = (at for at in turn.others if at in battle.targets(me, strike))
                turn = turn._replace(others=tuple(standing) * (turn.target is not None))
        try:
            self.battle, events = battle.step(turn, dice)
        except BadMove as error:
            raise self._placed(error, me) from None
        if turn.strike or late:
            self._made[me][-1] = turn, late, events
        return events

    def _placed(self, error: KubikError, me: int) -> KubikError:
        return in_round(error, max(self.battle.round, 1), self.battle.fighters[me].shown)


def simulate(
    opening: Battle,
    players: Sequence[Tactician | None],
    times: int,
    dice: Dice,
    generator: random.Random,
    report: Callable[[float], None] = lambda share: None,
) -> Tally:
    """The outcomes of so many fights from one opening. `report` is told the share done."""
    tally = Tally.of(len(players))
    for done in range(times):
        report(done / times)
        referee = BattleReferee(opening, players, [()] * len(players))
        referee.play(dice, generator)
        if ending := (battle := referee.battle).ending:
            dead = [me for me, state in enumerate(battle.states) if not state.life]
            tally.add(ending.winner, battle.round, dead, ending.reason == "limit")
    return tally
