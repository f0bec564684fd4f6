"""What an evening came to: its memories, gathered by topic."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kubik.core.errors import UsageError
from kubik.core.i18n import _, ngettext
from kubik.core.names import Name
from kubik.queries.evenings import Evening
from kubik.queries.unmarked_memories import UnmarkedMemories
from kubik.storage.files.journal_marks import NO_NAME, NOTE, Memory


class DaySpan(NamedTuple):
    first: int
    last: int


class Recap:
    """One evening's memories, each topic in the order in which things happened.

    `dangers` are the battles and the traps. `fates` has each one's deaths and revivals, and
    `quests` each quest's last status. `handwritten` are the lines that somebody added to the file.
    """

    def __init__(self, evening: Evening) -> None:
        self.number = evening.number
        self.date = evening.date
        self.days: DaySpan | None = None
        self.places: list[Name] = []
        self.dangers: list[Memory] = []
        self.fates: dict[Name, list[str]] = {}
        self.xp: Counter[Name] = Counter()
        self.levels: dict[Name, int] = {}
        self.coins = 0
        self.things: Counter[Name] = Counter()
        self.quests: dict[Name, str] = {}
        self.people: dict[Name, list[str]] = {}
        self.newcomers: dict[Name, str] = {}
        self.notes: list[str] = []
        self.handwritten: list[str] = []
        self.is_empty = True
        for memory in _list_memories(evening):
            gather = _GATHERERS.get(memory.kind)
            if gather:
                gather(self, memory)
                self.is_empty = False

    def add_note(self, memory: Memory) -> None:
        self.notes.append(memory.detail.en)

    def add_handwritten(self, memory: Memory) -> None:
        self.handwritten.append(memory.detail.en)

    def set_day(self, memory: Memory) -> None:
        """Takes in the day that it is. One before the evening's first begins the span anew."""
        first = min(self.days.first, memory.number) if self.days else memory.number
        is_correction = self.days is not None and self.days.first == self.days.last
        if is_correction and memory.kind == "day":
            first = memory.number
        self.days = DaySpan(first, memory.number)

    def add_place(self, memory: Memory) -> None:
        if memory.name != NO_NAME and [memory.name] != self.places[-1:]:
            self.places.append(memory.name)

    def add_danger(self, memory: Memory) -> None:
        """Adds a battle or a trap. A battle's end takes the place of its beginning."""
        began = [at for at, each in enumerate(self.dangers) if each.kind == "battle_began"]
        if memory.kind == "battle" and began:
            self.dangers[began[-1]] = memory
        else:
            self.dangers.append(memory)

    def add_fate(self, memory: Memory) -> None:
        self.fates.setdefault(memory.name, []).append(memory.kind)

    def add_xp(self, memory: Memory) -> None:
        self.xp[memory.name] += memory.number

    def set_level(self, memory: Memory) -> None:
        self.levels[memory.name] = memory.number

    def add_coins(self, memory: Memory) -> None:
        self.coins += memory.number

    def add_thing(self, memory: Memory) -> None:
        self.things[memory.name] += memory.number

    def set_quest(self, memory: Memory) -> None:
        self.quests[memory.name] = memory.detail.en
        if memory.detail.en == "dropped":
            del self.quests[memory.name]

    def add_to_person(self, memory: Memory) -> None:
        """Keeps what was noted of those who are new tonight."""
        if memory.kind == "met":
            self.people[memory.name] = []
        if memory.name in self.people and memory.detail.en:
            self.people[memory.name].append(memory.detail.en)

    def forget_person(self, memory: Memory) -> None:
        self.people.pop(memory.name, None)

    def strike_note(self, memory: Memory) -> None:
        notes = self.people.get(memory.name, [])
        if memory.detail.en in notes:
            notes.remove(memory.detail.en)

    def rename(self, memory: Memory) -> None:
        if memory.name in self.people:
            self.people[memory.detail] = self.people.pop(memory.name)
        elif memory.name in self.quests:
            self.quests[memory.detail] = self.quests.pop(memory.name)

    def set_newcomer(self, memory: Memory) -> None:
        self.newcomers[memory.name] = memory.kind

    def carry_over(self, earlier: Sequence[Evening]) -> None:
        """Takes the day and the place where the evening began from the evenings before it."""
        day = None if self.days else _find_last(earlier, ("day", "dawn"))
        if day:
            self.set_day(day)
        place = _find_last(earlier, ("place",))
        if place and not self.places:
            self.add_place(place)


_GATHERERS = {
    "note": Recap.add_note,
    "handwritten": Recap.add_handwritten,
    "day": Recap.set_day,
    "dawn": Recap.set_day,
    "place": Recap.add_place,
    "battle_began": Recap.add_danger,
    "battle": Recap.add_danger,
    "trap": Recap.add_danger,
    "died": Recap.add_fate,
    "revived": Recap.add_fate,
    "xp": Recap.add_xp,
    "level": Recap.set_level,
    "coins": Recap.add_coins,
    "thing": Recap.add_thing,
    "quest": Recap.set_quest,
    "met": Recap.add_to_person,
    "learnt": Recap.add_to_person,
    "forgotten": Recap.forget_person,
    "struck": Recap.strike_note,
    "renamed": Recap.rename,
    "hero": Recap.set_newcomer,
    "hired": Recap.set_newcomer,
    "dismissed": Recap.set_newcomer,
}


def _list_memories(evening: Evening) -> Iterator[Memory]:
    """Yields the memories of all that stands. Somebody's own words are their `detail`."""
    unmarked = UnmarkedMemories(evening.standing)
    for at, entry in enumerate(evening.standing):
        if entry.mark or entry.time:
            memories = entry.mark.parse_memories() if entry.mark else unmarked.read(at)
            for memory in memories:
                yield memory._replace(detail=Name(entry.text)) if memory == NOTE else memory
        elif any(sign.isalnum() for sign in entry.text):
            yield Memory("handwritten", detail=Name(entry.text.lstrip("#> ")))


def _find_last(evenings: Sequence[Evening], kinds: Sequence[str]) -> Memory | None:
    opening = f'["{kinds[0]}"'
    for evening in reversed(evenings):
        for entry in reversed(evening.standing):
            if entry.mark and opening in entry.mark.memories:
                found = [each for each in entry.mark.parse_memories() if each.kind in kinds]
                if found:
                    return found[-1]
    return None


def make_recap(evenings: Sequence[Evening], number: int | None = None) -> Recap | None:
    """Returns the recap of an evening, by default the last with anything to retell, if any has."""
    played = [evening for evening in evenings if evening.date]
    if number is None:
        recaps = (Recap(evening) for evening in reversed(played or evenings))
        recap = next((recap for recap in recaps if not recap.is_empty), None)
    else:
        recap = Recap(_require_evening(played, number))
    if recap:
        earlier = [evening for evening in played if evening.number < recap.number]
        recap.carry_over(sorted(earlier, key=lambda evening: evening.number))
    return recap


def _require_evening(evenings: Sequence[Evening], number: int) -> Evening:
    for evening in evenings:
        if evening.number == number:
            return evening
    fix = _("The journal is empty. It is kept wherever there is a party.")
    if evenings:
        fix = ngettext(
            "The journal has {n} evening.", "The journal has {n} evenings.", len(evenings)
        )
    raise UsageError(_("There is no evening {n}.", n=number), fix=fix)
