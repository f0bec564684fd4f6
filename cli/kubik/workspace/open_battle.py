"""The battle under way in a folder: its state, kept in step with its fighters' cards."""

from collections import Counter, deque
from collections.abc import Mapping, Sequence
from pathlib import Path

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
from kubik.el5.character.card import Hero
from kubik.el5.combat import roster
from kubik.el5.combat.battle import Battle
from kubik.el5.combat.battle_events import BattleEvent, Entered, Struck
from kubik.el5.combat.clock import advance_clock
from kubik.el5.combat.fighter_names import list_fighters
from kubik.el5.combat.ranks import Camp
from kubik.el5.combat.turn_loop import TurnLoop
from kubik.el5.combat.turns import Turn
from kubik.el5.terms import Row
from kubik.storage.files import BATTLE
from kubik.storage.files.battles import (
    BattleTerms,
    SavedBlow,
    encode_battle,
    is_too_new,
    read_battle,
    restore_battle,
    summarize_blow,
)
from kubik.storage.paths import ForeignFile
from kubik.storage.tables.editions import newest_edition
from kubik.workspace.battle_dice import Luck, derive_battle_seed, find_luck, make_battle_seed
from kubik.workspace.battle_seats import Seat, follow_card_name, load_seat, make_seat, tag_newcomers
from kubik.workspace.draft import Draft
from kubik.workspace.files import Files
from kubik.workspace.henchmen import find_henchman, is_henchman

# So many turns are played by themselves in one command at the most.
_MOST_TURNS = 20_000
_BLOWS_KEPT = 6


