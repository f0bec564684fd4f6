"""Derived numbers of Enchanted Land, line by line as the rulebook's tables 6 and 7 show them."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from kubik.core.fields import BaseCard
from kubik.core.i18n import _
from kubik.el5.character.derived import ArmorClass, things_to_take_off
from kubik.el5.character.strikes import time_objections
from kubik.el5.character.time_factors import TimeFactors
from kubik.el5.sums import Sum
from kubik.el5.terms import REACHES, WEAPON_KINDS
from kubik.views.number_text import format_number, format_signed
from kubik.views.plain import Part, paragraph, print_each_json, say

T = TypeVar("T")


def reach_name(reach: str) -> str:
    return {"melee": _("melee"), "ranged": _("ranged"), "magic": _("magic")}[reach]


def span_text(span: tuple[int, int]) -> str:
    """Returns a range such as 2–7, or one number if both ends are the same."""
    low, high = span
    return str(low) if low == high else f"{low}–{high}"


def sum_text(total: Sum) -> str:
    """Returns the parts of a sum, for where one line has to do."""
    return ", ".join(
        f"{line.label} ({format_signed(line.value)})" for line in total.lines if line.value
    )


def sum_json(total: Sum) -> list[dict[str, Any]]:
    return [{"label": line.label, "value": line.value} for line in total.lines]


def armor_json(armor: ArmorClass) -> dict[str, int]:
    return dict(zip(REACHES, armor.total, strict=True))


def armor_change_rows(armor: ArmorClass) -> list[tuple[str, list[int]]]:
    """Returns the rows of table 6 below the start: a label, and what is added to each class."""
    rows = []
    # Each of these characteristics changes one class, in the order of the classes.
    for column, stat in enumerate(armor.stats):
        changes = [0] * len(REACHES)
        changes[column] = -stat.value
        rows.append((stat.label, changes))
    for label, protection in armor.rows:
        rows.append((label, [-value for value in protection]))
    return rows


def show_armor_class(armor: ArmorClass) -> None:
    from kubik.views.terminal import make_table, show_blocks

    rows: list[list[Part]] = [[_("start"), *map(format_number, armor.start)]]
    for label, changes in armor_change_rows(armor):
        rows.append([label, *(format_signed(change) if change else "·" for change in changes)])
    rows.append([(cell, "bold") for cell in (_("armour class"), *map(format_number, armor.total))])
    show_blocks(make_table(("", *map(reach_name, REACHES)), rows, "<>>>"))


def armor_arithmetic_json(armor: ArmorClass) -> dict[str, Any]:
    rows = [(_("start"), list(armor.start)), *armor_change_rows(armor)]
    arithmetic = [{"label": label, "values": values} for label, values in rows]
    return {**armor_json(armor), "arithmetic": arithmetic}


def show_sums(title: str, columns: Mapping[str, Sum]) -> None:
    """Prints sums side by side. A line that they share stands once."""
    from kubik.views.terminal import make_table, show_blocks

    # A row is found by its label, and by how often that label has stood in the sum before.
    cells: dict[tuple[str, int], dict[str, str]] = {}
    for heading, total in columns.items():
        seen: Counter[str] = Counter()
        for place, line in enumerate(total.lines):
            text = format_number(line.value) if place == 0 else format_signed(line.value)
            cells.setdefault((line.label, seen[line.label]), {})[heading] = text
            seen[line.label] += 1
    rows: list[list[Part]] = []
    for (label, _repeat), texts in cells.items():
        rows.append([label, *(texts.get(heading, "") for heading in columns)])
    totals = [format_number(total.total) for total in columns.values()]
    rows.append([(cell, "bold") for cell in (title, *totals)])
    show_blocks(make_table(("", *columns), rows, "<" + ">" * len(columns)))


def time_factors_json(times: TimeFactors) -> dict[str, Any]:
    armed = times.armed
    return {
        **{reach: armed[reach].total if reach in armed else None for reach in WEAPON_KINDS},
        "take_off": {reach: things_to_take_off(armed[reach], times.unarmed) for reach in armed},
        "arithmetic": {reach: sum_json(time) for reach, time in armed.items()},
    }


def show_time_factors(times: TimeFactors) -> None:
    columns = {reach_name(reach): time for reach, time in times.armed.items()}
    show_sums(_("time factor"), columns)
    for name, time in columns.items():
        for warning in time_objections(name, time, times.unarmed):
            paragraph(warning, "yellow")


def show_calculations(
    results: Sequence[tuple[BaseCard | None, T]],
    document: Callable[[T], dict[str, Any]],
    show: Callable[[T], None],
    as_json: bool,
) -> None:
    """Prints a calculator's results by `show` or `document`, several under their cards' names."""
    are_several = len(results) > 1
    if as_json:
        documents = []
        for card, result in results:
            head = {"name": card.name} if card and are_several else {}
            documents.append(head | document(result))
        print_each_json(documents)
        return
    for card, result in results:
        if card and are_several:
            say((card.shown_name, "bold"))
        show(result)
