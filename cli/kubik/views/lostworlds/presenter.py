"""A Lost Worlds card with its booklet, rules and views."""

from typing import Any

from kubik.core.fields import BaseCard
from kubik.core.i18n import _, ngettext
from kubik.lostworlds import advancement
from kubik.storage.tables.library import Library
from kubik.views.changes import Facts, common_facts
from kubik.views.lostworlds import card as view
from kubik.views.plain import card_word, paragraph, shell_word
from kubik.views.sheet import Cell, Grid, Sheet


class LostWorldsPresenter:
    def __init__(self, card: BaseCard, library: Library) -> None:
        self.subject = library.booklets.with_rules(card)

    def facts(self) -> Facts:
        return {**view.facts(*self.subject), **common_facts(self.subject[0])}

    def hints(self) -> list[str]:
        return []

    def advice(self, file: str, at_prompt: bool) -> list[str]:
        if self.subject[0].dead:
            return [advancement.heir_hint(card_word(file))]
        hint = _("A raise can be had: see kubik advance {card}", card=card_word(file))
        return [hint] * advancement.can_pay(*self.subject)

    def options(self) -> dict[str, Any]:
        advancement.require_alive(self.subject[0])
        return view.options_json(*self.subject)

    def introduce(self) -> None:
        sheet = self.sheet()
        paragraph(f"{sheet.title} — {sheet.subtitle}", "bold")

    def inheritance(self, file: str) -> list[str]:
        free = self.subject[0].free_raises
        note = ngettext(
            "Inherited On gives {n} free raise: kubik advance {card}",
            "Inherited On gives {n} free raises: kubik advance {card}",
            free,
            card=shell_word(file),
        )
        return [note] * bool(free)

    def sheet(self) -> Sheet:
        return view.sheet(*self.subject)

    def derived_json(self) -> dict[str, Any]:
        return view.derived_json(*self.subject)

    def summary_row(self) -> list[Cell]:
        return view.summary_row(*self.subject)

    def summary_grid(self, rows: list[list[Cell]]) -> Grid:
        return view.summary_grid(rows)
