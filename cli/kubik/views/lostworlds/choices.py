"""What a live player sees before choosing: the legal part of the sheet, and explanations."""

from collections.abc import Callable, Mapping

from rich.console import RenderableType
from rich.text import Text

from kubik.core.i18n import _
from kubik.lostworlds.booklet import Maneuver, colour_name
from kubik.lostworlds.exchange import exchange
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.wording import list_of_legal
from kubik.views.lostworlds.card import swatch
from kubik.views.lostworlds.fight import restrictions, states_of
from kubik.views.plain import Part, paragraph, signed
from kubik.views.sheet import Bar
from kubik.views.sheet_terminal import cell_text, colour_style
from kubik.views.terminal import rendered, show, table, text


def _modifiers(fight: Fight, me: int, page: int) -> str:
    """This round's modifier against each opponent; one number if it is the same for all."""
    fighter, states, each = fight.fighters[me], fight.vitals[me].states, []
    for enemy in fight.opponents(me):
        told = fight.stances[me, enemy].told
        met = fighter.booklet.met_as(page, fighter.booklet.orders[told].range) or page
        each.append(signed(sum(fighter.modifier(met, fight.fighters[enemy].height, told, states))))
    return "/".join(each if len(set(each)) > 1 else each[:1])


def _groups(fight: Fight, me: int) -> dict[str, dict[int, Maneuver]]:
    booklet, legal = fight.fighters[me].booklet, fight.legal_maneuvers(me)
    groups: dict[str, dict[int, Maneuver]] = {}
    for page, maneuver in booklet.sheet.items():
        if page in legal:
            groups.setdefault(str(booklet.groups[maneuver.group]), {})[page] = maneuver
    return groups


def _in_full(fight: Fight, me: int) -> RenderableType:
    rows: list[list[Part | Text]] = []
    for group, maneuvers in _groups(fight, me).items():
        rows.append(["", (group, "bold"), "", "", ""])
        for page, maneuver in maneuvers.items():
            name = (f" {maneuver.name}", colour_style(maneuver.colour))
            advice = (str(maneuver.advice or ""), "dim")
            colour = cell_text(swatch(maneuver.colour))
            rows.append([(str(page), "bold"), name, colour, _modifiers(fight, me, page), advice])
    grid = table([""] * 5, rows, "><<><")
    grid.collapse_padding = True
    for column in grid.columns[:-1]:
        column.no_wrap = True
    return grid


def _in_brief(fight: Fight, me: int, maneuvers: Mapping[int, Maneuver], colours: bool) -> Text:
    """A line breaks only between maneuvers."""

    def entry(page: int, maneuver: Maneuver) -> Text:
        words = [str(maneuver.name), *[colour_name(maneuver.colour)] * colours]
        name = f" {' '.join(words)} ".replace(" ", "\N{NO-BREAK SPACE}")
        style = colour_style(maneuver.colour)
        return text((str(page), "bold"), (name, style), _modifiers(fight, me, page))

    return Text("   ").join(entry(*each) for each in maneuvers.items())


def _by_groups(fight: Fight, me: int, colours: bool) -> RenderableType:
    groups = _groups(fight, me).items()
    grid = table(
        ("", ""), ([(g, "dim"), _in_brief(fight, me, each, colours)] for g, each in groups)
    )
    grid.columns[0].no_wrap = True
    return grid


def menu_text(fight: Fight, me: int, room: int) -> str:
    """The fullest form of the legal maneuvers that fits `room` lines, or else the briefest."""
    bodies = (
        f"{fighter.shown} {Bar(fight.vitals[at].body, fighter.body_points)}"
        for at in (me, *fight.opponents(me))
        for fighter in [fight.fighters[at]]
    )
    # This goes below the list, which can fill a small screen.
    state = [_("Round {n}", n=fight.round + 1) + f": {', '.join(bodies)}"]
    state += filter(None, (states_of(fight, me), restrictions(fight, me)))
    below = [text(("; ".join(state), "bold"))]
    if fight.may_escape(me):
        escape = _("Escape is open.") + " " + _("Type escape to leave the fight.")
        below.append(text((escape, "yellow")))
    forms: list[Callable[[], list[RenderableType]]] = [
        lambda: [Text(), _in_full(fight, me)],
        lambda: [Text(), _by_groups(fight, me, colours=True)],
        lambda: [Text(), _by_groups(fight, me, colours=False)],
        lambda: [_by_groups(fight, me, colours=False)],
    ]
    # Only where the screen is taken by something that was asked for do numbers alone stand.
    forms += [lambda: [text(list_of_legal(fight.legal_maneuvers(me)))]] * (room <= 0)
    for form in forms:
        if (menu := rendered(*form(), *below)).count("\n") <= room:
            break
    return menu.replace("\N{NO-BREAK SPACE}", " ")


def show_in_full(fight: Fight, me: int) -> None:
    show(_in_full(fight, me))


def advice_for(fight: Fight, me: int, typed: str) -> str:
    """On the maneuver that is being typed, once it is clear which."""
    booklet, legal = fight.fighters[me].booklet, fight.legal_maneuvers(me)
    pages = [page for page in booklet.pages_named(typed) if page in legal]
    if len(pages) != 1:
        return ""
    maneuver = booklet.sheet[pages[0]]
    return f"{colour_name(maneuver.colour)}: {maneuver.advice or booklet.title(pages[0])}"


def show_rules(fight: Fight, me: int, secret: bool) -> None:
    rules = fight.fighters[me].rules
    for explanation in (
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
            dies=signed(rules.dead_at),
        ),
    ):
        paragraph(explanation)
        print()
    commands = [
        ("36", _("play a maneuver, by its number or its name")),
        (_("Enter"), _("see the whole list, with advice")),
        *[("? 36", _("see how it fares against each answer"))] * (not secret),
        (_("hint"), _("see what the best play is here")),
        *[(_("undo"), _("take the last round back"))] * (not secret),
        (_("escape"), _("leave the fight, when escape is open")),
        (_("quit"), _("stop, and keep the fight for later")),
    ]
    show(table(("", ""), (((word, "bold"), meaning) for word, meaning in commands)))


def show_prospects(fight: Fight, me: int, page: int) -> None:
    for enemy in fight.opponents(me):
        foe, rows = fight.fighters[enemy], []
        for answer in fight.legal_maneuvers(enemy):
            given, taken = exchange(fight.stand(me, enemy), page, fight.stand(enemy, me), answer)
            title, picture = foe.booklet.title(answer), foe.booklet.pictures[given.page].name
            rows.append(
                (
                    f"{answer} {title}",
                    str(given.damage or ""),
                    str(taken.damage or ""),
                    str(picture),
                )
            )
        headers = (_("if {name} plays", name=foe.shown), _("dealt"), _("taken"), _("you see"))
        show(table(headers, rows, "<>><"))
