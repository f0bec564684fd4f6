"""A Lost Worlds card: its facts, its sheet, and what it can raise."""

from typing import Any

from kubik.core.i18n import _, ngettext, pgettext
from kubik.lostworlds import advancement
from kubik.lostworlds.booklet import Booklet, Rules, colour_name
from kubik.lostworlds.card import Card, body_points, height_of
from kubik.lostworlds.wording import state_effects
from kubik.views.changes import Fact, Facts
from kubik.views.lostworlds.fighter_notes import list_fighter_notes, raise_note
from kubik.views.number_text import format_signed
from kubik.views.plain import paragraph
from kubik.views.sheet import Cell, Grid, Sheet, SheetBand, Swatch, named_rolls_line


def xp_label() -> str:
    return pgettext("Lost Worlds", "xp")


def list_facts(card: Card, booklet: Booklet, rules: Rules) -> Facts:
    facts = {
        "name": Fact(_("name"), card.name),
        "height": Fact(_("height"), height_of(card, booklet)),
        "xp": Fact(xp_label(), card.xp),
        "on": Fact(_("On"), card.on),
        "free_raises": Fact(_("free raises"), card.free_raises),
        "body_points": Fact(_("body points"), body_points(card, booklet, rules)),
        "dead": Fact(_("dead"), card.dead, absent=False, comes=_("dies"), goes=_("is alive again")),
        "heir": Fact(_("heir"), card.heir),
    }
    for row, times in card.raised.items():
        label = _("raises of {row}", row=advancement.row_title(booklet, row))
        facts[f"raised.{row}"] = Fact(label, times)
    return facts


def make_swatch(colour: str) -> Swatch:
    return Swatch(colour, colour_name(colour))


def numbers_text(card: Card, booklet: Booklet, rules: Rules) -> str:
    """Returns the card's booklet, height, body points and attacks."""
    return _(
        "{booklet}; height {height}, body points {body}, attacks {attacks}",
        booklet=booklet.name,
        height=height_of(card, booklet),
        body=body_points(card, booklet, rules),
        attacks=booklet.attacks,
    )


def _maneuvers_grid(card: Card, booklet: Booklet) -> Grid:
    """Returns a row for each maneuver and each blank row. A group is named at its first row."""
    rows: list[list[Cell]] = []
    last_group = None
    for row, colour in booklet.rows.items():
        if row.isdigit():
            maneuver = booklet.sheet[int(row)]
            group = str(booklet.groups[maneuver.group])
            name = str(maneuver.name)
            numbers = [row, str(maneuver.x or ""), format_signed(maneuver.modifier)]
        else:
            group = _("blank rows")
            name = advancement.blank_name(row)
            numbers = ["", "", ""]
        heading = "" if group == last_group else group
        raises = format_signed(card.raised[row]) if card.raised.get(row) else ""
        rows.append([heading, name, make_swatch(colour), *numbers, raises])
        last_group = group
    headers = ("", _("maneuver"), _("colour"), _("page"), "X", _("mod"), "+")
    return Grid(headers, rows, "<<<>>>>")


def make_sheet(card: Card, booklet: Booklet, rules: Rules) -> Sheet:
    lines = [
        (xp_label(), str(card.xp)),
        (_("On"), str(card.on)),
        (_("free raises"), str(card.free_raises or "")),
        (_("heir of"), card.heir_of),
        (_("heir"), card.heir),
        named_rolls_line(card),
        *list_fighter_notes(card, booklet, rules),
        raise_note(card, booklet, rules),
    ]
    return Sheet(
        title=card.shown_name,
        subtitle=numbers_text(card, booklet, rules),
        alarms=[_("dead")] if card.dead else [],
        bands=[SheetBand([_maneuvers_grid(card, booklet)])],
        facts=[(label, text) for label, text in lines if text],
        footer=_(
            "Lost Worlds is a game by Alfred Leonardi. This sheet is unofficial, made with kubik."
        ),
    )


def _row_json(card: Card, booklet: Booklet, row: str) -> dict[str, Any]:
    maneuver = booklet.sheet[int(row)] if row.isdigit() else None
    return {
        "row": row,
        "name": maneuver.name.en if maneuver else None,
        "group": maneuver.group if maneuver else None,
        "colour": booklet.rows[row],
        "x": maneuver.x if maneuver else None,
        "modifier": maneuver.modifier if maneuver else None,
        "raised": card.raised.get(row, 0),
    }


def derived_json(card: Card, booklet: Booklet, rules: Rules) -> dict[str, Any]:
    return {
        "body_points": body_points(card, booklet, rules),
        "height": height_of(card, booklet),
        "attacks": booklet.attacks,
        "states": [
            {"id": id, "name": state.name.en, "effect": state_effects(booklet, id)}
            for id, state in booklet.states.items()
        ],
        "sheet": [_row_json(card, booklet, row) for row in booklet.rows],
    }


def summary_row(card: Card, booklet: Booklet, rules: Rules) -> list[Cell]:
    return [
        card.booklet,
        str(height_of(card, booklet)),
        str(body_points(card, booklet, rules)),
        str(card.xp),
        str(card.on),
        str(sum(card.raised.values())),
        _("dead") if card.dead else "",
    ]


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


def show_options(card: Card, booklet: Booklet, rules: Rules) -> None:
    """Prints what a raise costs, and the rows of each colour that can be raised."""
    from kubik.views.sheet_terminal import make_cell
    from kubik.views.terminal import make_table, make_text, show_blocks

    options = advancement.find_raise_options(card, booklet, rules)
    heading = _(
        "{name} has {xp} experience, and a raise costs {cost}.",
        name=card.shown_name,
        xp=card.xp,
        cost=options.cost,
    )
    if card.free_raises:
        heading += " " + ngettext("{n} raise is free.", "{n} raises are free.", card.free_raises)
    paragraph(heading, "bold")
    rows_by_colour = advancement.rows_to_body_point(card, booklet)
    lines = []
    for colour, rows in rows_by_colour.items():
        names = ", ".join(_row_text(booklet, row) for row in rows)
        lines.append((make_cell(make_swatch(colour)), make_text(str(len(rows))), make_text(names)))
    show_blocks(make_table((_("colour"), _("left"), _("can be raised")), lines, "<><"))
    nearest = options.nearest_colour
    paragraph(
        ngettext(
            "Nearest to a body point: {colour}, {n} raise away.",
            "Nearest to a body point: {colour}, {n} raises away.",
            len(rows_by_colour[nearest]),
            colour=colour_name(nearest),
        )
    )


def _row_text(booklet: Booklet, row: str) -> str:
    if row.isdigit():
        return f"{row}\N{NO-BREAK SPACE}{booklet.sheet[int(row)].name}"
    return advancement.blank_name(row)
