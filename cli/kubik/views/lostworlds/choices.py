"""What a live player sees before choosing: the legal part of the sheet, and explanations."""

from collections.abc import Iterator, Mapping

from rich.console import RenderableType
from rich.text import Text

from kubik.core.i18n import _
from kubik.lostworlds.booklet import Maneuver, colour_name
from kubik.lostworlds.exchange import exchange_blows
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.wording import list_of_legal
from kubik.views.lostworlds.card import make_swatch
from kubik.views.lostworlds.fight import restrictions_text, states_text
from kubik.views.number_text import format_signed
from kubik.views.plain import Part, keep_together, paragraph
from kubik.views.sheet import Bar
from kubik.views.sheet_terminal import colour_style, make_cell
from kubik.views.terminal import format_blocks, make_table, make_text, show_blocks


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


def show_full_menu(fight: Fight, me: int) -> None:
    show_blocks(_make_full_menu(fight, me))


def maneuver_advice_text(fight: Fight, me: int, typed: str) -> str:
    """Returns advice on the maneuver that is being typed, once it is clear which."""
    booklet = fight.fighters[me].booklet
    legal = fight.legal_maneuvers(me)
    pages = [page for page in booklet.pages_named(typed) if page in legal]
    if len(pages) != 1:
        return ""
    maneuver = booklet.sheet[pages[0]]
    return f"{colour_name(maneuver.colour)}: {maneuver.advice or booklet.title(pages[0])}"


def show_rules(fight: Fight, me: int, secret: bool) -> None:
    """Prints how the game is played, and what can be typed."""
    rules = fight.fighters[me].rules
    explanations = [
        _(
            "Each round you and your opponent choose a maneuver in secret. The booklet turns the "
            "pair into a picture for each of you. If yours has a score, you hit: the damage is the "
            "score plus the modifier shown beside your maneuver."
        ),
        _(
            "A picture also limits what its subject may do next, mostly by colour. Orange and red "
            "maneuvers hit hard, green and yellow ones mostly defend. A wound leaves few choices, "
            "so that is the moment for a heavy blow. No maneuver beats all others: vary them."
        ),
        _(
            "The fight opens at extended range. At {falls} body points a fighter falls, and at "
            "{dies} dies. The winner earns the loser's body points as experience.",
            falls=rules.unconscious_at,
            dies=format_signed(rules.dead_at),
        ),
    ]
    for explanation in explanations:
        paragraph(explanation)
        print()
    rows = [((word, "bold"), meaning) for word, meaning in _list_commands(secret)]
    show_blocks(make_table(("", ""), rows))


def _list_commands(secret: bool) -> list[tuple[str, str]]:
    commands = [
        ("36", _("play a maneuver, by its number or its name")),
        (_("Enter"), _("see the whole list, with advice")),
    ]
    if not secret:
        commands.append(("? 36", _("see how it fares against each answer")))
    commands.append((_("hint"), _("see what the best play is here")))
    if not secret:
        commands.append((_("undo"), _("take the last round back")))
    commands.append((_("escape"), _("leave the fight, when escape is open")))
    commands.append((_("quit"), _("stop, and keep the fight for later")))
    return commands


def show_prospects(fight: Fight, me: int, page: int) -> None:
    """Prints how a maneuver would fare against each legal answer of each opponent."""
    for enemy in fight.opponents(me):
        opponent = fight.fighters[enemy]
        rows = []
        for answer in fight.legal_maneuvers(enemy):
            dealt, taken = exchange_blows(
                fight.stand(me, enemy), page, fight.stand(enemy, me), answer
            )
            title = f"{answer} {opponent.booklet.title(answer)}"
            picture = str(opponent.booklet.pictures[dealt.page].name)
            rows.append((title, str(dealt.damage or ""), str(taken.damage or ""), picture))
        headers = (_("if {name} plays", name=opponent.shown), _("dealt"), _("taken"), _("you see"))
        show_blocks(make_table(headers, rows, "<>><"))
