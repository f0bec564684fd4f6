"""The mark at the end of a journal's entry: a comment, which Markdown does not show.

    - 21:40 Pip: xp 95 → 395; level 0 → 1 <!-- 3fa9c1 [["level",["Pip","Пип"],1]] -->
    - 21:41 Taken back: xp pip 300 <!-- undo 3fa9c1 -->

It names the command that wrote the entry, and holds what a recap needs in both languages. Users'
text cannot forge a mark, since the journal escapes every `<` in it.
"""

import html
import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from kubik.core import limits
from kubik.core.names import Name
from kubik.storage.history.command_log import LoggedCommand, fingerprint

NO_NAME = Name("")
MARK = re.compile(
    r"<!--\s(?:(?P<reversal>undo|redo)\s)?(?P<command>[0-9a-f]{6})"
    r"(?:\s(?P<memories>\[[^<>]*))?\s-->"
)
_COMMAND_DIGITS = 6
_REVERSALS = {"new": "", "undone": "undo", "redone": "redo"}
# What would end a comment, or be read as an entity. JSON has these only inside its strings.
_UNSAFE = re.compile(r"[<>&\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]|(?<=-)-")


class Memory(NamedTuple):
    """One thing worth retelling. `views/memories.py` lists the kinds, and what each one holds.

    The kinds are stored, so none ever changes its meaning. A reader passes over an unknown one.
    """

    kind: str
    name: Name = NO_NAME
    number: int = 0
    detail: Name = NO_NAME


# The whole entry is somebody's own words.
NOTE = Memory("note")


class MemorableLine(NamedTuple):
    text: str
    memories: Sequence[Memory]


# What an action writes in the journal: a text, or a text with what is memorable about it.
JournalLine = str | MemorableLine


class EntryMark(NamedTuple):
    """A mark as it was read. With a `reversal`, the entry tells of the command's undo or redo.

    `memories` stay as text until they are asked for, since few of a long journal's ever are.
    """

    reversal: str
    command: str
    memories: str

    def parse_memories(self) -> list[Memory]:
        """Returns the memories, or none if somebody has spoilt them."""
        if not self.memories:
            return []
        try:
            return [_parse_memory(*fields) for fields in json.loads(html.unescape(self.memories))]
        except (ValueError, TypeError, RecursionError):
            return []


def join_counted(names: Iterable[Name]) -> Name:
    """Returns "Wolf ×2, Orc" in both languages."""
    english = []
    russian = []
    for name, count in Counter(names).items():
        times = f" ×{count}" if count > 1 else ""
        english.append(name.en + times)
        russian.append((name.ru or name.en) + times)
    return Name(", ".join(english), ", ".join(russian))


def format_mark(command: LoggedCommand, memories: Sequence[Memory]) -> str:
    words = [_REVERSALS[command.state], str(fingerprint(command.id.encode()))[:_COMMAND_DIGITS]]
    if memories:
        stored = [_list_fields(memory) for memory in memories]
        text = json.dumps(stored, ensure_ascii=False, separators=(",", ":"))
        words.append(_UNSAFE.sub(lambda sign: f"\\u{ord(sign[0]):04x}", text))
    return f"<!-- {' '.join(words).strip()} -->"


def _list_fields(memory: Memory) -> list[object]:
    """Returns a memory's fields, without the empty ones at its end."""
    name, detail = _store_name(memory.name), _store_name(memory.detail)
    fields: list[object] = [memory.kind, name, memory.number, detail]
    while not fields[-1]:
        fields.pop()
    return fields


def _store_name(name: Name) -> str | list[str]:
    return name.en if name.ru in ("", name.en) else [name.en, name.ru]


def _parse_memory(kind: Any, name: Any = "", number: Any = 0, detail: Any = "", *_: Any) -> Memory:
    if not isinstance(kind, str) or not isinstance(number, int) or abs(number) > limits.NUMBER**2:
        raise TypeError(kind, number)
    return Memory(kind, _parse_name(name), number, _parse_name(detail))


def _parse_name(stored: Any) -> Name:
    if isinstance(stored, str):
        return Name(stored)
    english, russian, *_others = stored
    return Name(str(english), str(russian))
