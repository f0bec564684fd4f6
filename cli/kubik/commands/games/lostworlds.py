"""A Lost Worlds card with its booklet, rules and views."""

from typing import Any

from kubik.errors import KubikError
from kubik.fields import BaseCard
from kubik.i18n import _
from kubik.lostworlds.advancement import doubts
from kubik.lostworlds.booklet import Booklet, Rules
from kubik.lostworlds.card import Card
from kubik.storage.library import Library
from kubik.views.changes import Facts
from kubik.views.lostworlds import card as view
from kubik.views.sheet import Cell, Grid, Sheet


def with_rules(card: BaseCard, library: Library) -> tuple[Card, Booklet, Rules]:
    if not isinstance(card, Card):
        raise KubikError(
            _(
                "{name} is an Enchanted Land card, and this is for Lost Worlds.",
                name=card.shown_name,
            )
        )
    return card, library.booklets[card.booklet], library.booklets.rules


class LostWorldsPresenter:
    def __init__(self, card: BaseCard, library: Library) -> None:
        self.subject = with_rules(card, library)

    def facts(self) -> Facts:
        return view.facts(*self.subject)

    def hints(self) -> list[str]:
        return []

    def doubts(self) -> list[KubikError]:
        return doubts(*self.subject[:2])

    def sheet(self) -> Sheet:
        return view.sheet(*self.subject)

    def derived_json(self) -> dict[str, Any]:
        return view.derived_json(*self.subject)

    def summary_row(self) -> list[Cell]:
        return view.summary_row(*self.subject)

    def summary_grid(self, rows: list[list[Cell]]) -> Grid:
        return view.summary_grid(rows)
