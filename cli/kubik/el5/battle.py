"""An Enchanted Land fight. The rulebook's order of combat is lost, so this one is a house rule.

Each fighter readies a blow, which lands 1 / time factor later. Blows at the same instant all land.
"""

import random
from collections import deque
from collections.abc import Callable, Sequence
from math import lcm
from typing import NamedTuple

from kubik.dice.source import Dice
from kubik.el5.card import Hero
from kubik.el5.combatant import Combatant, Field, Plan
from kubik.el5.orders import parse_order, written_order
from kubik.el5.strikes import HEALING, Hit, Strike, roll_damage, roll_to_hit
from kubik.endings import Ending
from kubik.errors import BadMove, KubikError, in_round
from kubik.i18n import _, grouped
from kubik.tally import Tally

Player = Callable[[Field, int, random.Random], Plan]

# However fast the fighters are, a fight has to end.
_MOST_BLOWS = 50_000


class Blow(NamedTuple):
    """`rolled` is the weapon's part of `amount`; `life` is the target's after this instant."""

    round: int
    striker: int
    target: int
    strike: Strike
    hit: Hit
    rolled: int
    amount: int
    life: int = 0


class Battle:
    """`orders` are each fighter's written moves; a fighter with no player stops when they end."""

    def __init__(
        self,
        fighters: Sequence[Combatant],
        players: Sequence[Player | None],
        orders: Sequence[Sequence[int | str]],
        max_rounds: int,
    ) -> None:
        self.fighters = fighters
        self.players = players
        self.left = [deque(moves) for moves in orders]
        self.max_rounds = max_rounds
        self.field = Field(
            fighters, [f.life.current for f in fighters], [f.crystals for f in fighters]
        )
        self.xp = [0] * len(fighters)
        self.blows: list[Blow] = []
        self.ending: Ending | None = None
        self._made: list[list[Plan]] = [[] for _fighter in fighters]
        # Time is counted in whole ticks, so that equal instants are exactly equal.
        self._pace = fighters[0].rules.combat.round_time_factor
        factors = (s.time.total for f in fighters for s in f.strikes if not s.objections)
        self._ticks = lcm(self._pace, *factors)
        self._now = 0
        self._plans: dict[int, Plan | None] = {}
        self._due: dict[int, int] = {}
        self._stunned: dict[int, int] = {}

    @property
    def round(self) -> int:
        return -(-self._now * self._pace // self._ticks)

    def moves(self, me: int) -> list[str]:
        """The orders that replay this fighter's part."""
        return [written_order(self.field, plan) for plan in self._made[me]]

    def play(self, dice: Dice, generator: random.Random) -> None:
        deadline = self.max_rounds * self._ticks // self._pace
        while not self.ending:
            for me, life in enumerate(self.field.life):
                if life and me not in self._due:
                    self._ready(me, generator)
            instant = min(self._due.values())
            acting = sorted(me for me, due in self._due.items() if due == instant)
            if instant > deadline:
                self._now, self.ending = deadline, Ending(None, "limit")
            elif any(self._plans[me] is None for me in acting):
                return
            else:
                self._now = instant
                self._land(acting, dice)

    def _interval(self, strike: Strike | None) -> int:
        return self._ticks // (strike.time.total if strike else self._pace)

    def _ready(self, me: int, generator: random.Random) -> None:
        player, plan = self.players[me], None
        if self.left[me]:
            try:
                plan = parse_order(self.field, me, str(self.left[me].popleft()))
            except BadMove as error:
                raise in_round(error, max(self.round, 1), self.fighters[me].shown) from None
        elif player:
            plan = player(self.field, me, generator)
        self._plans[me] = plan
        if plan:
            self._made[me].append(plan)
        # With no move left, the fight goes on until this fighter would have struck again.
        last = self._made[me][-1].strike if self._made[me] else None
        self._due[me] = self._now + self._interval(last) + self._stunned.pop(me, 0)

    def _land(self, acting: list[int], dice: Dice) -> None:
        life = self.field.life
        blows = [blow for me in acting if (blow := self._blow(me, dice))]
        for me in acting:
            del self._due[me]
        for blow in blows:
            self.field.crystals[blow.striker] -= blow.strike.crystals
            life[blow.target] += blow.amount if blow.strike.heals else -blow.amount
            if blow.strike.stuns and blow.hit.hit:
                self._stun(blow.target)
        for target in {blow.target for blow in blows}:
            life[target] = min(max(life[target], 0), self.fighters[target].life.maximum)
        for target in sorted({blow.target for blow in blows if not life[blow.target]}):
            self._due.pop(target, None)
            self._reward(target, blows)
        self.blows += [blow._replace(life=life[blow.target]) for blow in blows]
        if len(self.blows) > _MOST_BLOWS:
            raise KubikError(
                _("A fight is limited to {n} blows.", n=grouped(_MOST_BLOWS)),
                fix=_("Lower --max-rounds, or the fighters' time factors."),
            )
        sides = {fighter.side for fighter, left in zip(self.fighters, life, strict=True) if left}
        if len(sides) < 2:
            self.ending = Ending(min(sides, default=None), "fall")

    def _blow(self, me: int, dice: Dice) -> Blow | None:
        strike, target = self._plans[me] or Plan(None)
        if not strike:
            return None
        if target is None or not self.field.life[target]:
            target = self.field.best_target(me, strike)
        self._made[me][-1] = Plan(strike, target)
        need = self.fighters[me].need(strike, self.fighters[target])
        hit = HEALING if strike.heals else roll_to_hit(need, dice)
        rolled = roll_damage(strike, dice) if hit.hit else 0
        amount = strike.amount(rolled) if hit.hit else 0
        return Blow(self.round, me, target, strike, hit, rolled, amount)

    def _stun(self, target: int) -> None:
        """The target's next blow comes as late as the one after it would have."""
        plan = self._plans[target]
        delay = self._interval(plan.strike if plan else None)
        if target in self._due:
            self._due[target] += delay
        else:
            self._stunned[target] = delay

    def _reward(self, fallen: int, blows: list[Blow]) -> None:
        earners = [
            b.striker for b in blows if b.target == fallen and b.amount and not b.strike.heals
        ]
        if self.fighters[fallen].rules.combat.share_experience:
            earners = self.field.targets(fallen)
        for earner in (at for at in earners if isinstance(self.fighters[at].card, Hero)):
            self.xp[earner] += self.fighters[fallen].reward // len(earners)


def simulate(
    fighters: Sequence[Combatant],
    players: Sequence[Player],
    max_rounds: int,
    times: int,
    dice: Dice,
    generator: random.Random,
    report: Callable[[float], None] = lambda share: None,
) -> Tally:
    tally = Tally.of(len(fighters))
    for done in range(times):
        report(done / times)
        battle = Battle(fighters, players, [()] * len(fighters), max_rounds)
        battle.play(dice, generator)
        if battle.ending:
            dead = [me for me, life in enumerate(battle.field.life) if not life]
            tally.add(battle.ending.winner, battle.round, dead, battle.ending.reason == "limit")
    return tally
