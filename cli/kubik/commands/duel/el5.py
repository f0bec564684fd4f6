"""`duel` between Enchanted Land cards."""

import random

import typer

from kubik.commands.duel.flags import DuelFlags, not_repeatable_error, report_no_terminal
from kubik.commands.options import dice_source
from kubik.commands.session import Session
from kubik.core.advice import SuggestedFlag, advise
from kubik.core.endings import build_outcome
from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.dice.source import LoggedDice, RandomDice
from kubik.el5.character.card import as_creature
from kubik.el5.character.pools import require_alive
from kubik.el5.combat.battle import Battle
from kubik.el5.combat.players import PLAYERS, Tactician
from kubik.el5.combat.profile import CombatProfile
from kubik.el5.combat.referee import BattleReferee, LiveReferee, simulate_duels
from kubik.el5.combat.roster import begin_battle, list_fates
from kubik.el5.rulebook import Rulebook
from kubik.prompt.questions import is_on_terminal
from kubik.queries.lineup import Lineup, make_duel_handles
from kubik.queries.records import Played
from kubik.views import tally
from kubik.views.el5 import fight as view
from kubik.views.errors import warn
from kubik.views.plain import print_json
from kubik.views.progress import track_progress
from kubik.views.records import show_record, warn_about_script


def fight_el5(lineup: Lineup, request: DuelFlags, session: Session) -> None:
    """Plays the duel, or so many of them, and shows the result."""
    _refuse_lost_worlds_flags(lineup, request)
    rules = session.library.of_edition(lineup.game, lineup.edition).el5
    profiles = _make_profiles(lineup, rules)
    generator = lineup.generator(request.seed)
    opening = begin_battle(profiles, lineup.max_rounds)
    if not request.times:
        _fight_once(opening, generator, lineup, request, session)
        return
    if any(entrant.entry.moves or entrant.player == "human" for entrant in lineup.entrants):
        raise not_repeatable_error()
    players = _list_computer_players(lineup)
    with track_progress(_("Fighting"), foretells=True) as report:
        dice = RandomDice(generator)
        counts = simulate_duels(opening, players, request.times, dice, generator, report)
    tally.show_tally(counts, profiles, request.as_json)


def _refuse_lost_worlds_flags(lineup: Lineup, request: DuelFlags) -> None:
    players = [entrant.player for entrant in lineup.entrants]
    if request.odds:
        asked = "--odds"
    elif request.review:
        asked = "--review"
    elif "master" in players:
        asked = "--player master"
    elif "apprentice" in players:
        asked = "--player apprentice"
    else:
        return
    raise KubikError(
        _("{what} is for Lost Worlds only.", what=asked),
        fix=advise(
            _("Enchanted Land fights take {flag}, and the players human, veteran and random."),
            flag=SuggestedFlag("--moves"),
        ),
    )


def _make_profiles(lineup: Lineup, rules: Rulebook) -> list[CombatProfile]:
    """Returns the entrants' profiles. The dead are refused, and the harmless warned about."""
    profiles = []
    for entrant in lineup.entrants:
        card = as_creature(entrant.card)
        require_alive(card, rules)
        profile = CombatProfile(
            entrant.name,
            entrant.shown,
            entrant.side,
            card,
            rules,
            entrant.against,
            entrant.entry.row,
            entrant.entry.hired,
        )
        if not profile.usable(profile.crystals):
            reasons = (text for strike in profile.strikes for text in strike.objections)
            warn(" ".join((_("{name} has nothing to strike with.", name=entrant.shown), *reasons)))
        profiles.append(profile)
    return profiles


def _list_computer_players(lineup: Lineup) -> list[Tactician | None]:
    """Returns each entrant's player, or None for a person and for written moves alone."""
    return [PLAYERS.get(entrant.player or "") for entrant in lineup.entrants]


def _fight_once(
    opening: Battle, generator: random.Random, lineup: Lineup, request: DuelFlags, session: Session
) -> None:
    players = _list_computer_players(lineup)
    people = [me for me, entrant in enumerate(lineup.entrants) if entrant.player == "human"]
    orders = [entrant.entry.moves for entrant in lineup.entrants]
    handles = make_duel_handles(lineup.entrants)
    fresh = RandomDice(generator) if request.faces is None else dice_source(None, request.faces)
    dice = LoggedDice(lineup.script.dice, fresh)
    is_live = bool(people) and is_on_terminal() and not request.as_json
    exit_code = 0
    referee: BattleReferee
    if is_live:
        from kubik.commands.duel.turn_prompt import TurnPrompt

        referee = LiveReferee(opening.copy(), dice, generator, players, orders, people, handles)
        exit_code = TurnPrompt(referee).play()
    else:
        referee = BattleReferee(opening.copy(), dice, generator, players, orders, people, handles)
        referee.play()
        if not referee.battle.ending and any(not referee.orders_left[me] for me in people):
            report_no_terminal(lineup, began=any(orders[me] for me in people))
        dice.finish()

    battle = referee.battle
    outcome = build_outcome(
        battle.ending, battle.round, battle.fighters, list_fates(opening, battle)
    )
    played = Played(outcome, referee.list_moves(), referee.orders_left, dice.log)
    file = request.keep_record(played, lineup, session, is_live)
    if request.as_json:
        print_json(view.battle_json(battle, referee.events) | {"record": file})
    else:
        if is_live:
            view.show_ending(battle, opening)
        else:
            view.show_battle(battle, opening, referee.events)
        show_record(file, played, lineup, session.word_advice)
    warn_about_script(played, lineup)
    if exit_code:
        raise typer.Exit(exit_code)
