"""Who each fighter of an open battle is: their card, their name and their tag.

The card of a hero or a henchman is read and written where it lies. Any other is a copy in the
battle's file.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from kubik.core.advice import advise, suggest_command
from kubik.core.errors import KubikError, flatten_errors
from kubik.core.i18n import _
from kubik.el5.character.card import Beast, Condition, Hero, Monster, Pool, as_creature
from kubik.el5.combat.profile import CombatProfile
from kubik.el5.combat.tags import FighterTag, Newcomer, make_fighter_name, make_tags, tag_kind
from kubik.el5.rulebook import Rulebook
from kubik.storage.files.battles import SavedFighter, read_battle, read_snapshot
from kubik.workspace.draft import Draft
from kubik.workspace.files import Files
from kubik.workspace.henchmen import is_henchman


class Seat(NamedTuple):
    """A fighter's `entry` in the battle's file, and the `draft` of their card.

    `trouble` is why a hero's card cannot be read; the draft is then only a stand-in.
    """

    entry: SavedFighter
    draft: Draft
    trouble: KubikError | None = None

    def make_profile(self, rules: Rulebook) -> CombatProfile:
        entry = self.entry
        card = self.draft.creature
        shown = card.shown_as(entry.name)
        return CombatProfile(entry.name, shown, entry.side - 1, card, rules, row=entry.row)


def tag_newcomers(drafts: Sequence[Draft], seats: Iterable[Seat]) -> list[FighterTag]:
    """Returns a tag for each card that is to join those who have `seats` already."""
    known: dict[str, list[str]] = {}
    for seat in seats:
        kind = tag_kind(seat.entry.kind, isinstance(seat.draft.card, Hero))
        known.setdefault(kind, []).append(seat.entry.tag)
    newcomers = [
        Newcomer(tag_kind(draft.card.name, isinstance(draft.card, Hero)), draft.card.shown_name)
        for draft in drafts
    ]
    return make_tags(newcomers, known)


def make_seat(
    draft: Draft, side: int, tag: FighterTag, seats: Iterable[Seat], files: Files
) -> Seat:
    """Returns a newcomer's seat, under a name that none of the other `seats` has."""
    card = draft.creature
    name = make_fighter_name(card.name, tag.number, (seat.entry.name for seat in seats))
    entry = SavedFighter(name, tag.text, card.name, side + 1, draft.reference)
    is_own_hero = isinstance(card, Hero) and draft.is_own
    if not is_own_hero and not is_henchman(draft, files):
        draft = Draft(tag.text, replace(card, fights=()))
    draft.fighter_name = name
    return Seat(entry, draft)


def follow_card_name(seat: Seat, seats: Iterable[Seat]) -> Seat:
    """Returns the seat under its card's name, if that has changed. The tag stays."""
    card_name = seat.draft.card.name
    if card_name == (seat.entry.renamed or seat.entry.kind):
        return seat
    taken = (other.entry.name for other in seats if other is not seat)
    name = make_fighter_name(card_name, None, taken)
    seat.draft.fighter_name = name
    return seat._replace(entry=seat.entry._replace(name=name, renamed=card_name))


def load_seat(raw: bytes, at: int, files: Files) -> Seat:
    """Returns a saved fighter's seat, with the battle's copy of the card or the hero's own."""
    entry = read_battle(raw).fighters[at]
    if entry.snapshot is not None:
        return Seat(entry, Draft(entry.tag, read_snapshot(raw, at, files.library)))
    try:
        draft = files.load_card(entry.card)
        draft.require_own()
        as_creature(draft.card)
    except KubikError as error:
        trouble = flatten_errors(error)[0].in_file(entry.card)
        trouble.fix = advise(
            _("{name} is in the battle. Mend or restore the card, or run: {command}"),
            name=entry.name,
            command=suggest_command("battle", "remove", entry.tag),
        )
        return Seat(entry, Draft(entry.card, _make_stand_in(entry)), trouble)
    return Seat(entry, draft)


def _make_stand_in(entry: SavedFighter) -> Monster:
    """Returns a card that keeps a fighter's life and conditions while their own does not open."""
    conditions = tuple(
        Condition(timer.name, timer.rounds, timer.days) for timer in entry.timers if timer.name
    )
    return Monster(
        name=entry.kind,
        monster=Beast(armor_class=(0, 0, 0), time_factor=0),
        life=Pool(maximum=entry.life),
        conditions=conditions,
    )
