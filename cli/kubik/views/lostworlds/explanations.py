"""The replies to `?` in a fight: the rules, how a fighter plays, and how a maneuver would fare."""

from typing import NamedTuple

from rich.console import RenderableType
from rich.text import Text

from kubik.core.i18n import _
from kubik.lostworlds.answers import list_answers
from kubik.lostworlds.booklet import FREE
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.fighter import Fighter
from kubik.views.lostworlds.card import numbers_text
from kubik.views.lostworlds.fighter_notes import list_fighter_notes
from kubik.views.number_text import format_signed
from kubik.views.plain import keep_together
from kubik.views.terminal import format_blocks, make_table, make_text

_HEAVIEST_SHOWN = 4


class Allowances(NamedTuple):
    """What the people in a fight may type. If it `is_secret`, nothing shows what one has chosen.

    One that is not `is_live` is played by post, a command at a time.
    """

    is_secret: bool = False
    hints: bool = True
    undo: bool = True
    resigning: bool = True
    is_live: bool = True

    def list_words(self) -> dict[str, str]:
        """Returns the words that may be typed in place of a move, each with what it does."""
        words = {_("why"): _("hear the last round in plain words")}
        if self.hints:
            words[_("hint")] = _("see what the best play is here")
        if self.undo:
            words[_("undo")] = _("take the last round back")
        if self.resigning:
            words[_("resign")] = _("give the fight up")
        if self.is_live:
            words[_("quit")] = _("stop, and keep the fight for later")
        return words


def note_text(note: str) -> str:
    """Returns a guide's note as wrapped lines; nothing for an empty one."""
    return format_blocks(make_text((note, "cyan"))) if note else ""


def rules_text(fighter: Fighter, allowances: Allowances) -> str:
    """Returns how the game is played, and what can be typed."""
    explanations = [
        _(
            "You both choose a maneuver in secret, and the booklets turn the pair into a picture "
            "for each. If yours has a score, you hit for the score plus your maneuver's modifier. "
            "At {falls} body points a fighter falls, and at {dies} dies.",
            falls=fighter.rules.unconscious_at,
            dies=format_signed(fighter.rules.dead_at),
        ),
        _(
            "A picture limits the next move of whoever it shows, mostly by colour. Green and "
            "yellow mostly defend. An opponent whom you have just wounded has few choices, but a "
            "dodge or a jump away still beats your heaviest blow. No maneuver beats all others."
        ),
    ]
    rows = [((word, "bold"), meaning) for word, meaning in _list_commands(allowances).items()]
    return format_blocks(*map(make_text, explanations), Text(), make_table(("", ""), rows))


def _list_commands(allowances: Allowances) -> dict[str, str]:
    commands = {"36": _("play a maneuver, by its number or its name")}
    if allowances.is_live:
        commands[_("Enter")] = _("see the whole list, with advice")
    if not allowances.is_secret:
        commands["? 36"] = _("see how it fares against each answer")
    commands[f"? {_('NAME')}"] = _("see how that fighter plays")
    commands[_("escape")] = _("leave the fight, when escape is open")
    return commands | allowances.list_words()


def fighter_text(fighter: Fighter) -> str:
    """Returns how a fighter plays: the numbers, the heaviest maneuvers and the states."""
    numbers = numbers_text(fighter.card, fighter.booklet, fighter.rules)
    notes = list_fighter_notes(fighter.card, fighter.booklet, fighter.rules)
    notes.append((_("heaviest"), _heaviest_text(fighter)))
    table = make_table(("", ""), [((label, "bold"), text) for label, text in notes if text])
    table.columns[0].no_wrap = True
    return format_blocks(make_text((fighter.shown, "bold"), f" — {numbers}"), table)


def _heaviest_text(fighter: Fighter) -> str:
    booklet = fighter.booklet
    modifiers = {
        page: sum(fighter.modifier(page, fighter.height, FREE, states=())) for page in booklet.sheet
    }
    pages = sorted(modifiers, key=lambda page: -modifiers[page])[:_HEAVIEST_SHOWN]
    return ", ".join(
        keep_together(f"{page} {booklet.short_title(page)} {format_signed(modifiers[page])}")
        for page in pages
    )


def prospects_text(fight: Fight, me: int, page: int) -> str:
    """Returns how a maneuver would fare against each legal answer of each opponent."""
    tables: list[RenderableType] = []
    for enemy in fight.opponents(me):
        opponent = fight.fighters[enemy]
        rows = []
        for answer in list_answers(fight, enemy, me, page):
            title = f"{answer.page} {opponent.booklet.title(answer.page)}"
            dealt = str(answer.taken.damage or "")
            taken = str(answer.given.damage or "")
            rows.append(
                (title, dealt, taken, str(opponent.booklet.pictures[answer.taken.page].name))
            )
        headers = (_("if {name} plays", name=opponent.shown), _("dealt"), _("taken"), _("you see"))
        tables.append(make_table(headers, rows, "<>><"))
    return format_blocks(*tables)
