"""A Lost Worlds card: its facts, its sheet, and what it can raise."""

from typing import Any

from kubik.core.i18n import _, ngettext, pgettext
from kubik.lostworlds import advancement
from kubik.lostworlds.booklet import Booklet, Rules, colour_name
from kubik.lostworlds.card import Card, body_points, height_of
from kubik.views.changes import Fact, Facts
from kubik.views.plain import paragraph, signed
from kubik.views.sheet import Cell, Grid, Sheet, Swatch, named_rolls


def xp_label() -> str:
    return pgettext("Lost Worlds", "xp")


def facts(card: Card, booklet: Booklet, rules: Rules) -> Facts:
    return {
        "name": Fact(_("name"), card.name),
        "height": Fact(_("height"), height_of(card, booklet)),
        "xp": Fact(xp_label(), card.xp),
        "on": Fact(_("On"), card.on),
        "free_raises": Fact(_("free raises"), card.free_raises),
        "body_points": Fact(_("body points"), body_points(card, booklet, rules)),
        "dead": Fact(_("dead"), card.dead, "", False, _("dies"), _("is alive again")),
        "heir": Fact(_("heir"), card.heir),
    } | {
        f"raised.{row}": Fact(_("raises of {row}", row=advancement.row_title(booklet, row)), times)
        for row, times in card.raised.items()
    }


def swatch(colour: str) -> Swatch:
    return Swatch(colour, colour_name(colour))


def sheet(card: Card, booklet: Booklet, rules: Rules) -> Sheet:
    rows: list[list[Cell]] = []
    last_group = None
    for row, colour in booklet.rows.items():
        raised = signed(card.raised[row]) if card.raised.get(row) else ""
        if row.isdigit():
            maneuver = booklet.sheet[int(row)]
            group = str(booklet.groups[maneuver.group])
            cells = [str(maneuver.name), row, str(maneuver.x or ""), signed(maneuver.modifier)]
        else:
            group, cells = _("blank rows"), [advancement.blank_name(row), "", "", ""]
        rows.append([group * (group != last_group), cells[0], swatch(colour), *cells[1:], raised])
        last_group = group
    numbers = _(
        "{booklet}; height {height}, body points {body}, attacks {attacks}",
        booklet=booklet.name,
        height=height_of(card, booklet),
        body=body_points(card, booklet, rules),
        attacks=booklet.attacks,
    )
    lines = [
        (xp_label(), str(card.xp)),
        (_("On"), str(card.on)),
        (_("free raises"), str(card.free_raises or "")),
        (_("heir of"), card.heir_of),
        (_("heir"), card.heir),
        named_rolls(card),
    ]
    headers = ("", _("maneuver"), _("colour"), _("page"), "X", _("mod"), "+")
    return Sheet(
        card.shown_name,
        numbers,
        [_("dead")] * card.dead,
        [Grid(headers, rows, "<<<>>>>")],
        [],
        [line for line in lines if line[1]],
        _("Lost Worlds is a game by Alfred Leonardi. This sheet is unofficial, made with kubik."),
    )


def derived_json(card: Card, booklet: Booklet, rules: Rules) -> dict[str, Any]:
    maneuvers = {str(page): maneuver for page, maneuver in booklet.sheet.items()}
    return {
        "body_points": body_points(card, booklet, rules),
        "height": height_of(card, booklet),
        "attacks": booklet.attacks,
        "sheet": [
            {
                "row": row,
                "name": maneuver.name.en if maneuver else None,
                "group": maneuver.group if maneuver else None,
                "colour": colour,
                "x": maneuver.x if maneuver else None,
                "modifier": maneuver.modifier if maneuver else None,
                "raised": card.raised.get(row, 0),
            }
            for row, colour in booklet.rows.items()
            for maneuver in [maneuvers.get(row)]
        ],
    }


def summary_row(card: Card, booklet: Booklet, rules: Rules) -> list[Cell]:
    numbers = (height_of(card, booklet), body_points(card, booklet, rules), card.xp, card.on)
    return [card.booklet, *map(str, numbers), str(sum(card.raised.values())), _("dead") * card.dead]


def summary_grid(rows: list[list[Cell]]) -> Grid:
    headers = (
        _("card"),
        _("name"),
        _("booklet"),
        _("height"),
        _("body"),
        xp_label(),
        _("On"),
        "+",
        "",
    )
    return Grid(headers, rows, "<<<>>>>><")


def options_json(card: Card, booklet: Booklet, rules: Rules) -> dict[str, Any]:
    return {
        "xp": card.xp,
        "free_raises": card.free_raises,
        "cost": body_points(card, booklet, rules),
        "raisable": advancement.open_rows(card, booklet),
        "nearest_colour": next(iter(advancement.rows_to_body_point(card, booklet))),
    }


def show_options(card: Card, booklet: Booklet, rules: Rules) -> None:
    from kubik.views.sheet_terminal import cell_text
    from kubik.views.terminal import show, table, text

    cost, lacking = body_points(card, booklet, rules), advancement.rows_to_body_point(card, booklet)
    state = _(
        "{name} has {xp} experience, and a raise costs {cost}.",
        name=card.shown_name,
        xp=card.xp,
        cost=cost,
    )
    if card.free_raises:
        state += " " + ngettext("{n} raise is free.", "{n} raises are free.", card.free_raises)
    paragraph(state, "bold")
    rows = [
        (
            cell_text(swatch(colour)),
            text(str(len(names))),
            text(
                ", ".join(
                    f"{r}\N{NO-BREAK SPACE}{booklet.sheet[int(r)].name}"
                    if r.isdigit()
                    else advancement.blank_name(r)
                    for r in names
                )
            ),
        )
        for colour, names in lacking.items()
    ]
    show(table((_("colour"), _("left"), _("can be raised")), rows, "<><"))
    colour, names = next(iter(lacking.items()))
    paragraph(
        ngettext(
            "Nearest to a body point: {colour}, {n} raise away.",
            "Nearest to a body point: {colour}, {n} raises away.",
            len(names),
            colour=colour_name(colour),
        )
    )
