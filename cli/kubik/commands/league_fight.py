"""Playing a league's pairing: choosing it, and going on with one that was left unfinished."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import typer

from kubik.actions.league import CountRecords, SaveAndCount
from kubik.commands.duel.bout import Bout
from kubik.commands.duel.flags import DuelFlags
from kubik.commands.duel.keyboard import Keyboard
from kubik.commands.duel.running_record import RunningRecord
from kubik.commands.options import refuse_together
from kubik.commands.session import Session
from kubik.core.advice import advise, suggest_command
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _
from kubik.lostworlds.league import Pairing
from kubik.queries.league import LeagueTable
from kubik.queries.lineup import Lineup, assemble_lineup
from kubik.queries.records import record_text
from kubik.storage.files.fights import make_record_name, new_fight_id
from kubik.storage.paths import os_path
from kubik.views.lostworlds import fight as view
from kubik.views.lostworlds.explanations import Allowances
from kubik.views.lostworlds.fight_json import fight_json
from kubik.views.plain import say
from kubik.views.records import offer_review, warn_about_script
from kubik.workspace.performing import Action

_RECORD_STEM = "league"


def play_pairing(
    names: Sequence[str],
    flags: Mapping[str, list[str]],
    seed: int | None,
    dry_run: bool,
    as_json: bool,
    session: Session,
) -> tuple[Action, dict[str, Any]]:
    """Plays and shows the fight. Returns the action that counts it, and the fight as JSON."""
    table = LeagueTable(session.workspace())
    lineup = _line_up(_choose_pairing(names, table), flags, table, session)
    file = lineup.file or make_record_name(_RECORD_STEM, new_fight_id())
    bout = Bout(lineup, seed, session.library)
    is_live = bout.is_live(as_json)
    refuse_together({"--dry-run": dry_run, "human": is_live})
    with bout.wake_coach(is_live):
        if is_live:
            return _play_live(bout, file, session)
        result = bout.play_unattended()
    if not as_json:
        view.show_fight(bout.opening, result.referee.events)
        view.show_ending(result.referee.fight)
    warn_about_script(result.played, lineup)
    path = os_path(file)
    action = SaveAndCount(path, record_text(result.played, lineup, path))
    return action, fight_json(result.referee.events, result.referee.fight) | {"record": file}


def _play_live(bout: Bout, file: str, session: Session) -> tuple[Action, dict[str, Any]]:
    request = DuelFlags(record=file, force=bool(bout.lineup.file))
    request.check(session)
    keyboard = Keyboard(bout.coach, Allowances(is_secret=bout.humans > 1, hints=False, undo=False))
    result = bout.play_live(keyboard, RunningRecord(request, bout.lineup, session))
    view.show_ending(result.referee.fight)
    if result.referee.fight.ending():
        offer_review(file, session.word_advice)
        return CountRecords([file]), {}
    going_on = advise(_("To go on: {command}"), command=suggest_command("league", "play"))
    say(session.word_advice(going_on))
    raise typer.Exit(result.exit_code)


def _choose_pairing(typed: Sequence[str], table: LeagueTable) -> Pairing:
    """Returns the next pairing that has these fighters. Two who are named play in that order."""
    names = [table.find_member(word) for word in typed]
    if len(names) > 2:
        raise UsageError(_("A league counts only Lost Worlds fights of one against one."))
    if len(names) == 2:
        table.require_unmet((names[0], names[1]))
        return names[0], names[1]
    pairings = [pairing for each in table.open_rounds for pairing in each.pairings]
    fitting = [pairing for pairing in pairings if set(names) <= set(pairing)]
    if not fitting:
        fix = advise(_("See it: {command}"), command=suggest_command("league"))
        raise KubikError(_("No such fight is left to play in the league."), fix=fix)
    begun = [pairing for pairing in fitting if _find_unfinished(pairing, table)]
    return (begun or fitting)[0]


def _find_unfinished(pairing: Pairing, table: LeagueTable) -> str | None:
    """Returns the record in which this pairing was begun, if it was."""
    for fight in table.unfinished_fights:
        if fight.file.startswith(f"{_RECORD_STEM}-"):
            with suppress(KubikError):
                if {table.identify_fighter(each) for each in fight.script.fighters} == set(pairing):
                    return fight.file
    return None


def _line_up(
    pairing: Pairing, flags: Mapping[str, list[str]], table: LeagueTable, session: Session
) -> Lineup:
    """Returns the pairing's fighters. Whoever is given no player is played by a person."""
    unfinished = _find_unfinished(pairing, table)
    cards = [] if unfinished else [table.open_card(name).file for name in pairing]
    lineup = assemble_lineup(cards, unfinished, flags, None, session.workspace())
    entrants = []
    for entrant in lineup.entrants:
        entry = replace(entrant.entry, player=entrant.entry.player or "human")
        entrants.append(entrant._replace(entry=entry))
    return lineup._replace(entrants=entrants)
