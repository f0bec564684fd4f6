"""Harm, healing and rest."""

from collections.abc import Sequence
from typing import NamedTuple

from kubik import limits
from kubik.actions.events import Rolled
from kubik.actions.workspace import Workspace
from kubik.dice import notation, rolling
from kubik.el5 import pools
from kubik.errors import UsageError
from kubik.i18n import _
from kubik.numerals import parse_whole


class Shift(NamedTuple):
    """Damage, with a `sign` of -1, or healing. `amount` is a number or a roll; None is in full."""

    card: str
    sign: int
    amount: str | None
    pool: str = "life"
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        draft, rules = work.open(self.card), work.library.el5
        pools.require_alive(draft.creature, rules, self.force or self.sign < 0)
        amount = 2 * limits.NUMBER if self.amount is None else parse_whole(self.amount)
        if amount is None:
            roll = rolling.roll(notation.parse(self.amount or ""), work.dice)
            amount = max(roll.total, 0)
            work.tell(draft, Rolled(self.amount or "", roll.faces(), amount))
        if amount < 0:
            raise UsageError(_("{value} is below the limit of {low}.", value=amount, low=0))
        pool = rules.find("pool", self.pool)
        draft.card = pools.shifted(draft.creature, pool, self.sign * amount, rules)


class Rest(NamedTuple):
    cards: Sequence[str]
    nights: int = 1
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        rules = work.library.el5
        for draft in work.open_all(self.cards):
            pools.require_alive(draft.creature, rules, self.force)
            for _night in range(self.nights):
                draft.card, recoveries = pools.rest(draft.creature, work.dice, rules)
                work.tell(draft, *recoveries)
