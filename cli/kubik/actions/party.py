"""Setting the party and its rows."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from kubik.core.advice import advise, suggest_command
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _
from kubik.core.names import fold_name
from kubik.core.resolver import NAME, Candidate, resolve_name
from kubik.el5.character.card import Hero, as_creature
from kubik.el5.terms import Row
from kubik.storage.files import PARTY
from kubik.storage.files.party import Party
from kubik.workspace.events import Member, PartySet
from kubik.workspace.henchmen import find_henchman, is_same_card
from kubik.workspace.workspace import Workspace, join_name_pairs


class SetParty(NamedTuple):
    """Makes the `cards` the party, beside its henchmen, unless they are to be added or removed.

    A ready-made hero joins as a copy, since wounds and experience need a card to be written on.
    Whoever leaves and returns takes their old row.
    """

    cards: Sequence[str] = ()
    add: bool = False
    remove: bool = False
    back: Sequence[str] = ()
    front: Sequence[str] = ()

    def apply_to(self, work: Workspace) -> None:
        party = work.load(PARTY)
        if self.remove:
            party = _remove_members(self.cards, party, work)
        elif self.add:
            party = _add_members(self.cards, party, work)
        elif self.cards:
            party = self._name_anew(party, work)
        party = self._arrange_rows(party, work)
        if party.members or work.contents(PARTY.path):
            work.save(PARTY, party)
        report_party(work)

    def _name_anew(self, old: Party, work: Workspace) -> Party:
        """Replaces the heroes. Naming the same ones, or the back row too, sets the rows anew."""
        party = old
        for member in old.members:
            party = remove_member(member, party, work)
        party = _add_members(self.cards, party, work)
        for member in old.members:
            if find_henchman(member, work):
                party = add_member(member, party, work)
        if self.back or set(party.members) == set(old.members):
            return replace(party, back=())
        return party

    def _arrange_rows(self, party: Party, work: Workspace) -> Party:
        back = [member for member in party.members if work.row_in(party, member) == "back"]
        moves: dict[Row, Sequence[str]] = {"back": self.back, "front": self.front}
        for row, words in moves.items():
            for name in work.expand_names(words):
                member = _move_to_row(name, row, party, work)
                if member:
                    back = [each for each in back if each != member]
                    if row == "back":
                        back.append(member)
        return replace(party, back=tuple(back))


def report_party(work: Workspace) -> None:
    """Emits the party as it is now, and lets an open battle follow it."""
    work.concerns_battle = True
    work.emit(None, PartySet(describe_members(work.party(strict=True), work)))


def add_member(card: str, party: Party, work: Workspace) -> Party:
    """Returns the party with this card in it, in the row that it left from."""
    if work.member(party, card):
        return party
    away = tuple(each for each in party.back_on_return if not is_same_card(each, card, work))
    back = party.back if away == party.back_on_return else (*party.back, card)
    return replace(party, members=(*party.members, card), back=back, back_on_return=away)


def remove_member(member: str, party: Party, work: Workspace) -> Party:
    """Returns the party without one of its `members`, whose row is remembered."""
    back = tuple(each for each in party.back if not is_same_card(each, member, work))
    away = party.back_on_return if back == party.back else (*party.back_on_return, member)
    members = tuple(each for each in party.members if each != member)
    return replace(party, members=members, back=back, back_on_return=away)


def _remove_members(words: Sequence[str], party: Party, work: Workspace) -> Party:
    gone = [_find_member(name, party, work) for name in work.expand_names(words)]
    for member in gone:
        party = remove_member(member, party, work)
        if find_henchman(member, work):
            dismissal = suggest_command("dismiss", member.removesuffix(".toml"))
            cause = _("A henchman who is away stays hired, and earns nothing.")
            fix = advise(_("To let them go: {command}"), command=dismissal)
            work.warn(KubikError(cause, fix=fix))
    return party


def _add_members(words: Sequence[str], party: Party, work: Workspace) -> Party:
    def is_one_name(first: str, both: str) -> bool:
        return not work.find_file(first) and bool(work.find_file(both))

    for name in work.expand_names(join_name_pairs(words, is_one_name)):
        draft = work.find(name, fighters=False)
        if isinstance(draft.card, Hero) and not work.member(party, draft.reference):
            draft = work.make_own_copy(draft)
        as_creature(draft.card)  # It refuses a card of Lost Worlds.
        party = add_member(draft.reference, party, work)
    return party


def _move_to_row(name: str, row: Row, party: Party, work: Workspace) -> str | None:
    """Moves a fighter in the battle, and returns the member who is meant.

    A fighter who is no member changes rows for this battle only.
    """
    draft = work.find(name, own=True)
    battle = work.battle()
    place = battle.place_of(draft) if battle else None
    if battle and place is not None:
        battle.set_row(place, row)
        return work.member(party, battle.seats[place].entry.card)
    return _find_member(name, party, work)


def _find_member(name: str, party: Party, work: Workspace) -> str:
    """Returns the party's entry for this name, even if the card is gone."""
    entries = [Candidate(each, fold_name(each).removesuffix(".toml")) for each in party.members]
    entry = resolve_name(fold_name(name).removesuffix(".toml"), entries, [NAME], UsageError)
    if entry:
        return entry
    draft = work.find(name, fighters=False)
    found = work.member(party, draft.reference)
    if not found:
        raise KubikError(
            _("{name} is not in the party.", name=draft.card.shown_name),
            fix=advise(_("Add them: {command}"), command=suggest_command("party", "--add", name)),
        )
    return found


def describe_members(party: Party, work: Workspace) -> list[Member]:
    """Returns each member's names, row and terms. A card that does not open is a warning."""
    members = []
    for each in party.members:
        row = work.row_in(party, each) or "front"
        terms = find_henchman(each, work)
        try:
            draft = work.load_card(each)
        except KubikError as error:
            work.warn(error)
            members.append(Member(name=each, shown=each, path=each, row=row, terms=terms))
        else:
            path = draft.file if draft.is_own else None
            members.append(Member(draft.card.name, draft.card.shown_name, path, row, terms))
    _warn_of_namesakes(members, work)
    return members


def _warn_of_namesakes(members: list[Member], work: Workspace) -> None:
    """Warns of two cards with one name, such as a file and a sync service's copy of it."""
    first_files: dict[str, str] = {}
    # Every service names its copy by adding to the original's name.
    for member in sorted(members, key=lambda member: len(member.path or "")):
        if not member.path:
            continue
        original = first_files.setdefault(fold_name(member.name), member.path)
        if original != member.path:
            cause = _(
                "{original} and {copy} are both {name}, so one may be a copy left by file sync.",
                original=original,
                copy=member.path,
                name=member.shown,
            )
            removal = suggest_command("party", "--remove", f'"{member.path}"')
            fix = advise(_("To leave it out, run: {command}"), command=removal)
            work.warn(KubikError(cause, fix=fix))
