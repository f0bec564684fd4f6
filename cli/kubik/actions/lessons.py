"""Learning from a teacher."""

from collections.abc import Sequence
from typing import NamedTuple

from kubik.core.errors import UsageError
from kubik.core.i18n import _
from kubik.el5.character import pools
from kubik.el5.character.card import Hero
from kubik.el5.events import Paid
from kubik.el5.items import money, trade
from kubik.el5.progression import teachers
from kubik.el5.rulebook import Rulebook
from kubik.el5.sums import Line, Sum
from kubik.workspace.draft import Draft
from kubik.workspace.workspace import Workspace


class Learn(NamedTuple):
    """Learns a skill, a spell or a technique, for the usual fees or else the `cost`.

    With no `units`, `knowledge` or `status`, a skill gains one unit.
    """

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
            self._teach_hero(draft, work)

    @property
    def _has_skill_flags(self) -> bool:
        return bool(self.units or self.knowledge or self.status)

    def _teach_hero(self, draft: Draft, work: Workspace) -> None:
        rules = work.library.el5
        hero = draft.hero
        pools.require_alive(hero, rules, self.force)
        lesson = rules.find("lesson", self.lesson)
        if lesson in rules.skills:
            hero, fees = self._teach_skill(hero, lesson, rules)
        elif self._has_skill_flags:
            raise UsageError(_("--units, --knowledge and --status are for skills."))
        else:
            hero, fees = teachers.learn_feat(hero, lesson, rules, self.force)
        if self.cost is None:
            bill = Sum(tuple(fees))
            paid = Paid(bill.total, bill)
        else:
            paid = Paid(money.parse_coins(self.cost, rules))
        draft.card = trade.pay_coins(hero, paid.coins, rules, self.force)
        work.emit(draft, paid)

    def _teach_skill(self, hero: Hero, skill: str, rules: Rulebook) -> tuple[Hero, list[Line]]:
        """Returns the hero after the lesson, and its fees line by line."""
        wishes = [rules.find("feat", spell) for spell in self.spells]
        units = self.units if self._has_skill_flags else 1
        hero, fees = teachers.learn_skill(
            hero, skill, units, self.knowledge, wishes, rules, self.force
        )
        if self.status:
            status = rules.find("status", self.status)
            hero, status_fees = teachers.raise_status(hero, skill, status, rules, self.force)
            fees += status_fees
        return hero, fees
