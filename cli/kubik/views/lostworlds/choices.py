"""What a live player sees before choosing: the legal part of the sheet."""

from collections.abc import Iterator, Mapping

from rich.console import RenderableType
from rich.text import Text

from kubik.core.i18n import _
from kubik.lostworlds.booklet import Maneuver, colour_name
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.wording import list_of_legal
from kubik.views.lostworlds.card import make_swatch
from kubik.views.lostworlds.fight import restrictions_text, states_text
from kubik.views.number_text import format_signed
from kubik.views.plain import Part, keep_together
from kubik.views.sheet import Bar
from kubik.views.sheet_terminal import colour_style, make_cell
from kubik.views.terminal import format_blocks, make_table, make_text


def _modifiers_text(fight: Fight, me: int, page: int) -> str:
    """Returns this round's modifier against each opponent; one number if it is the same for all."""
    modifiers = [
        format_signed(sum(fight.modifier_against(me, enemy, page))) for enemy in fight.opponents(me)
    ]
    if len(set(modifiers)) == 1:
        return modifiers[0]
    return "/".join(modifiers)


def _group_legal_maneuvers(fight: Fight, me: int) -> dict[str, dict[int, Maneuver]]:
    """Returns the legal maneuvers by their group's name, and in each group by page."""
    booklet = fight.fighters[me].booklet
    legal = fight.legal_maneuvers(me)
    groups: dict[str, dict[int, Maneuver]] = {}
    for page, maneuver in booklet.sheet.items():
        if page in legal:
            groups.setdefault(str(booklet.groups[maneuver.group]), {})[page] = maneuver
    return groups


def _make_full_menu(fight: Fight, me: int) -> RenderableType:
    """Returns a table with a row for each legal maneuver, and advice on it."""
    rows: list[list[Part | Text]] = []
    for group, maneuvers in _group_legal_maneuvers(fight, me).items():
        rows.append(["", (group, "bold"), "", "", ""])
        for page, maneuver in maneuvers.items():
            name = (f" {maneuver.name}", colour_style(maneuver.colour))
            colour = make_cell(make_swatch(maneuver.colour))
            modifiers = _modifiers_text(fight, me, page)
            advice = (str(maneuver.advice or ""), "dim")
            rows.append([(str(page), "bold"), name, colour, modifiers, advice])
    table = make_table(("", "", "", "", ""), rows, "><<><")
    table.collapse_padding = True
    for column in table.columns[:-1]:  # Only the advice may wrap.
        column.no_wrap = True
    return table


def _make_group_line(
    fight: Fight, me: int, maneuvers: Mapping[int, Maneuver], name_colours: bool
) -> Text:
    """Returns the maneuvers in one line, which breaks only between them."""
    entries = []
    for page, maneuver in maneuvers.items():
        name = str(maneuver.name)
        if name_colours:
            name += f" {colour_name(maneuver.colour)}"
        title = (keep_together(f" {name} "), colour_style(maneuver.colour))
        entries.append(make_text((str(page), "bold"), title, _modifiers_text(fight, me, page)))
    return Text("   ").join(entries)


def _make_brief_menu(fight: Fight, me: int, name_colours: bool) -> RenderableType:
    """Returns a table with a row for each group of legal maneuvers."""
    rows: list[list[Part | Text]] = []
    for group, maneuvers in _group_legal_maneuvers(fight, me).items():
        rows.append([(group, "dim"), _make_group_line(fight, me, maneuvers, name_colours)])
    table = make_table(("", ""), rows)
    table.columns[0].no_wrap = True
    return table


def _make_menus(fight: Fight, me: int, room: int) -> Iterator[list[RenderableType]]:
    """Yields the forms of the menu, from the fullest to the briefest."""
    yield [Text(), _make_full_menu(fight, me)]
    yield [Text(), _make_brief_menu(fight, me, name_colours=True)]
    yield [Text(), _make_brief_menu(fight, me, name_colours=False)]
    yield [_make_brief_menu(fight, me, name_colours=False)]
    # Only where the screen is taken by something that was asked for do numbers alone stand.
    if room <= 0:
        yield [make_text(list_of_legal(fight.legal_maneuvers(me)))]


def _make_status_lines(fight: Fight, me: int) -> list[Text]:
    """Returns the round, the body points, the fighter's states and whether escape is open."""
    bodies = []
    for place in (me, *fight.opponents(me)):
        fighter = fight.fighters[place]
        bodies.append(f"{fighter.shown} {Bar(fight.vitals[place].body, fighter.body_points)}")
    clauses = [
        _("Round {n}", n=fight.round + 1) + f": {', '.join(bodies)}",
        states_text(fight, me),
        restrictions_text(fight, me),
    ]
    lines = [make_text(("; ".join(filter(None, clauses)), "bold"))]
    if fight.may_escape(me):
        escape = _("Escape is open.") + " " + _("Type escape to leave the fight.")
        lines.append(make_text((escape, "yellow")))
    return lines


def menu_text(fight: Fight, me: int, room: int) -> str:
    """Returns the fullest list of legal maneuvers that fits `room` lines, or else the briefest."""
    # These go below the list, which can fill a small screen.
    status_lines = _make_status_lines(fight, me)
    for menu in _make_menus(fight, me, room):
        text = format_blocks(*menu, *status_lines)
        if text.count("\n") <= room:
            break
    return text.replace("\N{NO-BREAK SPACE}", " ")


def full_menu_text(fight: Fight, me: int) -> str:
    return format_blocks(_make_full_menu(fight, me))


def maneuver_advice_text(fight: Fight, me: int, typed: str) -> str:
    """Returns advice on the maneuver that is being typed, once it is clear which."""
    booklet = fight.fighters[me].booklet
    legal = fight.legal_maneuvers(me)
    pages = [page for page in booklet.pages_named(typed) if page in legal]
    if len(pages) != 1:
        return ""
    maneuver = booklet.sheet[pages[0]]
    return f"{colour_name(maneuver.colour)}: {maneuver.advice or booklet.title(pages[0])}"
