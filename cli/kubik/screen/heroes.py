"""What the players may see of a hero: a few numbers for the table's view, and the sheet."""

import hashlib
from typing import Any

from kubik.el5.character import pools
from kubik.el5.character.card import Hero
from kubik.el5.rulebook import Rulebook
from kubik.views.el5.descriptions import condition_text, is_life_low
from kubik.views.el5.sheet import make_sheet
from kubik.views.sheet import Bar, Cell, Grid

_ID_DIGITS = 12


def make_hero_id(entry: str) -> str:
    """Returns what a phone remembers a hero by. It outlasts a renaming, and shows no path."""
    return hashlib.sha256(ascii(entry).encode()).hexdigest()[:_ID_DIGITS]


def describe_hero(id: str, hero: Hero, rules: Rulebook) -> dict[str, Any]:
    """Returns a hero's entry in the document. Only one who has spells is shown with crystals."""
    sheet = make_sheet(hero, rules)
    life = pools.gauge(hero, "life", rules)
    crystals = pools.gauge(hero, "crystals", rules)
    grids = [part for band in sheet.bands for grid in band.grids for part in grid.fold()]
    return {
        "id": id,
        "name": hero.shown_name,
        "life": _describe_gauge(life.current, life.maximum),
        "crystals": _describe_gauge(crystals.current, crystals.maximum) if hero.spells else None,
        "is_life_low": is_life_low(life.current, life.maximum),
        "is_dead": pools.is_dead(hero, rules),
        "conditions": [condition_text(condition, rules) for condition in hero.conditions],
        "sheet": {
            "subtitle": sheet.subtitle,
            "alarms": list(sheet.alarms),
            "grids": [_describe_grid(grid) for grid in grids if grid.rows],
            "facts": [{"label": label, "text": text} for label, text in sheet.facts],
        },
    }


def _describe_gauge(current: int, maximum: int) -> dict[str, int]:
    return {"current": current, "maximum": maximum}


def _describe_grid(grid: Grid) -> dict[str, Any]:
    return {
        "headers": list(grid.headers),
        "is_number": [side == ">" for side in grid.align],
        "rows": [[_describe_cell(cell) for cell in row] for row in grid.rows],
    }


def _describe_cell(cell: Cell) -> str | dict[str, int]:
    if isinstance(cell, Bar):
        return _describe_gauge(cell.current, cell.maximum)
    return str(cell)
