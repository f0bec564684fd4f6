"""A hero's tables 6 and 7 as one: what each thing does to the armour class and the time factor."""

from collections import Counter
from collections.abc import Sequence

from kubik.core.i18n import _
from kubik.el5.character import derived
from kubik.el5.character.card import Hero
from kubik.el5.character.strikes import main_strikes
from kubik.el5.rulebook import Rulebook
from kubik.el5.sums import Line
from kubik.el5.terms import REACHES, WEAPON_KINDS
from kubik.views.el5.arithmetic import armor_change_rows, reach_name
from kubik.views.number_text import format_number, format_signed
from kubik.views.sheet import Grid

_COLUMNS = len(REACHES) + len(WEAPON_KINDS)

# The cells of each row, by the thing's name and by how many such things came before it.
_Rows = dict[tuple[str, int], list[str]]


def outfit_grid(hero: Hero, rules: Rulebook) -> Grid:
    """Returns a row for each thing, with three armour classes and two time factors."""
    armor = derived.armor_class(hero, rules)
    start = [*map(format_number, armor.start), "", ""]
    totals = [*map(format_number, armor.total), "", ""]
    rows: _Rows = {}
    armor_rows = armor_change_rows(armor)
    for column in range(len(REACHES)):
        _fill_column(rows, column, [Line(label, changes[column]) for label, changes in armor_rows])
    main = main_strikes(hero, rules)
    for column, reach in enumerate(WEAPON_KINDS, start=len(REACHES)):
        if reach in main:
            time = main[reach].time
            first_line, *other_lines = time.lines
            start[column] = format_number(first_line.value)
            _fill_column(rows, column, other_lines)
            totals[column] = format_number(time.total)
    body = [[_("start"), *start]]
    body += [[name, *cells] for (name, _repeat), cells in rows.items() if any(cells)]
    body.append([_("total"), *totals])
    melee, ranged, magic = map(reach_name, REACHES)
    headers = ("", f"{_('AC')} {melee}", ranged, magic, f"{_('TF')} {melee}", ranged)
    return Grid(headers, body, "<>>>>>").without_empty_columns()


def _fill_column(rows: _Rows, column: int, lines: Sequence[Line]) -> None:
    seen: Counter[str] = Counter()
    for line in lines:
        name = line.name or line.label
        cells = rows.setdefault((name, seen[name]), [""] * _COLUMNS)
        cells[column] = format_signed(line.value) if line.value else ""
        seen[name] += 1
