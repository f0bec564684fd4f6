"""The battle under way in a folder: its state, kept in step with its fighters' cards.

A hero's own card is read and written where it lies. Any other is a copy in the battle's file.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from kubik.core import limits
from kubik.core.advice import advise, suggest_command
from kubik.core.errors import KubikError, UsageError, flatten_errors
from kubik.core.games import EL5
from kubik.core.i18n import _
from kubik.core.resolver import (
    BATTLE_ORDER,
    WHOLE_RANKS,
    Candidate,
    Rank,
    make_handles,
    resolve_name,
    unknown_name_error,
)
from kubik.el5.character.card import Beast, Condition, Hero, Monster, Pool, as_creature
from kubik.el5.combat import roster
from kubik.el5.combat.battle import Battle
from kubik.el5.combat.battle_events import BattleEvent, Entered
from kubik.el5.combat.clock import advance_clock
from kubik.el5.combat.fighter_names import list_fighters
from kubik.el5.combat.profile import CombatProfile
from kubik.el5.combat.ranks import Camp
from kubik.el5.combat.turn_loop import TurnLoop
from kubik.el5.combat.turns import Turn
from kubik.el5.terms import Row
from kubik.storage.files import BATTLE
from kubik.storage.files.battles import (
    BattleTerms,
    SavedFighter,
    encode_battle,
    is_too_new,
    read_battle,
    read_snapshot,
    restore_battle,
)
from kubik.storage.paths import ForeignFile
from kubik.storage.tables.editions import newest_edition
from kubik.workspace.battle_dice import Luck, derive_battle_seed, find_luck, make_battle_seed
from kubik.workspace.draft import Draft
from kubik.workspace.files import Files

if TYPE_CHECKING:
    from kubik.el5.combat.tags import FighterTag

# So many turns are played by themselves in one command at the most.
_MOST_TURNS = 20_000


class Seat(NamedTuple):
    """A fighter's `entry` in the battle's file, and the `draft` of their card.

    `trouble` is why a hero's card cannot be read; the draft is then only a stand-in.
    """

    entry: SavedFighter
    draft: Draft
    trouble: KubikError | None = None


class OpenBattle:
    """The engine's `state`, with a seat for each of its fighters.

    It is `stalled` if it played itself up to a limit.
    """

    def __init__(self, files: Files, state: Battle, seats: list[Seat], terms: BattleTerms) -> None:
        self.files = files
        self.state = state
        self.seats = seats
        self.terms = terms
        self.ended = False
        self.stalled = False

    @classmethod
    def make_empty(cls, files: Files, manual: bool) -> "OpenBattle":
        """Returns a new battle, by the newest rules, for its fighters to be admitted to."""
        terms = BattleTerms(newest_edition(EL5), make_battle_seed(files.seed), manual)
        return cls(files, Battle(files.library.el5), [], terms)

    @classmethod
    def load(cls, raw: bytes, files: Files) -> "OpenBattle":
        """Reads the battle, with whatever was done to the heroes' cards since it was saved."""
        try:
            saved = read_battle(raw)
            seats = [_load_seat(raw, at, files) for at in range(len(saved.fighters))]
        except KubikError as error:
            raise _advise_on_damage(flatten_errors(error)[0]) from None
        terms = BattleTerms(saved.edition, saved.seed or derive_battle_seed(raw), saved.manual)
        rules = files.library.of_edition(EL5, terms.edition).el5
        profiles = []
        for seat in seats:
            entry = seat.entry
            seat.draft.fighter_name = entry.name
            card = seat.draft.creature
            profiles.append(
                CombatProfile(
                    entry.name, seat.draft.shown, entry.side - 1, card, rules, row=entry.row
                )
            )
        battle = cls(files, restore_battle(saved, profiles, rules), seats, terms)
        for me, profile in enumerate(profiles):
            if not seats[me].trouble:
                roster.update_fighter(battle.state, me, profile)
        battle.take_in_cards()
        return battle

    @property
    def turn(self) -> int | None:
        """Who acts now; nobody once the battle is decided."""
        return None if self.state.ending or self.ended else self.state.acting()[0]

    def present(self) -> list[int]:
        """Returns everybody but those who were taken out of the battle."""
        return self.state.present()

    def is_hero(self, me: int) -> bool:
        """Returns whether the fighter is a hero. One whose card does not open counts as one."""
        return isinstance(self.seats[me].draft.card, Hero) or bool(self.seats[me].trouble)

    def is_asked(self, me: int) -> bool:
        """Returns whether the battle waits for this fighter's turn to be typed."""
        if self.state.fighters[me].stopping_condition():
            return False
        return self.terms.manual or self.is_hero(me)

    def place_of(self, draft: Draft) -> int | None:
        return next((me for me, seat in enumerate(self.seats) if seat.draft is draft), None)

    def monsters_side(self) -> int:
        """Returns the side with fewer heroes; of two that are even, the second."""
        fighters = enumerate(self.state.fighters)
        heroes = Counter(fighter.side for me, fighter in fighters if self.is_hero(me))
        return 0 if heroes[0] < heroes[1] else 1

    def find_side(self, camp: Camp) -> int:
        """Returns the side of the monsters, or of the party."""
        return self.monsters_side() if camp == "monsters" else 1 - self.monsters_side()

    def list_candidates(self) -> list[Candidate[int]]:
        """Returns those who are present, with all that they can be called."""
        tags = [seat.entry.tag for seat in self.seats]
        file_names = [Path(seat.entry.card).name for seat in self.seats]
        return list_fighters(self.state, make_handles(tags, file_names))

    def find(self, text: str, order: Sequence[Rank] = WHOLE_RANKS) -> int | None:
        """Returns the fighter with this tag, whole name or alias, or by another `order`."""
        return resolve_name(text, self.list_candidates(), order, UsageError)

    def require_fighter(self, text: str) -> int:
        """Returns the fighter whom the text names in any way, or raises."""
        me = self.find(text.removesuffix(".toml"))
        if me is None:
            me = self.find(text, BATTLE_ORDER)
        if me is None:
            raise unknown_name_error(text, self.list_candidates(), UsageError)
        return me

    def draft(self, me: int) -> Draft:
        """Returns the fighter's card, or raises if it does not open."""
        seat = self.seats[me]
        if seat.trouble:
            raise seat.trouble
        return seat.draft

    def troubles(self) -> list[KubikError]:
        """Returns why the cards of some who are present do not open."""
        seats = (self.seats[me] for me in self.present())
        return [seat.trouble for seat in seats if seat.trouble]

    def admit(self, newcomers: Sequence[tuple[Draft, int]]) -> None:
        """Lets each card join a side. A hero who had left comes back under the old tag."""
        unseated = [draft for draft, _side in newcomers if self.place_of(draft) is None]
        tags = iter(self._make_tags(unseated))
        is_under_way = bool(self.seats)
        for draft, side in newcomers:
            me = self.place_of(draft)
            if me is None:
                me = len(self.seats)
                self._add_seat(draft, side, next(tags))
            else:
                roster.readmit_fighter(self.state, me, side)
            if is_under_way:
                self.emit([Entered(self.state.round, me)])
        roster.check_fighter_count(len(self.present()), is_under_way)
        self._follow_party_rows()
        roster.ready_first_strikes(self.state)

    def _make_tags(self, drafts: Sequence[Draft]) -> "list[FighterTag]":
        from kubik.el5.combat.tags import Newcomer, make_tags, tag_kind

        known: dict[str, list[str]] = {}
        for seat in self.seats:
            kind = tag_kind(seat.entry.kind, isinstance(seat.draft.card, Hero))
            known.setdefault(kind, []).append(seat.entry.tag)
        newcomers = [
            Newcomer(tag_kind(draft.card.name, isinstance(draft.card, Hero)), draft.card.shown_name)
            for draft in drafts
        ]
        return make_tags(newcomers, known)

    def _add_seat(self, draft: Draft, side: int, tag: "FighterTag") -> None:
        from kubik.el5.combat.tags import make_fighter_name

        card = draft.creature
        name = make_fighter_name(card.name, tag, (seat.entry.name for seat in self.seats))
        entry = SavedFighter(name, tag.text, card.name, side + 1, draft.reference)
        if not (isinstance(card, Hero) and draft.is_own):
            card = replace(card, fights=())
            draft = Draft(tag.text, card)
        draft.fighter_name = name
        self.seats.append(Seat(entry, draft))
        profile = CombatProfile(name, draft.shown, side, card, self.state.rules)
        roster.add_fighter(self.state, profile)

    def set_row(self, me: int, row: Row) -> None:
        roster.move_to_row(self.state, me, row)

    def _follow_party_rows(self) -> None:
        """Puts the party's members in its rows, also when those are changed in mid-battle."""
        party = self.files.party()
        for me, seat in enumerate(self.seats):
            row = self.files.row_in(party, seat.entry.card)
            if row:
                self.set_row(me, row)

    def emit(self, events: Sequence[BattleEvent]) -> None:
        self.files.emit(None, *events)

    def take_in_cards(self) -> None:
        """Counts the changes that were made to the cards, and runs the clock to the next turn."""
        for me, seat in enumerate(self.seats):
            draft = seat.draft
            if seat.trouble:
                continue
            if draft.renewed or draft.card != roster.current_card(self.state, me):
                profile = self.state.fighters[me].profile.with_card(draft.creature)
                roster.update_fighter(self.state, me, profile, draft.renewed)
                draft.renewed = []
        self._follow_party_rows()
        self.emit(self.state.settle())
        self.emit(advance_clock(self.state))
        self._update_cards()

    def _update_cards(self) -> None:
        """Puts on the drafts what the battle has done to the fighters."""
        for me, seat in enumerate(self.seats):
            if not seat.trouble:
                seat.draft.card = roster.current_card(self.state, me)

    def find_luck(self, occasion: str) -> Luck:
        """Returns the dice for something that happens once in this battle."""
        return find_luck(self.files, self.terms.seed, occasion)

    def count_turn(self, me: int) -> Luck:
        """Counts one more turn of this fighter, and returns its dice."""
        seat = self.seats[me]
        entry = seat.entry._replace(turns=seat.entry.turns + 1)
        self.seats[me] = seat._replace(entry=entry)
        return self.find_luck(f"turn {entry.turns} of {me}")

    def step(self, turn: Turn, silent: bool = False) -> None:
        """Takes the turn, and waits for the next. If `silent`, its own event is left out."""
        luck = self.count_turn(self.state.acting()[0])
        events = self.state.step(turn, luck.dice)
        self.emit(events[1:] if silent else events)
        self.emit(advance_clock(self.state))
        self._update_cards()

    def play_on(self, everybody: bool = False) -> None:
        """Plays the turns that nobody is asked for, or those of `everybody`."""
        if not self.troubles():
            _UnaskedTurns(self, everybody).play()
            self._update_cards()

    def finish(self) -> None:
        """Ends the battle. Blows that have been struck at this instant still land."""
        self.emit(self.state.end_instant())
        self.ended = True

    def play_on_and_store(self) -> None:
        """Takes in changed cards, plays up to the next one who is asked, and writes the file."""
        if self.ended:
            self.files.write(BATTLE.path, None)
            return
        if not self.stalled:
            self.take_in_cards()
            self.play_on()
        entries = []
        for seat in self.seats:
            has_own_file = seat.draft.loaded or seat.trouble
            entries.append(seat.entry._replace(snapshot=None if has_own_file else seat.draft.card))
        old = self.files.contents(BATTLE.path)
        self.files.write(BATTLE.path, encode_battle(self.state, entries, self.terms, old))


