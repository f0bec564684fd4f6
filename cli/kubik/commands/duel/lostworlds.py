"""`duel` between Lost Worlds cards."""

import random

import typer

from kubik.commands.duel.coach import Coach
from kubik.commands.duel.lineup import Entrant, Lineup
from kubik.commands.duel.recording import Played, keep_record, show_record, warn_about
from kubik.commands.duel.request import Request, clash
from kubik.commands.games.lostworlds import with_rules
from kubik.commands.prompts import on_terminal
from kubik.contest import result_of
from kubik.errors import INTERRUPTED, KubikError, UsageError
from kubik.i18n import _
from kubik.lostworlds import pairing
from kubik.lostworlds.advancement import require_alive
from kubik.lostworlds.bout import Bout
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.fighter import Fighter
from kubik.lostworlds.opponents import Opponent, Uniform
from kubik.lostworlds.opponents.veteran import Veteran
from kubik.lostworlds.players import Computer, Player, Scripted
from kubik.lostworlds.simulation import simulate
from kubik.storage.fights import Fate, Outcome
from kubik.storage.library import Library
from kubik.views import tally
from kubik.views.errors import show_error, warn
from kubik.views.lostworlds import fight as view
from kubik.views.plain import print_json, say
from kubik.views.progress import progress


def _opening(lineup: Lineup, library: Library) -> Fight:
    fighters = []
    for entrant in lineup.entrants:
        card, booklet, rules = with_rules(entrant.card, library)
        require_alive(card)
        fighters.append(Fighter(entrant.name, entrant.shown, entrant.side, card, booklet, rules))
    against = {me: e.against for me, e in enumerate(lineup.entrants) if e.against is not None}
    return pairing.begin(fighters, lineup.max_rounds, against)


def _opponent(entrant: Entrant, coach: Coach) -> Opponent | None:
    opponents: dict[str, Opponent] = {"random": Uniform(), "veteran": Veteran(), "master": coach}
    return opponents.get(entrant.player or "")


def fight_lost_worlds(lineup: Lineup, request: Request, library: Library) -> None:
    if request.faces is not None:
        raise UsageError(_("Lost Worlds has no dice."), fix=_("Give --moves, or --seed."))
    opening, generator = _opening(lineup, library), random.Random(request.seed)
    coach = Coach(opening)
    # A replay may never need the master, so it is woken only for a fighter with no moves.
    if request.review or any(e.player == "master" and not e.entry.moves for e in lineup.entrants):
        coach.prepare()
    if request.odds:
        coach.tell_odds(request.as_json)
    elif request.times:
        opponents = [o for e in lineup.entrants if not e.entry.moves and (o := _opponent(e, coach))]
        if len(opponents) < len(lineup.entrants):
            raise clash(
                "--times", "--moves" if any(e.entry.moves for e in lineup.entrants) else "human"
            )
        with progress(_("Fighting")) as report:
            counts = simulate(opening, opponents, request.times, generator, report)
        tally.tell(counts, opening.fighters, request.as_json)
    else:
        _one_fight(opening, lineup, request, coach, generator)


def _one_fight(
    opening: Fight, lineup: Lineup, request: Request, coach: Coach, generator: random.Random
) -> None:
    humans = [entrant for entrant in lineup.entrants if entrant.player == "human"]
    live = bool(humans) and on_terminal() and not request.as_json
    players = []
    for entrant in lineup.entrants:
        opponent = _opponent(entrant, coach)
        successor = Computer(opponent, generator) if opponent else Player()
        if live and entrant.player == "human":
            from kubik.commands.duel.live import Human

            successor = Human(coach, secret=len(humans) > 1)
        players.append(Scripted(entrant.entry.moves, successor))
    bout, exit_code = Bout(opening, players), 0
    if live:
        exit_code = _play_live(bout)
    else:
        list(bout.play())
        if not bout.fight.ending() and any(
            not players[lineup.entrants.index(e)].left for e in humans
        ):
            needs_terminal = _("A human player needs a terminal, and no --json.")
            if not bout.events and not lineup.script.id:
                raise UsageError(needs_terminal, fix=_("Give the moves with --moves instead."))
            warn(needs_terminal)
    played = Played(_outcome(bout.fight), bout.moves, [player.left for player in players])
    # What a person has played cannot be had again, so it is kept if anything may come of it.
    worth_keeping = (
        not bout.fight.ending() or lineup.script.id or any(e.path for e in lineup.entrants)
    )
    new_play = live and (
        bout.moves != [list(e.entry.moves) for e in lineup.entrants] or not lineup.script.id
    )
    file = keep_record(played, lineup, request, anyway=bool(new_play and worth_keeping))
    if request.as_json:
        review = {"review": coach.review_json(bout.rounds())} if request.review else {}
        print_json(view.fight_json(bout.events, bout.fight) | {"record": file} | review)
    else:
        if not live:
            view.show_opening(opening)
            for event in bout.events:
                view.show_event(event)
        view.show_ending(bout.fight)
        if request.review:
            coach.show_review(bout.rounds())
        show_record(file, played, lineup)
    warn_about(played, lineup)
    if exit_code:
        raise typer.Exit(exit_code)


def _play_live(bout: Bout) -> int:
    """The exit code. However the play is broken off, the rounds so far stay in `bout`."""
    view.show_opening(bout.fight)
    try:
        for event in bout.play():
            view.show_event(event)
    except (EOFError, KeyboardInterrupt) as stop:
        say()
        return INTERRUPTED if isinstance(stop, KeyboardInterrupt) else 0
    except KubikError as error:
        if not bout.events:
            raise
        show_error(error)
        return error.exit_code
    return 0


def _outcome(fight: Fight) -> Outcome:
    fates = tuple(
        Fate(fighter.name, condition.status, condition.body, condition.xp, condition.on)
        for fighter, condition in zip(fight.fighters, fight.conditions, strict=True)
    )
    winners = tuple(tally.winners(fight.ending(), fight.fighters))
    return Outcome(result_of(fight.ending()), fight.round, winners, fates)
