"""An Enchanted Land card with its rules and views."""

from typing import Any

from kubik.core.fields import BaseCard
from kubik.core.i18n import _
from kubik.el5.character import pools
from kubik.el5.character.card import Hero, as_creature, as_hero
from kubik.el5.progression import advancement
from kubik.storage.tables.library import Library
from kubik.views.changes import Facts, common_facts
from kubik.views.el5 import card as view
from kubik.views.el5.facts import list_facts
from kubik.views.el5.level_choices import choice_flag
from kubik.views.el5.sheet import make_sheet
from kubik.views.plain import card_word, say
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

    def advice(self, file: str, at_prompt: bool) -> list[str]:
        has_choices = isinstance(self.card, Hero) and self.card.choices > 0
        if not has_choices or pools.is_dead(self.card, self.rules):
            return []
        if at_prompt:
            return [_("A level's choice is waiting: type level {card}", card=card_word(file))]
        return [_("A level's choice is waiting: see kubik advance {card}", card=card_word(file))]

    def options(self) -> dict[str, Any]:
        # Gaining nothing grants the levels that are already due.
        hero = advancement.gain_xp(as_hero(self.card), 0, self.rules)
        return {
            "xp": hero.xp,
            "level": hero.level,
            "choices": hero.choices,
            "xp_to_next_level": advancement.xp_to_next_level(hero, self.rules),
            "open": [choice_flag(choice) for choice in advancement.open_choices(hero, self.rules)],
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
