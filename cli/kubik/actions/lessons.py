"""Learning from a teacher."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from kubik.core.advice import advise, suggest_command
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _
from kubik.el5.character import pools
from kubik.el5.character.card import Hero, Monster
from kubik.el5.events import Paid
from kubik.el5.items import money, trade
from kubik.el5.progression import teachers
from kubik.el5.progression.monster_spells import teach_spell
from kubik.el5.rulebook import Rulebook
from kubik.el5.sums import Line, Sum
from kubik.workspace.draft import Draft
from kubik.workspace.workspace import Workspace


class Learn(NamedTuple):
    """Learns a skill, a spell or a technique, for the usual fees or else the `cost`.

    With no `units`, `knowledge` or `status`, a skill gains one unit. A monster learns only spells,
    and for nothing.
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
        work.open_fit([self.card], partial(self._teach_card, work), living=not self.force)

    @property
    def _has_skill_flags(self) -> bool:
        return bool(self.units or self.knowledge or self.status)

    def _teach_card(self, work: Workspace, draft: Draft) -> None:
        pools.require_alive(draft.creature, work.library.el5, self.force)
        if isinstance(draft.card, Monster):
            draft.card = self._teach_monster(draft.card, work.library.el5)
        else:
            self._teach_hero(draft, work)

    def _teach_monster(self, monster: Monster, rules: Rulebook) -> Monster:
        lesson = rules.vocabularies["lesson"].find_inflected(self.lesson)
        if lesson not in rules.spells:
            cause = _(
                "{name} is a monster, and can be taught only spells.", name=monster.shown_name
            )
            shop = suggest_command("shop", _("spells"))
            raise KubikError(cause, fix=advise(_("See what there is: {command}"), command=shop))
        if self._has_skill_flags:
            raise _skill_flags_error()
        if self.cost is not None and money.parse_coins(self.cost, rules):
            raise KubikError(_("{name} is a monster, and has no purse.", name=monster.shown_name))
        return teach_spell(monster, lesson, rules)

    def _teach_hero(self, draft: Draft, work: Workspace) -> None:
        rules = work.library.el5
        hero = draft.hero
        lesson = rules.vocabularies["lesson"].find_inflected(self.lesson)
        if lesson in rules.skills:
            hero, fees = self._teach_skill(hero, lesson, rules)
        elif self._has_skill_flags:
            raise _skill_flags_error()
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


def _skill_flags_error() -> UsageError:
    return UsageError(_("Units, knowledge and a status are for skills."))
