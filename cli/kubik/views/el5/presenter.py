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
from kubik.views.el5.sheet import choice_flag, sheet
from kubik.views.plain import card_word, say
from kubik.views.sheet import Cell, Grid, Sheet


class El5Presenter:
    def __init__(self, card: BaseCard, library: Library) -> None:
        self.card, self.rules = as_creature(card), library.el5

    def facts(self) -> Facts:
        return {**view.facts(self.card, self.rules), **common_facts(self.card)}

    def hints(self) -> list[str]:
        return view.hints(self.card, self.rules)

    def advice(self, file: str, at_prompt: bool) -> list[str]:
        waits = isinstance(self.card, Hero) and self.card.choices
        hint = _("A level's choice is waiting: see kubik advance {card}", card=card_word(file))
        if at_prompt:
            hint = _("A level's choice is waiting: type level {card}", card=card_word(file))
        return [hint] if waits and not pools.is_dead(self.card, self.rules) else []

    def options(self) -> dict[str, Any]:
        hero = advancement.gain(as_hero(self.card), 0, self.rules)
        return {
            "xp": hero.xp,
            "level": hero.level,
            "choices": hero.choices,
            "xp_to_next_level": advancement.xp_to_next_level(hero, self.rules),
            "open": [*map(choice_flag, advancement.open_choices(hero, self.rules))],
        }

    def introduce(self) -> None:
        from kubik.views.sheet_terminal import show_sheet

        show_sheet(self.sheet())
        say()

    def inheritance(self, file: str) -> list[str]:
        return []

    def sheet(self) -> Sheet:
        return sheet(self.card, self.rules)

    def derived_json(self) -> dict[str, Any]:
        return view.derived_json(self.card, self.rules)

    def summary_row(self) -> list[Cell]:
        return view.summary_row(self.card, self.rules)

    def summary_grid(self, rows: list[list[Cell]]) -> Grid:
        return view.summary_grid(rows, self.rules)
