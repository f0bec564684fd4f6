"""`duel` between Lost Worlds cards."""

import random

import typer

from kubik.commands.duel.coach import Coach
from kubik.commands.duel.flags import DuelFlags, not_repeatable_error, report_no_terminal
from kubik.commands.duel.human import Human, Keyboard
from kubik.commands.duel.live import LiveFight
from kubik.commands.duel.running_record import RunningRecord
from kubik.commands.session import Session
from kubik.core.advice import SuggestedFlag, advise
from kubik.core.errors import UsageError
from kubik.core.i18n import _
from kubik.lostworlds import pairing
from kubik.lostworlds.advancement import require_alive
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.fighter import Fighter
from kubik.lostworlds.opponents import Opponent, Uniform
from kubik.lostworlds.opponents.veteran import Veteran
from kubik.lostworlds.players import Computer, Player, Scripted
from kubik.lostworlds.referee import Referee
from kubik.lostworlds.simulation import simulate_fights
from kubik.prompt.questions import is_on_terminal
from kubik.queries.lineup import Entrant, Lineup
from kubik.queries.records import Played
from kubik.storage.tables.library import Library
from kubik.views import tally
from kubik.views.lostworlds import fight as view
from kubik.views.lostworlds.fight_json import fight_json
from kubik.views.plain import print_json
from kubik.views.progress import track_progress
from kubik.views.records import show_record, warn_about_script


def fight_lost_worlds(lineup: Lineup, request: DuelFlags, session: Session) -> None:
    library = session.library
    if request.faces is not None:
        fix = advise(
            _("Give {moves}, or {seed}."),
            moves=SuggestedFlag("--moves"),
            seed=SuggestedFlag("--seed"),
        )
        raise UsageError(_("Lost Worlds has no dice."), fix=fix)
    opening = _begin_fight(lineup, library)
    generator = lineup.generator(request.seed)
    coach = Coach(opening)
    # A replay may never need the master, so it is woken only for a fighter with no moves.
    needs_coach = request.review or any(
        entrant.player == "master" and not entrant.entry.moves for entrant in lineup.entrants
    )
    is_one_fight = not (request.odds or request.times)
    if needs_coach and is_one_fight and _is_live(lineup, request):
        with coach.allow_thinking_ahead():
            _play_one_fight(lineup, request, coach, generator, session)
        return
    if needs_coach:
        coach.solve()
    if request.odds:
        coach.show_odds(request.as_json)
    elif request.times:
        opponents = _list_computer_players(lineup, coach)
        with track_progress(_("Fighting"), foretells=True) as report:
            counts = simulate_fights(opening, opponents, request.times, generator, report)
        tally.show_tally(counts, opening.fighters, request.as_json)
    else:
        _play_one_fight(lineup, request, coach, generator, session)


def _begin_fight(lineup: Lineup, library: Library) -> Fight:
    fighters = []
    against = {}
    for me, entrant in enumerate(lineup.entrants):
        card, booklet, rules = library.booklets.with_rules(entrant.card)
        require_alive(card)
        fighters.append(Fighter(entrant.name, entrant.shown, entrant.side, card, booklet, rules))
        if entrant.against is not None:
            against[me] = entrant.against
    return pairing.begin_fight(fighters, lineup.max_rounds, against)


def _make_opponent(entrant: Entrant, coach: Coach) -> Opponent | None:
    opponents: dict[str, Opponent] = {"random": Uniform(), "veteran": Veteran(), "master": coach}
    return opponents.get(entrant.player or "")


def _list_computer_players(lineup: Lineup, coach: Coach) -> list[Opponent]:
    """Returns a computer player for each fighter, and refuses a person or written moves."""
    opponents = []
    for entrant in lineup.entrants:
        opponent = _make_opponent(entrant, coach)
        if entrant.entry.moves or opponent is None:
            raise not_repeatable_error()
        opponents.append(opponent)
    return opponents


def _count_humans(lineup: Lineup) -> int:
    return [entrant.player for entrant in lineup.entrants].count("human")


def _is_live(lineup: Lineup, request: DuelFlags) -> bool:
    return _count_humans(lineup) > 0 and is_on_terminal() and not request.as_json


def _make_players(
    lineup: Lineup, coach: Coach, generator: random.Random, keyboard: Keyboard | None
) -> list[Scripted]:
    players = []
    for entrant in lineup.entrants:
        opponent = _make_opponent(entrant, coach)
        successor = Computer(opponent, generator) if opponent else Player()
        if keyboard and entrant.player == "human":
            successor = Human(keyboard)
        players.append(Scripted(entrant.entry.moves, successor))
    return players


def _play_unattended(referee: Referee, lineup: Lineup, players: list[Scripted]) -> Played:
    """Plays as far as the fight goes with nobody to ask."""
    list(referee.play())
    waits_for_human = any(
        entrant.player == "human" and not player.left
        for entrant, player in zip(lineup.entrants, players, strict=True)
    )
    if waits_for_human and not referee.fight.ending():
        report_no_terminal(lineup, began=bool(referee.events))
    return Played(referee.fight.outcome(), referee.moves, [player.left for player in players])


def _play_one_fight(
    lineup: Lineup, request: DuelFlags, coach: Coach, generator: random.Random, session: Session
) -> None:
    keyboard = None
    if _is_live(lineup, request):
        keyboard = Keyboard(coach, secret=_count_humans(lineup) > 1)
    players = _make_players(lineup, coach, generator, keyboard)
    referee = Referee(coach.opening, players)
    if keyboard:
        live_fight = LiveFight(referee, players, keyboard)
        file, exit_code = live_fight.play(RunningRecord(request, lineup, session))
        played = live_fight.collect_played()
    else:
        played = _play_unattended(referee, lineup, players)
        file = request.keep_record(played, lineup, session)
        exit_code = 0
    if request.as_json:
        document = fight_json(referee.events, referee.fight) | {"record": file}
        if request.review:
            document["review"] = coach.review_json(referee.rounds())
        print_json(document)
    else:
        if not keyboard:
            view.show_fight(coach.opening, referee.events)
        view.show_ending(referee.fight)
        if request.review:
            coach.show_review(referee.rounds())
        show_record(file, played, lineup)
    warn_about_script(played, lineup)
    if exit_code:
        raise typer.Exit(exit_code)
