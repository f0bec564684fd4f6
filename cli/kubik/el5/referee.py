"""A duel played from its fighters' moves, which they declare ahead, with a log that replays it."""

import random
from collections import deque
from collections.abc import Callable, Sequence

from kubik.dice.source import Dice
from kubik.el5.battle import Battle, Struck, Turn
from kubik.el5.orders import parse_order, written_order
from kubik.el5.players import Tactician
from kubik.errors import BadMove, KubikError, in_round
from kubik.i18n import _, grouped
from kubik.tally import Tally

# However fast the fighters are, a fight has to end.
_MOST_BLOWS = 50_000


class BattleReferee:
    """`orders` are each fighter's written moves; a fighter with no player stops when they end."""

    def __init__(
        self,
        battle: Battle,
        players: Sequence[Tactician | None],
        orders: Sequence[Sequence[int | str]],
    ) -> None:
        self.battle = battle
        self.players = players
        self.left = [deque(moves) for moves in orders]
        self.events: list[Struck] = []
        self._made: list[list[Turn]] = [[] for _player in players]
        self._stopped: set[int] = set()

    def moves(self) -> list[list[str]]:
        """The orders that replay each fighter's part."""
        return [[written_order(self.battle, turn) for turn in turns] for turns in self._made]

    def play(self, dice: Dice, generator: random.Random) -> None:
        acting = list(range(len(self.players)))
        while not self.battle.ending:
            for me in acting:
                if self.battle.states[me].life:
                    self._declare(me, generator)
            waited = self.battle.waited()
            acting = [] if waited.ending else waited.acting()
            if self._stopped.intersection(acting):
                return
            self.battle = waited
            for me in acting:
                self.battle, blows = self.battle.step(self._made[me][-1], dice)
                self.events += blows
                for blow in blows:
                    self._made[me][-1] = Turn(blow.strike, blow.target)
            if len(self.events) > _MOST_BLOWS:
                raise KubikError(
                    _("A fight is limited to {n} blows.", n=grouped(_MOST_BLOWS)),
                    fix=_("Lower --max-rounds, or the fighters' time factors."),
                )

    def _declare(self, me: int, generator: random.Random) -> None:
        battle, player = self.battle, self.players[me]
        if self.left[me]:
            try:
                turn = parse_order(battle, me, str(self.left[me].popleft()))
            except BadMove as error:
                raise in_round(error, max(battle.round, 1), battle.fighters[me].shown) from None
        elif player:
            turn = player(battle, me, generator)
        else:
            # With no move left, the fight goes on until this fighter would have struck again.
            self._stopped.add(me)
            self.battle = battle.with_state(me, readied=None)
            return
        self._made[me].append(turn)
        self.battle = battle.declared(me, turn.strike)


def simulate(
    opening: Battle,
    players: Sequence[Tactician | None],
    times: int,
    dice: Dice,
    generator: random.Random,
    report: Callable[[float], None] = lambda share: None,
) -> Tally:
    tally = Tally.of(len(players))
    for done in range(times):
        report(done / times)
        referee = BattleReferee(opening, players, [()] * len(players))
        referee.play(dice, generator)
        if ending := (battle := referee.battle).ending:
            dead = [me for me, state in enumerate(battle.states) if not state.life]
            tally.add(ending.winner, battle.round, dead, ending.reason == "limit")
    return tally
