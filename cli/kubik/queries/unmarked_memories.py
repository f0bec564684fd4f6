"""What is memorable in entries with no mark: notes, and all that kubik wrote before its marks."""

import re
from collections.abc import Sequence

from kubik.core.names import Name
from kubik.storage.files.journal import JournalEntry
from kubik.storage.files.journal_marks import NOTE, Memory, join_counted
from kubik.storage.files.unmarked_entries import recognise_entry

_NUMBER = "([0-9]{1,9})"
_COINS = rf"{_NUMBER} (?:coins?|коин\w*)"
_FALL = r"(.+) (?:falls|погибает)\."
_ENTRY = r"(.+) (?:enters the battle|вступает в бой)\."


class UnmarkedMemories:
    """Reads one evening's entries in their order. Names stay in the language of the entry."""

    def __init__(self, entries: Sequence[JournalEntry]) -> None:
        self.entries = entries
        self.heroes: list[str] = []
        self.foes: list[str] = []
        self.dead: set[str] = set()

    def read(self, at: int) -> list[Memory]:
        kind, parts = recognise_entry(self.entries[at].text)
        if kind == "note":
            return [NOTE]
        if kind == "battle":
            return self._read_battle(parts)
        if kind == "turn":
            return self._read_turn(parts["turn"])
        if kind == "summary":
            return self._read_summary(parts)
        if kind == "loot":
            return [_read_thing(thing, 1) for thing in parts["things"].split(", ")]
        if kind == "card":
            gift = self._read_gift(at, parts["clauses"])
            return gift + self._read_card(parts["name"], parts["clauses"])
        return []

    def _read_battle(self, parts: dict[str, str]) -> list[Memory]:
        self.heroes = parts["heroes"].split(", ")
        self.foes = parts["foes"].split(", ")
        return [Memory("battle_began", _count_foes(self.foes))]

    def _read_turn(self, turn: str) -> list[Memory]:
        entering = re.fullmatch(_ENTRY, turn)
        if entering and entering[1] not in self.heroes:
            self.foes.append(entering[1])
        falling = re.fullmatch(_FALL, turn)
        if falling and falling[1] in self.heroes:
            return self._die(falling[1])
        return []

    def _die(self, name: str) -> list[Memory]:
        """Returns a death once, though a card's entry and a battle's may both tell of it."""
        if name in self.dead:
            return []
        self.dead.add(name)
        return [Memory("died", Name(name))]

    def _read_summary(self, parts: dict[str, str]) -> list[Memory]:
        fled = parts["fled"].split(", ")
        gone = [name for name in (*parts["fallen"].split(", "), *fled) if name]
        outcome = ""
        if self.heroes and set(self.heroes) <= set(gone):
            outcome = "fled" if set(self.heroes) & set(fled) else "lost"
        elif set(self.foes) <= set(gone):
            outcome = "won"
        foes = _count_foes(self.foes or gone)
        self.heroes = []
        self.foes = []
        return [Memory("battle", foes, int(parts["rounds"]), Name(outcome))]

    def _read_card(self, name: str, clauses: str) -> list[Memory]:
        if name in self.foes:
            return []
        memories = []
        xp = _find_change("xp|ИО", clauses)
        if xp:
            memories.append(Memory("xp", Name(name), xp[1] - xp[0]))
        level = _find_change("level|уровень", clauses)
        if level and level[1] > level[0]:
            memories.append(Memory("level", Name(name), level[1]))
        life = _find_change("life|ЖО", clauses)
        if life and life[0] == 0:
            self.dead.discard(name)
            memories.append(Memory("revived", Name(name)))
        if clauses.endswith(("; dead", "; гибель")):
            memories += self._die(name)
        return memories

    def _read_gift(self, at: int, clauses: str) -> list[Memory]:
        """Returns what a card got from the game master, and not from the loot or another card."""
        gift = re.fullmatch(
            rf"(?:gets|получает) «?([^;]+?)»?; ([^;]+) {_NUMBER} → {_NUMBER}", clauses
        )
        if not gift:
            return []
        count = int(gift[4]) - int(gift[3])
        if self._is_share_of_loot(at) or self._is_handed_over(at, gift[2], count):
            return []
        return [_read_thing(gift[1], count)]

    def _is_share_of_loot(self, at: int) -> bool:
        """Whether the entry is its card's first among those that follow a battle's loot."""
        name = recognise_entry(self.entries[at].text)[1]["name"]
        for place in reversed(range(at)):
            kind, parts = recognise_entry(self.entries[place].text)
            is_same_minute = self.entries[place].time == self.entries[at].time
            if kind != "card" or parts["name"] == name or not is_same_minute:
                return kind == "loot" and is_same_minute
        return False

    def _is_handed_over(self, at: int, label: str, count: int) -> bool:
        """Whether the next entry has a card lose just as much of the same."""
        if at + 1 == len(self.entries):
            return False
        _kind, parts = recognise_entry(self.entries[at + 1].text)
        loss = _find_change(re.escape(label), parts.get("clauses", ""))
        return loss is not None and loss[0] - loss[1] == count


def _find_change(label: str, clauses: str) -> tuple[int, int] | None:
    change = re.search(rf"(?:^|; )(?:{label}) {_NUMBER} → {_NUMBER}(?:;|$)", clauses)
    return (int(change[1]), int(change[2])) if change else None


def _read_thing(text: str, count: int) -> Memory:
    coins = re.fullmatch(_COINS, text)
    if coins:
        return Memory("coins", number=int(coins[1]))
    return Memory("thing", Name(text), count)


def _count_foes(names: list[str]) -> Name:
    return join_counted(Name(re.sub(r" [0-9]+$", "", name)) for name in names)
