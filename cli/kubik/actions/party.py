"""Setting the party and its rows."""

from collections.abc import Sequence
from typing import NamedTuple

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.core.names import fold
from kubik.el5.character.card import Hero, as_creature
from kubik.el5.terms import Row
from kubik.queries.battle_sides import paired
from kubik.storage.files.party import Party, party_bytes
from kubik.storage.locating import PARTY_FILE, find_file
from kubik.workspace.events import Member, PartySet
from kubik.workspace.workspace import Workspace


def members_of(party: Party, work: Workspace) -> list[Member]:
    members = []
    for each in party.members:
        row = work.row_in(party, each) or "front"
        try:
            draft = work.card_file(each)
            members.append(
                Member(
                    draft.card.name,
                    draft.card.shown_name,
                    draft.file if draft.is_own else None,
                    row,
                )
            )
        except KubikError as error:
            work.warn(error)
            members.append(Member(each, each, each, row))
    _warn_of_namesakes(members, work)
    return members


def _warn_of_namesakes(members: list[Member], work: Workspace) -> None:
    """Warns of two cards with one name, such as a file and a sync service's copy of it."""
    first_files: dict[str, str] = {}
    files = [(member.path, member) for member in members if member.path]
    # Every service names its copy by adding to the original's name.
    for file, member in sorted(files, key=lambda pair: len(pair[0])):
        original = first_files.setdefault(fold(member.name), file)
        if original != file:
            cause = _(
                "{original} and {copy} are both {name}, so one may be a copy left by file sync.",
                original=original,
                copy=file,
                name=member.shown,
            )
            fix = _("To leave it out, run: kubik party --remove {card}", card=f'"{file}"')
            work.warn(KubikError(cause, fix=fix))


def _is_one_name(first: str, both: str) -> bool:
    return not find_file(first) and bool(find_file(both))


class SetParty(NamedTuple):
    """The `cards` become the party, all in front, unless they are to be added or removed.

    A ready-made hero joins as a copy, since wounds and experience need a card to be written on.
    """

    cards: Sequence[str] = ()
    add: bool = False
    remove: bool = False
    back: Sequence[str] = ()
    front: Sequence[str] = ()

    def apply_to(self, work: Workspace) -> None:
        party = work.party(strict=True)
        members, back = list(party.members), list(party.back)
        if self.remove:
            gone = [self._member(word, party, work) for word in work.spread(self.cards)]
            members = [member for member in members if member not in gone]
        elif self.cards:
            members, back = (members, back) if self.add else ([], [])
            for word in work.spread(paired(self.cards, _is_one_name)):
                draft, so_far = work.find(word, fighters=False), Party(members=tuple(members))
                if isinstance(draft.card, Hero) and not work.row_in(so_far, draft.reference):
                    draft = work.own_copy(draft)
                as_creature(draft.card)
                if not work.row_in(so_far, draft.reference):
                    members.append(draft.reference)
        party = party._replace(members=tuple(members), back=tuple(back))
        back = [member for member in members if work.row_in(party, member) == "back"]
        rows: tuple[tuple[Row, Sequence[str]], ...] = ("back", self.back), ("front", self.front)
        for row, words in rows:
            for word in work.spread(words):
                if member := self._moved(word, row, party, work):
                    back = [each for each in back if each != member] + [member] * (row == "back")
        old, party = work.contents(PARTY_FILE), party._replace(back=tuple(back))
        if old or members:
            work.write(PARTY_FILE, party_bytes(party, old))
        work.concerns_battle = True
        work.tell(None, PartySet(members_of(party, work)))

    def _moved(self, word: str, row: Row, party: Party, work: Workspace) -> str | None:
        """The member who is meant. A fighter who is none changes rows for this battle only."""
        draft, battle = work.find(word, own=True), work.battle()
        if battle and (me := battle.place_of(draft)) is not None:
            battle.set_row(me, row)
            return work.member(party, battle.seats[me].entry.card)
        return self._member(word, party, work)

    def _member(self, word: str, party: Party, work: Workspace) -> str:
        """One whose card is gone can still be named."""
        for member in party.members:
            if fold(word).removesuffix(".toml") == fold(member).removesuffix(".toml"):
                return member
        draft = work.find(word, fighters=False)
        if not (found := work.member(party, draft.reference)):
            raise KubikError(
                _("{name} is not in the party.", name=draft.card.shown_name),
                fix=_("Add them: kubik party --add {card}", card=word),
            )
        return found
