"""The battle under way in a folder: its state, kept in step with its fighters' cards.

A hero's own card is read and written where it lies. Any other is a copy in the battle's file.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from kubik.core import limits
from kubik.core.errors import KubikError, UsageError, flatten
from kubik.core.i18n import _
from kubik.core.names import begins, either, fold
from kubik.el5.character.card import Beast, Condition, Hero, Monster, Pool, as_creature
from kubik.el5.combat import battle_clock
from kubik.el5.combat.battle import Battle, Turn
from kubik.el5.combat.battle_events import BattleEvent, Entered
from kubik.el5.combat.combatant import Combatant
from kubik.el5.combat.players import best_attack, veteran
from kubik.el5.terms import Row
from kubik.storage.files.battles import SavedFighter, battle_bytes, read_battle, restored
from kubik.storage.files.cards import parse_card
from kubik.storage.files.party import ForeignFile
from kubik.storage.locating import BATTLE_FILE
from kubik.workspace.drafts import Draft, Files

# So many turns are played by themselves in one command at the most.
_MOST_TURNS = 20_000


class Seat(NamedTuple):
    """`trouble` is why a hero's card cannot be read; the draft is then only a stand-in."""

    entry: SavedFighter
    draft: Draft
    trouble: KubikError | None = None


class OpenBattle:
    def __init__(self, files: Files, state: Battle, seats: list[Seat], manual: bool) -> None:
        self.files = files
        self.state = state
        self.seats = seats
        self.manual = manual
        self.ended = False
        self.stalled = False

    @classmethod
    def load(cls, raw: bytes, files: Files) -> "OpenBattle":
        """With whatever was done to the heroes' cards by hand since it was saved."""
        rules = files.library.el5
        try:
            saved = read_battle(raw)
            seats = [_seat(entry, at, files) for at, entry in enumerate(saved.fighters)]
        except KubikError as error:
            first = flatten(error)[0]
            if not isinstance(first, ForeignFile) and first.key != "format":
                first.fix = _(
                    "The battle's file is damaged. Mend it, go back a command with kubik undo "
                    "--force, or give the battle up with kubik battle end --force."
                )
            raise first from None
        for entry, draft, _trouble in seats:
            draft.fighter_name = entry.name
        fighters = [
            Combatant(e.name, d.shown, e.side - 1, d.creature, rules, row=e.row)
            for e, d, _trouble in seats
        ]
        battle = cls(files, restored(saved, fighters, rules), seats, saved.manual)
        for me, fighter in enumerate(fighters):
            if not seats[me].trouble:
                battle.state = battle_clock.with_fighter(battle.state, me, fighter)
        battle.take_in()
        return battle

    @property
    def turn(self) -> int | None:
        """Who acts now; nobody once the battle is decided."""
        return None if self.state.ending or self.ended else self.state.acting()[0]

    def present(self) -> list[int]:
        """Everybody but those who were taken out of the battle."""
        return [me for me, state in enumerate(self.state.states) if state.gone != "left"]

    def is_hero(self, me: int) -> bool:
        """One whose card does not open counts as a hero."""
        return isinstance(self.seats[me].draft.card, Hero) or bool(self.seats[me].trouble)

    def is_asked(self, me: int) -> bool:
        """Whether the battle waits for this fighter's turn to be typed."""
        return (self.manual or self.is_hero(me)) and not self.state.stopped_by(me)

    def place_of(self, draft: Draft) -> int | None:
        return next((me for me, seat in enumerate(self.seats) if seat.draft is draft), None)

    def monsters_side(self) -> int:
        """The side with fewer heroes."""
        heroes = Counter(f.side for me, f in enumerate(self.state.fighters) if self.is_hero(me))
        return int(heroes[0] >= heroes[1])

    def names(self) -> list[tuple[str, ...]]:
        """Each fighter's tag and other spellings; none for one who was taken out."""
        stems = [Path(seat.entry.card).name.removesuffix(".toml") for seat in self.seats]
        return [
            (
                tag,
                fighter.name,
                fighter.shown,
                *[f"{tag}1"] * tag.isalpha(),
                *[stem] * (stems.count(stem) == 1),
            )
            * (state.gone != "left")
            for seat, stem, fighter, state in zip(self.seats, stems, *self.state[:2], strict=True)
            for tag in [seat.entry.tag]
        ]

    def find(self, text: str) -> int | None:
        """By a whole name or a tag."""
        wanted, names = fold(text), self.names()
        for rank in (slice(1), slice(1, 3), slice(3, None)):
            for me, spellings in enumerate(names):
                if wanted in map(fold, spellings[rank]):
                    return me
        return None

    def find_by_start(self, text: str) -> int | None:
        fighters, states = self.state[:2]
        fitting = [me for me in self.present() if begins(fighters[me].shown, text)]
        fitting = [me for me in fitting if states[me].stands] or fitting
        if len(fitting) > 1:
            readings = either(
                [f"{fighters[me].shown} ({self.seats[me].entry.tag})" for me in fitting]
            )
            raise UsageError(_("“{text}” can mean {readings}.", text=text, readings=readings))
        return fitting[0] if fitting else None

    def draft(self, me: int) -> Draft:
        """The fighter's card; raises if it does not open."""
        if trouble := self.seats[me].trouble:
            raise trouble
        return self.seats[me].draft

    def troubles(self) -> list[KubikError]:
        """Why the cards of some who are present do not open."""
        return [trouble for me in self.present() if (trouble := self.seats[me].trouble)]

    def enter(self, newcomers: Sequence[tuple[Draft, int]]) -> None:
        """Each card joins a side. A hero who had left comes back under the old tag."""
        from kubik.el5.combat.tags import new_tags

        known: dict[str, list[str]] = {}
        for seat in self.seats:
            known.setdefault(_kind(seat.entry.kind, seat.draft), []).append(seat.entry.tag)
        fresh = [draft for draft, _side in newcomers if self.place_of(draft) is None]
        tags = iter(new_tags([(_kind(d.card.name, d), d.card.shown_name) for d in fresh], known))
        for draft, side in newcomers:
            if (me := self.place_of(draft)) is None:
                me = self._seat_new(draft, side, *next(tags))
            elif self.state.states[me].gone and self.state.fighters[me].side != side:
                raise UsageError(_("{name} can come back only on the same side.", name=draft.shown))
            elif self.state.states[me].gone:
                self.state = self.state.returned(me)
            else:
                raise UsageError(_("{name} is in the battle already.", name=draft.card.shown_name))
            self.tell([Entered(self.state.round, me)] if self.state.now else [])
        if len(self.present()) > limits.FIGHTERS:
            raise UsageError(
                _("A fight has from 2 to {n} fighters.", n=limits.FIGHTERS),
                fix=_("The fallen count too, until kubik battle remove takes them out.")
                * bool(self.state.now),
            )
        self._seat_rows()
        for me, state in enumerate(self.state.states):
            if state.readied is None and state.stands and state.due == self.state.now + state.wait:
                strike = best_attack(self.state, me)
                self.state = battle_clock.declared(self.state, me, strike)

    def _seat_new(self, draft: Draft, side: int, tag: str, number: int | None) -> int:
        card, source = draft.creature, draft.reference
        name = f"{card.name} {number}" if number else card.name
        while any(fold(name) == fold(seat.entry.name) for seat in self.seats):
            name += "′"
        if not (isinstance(card, Hero) and draft.is_own):
            draft = Draft(tag, card := replace(card, fights=()))
        draft.fighter_name = name
        self.seats.append(Seat(SavedFighter(name, tag, card.name, side + 1, source), draft))
        fighter = Combatant(name, draft.shown, side, card, self.state.rules)
        self.state = battle_clock.joined(self.state, fighter)
        return len(self.seats) - 1

    def set_row(self, me: int, row: Row) -> None:
        if (fighter := self.state.fighters[me]).in_back != (row == "back"):
            moved = fighter.with_card(battle_clock.card_now(self.state, me), row)
            self.state = battle_clock.with_fighter(self.state, me, moved)

    def _seat_rows(self) -> None:
        """The party's rows hold for its members, also when they are changed in mid-battle."""
        party = self.files.party()
        for me, card in enumerate(seat.entry.card for seat in self.seats):
            if row := self.files.row_in(party, card):
                self.set_row(me, row)

    def tell(self, events: Sequence[BattleEvent]) -> None:
        self.files.tell(None, *events)

    def take_in(self) -> None:
        """Counts the changes that were made to the cards, and runs the clock to the next turn."""
        for me, (_entry, draft, trouble) in enumerate(self.seats):
            if not trouble and (
                draft.renewed or draft.card != battle_clock.card_now(self.state, me)
            ):
                fighter = self.state.fighters[me].with_card(draft.creature)
                self.state = battle_clock.with_fighter(self.state, me, fighter, draft.renewed)
                draft.renewed = []
        self._seat_rows()
        self.state, deaths = self.state.settled()
        self._wait(deaths)

    def step(self, turn: Turn, silent: bool = False) -> None:
        """Takes the turn, and waits for the next. If `silent`, its own event is not told."""
        self.state, events = self.state.step(turn, self.files.dice)
        self._wait(events[silent:])

    def _wait(self, events: list[BattleEvent]) -> None:
        self.state, more = battle_clock.waited(self.state)
        self.tell([*events, *more])
        for me, (_entry, draft, trouble) in enumerate(self.seats):
            draft.card = draft.card if trouble else battle_clock.card_now(self.state, me)

    def play_on(self, everybody: bool = False) -> None:
        """Plays the turns that nobody is asked for, for as many rounds as a duel may last."""
        last_round = self.state.round + limits.ROUNDS
        for _turn in range(0 if self.troubles() else _MOST_TURNS):
            if (me := self.turn) is None or (self.is_asked(me) and not everybody):
                return
            stopped = self.state.stopped_by(me)
            if self.state.round > last_round:
                break
            self.step(Turn() if stopped else veteran(self.state, me, self.files.generator))
        self.stalled = self.turn is not None and not self.troubles()

    def finish(self) -> None:
        """Blows that have been struck at this instant still land."""
        self.state, deaths = self.state.landed()
        self.tell(deaths)
        self.ended = True

    def play_on_and_store(self) -> None:
        """Takes in changed cards, plays up to the next one who is asked, and writes the file."""
        if not (self.ended or self.stalled):
            self.take_in()
            self.play_on()
        entries = [
            e._replace(snapshot=None if d.loaded or trouble else d.card)
            for e, d, trouble in self.seats
        ]
        if self.ended:
            self.files.write(BATTLE_FILE, None)
        else:
            old = self.files.contents(BATTLE_FILE)
            self.files.write(BATTLE_FILE, battle_bytes(self.state, entries, self.manual, old))


def _kind(name: str, draft: Draft) -> str:
    """A hero is never numbered among the monsters of the same name."""
    return f"{fold(name)} {type(draft.card).__name__}"


def _seat(entry: SavedFighter, at: int, files: Files) -> Seat:
    if entry.snapshot is not None:
        place = "fighters", at, "snapshot"
        card = parse_card(entry.snapshot, files.library, str(BATTLE_FILE), place).card
        return Seat(entry, Draft(entry.tag, as_creature(card)))
    try:
        draft = files.card_file(entry.card)
        draft.require_own()
        as_creature(draft.card)
    except KubikError as error:
        trouble = flatten(error)[0].in_file(entry.card)
        trouble.fix = _(
            "{name} is in the battle. Mend or restore the card, or run: kubik battle remove {tag}",
            name=entry.name,
            tag=entry.tag,
        )
        conditions = tuple(
            Condition(timer.name, timer.rounds) for timer in entry.timers if timer.name
        )
        stand_in = Monster(
            name=entry.kind,
            monster=Beast((0, 0, 0), 0),
            life=Pool(maximum=entry.life),
            conditions=conditions,
        )
        return Seat(entry, Draft(entry.card, stand_in), trouble)
    return Seat(entry, draft)
