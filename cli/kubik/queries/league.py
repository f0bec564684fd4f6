"""The folder's league: how it stands, and whether a record may count in it."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from kubik.core import limits
from kubik.core.advice import advise, suggest_command
from kubik.core.endings import Fate
from kubik.core.errors import KubikError
from kubik.core.games import LOST_WORLDS
from kubik.core.i18n import _
from kubik.core.names import fold_name
from kubik.lostworlds import league as rules
from kubik.lostworlds.card import Card
from kubik.queries.fight_files import FightFile, list_fight_files, require_fight_file
from kubik.queries.records import find_namesake_error, translate_fighter_name
from kubik.storage.files import LEAGUE
from kubik.storage.files.fights import Entry
from kubik.storage.files.league import League, LeagueMember
from kubik.storage.paths import TOP_FOLDER
from kubik.workspace.draft import Draft
from kubik.workspace.files import Files


class CountableFight(NamedTuple):
    """A record as the league would count it, with each member's fate by their name."""

    meeting: rules.Meeting
    fates: dict[str, Fate]


class LeagueTable:
    """The league as the workspace has it now, with the cards of its members that open."""

    def __init__(self, work: Files) -> None:
        self.work = work
        self.league = _spell_as_members(work.load(LEAGUE))
        if not self.league.members:
            starting = suggest_command("league", "new", _("CARD"), _("CARD"))
            fix = advise(_("Begin one: {new_game}"), new_game=starting)
            raise KubikError(_("There is no league here."), fix=fix)
        _check_names(self.league)
        self.names = [member.name for member in self.league.members]
        self.cards: dict[str, Card] = {}
        for member in self.league.members:
            try:
                self.cards[member.name] = self._load_card(member)
            except KubikError as error:
                work.warn(error)
        self.shown = {name: name for name in self.names}
        for name, card in self.cards.items():
            self.shown[name] = card.shown_name
        self.dead = [name for name, card in self.cards.items() if card.dead]
        self.open_rounds = rules.list_open_rounds(self.names, self.league.results, self.dead)

    @cached_property
    def unfinished_fights(self) -> list[FightFile]:
        return [fight for fight in list_fight_files(self.work) if fight.can_be_resumed]

    def open_card(self, name: str) -> Draft:
        """Returns the draft of a member's own card, or raises if it does not open."""
        member = self.league.members[self.names.index(name)]
        if self.work.find_file(member.card) is None and not self._is_being_made(member):
            fix = _("Put it back, or correct its name in {file}.", file=LEAGUE.path)
            cause = _("The card of {name} in the league is missing.", name=member.name)
            raise KubikError(cause, fix=fix, file=member.card)
        return self.work.load_card(member.card)

    def _is_being_made(self, member: LeagueMember) -> bool:
        return bool(self.work.written.get(TOP_FOLDER / member.card))

    def _load_card(self, member: LeagueMember) -> Card:
        card, _booklet, _rules = self.work.library.booklets.with_rules(
            self.open_card(member.name).card
        )
        return card

    def describe(self) -> rules.LeagueStands:
        points = self.work.library.booklets.league_points
        return rules.LeagueStands(
            standings=rules.rank_members(self.names, self.league.results, points),
            open_rounds=self.open_rounds,
            round_count=len(rules.schedule_rounds(self.names)),
            dead=self.dead,
            no_death=self.league.no_death,
            shown=self.shown,
        )

    def find_member(self, typed: str) -> str:
        """Returns the member whom a word names: by their name in either language, or their card."""
        for name in self.names:
            if fold_name(typed) in (fold_name(name), fold_name(self.shown[name])):
                return name
        draft = self.work.load_card(typed)
        for name in self.cards:
            if self.open_card(name) is draft:
                return name
        raise self._outsider_error(draft.card.shown_name)

    def _outsider_error(self, name: str) -> KubikError:
        return KubikError(
            _("{name} is not in the league.", name=name),
            fix=_("Its fighters are: {names}.", names=", ".join(self.shown.values())),
        )

    def require_unmet(self, pairing: rules.Pairing) -> None:
        first, second = (self.shown[name] for name in pairing)
        if pairing[0] == pairing[1]:
            raise KubikError(_("{name} is on both sides of this fight.", name=first))
        for meeting in self.league.results:
            if meeting.is_of(pairing):
                raise KubikError(
                    _("{first} and {second} have met already.", first=first, second=second),
                    fix=_("That was {file}.", file=meeting.record) if meeting.record else "",
                )

    def judge_record(self, fight: FightFile) -> CountableFight:
        """Returns what the record counts for, or refuses it."""
        try:
            return self._judge_record(fight)
        except KubikError as error:
            raise error.in_file(fight.file) from None

    def _judge_record(self, fight: FightFile) -> CountableFight:
        script = fight.script
        outcome = script.outcome
        if not outcome or outcome.result == "unfinished":
            raise KubikError(_("This fight is unfinished, and experience comes only at the end."))
        if script.game != LOST_WORLDS or len(script.fighters) != 2:
            raise KubikError(_("A league counts only Lost Worlds fights of one against one."))
        first, second = (self.identify_fighter(entry) for entry in script.fighters)
        if any(meeting.fight == script.id for meeting in self.league.results):
            cause = _(
                "This fight of {first} and {second} is counted already.",
                first=self.shown[first],
                second=self.shown[second],
            )
            raise KubikError(cause)
        self.require_unmet((first, second))
        members = {script.fighters[0].name: first, script.fighters[1].name: second}
        fates = {members[fate.name]: fate for fate in outcome.fighters if fate.name in members}
        winners = [members[name] for name in outcome.winners if name in members]
        if len(fates) != 2 or len(winners) != (1 if outcome.result == "win" else 0):
            raise KubikError(_("The record's outcome does not fit its fighters."), key="outcome")
        meeting = rules.Meeting(first, second, "".join(winners), script.id, fight.file)
        return CountableFight(meeting, fates)

    def identify_fighter(self, entry: Entry) -> str:
        """Returns the member who is this fighter of a record. A namesake is refused."""
        snapshot = entry.snapshot if isinstance(entry.snapshot, dict) else {}
        card_name = fold_name(str(snapshot.get("name", entry.name)))
        for name in self.names:
            card = self.cards.get(name)
            if card_name == fold_name(name) or (card and card_name == fold_name(card.name)):
                doubt = find_namesake_error(entry, card) if card else None
                if doubt:
                    raise doubt
                return name
        raise self._outsider_error(translate_fighter_name(entry))


