"""`duel` between Enchanted Land cards."""

import random

from kubik.commands.cards import as_creature
from kubik.commands.duel.lineup import Lineup
from kubik.commands.duel.recording import Played, keep_record, show_record, warn_about
from kubik.commands.duel.request import Request, not_repeatable
from kubik.commands.options import dice_source
from kubik.dice.source import LoggedDice, RandomDice
from kubik.el5.battle import Battle, simulate
from kubik.el5.combatant import PLAYERS, Combatant
from kubik.el5.pools import require_alive
from kubik.endings import result_of, winners
from kubik.errors import KubikError
from kubik.i18n import _
from kubik.storage.fights import Fate, Outcome
from kubik.storage.library import Library
from kubik.views import tally
from kubik.views.el5 import fight as view
from kubik.views.errors import warn
from kubik.views.plain import print_json
from kubik.views.progress import progress


def _fighters(lineup: Lineup, request: Request, library: Library) -> list[Combatant]:
    asked = [
        flag for flag, given in (("--odds", request.odds), ("--review", request.review)) if given
    ]
    asked += [
        f"--player {e.player}" for e in lineup.entrants if e.player and e.player not in PLAYERS
    ]
    if asked:
        raise KubikError(
            _("{what} is for Lost Worlds only.", what=asked[0]),
            fix=_(
                "Enchanted Land fights take --moves, veteran and random. "
                "To play blow by blow, use kubik attack --apply."
            ),
        )
    fighters = []
    for entrant in lineup.entrants:
        card = as_creature(entrant.card)
        require_alive(card, library.el5)
        fighters.append(
            Combatant(entrant.name, entrant.shown, entrant.side, card, library.el5, entrant.against)
        )
        if not fighters[-1].usable(fighters[-1].crystals):
            reasons = (text for strike in fighters[-1].strikes for text in strike.objections)
            warn(" ".join((_("{name} has nothing to strike with.", name=entrant.shown), *reasons)))
    return fighters


def fight_el5(lineup: Lineup, request: Request, library: Library) -> None:
    fighters, generator = _fighters(lineup, request, library), random.Random(request.seed)
    players = [PLAYERS.get(entrant.player or "") for entrant in lineup.entrants]
    if request.times:
        if any(entrant.entry.moves for entrant in lineup.entrants):
            raise not_repeatable()
        with progress(_("Fighting")) as report:
            counts = simulate(
                fighters,
                [*filter(None, players)],
                lineup.max_rounds,
                request.times,
                RandomDice(generator),
                generator,
                report,
            )
        tally.tell(counts, fighters, request.as_json)
        return
    battle = Battle(fighters, players, [e.entry.moves for e in lineup.entrants], lineup.max_rounds)
    fresh = RandomDice(generator) if request.faces is None else dice_source(None, request.faces)
    dice = LoggedDice(lineup.script.dice, fresh)
    battle.play(dice, generator)
    dice.finish()
    fates = tuple(
        Fate(
            fighter.name,
            view.status_of(battle, me),
            xp=battle.xp[me],
            life_lost=fighter.life.current - battle.field.life[me],
            crystals_spent=fighter.crystals - battle.field.crystals[me],
        )
        for me, fighter in enumerate(fighters)
    )
    won = tuple(winners(battle.ending, fighters))
    outcome = Outcome(result_of(battle.ending), battle.round, won, fates)
    played = Played(outcome, [*map(battle.moves, range(len(fighters)))], battle.left, dice.log)
    file = keep_record(played, lineup, request)
    if request.as_json:
        print_json(view.battle_json(battle) | {"record": file})
    else:
        view.show_battle(battle)
        show_record(file, played, lineup)
    warn_about(played, lineup)
