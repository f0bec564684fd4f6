"""`duel --tutorial`: four lessons of a round each, and then a real fight with a guide."""

import sys
from dataclasses import replace

import typer

from kubik.commands.duel.bout import Bout, BoutResult
from kubik.commands.duel.coach import Coach
from kubik.commands.duel.flags import DuelFlags
from kubik.commands.duel.keyboard import Keyboard
from kubik.commands.duel.running_record import RunningRecord
from kubik.commands.session import Session
from kubik.core import limits
from kubik.core.errors import INTERRUPTED
from kubik.core.i18n import _
from kubik.lostworlds import pairing
from kubik.lostworlds.card import Card
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.fighter import Fighter
from kubik.lostworlds.opponents.veteran import Veteran
from kubik.lostworlds.referee import Round
from kubik.prompt.questions import confirm, is_on_terminal
from kubik.queries.lineup import line_up_script
from kubik.storage.files.fights import Entry, Script
from kubik.storage.tables.library import Library
from kubik.storage.toml.dumping import dump
from kubik.views.lostworlds import tutorial as view
from kubik.views.lostworlds.explanations import Allowances, note_text
from kubik.views.lostworlds.fight import event_text, opening_text, show_ending
from kubik.views.plain import say
from kubik.views.records import offer_review, show_record

_PUPIL = Card(name="Kenji", name_ru="Кэндзи", booklet="samurai")
_TEACHER = Card(name="Sensei", name_ru="Сэнсэй", booklet="samurai")
_RIVAL = Card(name="Goro", name_ru="Горо", booklet="samurai", height=3)
# Enough for the lessons' last blow to fell the teacher, and not to kill him.
_TEACHERS_BODY_POINTS = 16
_ME = 0
_THEM = 1


def run_tutorial(request: DuelFlags, session: Session) -> None:
    """Teaches at a terminal. Anywhere else it prints the lessons, with their moves made."""
    view.show_welcome()
    if not is_on_terminal():
        _teach_lessons(is_live=False)
        view.show_where_to_go_on(session.word_advice)
        return
    try:
        _teach_lessons(is_live=True)
        if confirm(view.real_fight_question()):
            _fight_until_won(request, session)
    except EOFError:
        say()
    except KeyboardInterrupt:
        say()
        raise typer.Exit(INTERRUPTED) from None
    view.show_where_to_go_on(session.word_advice)


def _begin_lessons() -> Fight:
    """Returns the lessons' opening, by kubik's own tables: house rules could belie their words."""
    booklets = Library.built_in().booklets
    samurai = booklets["samurai"]
    sturdy = replace(samurai, body_points=_TEACHERS_BODY_POINTS)
    fighters = [
        Fighter(_PUPIL.name, _PUPIL.shown_name, _ME, _PUPIL, samurai, booklets.rules),
        Fighter(_TEACHER.name, _TEACHER.shown_name, _THEM, _TEACHER, sturdy, booklets.rules),
    ]
    return pairing.begin_fight(fighters, limits.ROUNDS, {})


def _teach_lessons(is_live: bool) -> None:
    fight = _begin_lessons()
    keyboard = Keyboard(Coach(fight), Allowances(hints=False, undo=False, resigning=False))
    keyboard.show(opening_text(fight))
    keyboard.lines_kept += view.WELCOME_LINES
    for lesson in view.list_lessons():
        if is_live:
            _ask_for_lessons_move(lesson, fight, keyboard)
        else:
            sys.stdout.write("\n" + note_text(lesson.text))
        after, blows = fight.step({_ME: lesson.pupils_move, _THEM: lesson.teachers_move})
        keyboard.last_round = Round(fight, blows, after)
        keyboard.show(event_text(keyboard.last_round))
        fight = after
    view.show_end_of_lessons(fight)


def _ask_for_lessons_move(lesson: view.TutorialLesson, fight: Fight, keyboard: Keyboard) -> None:
    keyboard.guide = lambda _fight, _me: lesson.text
    while keyboard.ask_for_move(fight, _ME) != lesson.pupils_move:
        reminder = _("That is legal too, but in this lesson type {page}.", page=lesson.pupils_move)
        keyboard.show(note_text(reminder), keep_earlier=True)


def _fight_until_won(request: DuelFlags, session: Session) -> None:
    attempt = 0
    while True:
        seed = None if request.seed is None else request.seed + attempt
        result = _fight_rival(request._replace(seed=seed), session)
        ending = result.referee.fight.ending()
        if result.exit_code:
            raise typer.Exit(result.exit_code)
        if ending is None or ending.winner == _ME or not confirm(_("Another try?")):
            return
        # A record that was named holds the first fight, and the next gets a name of its own.
        request = request._replace(record=None)
        attempt += 1


def _fight_rival(request: DuelFlags, session: Session) -> BoutResult:
    fighters = (
        Entry("samurai", player="human", snapshot=dump(_PUPIL)),
        Entry("samurai", player="apprentice", snapshot=dump(_RIVAL)),
    )
    lineup = line_up_script(Script(fighters=fighters), {}, None, session.workspace())
    bout = Bout(lineup, request.seed, session.library)
    keyboard = Keyboard(bout.coach, Allowances(hints=request.hints is not False))
    guide = Veteran()
    keyboard.guide = lambda fight, me: view.guide_text(fight, me, guide.mix(fight, me))
    say()
    result = bout.play_live(keyboard, RunningRecord(request, lineup, session))
    show_ending(result.referee.fight)
    is_finished = result.referee.fight.ending() is not None
    if is_finished:
        view.show_how_it_was_decided(result.referee.rounds())
    show_record(result.file, result.played, lineup, session.word_advice)
    if is_finished and result.file:
        offer_review(result.file, session.word_advice)
    return result