class _UnaskedTurns(TurnLoop):
    """Plays up to somebody who is asked, and for no more rounds than a duel may last."""

    def __init__(self, table: OpenBattle, everybody: bool) -> None:
        super().__init__(table.state, table.files.dice, table.files.generator)
        self.table = table
        self.everybody = everybody
        self.last_round = table.state.round + limits.ROUNDS
        self.turns = 0

    def choose_turn(self, me: int) -> Turn | None:
        if not self.everybody and self.table.is_asked(me):
            return None
        if self.turns == _MOST_TURNS or self.battle.round > self.last_round:
            self.table.stalled = True
            return None
        self.turns += 1
        self.dice, self.generator = self.table.count_turn(me)
        return super().choose_turn(me)

    def record(self, events: Sequence[BattleEvent]) -> None:
        self.table.emit(events)


def _advise_on_damage(error: KubikError) -> KubikError:
    """Returns the error with the ways out, unless the file is not a battle's, or is too new."""
    if not isinstance(error, ForeignFile) and not is_too_new(error):
        error.fix = advise(
            _(
                "The battle's file is damaged. Mend it, go back a command with {undo}, "
                "or give the battle up with {end}."
            ),
            undo=suggest_command("undo", "--force"),
            end=suggest_command("battle", "end", "--force"),
        )
    return error


def _load_seat(raw: bytes, at: int, files: Files) -> Seat:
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
    conditions = tuple(Condition(timer.name, timer.rounds) for timer in entry.timers if timer.name)
    return Monster(
        name=entry.kind,
        monster=Beast(armor_class=(0, 0, 0), time_factor=0),
        life=Pool(maximum=entry.life),
        conditions=conditions,
    )
