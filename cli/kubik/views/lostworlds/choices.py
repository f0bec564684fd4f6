"""What a live player sees before choosing: the legal part of the sheet, and explanations."""

from rich.text import Text

from kubik.i18n import _
from kubik.lostworlds.exchange import exchange
from kubik.lostworlds.fight import Fight
from kubik.views.lostworlds.card import swatch
from kubik.views.lostworlds.fight import restrictions
from kubik.views.plain import Part, paragraph, signed
from kubik.views.sheet import Bar
from kubik.views.sheet_terminal import cell_text, colour_style
from kubik.views.terminal import show, table, text


def _modifiers(fight: Fight, me: int, page: int) -> str:
    """This round's modifier against each opponent; one number if it is the same for all."""
    fighter, each = fight.fighters[me], []
    for enemy in fight.opponents(me):
        told = fight.stances[me, enemy].told
        met = fighter.booklet.met_as(page, fighter.booklet.pictures[told].range) or page
        each.append(signed(sum(fighter.modifier(met, fight.fighters[enemy].height, told))))
    return "/".join(each if len(set(each)) > 1 else each[:1])


def show_choices(fight: Fight, me: int) -> None:
    booklet, legal = fight.fighters[me].booklet, fight.legal_maneuvers(me)
    rows: list[list[Part | Text]] = []
    last_group = None
    for page, maneuver in booklet.sheet.items():
        if page in legal:
            if maneuver.group != last_group:
                rows.append(["", (str(booklet.groups[maneuver.group]), "bold"), "", "", ""])
            last_group = maneuver.group
            name = (f" {maneuver.name}", colour_style(maneuver.colour))
            advice = (str(maneuver.advice or ""), "dim")
            colour = cell_text(swatch(maneuver.colour))
            rows.append([(str(page), "bold"), name, colour, _modifiers(fight, me, page), advice])
    bodies = (
        f"{fighter.shown} {Bar(fight.vitals[at].body, fighter.body_points)}"
        for at in (me, *fight.opponents(me))
        for fighter in [fight.fighters[at]]
    )
    # This goes below the list, which can fill a small screen.
    state = _("Round {n}", n=fight.round + 1) + f": {', '.join(bodies)}; {restrictions(fight, me)}"
    grid = table([""] * 5, rows, "><<><")
    grid.collapse_padding = True
    for column in grid.columns[:-1]:
        column.no_wrap = True
    show(Text(), grid, text((state, "bold")))
    if fight.may_escape(me):
        paragraph(_("Escape is open.") + " " + _("Type escape to leave the fight."), "yellow")


def show_rules(fight: Fight, me: int) -> None:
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
        ("? 36", _("see how it fares against each answer")),
        (_("hint"), _("see what the best play is here")),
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
