"""A trap: a check, and harm to those who fail it."""

from collections.abc import Sequence
from typing import NamedTuple

from kubik.actions import health
from kubik.core.errors import UsageError
from kubik.core.i18n import _
from kubik.dice import el
from kubik.el5.character import conditions, pools
from kubik.el5.character.card import Condition
from kubik.el5.character.derived import roll_bonus_lines
from kubik.el5.day_events import TrapRoll, TrapSprang
from kubik.el5.events import Checked
from kubik.workspace.draft import Draft
from kubik.workspace.workspace import Workspace


class SpringTrap(NamedTuple):
    """Makes each card roll for the `need`, unless the players' `totals` are given.

    Those who fail take one roll of `damage`, and get the `condition` if they live. A card with no
    units in the `skill` rolls too, with no help from it.
    """

    cards: Sequence[str]
    need: int
    stat: str | None = None
    skill: str | None = None
    totals: Sequence[int] = ()
    damage: str | None = None
    pool: str = "life"
    condition: Condition | None = None

    def apply_to(self, work: Workspace) -> None:
        rules = work.library.el5
        if self.damage is not None:
            health.check_amount(self.damage)
        pool = rules.find("pool", self.pool)
        condition = None
        if self.condition:
            condition = conditions.time_for_trap(health.read_condition(self.condition, work), rules)
            health.warn_if_misspelt(condition.name, work)
        victims = self._make_checks(health.open_living(self.cards, work), work)
        if self.damage is not None and victims:
            amount = health.roll_amount(self.damage, victims, work)
            for draft in victims:
                draft.card = pools.change_pool(draft.creature, pool, -amount, rules)
        for draft in victims:
            is_alive = not draft.is_dead(work.library)
            if condition and is_alive and not conditions.bears_longer(draft.creature, condition):
                health.afflict(draft, condition, work)

    def _make_checks(self, drafts: list[Draft], work: Workspace) -> list[Draft]:
        """Emits each card's check, and returns those who have failed."""
        rules = work.library.el5
        stat = rules.find("stat", self.stat) if self.stat else None
        skill = rules.find("skill", self.skill) if self.skill else None
        rolls = []
        for draft, total in zip(drafts, self._list_totals(drafts, work), strict=True):
            bonuses = roll_bonus_lines(draft.creature, stat, skill, rules)
            need = self.need - sum(line.value for line in bonuses)
            rolls.append(TrapRoll(draft.name, total, need, success=total >= need))
        work.emit(None, TrapSprang(stat, skill, self.need, rolls))
        victims = []
        for draft, roll in zip(drafts, rolls, strict=True):
            successes = 1 if roll.success else 0
            work.emit(draft, Checked(stat, skill, roll.need, roll.total, 1, successes))
            if not roll.success:
                victims.append(draft)
        return victims

    def _list_totals(self, drafts: list[Draft], work: Workspace) -> Sequence[int]:
        if not self.totals:
            return [el.el_total(*el.throw_el(work.dice)) for _draft in drafts]
        if len(self.totals) != len(drafts):
            names = ", ".join(draft.shown for draft in drafts)
            raise UsageError(
                _("{given} totals are given for {n} rolls.", given=len(self.totals), n=len(drafts)),
                fix=_("Give one for each, in this order: {names}.", names=names),
            )
        return self.totals
