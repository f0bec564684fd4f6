"""The words of the tutorial. The lessons' moves stand here too, since the words name them."""

from collections.abc import Sequence
from typing import NamedTuple

from kubik.core.advice import advise, suggest_command
from kubik.core.i18n import _
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.opponents import Mix
from kubik.lostworlds.referee import Round
from kubik.views.hints import WordAdvice
from kubik.views.lostworlds.fight import arithmetic_text
from kubik.views.number_text import format_number
from kubik.views.plain import keep_together, paragraph, say

WELCOME_LINES = 4
_MOST_SUGGESTIONS = 3
_LEAST_CHANCE_SUGGESTED = 0.08
_MOST_HITS_RETOLD = 4


class TutorialLesson(NamedTuple):
    text: str
    pupils_move: int
    teachers_move: int


def show_welcome() -> None:
    paragraph(
        _(
            "Lost Worlds is a duel with no dice. Each round both fighters choose a maneuver in "
            "secret, and their booklets show what comes of the pair. You are Kenji. The bars are "
            "body points. To leave, type quit."
        )
    )
    say()


def list_lessons() -> list[TutorialLesson]:
    ranges = _(
        "Lesson 1 of 4: range. A fight opens at extended range, which has maneuvers of its own. "
        "Close range has twice as many. Type 56 to block and close in."
    )
    colours = _(
        "Lesson 2 of 4: colours. Up close, orange is heavy, red mostly aims high and blue low. "
        "Green and yellow mostly defend. Sensei will kick: type 20 to duck."
    )
    hits = _(
        "Lesson 3 of 4: a hit. Your duck earned +3 on blue, for one round. Sensei now tries a slow "
        "bash, and a swing at the body gets there first: type 2. The damage will be the picture's "
        "score, plus the modifier of your maneuver, plus that bonus."
    )
    restrictions = _(
        "Lesson 4 of 4: restrictions. Type why to hear that round in words. Each picture limits "
        "the next move: wounded, Sensei has only green and yellow, so you can guess it. He will "
        "duck, and a bash catches a duck: type 36."
    )
    return [
        TutorialLesson(ranges, pupils_move=56, teachers_move=56),
        TutorialLesson(colours, pupils_move=20, teachers_move=34),
        TutorialLesson(hits, pupils_move=2, teachers_move=36),
        TutorialLesson(restrictions, pupils_move=36, teachers_move=20),
    ]


def show_end_of_lessons(fight: Fight) -> None:
    rules = fight.fighters[0].rules
    text = _(
        "At {falls} body points a fighter falls, and at {dies} dies: Sensei will get up again. "
        "That is the whole game. Guess the other's maneuver, and choose one that beats it. But "
        "a real opponent tells you nothing, and a bash that misses leaves you open.",
        falls=format_number(rules.unconscious_at),
        dies=format_number(rules.dead_at),
    )
    say()
    paragraph(text, "cyan")


def real_fight_question() -> str:
    return _("Now a real fight, against Goro the apprentice?")


def guide_text(fight: Fight, me: int, mix: Mix) -> str:
    """Returns a few maneuvers that a veteran would choose among here."""
    sheet = fight.fighters[me].booklet.sheet
    likely = [page for page in mix if mix[page] >= _LEAST_CHANCE_SUGGESTED] or list(mix)
    best = sorted(likely, key=lambda page: -mix[page])[:_MOST_SUGGESTIONS]
    moves = ", ".join(keep_together(f"{page} {sheet[page].name}") for page in best)
    if not fight.round:
        return _(
            "Goro is shorter, so your orange and red blows do 1 more. Type why after any round, "
            "or undo to take it back. Sensei suggests one of: {moves}.",
            moves=moves,
        )
    return _("Sensei suggests one of: {moves}.", moves=moves)


def show_how_it_was_decided(rounds: Sequence[Round]) -> None:
    """Prints the fight's last hits: which maneuver beat which, and where the damage came from."""
    lines = []
    for played in rounds:
        for blow, other in zip(played.blows, reversed(played.blows), strict=True):
            if not blow.damage:
                continue
            striker = played.before.fighters[blow.striker]
            victim = played.before.fighters[blow.victim]
            line = _(
                "Round {n}: {name} met “{theirs}” with “{own}”, and hit for {damage}: {sum}.",
                n=played.after.round,
                name=striker.shown,
                theirs=victim.booklet.short_title(other.maneuver),
                own=striker.booklet.short_title(blow.maneuver),
                damage=blow.damage,
                sum=arithmetic_text(played.before, blow),
            )
            lines.append(line)
    if lines:
        paragraph(_("The blows that decided it:"), "cyan")
    for line in lines[-_MOST_HITS_RETOLD:]:
        paragraph(line, indent="  ", hang="  ")


def show_where_to_go_on(word_advice: WordAdvice) -> None:
    fighters = _("samurai fencer").split()
    command = suggest_command("duel", *fighters, "--player", "human")
    say(word_advice(advise(_("For a harder fight: {command}"), command=command)))
