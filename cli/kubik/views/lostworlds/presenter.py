"""A Lost Worlds card with its booklet, rules and views."""

from typing import Any

from kubik.core.advice import Advice, advise, suggest_command
from kubik.core.fields import BaseCard
from kubik.core.i18n import _, ngettext
from kubik.lostworlds import advancement
from kubik.storage.tables.library import Library
from kubik.views.changes import Facts, common_facts
from kubik.views.lostworlds import card as view
from kubik.views.plain import card_word, paragraph, shell_word
from kubik.views.sheet import Cell, Grid, Sheet


class LostWorldsPresenter:
    """The `Presenter` of a Lost Worlds card."""

    def __init__(self, card: BaseCard, library: Library) -> None:
        self.card, self.booklet, self.rules = library.booklets.with_rules(card)

    def facts(self) -> Facts:
        return {**view.list_facts(self.card, self.booklet, self.rules), **common_facts(self.card)}

    def alerts(self) -> list[str]:
        return []

    def hints(self, file: str, before: BaseCard) -> list[Advice]:
        if self.card.dead:
            return [advancement.suggest_heir(card_word(file))]
        if advancement.can_pay(self.card, self.booklet, self.rules):
            command = suggest_command("advance", card_word(file))
            return [advise(_("A raise can be had: see {command}"), command=command)]
        return []

    def options_json(self) -> dict[str, Any]:
        return advancement.find_raise_options(self.card, self.booklet, self.rules)._asdict()

    def show_new_card(self) -> None:
        numbers = view.numbers_text(self.card, self.booklet, self.rules)
        paragraph(f"{self.card.shown_name} — {numbers}", "bold")

    def inheritance_notes(self, file: str) -> list[str]:
        if not self.card.free_raises:
            return []
        note = ngettext(
            "Inherited On gives {n} free raise: kubik advance {card}",
            "Inherited On gives {n} free raises: kubik advance {card}",
            self.card.free_raises,
            card=shell_word(file),
        )
        return [note]

    def sheet(self) -> Sheet:
        return view.make_sheet(self.card, self.booklet, self.rules)

    def derived_json(self) -> dict[str, Any]:
        return view.derived_json(self.card, self.booklet, self.rules)

    def summary_row(self) -> list[Cell]:
        return view.summary_row(self.card, self.booklet, self.rules)

    def summary_grid(self, rows: list[list[Cell]]) -> Grid:
        return view.summary_grid(rows)
