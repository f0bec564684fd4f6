"""`duel` between Enchanted Land cards."""

import typer

from kubik.commands.duel.flags import DuelFlags, no_terminal, not_repeatable
from kubik.commands.options import dice_source
from kubik.commands.session import Session
from kubik.core.endings import outcome_of
from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.dice.source import LoggedDice, RandomDice
from kubik.el5.character.card import as_creature
from kubik.el5.character.pools import require_alive
from kubik.el5.combat import battle_clock
from kubik.el5.combat.combatant import Combatant
from kubik.el5.combat.players import PLAYERS, Tactician
from kubik.el5.combat.referee import BattleReferee, simulate
from kubik.prompt.questions import on_terminal
from kubik.queries.lineup import Lineup
from kubik.queries.records import Played
from kubik.storage.tables.library import Library
from kubik.views import tally
from kubik.views.el5 import fight as view
from kubik.views.errors import warn
from kubik.views.plain import print_json
from kubik.views.progress import progress
from kubik.views.records import show_record, warn_about


def _fighters(lineup: Lineup, request: DuelFlags, library: Library) -> list[Combatant]:
    asked = [
        flag for flag, given in (("--odds", request.odds), ("--review", request.review)) if given
    ]
    asked += ["--player master" for each in lineup.entrants if each.player == "master"]
    if asked:
        raise KubikError(
            _("{what} is for Lost Worlds only.", what=asked[0]),
            fix=_("Enchanted Land fights take --moves, and the players human, veteran and random."),
        )
    fighters = []
    for entrant in lineup.entrants:
        card = as_creature(entrant.card)
        require_alive(card, library.el5)
        fighters.append(
            Combatant(
                entrant.name,
                entrant.shown,
                entrant.side,
                card,
                library.el5,
                entrant.against,
                entrant.entry.row,
            )
        )
        if not fighters[-1].usable(fighters[-1].crystals):
            reasons = (text for strike in fighters[-1].strikes for text in strike.objections)
            warn(" ".join((_("{name} has nothing to strike with.", name=entrant.shown), *reasons)))
    return fighters


def fight_el5(lineup: Lineup, request: DuelFlags, session: Session) -> None:
    library = session.library
    fighters, generator = _fighters(lineup, request, library), lineup.generator(request.seed)
    players: list[Tactician | None] = [
        PLAYERS.get(entrant.player or "") for entrant in lineup.entrants
    ]
    opening = battle_clock.begin(fighters, lineup.max_rounds)
    if request.times:
        if any(entrant.entry.moves or entrant.player == "human" for entrant in lineup.entrants):
            raise not_repeatable()
        with progress(_("Fighting"), foretells=True) as report:
            counts = simulate(
                opening, players, request.times, RandomDice(generator), generator, report
            )
        tally.tell(counts, fighters, request.as_json)
        return
    people = [me for me, entrant in enumerate(lineup.entrants) if entrant.player == "human"]
    referee = BattleReferee(
        opening, players, [each.entry.moves for each in lineup.entrants], people
    )
    fresh = RandomDice(generator) if request.faces is None else dice_source(None, request.faces)
    dice, exit_code = LoggedDice(lineup.script.dice, fresh), 0
    if live := bool(people) and on_terminal() and not request.as_json:
        from kubik.commands.duel.turn_prompt import TurnPrompt

        prompt = TurnPrompt(opening)
        referee.players = [prompt if me in people else player for me, player in enumerate(players)]
        exit_code = prompt.play(referee, dice, generator)
    else:
        referee.play(dice, generator)
        if not referee.battle.ending and any(not referee.left[me] for me in people):
            no_terminal(lineup, began=any(lineup.entrants[me].entry.moves for me in people))
        dice.finish()
    battle = referee.battle
    outcome = outcome_of(battle.ending, battle.round, fighters, battle_clock.fates(opening, battle))
    played = Played(outcome, referee.moves(), referee.left, dice.log)
    file = request.keep(played, lineup, session, live)
    if request.as_json:
        print_json(view.battle_json(battle, referee.events) | {"record": file})
    else:
        view.show_ending(battle, opening) if live else view.show_battle(
            battle, opening, referee.events
        )
        show_record(file, played, lineup)
    warn_about(played, lineup)
    if exit_code:
        raise typer.Exit(exit_code)
