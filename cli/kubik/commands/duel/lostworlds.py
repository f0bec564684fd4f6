"""`duel` between Lost Worlds cards."""

import typer

from kubik.commands.duel.bout import Bout, BoutResult
from kubik.commands.duel.flags import DuelFlags
from kubik.commands.duel.keyboard import Keyboard
from kubik.commands.duel.running_record import RunningRecord
from kubik.commands.session import Session
from kubik.core.advice import SuggestedFlag, advise
from kubik.core.errors import UsageError
from kubik.core.i18n import _
from kubik.lostworlds.simulation import simulate_fights
from kubik.queries.league import is_awaited_by_league
from kubik.queries.lineup import Lineup
from kubik.views import tally
from kubik.views.lostworlds import fight as view
from kubik.views.lostworlds.explanations import Allowances
from kubik.views.lostworlds.fight_json import fight_json
from kubik.views.lostworlds.why import show_last_answers
from kubik.views.plain import print_json
from kubik.views.progress import track_progress
from kubik.views.records import offer_review, show_record, warn_about_script


def fight_lost_worlds(lineup: Lineup, request: DuelFlags, session: Session) -> None:
    if request.faces is not None:
        fix = advise(
            _("Give {moves}, or {seed}."),
            moves=SuggestedFlag("--moves"),
            seed=SuggestedFlag("--seed"),
        )
        raise UsageError(_("Lost Worlds has no dice."), fix=fix)
    bout = Bout(lineup, request.seed, session.library)
    is_live = bout.is_live(request.as_json) and not (request.odds or request.times)
    with bout.wake_coach(is_live, request.review):
        if request.odds:
            bout.coach.show_odds(request.as_json)
        elif request.times:
            _fight_many_times(bout, request.times, request.as_json)
        else:
            _fight_once(bout, is_live, request, session)


def _fight_many_times(bout: Bout, times: int, as_json: bool) -> None:
    opponents = bout.list_computer_players()
    with track_progress(_("Fighting"), foretells=True) as report:
        counts = simulate_fights(bout.opening, opponents, times, bout.generator, report)
    tally.show_tally(counts, bout.opening.fighters, as_json)


def _fight_once(bout: Bout, is_live: bool, request: DuelFlags, session: Session) -> None:
    lineup = bout.lineup
    if is_live:
        is_alone = bout.humans == 1
        hints = is_alone if request.hints is None else request.hints
        allowances = Allowances(is_secret=not is_alone, hints=hints, undo=is_alone)
        keyboard = Keyboard(bout.coach, allowances)
        result = bout.play_live(keyboard, RunningRecord(request, lineup, session))
    else:
        result = bout.play_unattended()
        result = result._replace(file=request.keep_record(result.played, lineup, session))
    if request.as_json:
        document = fight_json(result.referee.events, result.referee.fight) | {"record": result.file}
        if request.review:
            document["review"] = bout.coach.review_json(result.referee.rounds())
        print_json(document)
    else:
        _show_result(bout, result, is_live, request.review, session)
    warn_about_script(result.played, lineup)
    if result.exit_code:
        raise typer.Exit(result.exit_code)


def _show_result(
    bout: Bout, result: BoutResult, was_live: bool, review: bool, session: Session
) -> None:
    referee = result.referee
    is_finished_duel = len(bout.opening.fighters) == 2 and referee.fight.ending() is not None
    if not was_live:
        view.show_fight(bout.opening, referee.events)
    view.show_ending(referee.fight)
    if was_live and is_finished_duel:
        show_last_answers(referee.events[-1])
    if review:
        bout.coach.show_review(referee.rounds())
    in_league = result.file is not None and is_awaited_by_league(result.file, session.workspace())
    show_record(result.file, result.played, bout.lineup, session.word_advice, in_league)
    if was_live and is_finished_duel and result.file and referee.rounds() and not review:
        offer_review(result.file, session.word_advice)
