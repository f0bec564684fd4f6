"""What an undo took back in a journal with no marks, as far as the words tell.

Such a journal does not show where one command ends. But an undo names its command, and lists each
card's changes the other way round.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from kubik.storage.files.journal import JournalEntry
from kubik.storage.files.unmarked_entries import recognise_entry

_REVERSAL_WORDS = ("Taken back", "Отменено", "The last", "Последнее", "Done again", "Возвращено")
# An undo is matched among so many entries before it.
_DEEPEST = 400
_CHANGE = r"(?:^|; )([^;]*?) (\S+) → (\S+?)(?=;|$)"
_ENDS_BATTLE = r"(?:^|battle )(?:end|конец)\b"
_BEGINS_BATTLE = r"^(?:battle|бой) (?!do\b|auto\b|авто\b|add\b|remove\b)|battle start "
_PLAYS_OUT = r"(?:^|battle |бой )(?:auto|авто)\b"
_FALLS = (" falls.", " погибает.")


class UnmarkedUndoing:
    """Reads unmarked entries in their order, and collects the places of those to be `dropped`."""

    def __init__(self, entries: Sequence[JournalEntry]) -> None:
        self.entries = entries
        self.dropped: set[int] = set()
        # For each undo that may be redone: what it took back, and how many lines it added.
        self._undone: list[tuple[set[int], int]] = []

    def read(self, at: int) -> None:
        entry = self.entries[at]
        if not entry.time or not entry.text.startswith(_REVERSAL_WORDS):
            return
        kind, parts = recognise_entry(entry.text)
        if kind == "undo":
            self._undo(at, parts["command"])
        elif kind == "redo":
            taken, echoes = self._undone.pop() if self._undone else (set(), 0)
            self.dropped -= taken
            self.dropped.update(range(at, at + echoes + 1))

    def _undo(self, at: int, command: str) -> None:
        taken = self._find_battle_entries(at, command)
        is_of_battle = bool(taken)
        echoes = 0
        for kind, parts in self._list_echoes(at):
            if kind == "card":
                mirrored = self._find_mirrored(at, parts)
                if not mirrored and not (is_of_battle and _is_only_changes(parts["clauses"])):
                    break
                taken |= mirrored
            echoes += 1
        if not taken:
            taken = {place for place, _kind, _parts in islice(self._look_back(at), 1)}
        self._undone.append((taken, echoes))
        self.dropped.update(taken, range(at, at + echoes + 1))

    def _list_echoes(self, at: int) -> Iterator[tuple[str, dict[str, str]]]:
        """Yields the entries that may be the undo's own: of its minute, and one for each card."""
        names = set()
        for place in range(at + 1, len(self.entries)):
            entry = self.entries[place]
            kind, parts = recognise_entry(entry.text)
            name = parts.get("name", entry.text)
            is_undos = kind == "card" or (kind == "file" and ":" not in entry.text)
            if not is_undos or name in names or entry.time != self.entries[at].time:
                return
            if entry.mark != self.entries[at].mark:
                return
            names.add(name)
            yield kind, parts

    def _look_back(self, at: int) -> Iterator[tuple[int, str, dict[str, str]]]:
        """Yields the earlier entries that an undo can take back, the latest first."""
        for place in reversed(range(max(at - _DEEPEST, 0), at)):
            entry = self.entries[place]
            if entry.time and not entry.mark and place not in self.dropped:
                kind, parts = recognise_entry(entry.text)
                is_check = parts.get("clauses", "").startswith(("a check of", "проверка"))
                if kind != "note" and not is_check:
                    yield place, kind, parts

    def _find_mirrored(self, at: int, echo: dict[str, str]) -> set[int]:
        """Returns the card's last entry if the echo reverses it, or the fall that it mends."""
        changes = {(label, new, old) for label, old, new in re.findall(_CHANGE, echo["clauses"])}
        is_revived = any(label in ("life", "ЖО") and new == "0" for label, _old, new in changes)
        falls = [echo["name"] + ending for ending in _FALLS]
        for place, kind, parts in self._look_back(at):
            if kind == "turn" and is_revived and parts["turn"] in falls:
                return {place}
            if kind == "card" and parts["name"] == echo["name"]:
                earlier = set(re.findall(_CHANGE, parts["clauses"]))
                is_mirror = changes & earlier or not (changes or earlier)
                return {place} if is_mirror else set()
        return set()

    def _find_battle_entries(self, at: int, command: str) -> set[int]:
        """Returns the entries of a command that began a battle, ended it, or played turns."""
        if re.search(_ENDS_BATTLE, command):
            return self._find_back_to(at, "summary")
        if re.search(_BEGINS_BATTLE, command):
            return self._find_back_to(at, "battle")
        return self._find_last_turns(at, plays_out=bool(re.search(_PLAYS_OUT, command)))

    def _find_back_to(self, at: int, first_kind: str) -> set[int]:
        places = set()
        for place, kind, _parts in self._look_back(at):
            places.add(place)
            if kind == first_kind:
                return places
        return set()

    def _find_last_turns(self, at: int, plays_out: bool) -> set[int]:
        """Returns the last minute's turns: all that were played out, or from the last hero's."""
        turns: list[tuple[int, str | None, str]] = []
        for place, kind, parts in self._look_back(at):
            if kind != "turn" or (turns and self.entries[place].time != turns[0][1]):
                break
            turns.append((place, self.entries[place].time, parts["turn"]))
        heroes = self._list_heroes(at) if turns and not plays_out else ()
        places = set()
        for place, _time, turn in turns:
            places.add(place)
            if turn.startswith(heroes) and not turn.endswith(_FALLS):
                break
        return places

    def _list_heroes(self, at: int) -> tuple[str, ...]:
        for _place, kind, parts in self._look_back(at):
            if kind == "battle":
                return tuple(f"{name} " for name in parts["heroes"].split(", "))
        return ()


def _is_only_changes(clauses: str) -> bool:
    """Whether a card's entry tells of no deed, as one of an undo never does."""
    deeds = ("gets ", "получает ", "buys ", "покупает ", "uses ", "применяет ", "rests", "отдыхает")
    return not clauses.startswith(deeds) and not clauses.endswith(("; dead", "; гибель"))
