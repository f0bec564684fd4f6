"""Derived numbers of Enchanted Land, line by line as the rulebook's tables 6 and 7 show them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from kubik.core.fields import BaseCard
from kubik.core.i18n import _
from kubik.el5.character.derived import ArmorClass, to_take_off
from kubik.el5.character.strikes import too_slow
from kubik.el5.sums import Sum
from kubik.el5.terms import REACHES, WEAPON_KINDS, Reach
from kubik.views.plain import Part, number, paragraph, print_each_json, say, signed

T = TypeVar("T")
# The time factor with each kind of weapon, and with none.
Times = tuple[Mapping[Reach, Sum], Sum]


def reach_name(reach: str) -> str:
    return {"melee": _("melee"), "ranged": _("ranged"), "magic": _("magic")}[reach]


def span_text(span: tuple[int, int]) -> str:
    return "–".join(map(str, dict.fromkeys(span)))


def inline(total: Sum) -> str:
    """The parts of a sum, for where one line has to do."""
    return ", ".join(f"{label} ({signed(value)})" for label, value in total.lines if value)


def sum_json(total: Sum) -> list[dict[str, Any]]:
    return [line._asdict() for line in total.lines]


def armor_json(armor: ArmorClass) -> dict[str, int]:
    return dict(zip(REACHES, armor.total, strict=True))


def armor_rows(armor: ArmorClass) -> list[tuple[str, list[int]]]:
    rows = [(_("start"), list(armor.start))]
    for column, (label, value) in enumerate(armor.stats):
        rows.append((label, [-value * (column == at) for at in range(len(REACHES))]))
    return rows + [(label, [-value for value in values]) for label, values in armor.rows]


def show_armor_class(armor: ArmorClass) -> None:
    from kubik.views.terminal import show, table

    (label, start), *others = armor_rows(armor)
    rows: list[list[Part]] = [[label, *map(number, start)]]
    rows += [[label, *(signed(value) if value else "·" for value in row)] for label, row in others]
    rows.append([(cell, "bold") for cell in (_("armour class"), *map(number, armor.total))])
    show(table(("", *map(reach_name, REACHES)), rows, "<>>>"))


def show_sums(title: str, columns: Mapping[str, Sum]) -> None:
    """Sums side by side; a line that they share stands once."""
    from kubik.views.terminal import show, table

    cells: dict[tuple[str, int], dict[str, str]] = {}
    for heading, total in columns.items():
        for at, (label, value) in enumerate(total.lines):
            repeats = sum(line.label == label for line in total.lines[:at])
            cells.setdefault((label, repeats), {})[heading] = signed(value) if at else number(value)
    rows: list[list[Part]] = [
        [label, *(values.get(heading, "") for heading in columns)]
        for (label, _n), values in cells.items()
    ]
    rows.append([(title, "bold"), *((number(total.total), "bold") for total in columns.values())])
    show(table(("", *columns), rows, "<" + ">" * len(columns)))


def armor_document(armor: ArmorClass) -> dict[str, Any]:
    rows = [{"label": label, "values": row} for label, row in armor_rows(armor)]
    return {**armor_json(armor), "arithmetic": rows}


def times_document(times: Times) -> dict[str, Any]:
    sums, unarmed = times
    return {
        **{reach: sums[reach].total if reach in sums else None for reach in WEAPON_KINDS},
        "take_off": {reach: to_take_off(total, unarmed) for reach, total in sums.items()},
        "arithmetic": {reach: sum_json(total) for reach, total in sums.items()},
    }


def show_times(times: Times) -> None:
    columns = {reach_name(reach): total for reach, total in times[0].items()}
    show_sums(_("time factor"), columns)
    for name, total in columns.items():
        for warning in too_slow(name, total, times[1]):
            paragraph(warning, "yellow")


def tell_each(
    results: Sequence[tuple[BaseCard | None, T]],
    document: Callable[[T], dict[str, Any]],
    show: Callable[[T], None],
    as_json: bool,
) -> None:
    """A calculator's results. Several cards' go under their names."""
    several = len(results) > 1
    if as_json:
        print_each_json(
            [({"name": c.name} if c and several else {}) | document(r) for c, r in results]
        )
        return
    for card, result in results:
        if card and several:
            say((card.shown_name, "bold"))
        show(result)
