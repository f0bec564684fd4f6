"""Beginning a league of Lost Worlds, and counting fights in it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from kubik.actions.new_files import SaveRecord
from kubik.core import limits
from kubik.core.advice import FORCE, advise, suggest_command
from kubik.core.endings import Fate
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _
from kubik.core.names import fold_name
from kubik.lostworlds import advancement
from kubik.lostworlds.league import LeagueBegan, MeetingCounted
from kubik.queries.fight_files import FightFile, require_fight_file
from kubik.queries.league import LeagueTable, describe_league_size
from kubik.storage.files import LEAGUE
from kubik.storage.files.fights import parse_script
from kubik.storage.files.league import League, LeagueMember
from kubik.storage.locating import Source
from kubik.storage.paths import path_text
from kubik.storage.text import Text
from kubik.workspace.draft import Draft
from kubik.workspace.workspace import Workspace


class ShowLeague(NamedTuple):
    def apply_to(self, work: Workspace) -> None:
        work.emit(None, LeagueTable(work).describe())


class BeginLeague(NamedTuple):
    """Begins a league, in which a ready-made card gets a file of its own.

    Only with `force` does it take the place of another.
    """

    cards: Sequence[str]
    no_death: bool = False
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        if work.load(LEAGUE).members and not self.force:
            fix = advise(
                _("See it with {command}, or replace it with {flag}."),
                command=suggest_command("league"),
                flag=FORCE,
            )
            raise KubikError(_("There is a league here already."), fix=fix)
        names = work.expand_names(work.join_split_names(self.cards))
        if not 2 <= len(names) <= limits.FIGHTERS:
            raise UsageError(describe_league_size())
        members: list[LeagueMember] = []
        shown = []
        for name in names:
            draft = _find_own_fighter(name, work)
            if any(fold_name(member.name) == fold_name(draft.card.name) for member in members):
                raise UsageError(
                    _("Two fighters in the league are named {name}.", name=draft.card.shown_name),
                    fix=_("Each needs a card and a name of their own."),
                )
            members.append(LeagueMember(draft.card.name, draft.reference))
            shown.append(draft.card.shown_name)
        work.save(LEAGUE, League(no_death=self.no_death, members=tuple(members)))
        work.emit(None, LeagueBegan(shown, self.no_death))
        ShowLeague().apply_to(work)


def _find_own_fighter(name: str, work: Workspace) -> Draft:
    draft = work.make_own_copy(work.find(name, own=False))
    card, _booklet, _rules = work.library.booklets.with_rules(draft.card)
    advancement.require_alive(card)
    return draft


class CountRecords(NamedTuple):
    """Counts these records in the standings and on both fighters' cards: all of them, or none."""

    files: Sequence[str]

    def apply_to(self, work: Workspace) -> None:
        for typed in self.files:
            _count_fight(require_fight_file(typed, work), work)
        ShowLeague().apply_to(work)


class SaveAndCount(NamedTuple):
    """Saves the record of a fight that has just been played, and counts it if it is over."""

    path: Path
    text: str

    def apply_to(self, work: Workspace) -> None:
        SaveRecord(self.path, self.text, force=True, goes_on=True).apply_to(work)
        file = path_text(self.path)
        fight = FightFile(
            file, parse_script(Source(file, self.path, Text(self.text.encode(), file)))
        )
        if fight.result != "unfinished":
            _count_fight(fight, work)
        ShowLeague().apply_to(work)


def _count_fight(fight: FightFile, work: Workspace) -> None:
    table = LeagueTable(work)
    league = table.league
    meeting, fates = table.judge_record(fight)
    spared = []
    for name, fate in fates.items():
        if league.no_death and fate.status == "dead":
            fate = fate._replace(status="unconscious")
            spared.append(name)
        _advance_card(table.open_card(name), meeting.fight, fate, work)
    work.save(LEAGUE, league._replace(results=(*league.results, meeting)))
    work.emit(None, MeetingCounted(meeting, spared, table.shown))


def _advance_card(draft: Draft, fight_id: str, fate: Fate, work: Workspace) -> None:
    """Gives the card its fate, unless `advance` has done that, or the fighter has died since."""
    card, _booklet, _rules = work.library.booklets.with_rules(draft.card)
    if fight_id in card.fights:
        return
    if card.dead:
        work.warn(KubikError(_("{name} is dead, and is left out.", name=card.shown_name)))
        return
    card = advancement.add_gains(card, fate.xp, fate.on, fate.status == "dead")
    draft.card = replace(card, fights=(*card.fights, fight_id))
    if draft not in work.named:
        work.named.append(draft)
    work.emit(draft, advancement.Fought(fate.xp, fate.on))