class OpenBattle:
    """The engine's `state`, with a seat for each of its fighters.

    It is `stalled` if it played itself up to a limit.
    """

    def __init__(self, files: Files, state: Battle, seats: list[Seat], terms: BattleTerms) -> None:
        self.files = files
        self.state = state
        self.seats = seats
        self.terms = terms
        self.last_blows = deque[SavedBlow](maxlen=_BLOWS_KEPT)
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
            seats = [load_seat(raw, at, files) for at in range(len(saved.fighters))]
        except KubikError as error:
            raise _advise_on_damage(flatten_errors(error)[0]) from None
        terms = BattleTerms(saved.edition, saved.seed or derive_battle_seed(raw), saved.manual)
        rules = files.library.of_edition(EL5, terms.edition).el5
        for seat in seats:
            seat.draft.fighter_name = seat.entry.name
        profiles = [seat.make_profile(rules) for seat in seats]
        battle = cls(files, restore_battle(saved, profiles, rules), seats, terms)
        battle.last_blows.extend(saved.last_blows)
        battle._mark_henchmen()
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
        if self.terms.manual:
            return True
        if self.state.fighters[me].is_hired:
            henchman = find_henchman(self.seats[me].entry.card, self.files)
            return henchman is not None and henchman.manual
        return self.is_hero(me)

    def place_of(self, draft: Draft) -> int | None:
        return next((me for me, seat in enumerate(self.seats) if seat.draft is draft), None)

    def monsters_side(self) -> int:
        """Returns the side with fewer heroes and henchmen; of two that are even, the second."""
        fighters = enumerate(self.state.fighters)
        heroes = Counter(
            fighter.side for me, fighter in fighters if self.is_hero(me) or fighter.is_hired
        )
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
        tags = iter(tag_newcomers(unseated, self.seats))
        is_under_way = bool(self.seats)
        for draft, side in newcomers:
            me = self.place_of(draft)
            if me is None:
                me = len(self.seats)
                self._add_seat(make_seat(draft, side, next(tags), self.seats, self.files))
            else:
                roster.readmit_fighter(self.state, me, side)
            if is_under_way:
                self.emit([Entered(self.state.round, me)])
        roster.check_fighter_count(len(self.present()), is_under_way)
        self._mark_henchmen()
        self._follow_party_rows()
        roster.ready_first_strikes(self.state)

    def _add_seat(self, seat: Seat) -> None:
        self.seats.append(seat)
        roster.add_fighter(self.state, seat.make_profile(self.state.rules))

    def set_row(self, me: int, row: Row) -> None:
        roster.move_to_row(self.state, me, row)

    def _mark_henchmen(self) -> None:
        for seat, fighter in zip(self.seats, self.state.fighters, strict=True):
            fighter.is_hired = is_henchman(seat.draft, self.files)

    def _follow_party_rows(self) -> None:
        """Puts the party's members in its rows, also when those are changed in mid-battle."""
        party = self.files.party()
        for me, seat in enumerate(self.seats):
            row = self.files.row_in(party, seat.entry.card)
            if row:
                self.set_row(me, row)

    def emit(self, events: Sequence[BattleEvent]) -> None:
        self.files.emit(None, *events)
        for event in events:
            if isinstance(event, Struck):
                self.last_blows.append(summarize_blow(event))

    def take_in_cards(self) -> None:
        """Counts the changes that were made to the cards, and runs the clock to the next turn."""
        self._mark_henchmen()
        for me, seat in enumerate(self.seats):
            if not seat.trouble:
                self._take_in_card(me)
        self._follow_party_rows()
        self.emit(self.state.settle())
        self.emit(advance_clock(self.state))
        self._update_cards()

    def _take_in_card(self, me: int) -> None:
        seat = self.seats[me] = follow_card_name(self.seats[me], self.seats)
        draft = seat.draft
        fighter = self.state.fighters[me]
        is_changed = draft.renewed or draft.card != roster.current_card(self.state, me)
        if is_changed or seat.entry.name != fighter.name:
            profile = fighter.profile.with_name(seat.entry.name, draft.creature)
            roster.update_fighter(self.state, me, profile, draft.renewed)
            draft.renewed = []

    def _update_cards(self) -> None:
        """Puts on the drafts what the battle has done to the fighters."""
        for me, seat in enumerate(self.seats):
            if not seat.trouble:
                seat.draft.card = roster.current_card(self.state, me)

    def find_luck(self, occasion: str) -> Luck:
        """Returns the dice for something that happens once in this battle."""
        return find_luck(self.files, self.terms.seed, occasion)

    def find_turn_luck(self, me: int) -> Luck:
        """Returns the dice of the fighter's coming turn."""
        return self.find_luck(f"turn {self.seats[me].entry.turns + 1} of {me}")

    def count_turn(self, me: int) -> Luck:
        """Counts one more turn of this fighter, and returns its dice."""
        luck = self.find_turn_luck(me)
        seat = self.seats[me]
        self.seats[me] = seat._replace(entry=seat.entry._replace(turns=seat.entry.turns + 1))
        return luck

    def step(self, turn: Turn, silent: bool = False) -> None:
        """Takes the turn, and waits for the next. If `silent`, its own event is left out."""
        luck = self.count_turn(self.state.acting()[0])
        events = self.state.step(turn, luck.dice)
        self.emit(events[1:] if silent else events)
        self.emit(advance_clock(self.state))
        self._update_cards()

    def retreat(self, turns: Mapping[int, Turn]) -> None:
        """Lets these fighters all try to flee at once, and waits for the next turn."""
        for me, turn in turns.items():
            self.emit([self.state.flee_with_others(me, turn, self.count_turn(me).dice)])
        self.take_in_cards()

    def play_on(self, everybody: bool = False) -> None:
        """Plays the turns that nobody is asked for, or those of `everybody`."""
        if not self.troubles():
            _UnaskedTurns(self, everybody).play()
            self._update_cards()

    def finish(self) -> None:
        """Ends the battle. Blows that have been struck at this instant still land."""
        self.emit(self.state.land_last_hits())
        self._update_cards()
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
        new = encode_battle(self.state, entries, self.terms, self.last_blows, old)
        self.files.write(BATTLE.path, new)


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
