"""An Enchanted Land card with its rules and views."""

from typing import Any

from kubik.commands.cards import as_creature
from kubik.el5.card_audit import doubts
from kubik.errors import KubikError
from kubik.fields import BaseCard
from kubik.storage.library import Library
from kubik.views.changes import Facts
from kubik.views.el5 import card as view
from kubik.views.el5.sheet import sheet
from kubik.views.sheet import Cell, Grid, Sheet


class El5Presenter:
    def __init__(self, card: BaseCard, library: Library) -> None:
        self.card, self.rules = as_creature(card), library.el5

    def facts(self) -> Facts:
        return view.facts(self.card, self.rules)

    def hints(self) -> list[str]:
        return view.hints(self.card, self.rules)

    def doubts(self) -> list[KubikError]:
        return doubts(self.card, self.rules)

    def sheet(self) -> Sheet:
        return sheet(self.card, self.rules)

    def derived_json(self) -> dict[str, Any]:
        return view.derived_json(self.card, self.rules)

    def summary_row(self) -> list[Cell]:
        return view.summary_row(self.card, self.rules)

    def summary_grid(self, rows: list[list[Cell]]) -> Grid:
        return view.summary_grid(rows, self.rules)
