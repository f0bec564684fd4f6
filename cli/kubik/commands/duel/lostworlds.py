"""`duel` between Lost Worlds cards."""

import random
from contextlib import nullcontext

import typer

from kubik.commands.duel.coach import Coach
from kubik.commands.duel.flags import DuelFlags, RunningRecord, no_terminal, not_repeatable
from kubik.commands.duel.human import Human, Keyboard
from kubik.commands.duel.live import LiveFight
from kubik.commands.session import Session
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
from kubik.lostworlds.simulation import simulate
from kubik.prompt.questions import on_terminal
from kubik.queries.lineup import Entrant, Lineup
from kubik.queries.records import Played
from kubik.storage.tables.library import Library
from kubik.views import tally
from kubik.views.lostworlds import fight as view
from kubik.views.plain import print_json
from kubik.views.progress import progress
from kubik.views.records import show_record, warn_about


def _opening(lineup: Lineup, library: Library) -> Fight:
    fighters = []
    for entrant in lineup.entrants:
        card, booklet, rules = library.booklets.with_rules(entrant.card)
        require_alive(card)
        fighters.append(Fighter(entrant.name, entrant.shown, entrant.side, card, booklet, rules))
    against = {me: e.against for me, e in enumerate(lineup.entrants) if e.against is not None}
    return pairing.begin(fighters, lineup.max_rounds, against)


def _opponent(entrant: Entrant, coach: Coach) -> Opponent | None:
    opponents: dict[str, Opponent] = {"random": Uniform(), "veteran": Veteran(), "master": coach}
    return opponents.get(entrant.player or "")


def fight_lost_worlds(lineup: Lineup, request: DuelFlags, session: Session) -> None:
    library = session.library
    if request.faces is not None:
        raise UsageError(_("Lost Worlds has no dice."), fix=_("Give --moves, or --seed."))
    opening, generator = _opening(lineup, library), lineup.generator(request.seed)
    coach = Coach(opening)
    # A replay may never need the master, so it is woken only for a fighter with no moves.
    needs_coach = request.review or any(
        entrant.player == "master" and not entrant.entry.moves for entrant in lineup.entrants
    )
    is_ahead = needs_coach and _is_live(lineup, request) and not (request.odds or request.times)
    if needs_coach and not is_ahead:
        coach.prepare()
    if request.odds:
        coach.tell_odds(request.as_json)
    elif request.times:
        opponents = [o for e in lineup.entrants if not e.entry.moves and (o := _opponent(e, coach))]
        if len(opponents) < len(lineup.entrants):
            raise not_repeatable()
        with progress(_("Fighting"), foretells=True) as report:
            counts = simulate(opening, opponents, request.times, generator, report)
        tally.tell(counts, opening.fighters, request.as_json)
    else:
        with coach.preparing_ahead() if is_ahead else nullcontext():
            _one_fight(opening, lineup, request, coach, generator, session)


def _humans(lineup: Lineup) -> int:
    return sum(entrant.player == "human" for entrant in lineup.entrants)


def _is_live(lineup: Lineup, request: DuelFlags) -> bool:
    return bool(_humans(lineup)) and on_terminal() and not request.as_json


def _players(
    lineup: Lineup, coach: Coach, generator: random.Random, keyboard: Keyboard | None
) -> list[Scripted]:
    players = []
    for entrant in lineup.entrants:
        opponent = _opponent(entrant, coach)
        successor = Computer(opponent, generator) if opponent else Player()
        if keyboard and entrant.player == "human":
            successor = Human(keyboard)
        players.append(Scripted(entrant.entry.moves, successor))
    return players


def _play_unattended(referee: Referee, lineup: Lineup, players: list[Scripted]) -> None:
    list(referee.play())
    pairs = zip(lineup.entrants, players, strict=True)
    if not referee.fight.ending() and any(e.player == "human" and not p.left for e, p in pairs):
        no_terminal(lineup, began=bool(referee.events))


def _one_fight(
    opening: Fight,
    lineup: Lineup,
    request: DuelFlags,
    coach: Coach,
    generator: random.Random,
    session: Session,
) -> None:
    live = _is_live(lineup, request)
    keyboard = Keyboard(coach, secret=_humans(lineup) > 1) if live else None
    players = _players(lineup, coach, generator, keyboard)
    referee, exit_code = Referee(opening, players), 0
    if keyboard:
        fight, record = (
            LiveFight(referee, players, keyboard),
            RunningRecord(request, lineup, session),
        )
        exit_code = fight.play(record.save)
        file = record.finish(played := fight.played())
    else:
        _play_unattended(referee, lineup, players)
        played = Played(referee.fight.outcome(), referee.moves, [each.left for each in players])
        file = request.keep(played, lineup, session)
    if request.as_json:
        review = {"review": coach.review_json(referee.rounds())} if request.review else {}
        print_json(view.fight_json(referee.events, referee.fight) | {"record": file} | review)
    else:
        if not live:
            view.show_fight(opening, referee.events)
        view.show_ending(referee.fight)
        if request.review:
            coach.show_review(referee.rounds())
        show_record(file, played, lineup)
    warn_about(played, lineup)
    if exit_code:
        raise typer.Exit(exit_code)
