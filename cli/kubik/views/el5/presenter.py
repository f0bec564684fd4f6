"""An Enchanted Land card with its rules and views."""

from typing import Any

from kubik.core.advice import Advice, advise, suggest_command
from kubik.core.fields import BaseCard
from kubik.core.i18n import _
from kubik.el5.character.card import as_creature, as_hero
from kubik.el5.progression import advancement
from kubik.storage.tables.library import Library
from kubik.views.changes import Facts, common_facts
from kubik.views.el5 import card as view
from kubik.views.el5.facts import list_facts
from kubik.views.el5.level_choices import choice_flag
from kubik.views.el5.sheet import make_sheet
from kubik.views.hints import name_card_in_command
from kubik.views.plain import say
from kubik.views.sheet import Cell, Grid, Sheet


class El5Presenter:
    """The `Presenter` of a hero's or a monster's card."""

    def __init__(self, card: BaseCard, library: Library) -> None:
        self.card = as_creature(card)
        self.rules = library.el5

    def facts(self) -> Facts:
        return {**list_facts(self.card, self.rules), **common_facts(self.card)}

    def alerts(self) -> list[str]:
        return view.list_alerts(self.card, self.rules)

    def hints(self, file: str, before: BaseCard) -> list[Advice]:
        if not advancement.has_choice_waiting(self.card, self.rules):
            return []
        hero = as_hero(self.card)
        old = as_hero(before)
        if (hero.level, hero.choices) == (old.level, old.choices):
            return []
        command = suggest_command("advance", name_card_in_command(file, hero))
        return [advise(_("A level's choice is waiting: see {command}"), command=command)]

    def options_json(self) -> dict[str, Any]:
        options = advancement.find_level_options(as_hero(self.card), self.rules)
        return {
            "xp": options.xp,
            "level": options.level,
            "choices": options.choices,
            "xp_to_next_level": options.xp_to_next_level,
            "open": [choice_flag(choice) for choice in options.allowed],
        }

    def show_new_card(self) -> None:
        from kubik.views.sheet_terminal import show_sheet

        show_sheet(self.sheet())
        say()

    def inheritance_notes(self, file: str) -> list[str]:
        return []

    def sheet(self) -> Sheet:
        return make_sheet(self.card, self.rules)

    def derived_json(self) -> dict[str, Any]:
        return view.derived_json(self.card, self.rules)

    def summary_row(self) -> list[Cell]:
        return view.summary_row(self.card, self.rules)

    def summary_grid(self, rows: list[list[Cell]]) -> Grid:
        return view.summary_grid(rows, self.rules)
