"""`advance` for a Lost Worlds card."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from kubik.commands.advance.plan import Plan
from kubik.commands.changing import Draft
from kubik.commands.games.lostworlds import with_rules
from kubik.commands.prompts import ask
from kubik.dice.source import Dice
from kubik.errors import UsageError
from kubik.fields import BaseCard
from kubik.i18n import _
from kubik.lostworlds import advancement
from kubik.lostworlds.card import Card
from kubik.storage.library import Library
from kubik.views.lostworlds import card as view

if TYPE_CHECKING:
    from kubik.storage.fights import Fate


class LostWorldsAdviser:
    def __init__(self, library: Library) -> None:
        self.library = library

    def apply(self, draft: Draft, plan: Plan, fates: Sequence["Fate"], dice: Dice) -> None:
        card, booklet, rules = with_rules(draft.card, self.library)
        if (
            plan.deed
            or plan.spells
            or plan.alignment
            or any(kind != "raise" for kind, _row in plan.choices)
        ):
            raise UsageError(
                _(
                    "{name} is a Lost Worlds card, which takes --fight, --xp and --raise.",
                    name=card.shown_name,
                )
            )
        card = advancement.gain(card, plan.xp or 0)
        for fate in fates:
            card = advancement.gain(card, fate.xp, fate.on, fate.status == "dead")
            draft.notes.append(_("earned: experience {xp}, On {on}", xp=fate.xp, on=fate.on))
        for _kind, text in plan.choices:
            row, before = advancement.find_row(card, booklet, text), card
            card = advancement.raise_row(card, booklet, rules, row, plan.force)
            title = advancement.row_title(booklet, row)
            draft.notes.append(_("raising {row} costs {cost}", row=title, cost=before.xp - card.xp))
        if not card.dead and advancement.can_pay(card, booklet, rules):
            draft.hints.append(_("A raise can be had: see kubik advance {card}", card=draft.word))
        if card.dead:
            draft.hints.append(advancement.heir_hint(draft.word))
        draft.card = card

    def options(self, card: BaseCard) -> dict[str, Any]:
        subject = with_rules(card, self.library)
        advancement.require_alive(subject[0])
        return view.options_json(*subject)

    def consult(self, card: BaseCard, may_ask: bool) -> Plan:
        fighter, booklet, rules = with_rules(card, self.library)
        view.show_options(fighter, booklet, rules)
        rows: list[tuple[str, str]] = []
        while may_ask and advancement.can_pay(fighter, booklet, rules):
            question = _(
                "Experience {xp}, free raises {free}. Raise which row (Enter to finish)?",
                xp=fighter.xp,
                free=fighter.free_raises,
            )
            row, fighter = ask(question, partial(self._raised, fighter))
            if not row:
                break
            rows.append(("raise", row))
        return Plan(choices=tuple(rows))

    def _raised(self, card: Card, answer: str) -> tuple[str, Card]:
        _card, booklet, rules = with_rules(card, self.library)
        row = answer and advancement.find_row(card, booklet, answer)
        return row, advancement.raise_row(card, booklet, rules, row) if row else card
