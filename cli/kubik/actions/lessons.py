"""Learning from a teacher or a book."""

from collections.abc import Sequence
from typing import NamedTuple

from kubik.core.errors import UsageError
from kubik.core.i18n import _
from kubik.el5.character import pools
from kubik.el5.events import Paid
from kubik.el5.items import money, trade
from kubik.el5.progression import teachers
from kubik.el5.sums import Sum
from kubik.workspace.drafts import Draft
from kubik.workspace.workspace import Workspace


class Learn(NamedTuple):
    """From a teacher, for the usual fees or the `cost`. A skill gains a unit by default."""

    card: str
    lesson: str
    units: int = 0
    knowledge: int = 0
    status: str | None = None
    spells: Sequence[str] = ()
    cost: str | None = None
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        for draft in work.open_all([self.card], living=not self.force):
            self._teach(draft, work)

    def _teach(self, draft: Draft, work: Workspace) -> None:
        rules, force = work.library.el5, self.force
        pools.require_alive(hero := draft.hero, rules, force)
        id, in_skill = (
            rules.find("lesson", self.lesson),
            self.units or self.knowledge or self.status,
        )
        if id in rules.skills:
            wishes = [rules.find("feat", spell) for spell in self.spells]
            units = self.units if in_skill else 1
            hero, fees = teachers.learn_skill(hero, id, units, self.knowledge, wishes, rules, force)
            if self.status:
                status = rules.find("status", self.status)
                hero, more = teachers.raise_status(hero, id, status, rules, force)
                fees += more
        elif in_skill:
            raise UsageError(_("--units, --knowledge and --status are for skills."))
        else:
            hero, fees = teachers.learn_feat(hero, id, rules, force)
        bill = Sum(tuple(fees))
        paid = (
            Paid(bill.total, bill) if self.cost is None else Paid(money.coins_in(self.cost, rules))
        )
        draft.card = trade.pay(hero, paid.coins, rules, force)
        work.tell(draft, paid)