def _spell_as_members(league: League) -> League:
    """Returns the league with each name in its results spelt as that member's is."""
    names = {fold_name(member.name): member.name for member in league.members}

    def spell(name: str) -> str:
        return names.get(fold_name(name), name)

    results = [
        replace(each, first=spell(each.first), second=spell(each.second), winner=spell(each.winner))
        for each in league.results
    ]
    return league._replace(results=tuple(results))


def _check_names(league: League) -> None:
    """Refuses a file, edited by hand, whose names do not fit together."""
    file = str(LEAGUE.path)
    names = [member.name for member in league.members]
    if not 2 <= len(names) <= limits.FIGHTERS:
        raise KubikError(describe_league_size(), file=file, key="members")
    for at, name in enumerate(names):
        if fold_name(name) in map(fold_name, names[:at]):
            cause = _("Two fighters in the league are named {name}.", name=name)
            raise KubikError(cause, file=file, key=f"members[{at + 1}].name")
    for number, meeting in enumerate(league.results, 1):
        pair = meeting.first, meeting.second
        is_sound = set(pair) <= set(names) and len(set(pair)) == 2 and meeting.winner in ("", *pair)
        if not is_sound:
            cause = _(
                "A result needs two of the league's fighters, and one of them or none to win."
            )
            fix = _("Its fighters are: {names}.", names=", ".join(names))
            raise KubikError(cause, fix=fix, file=file, key=f"results[{number}]")


def describe_league_size() -> str:
    return _("A league has from 2 to {n} fighters.", n=limits.FIGHTERS)


def is_awaited_by_league(file: str, work: Files) -> bool:
    """Whether the folder has a league that would count this record."""
    if work.has_file(LEAGUE):
        with suppress(KubikError):
            LeagueTable(work).judge_record(require_fight_file(file, work))
            return True
    return False
