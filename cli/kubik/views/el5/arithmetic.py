"""Derived numbers of Enchanted Land, line by line as the rulebook's tables 6 and 7 show them."""

from collections.abc import Mapping
from typing import Any

from kubik.el5.derived import ArmorClass
from kubik.el5.sums import Sum
from kubik.el5.terms import REACHES
from kubik.i18n import _
from kubik.views.plain import Part, number, signed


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
