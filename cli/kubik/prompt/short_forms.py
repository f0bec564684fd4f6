"""The prompt's short forms, as the files of `words/` list them, one file for each topic."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from kubik.core.fields import NOTHING
from kubik.core.i18n import LANGUAGES, _, language
from kubik.core.names import fold_name

SLOT = re.compile(r"{(?P<name>\w+)(?:(?P<optional>\?)|=(?P<default>\w+))?}")
TURN_COMMAND = ["battle", "do"]
_ROLES_TABLE = "commands"
_TOPICS = (
    "party",
    "battle",
    "things",
    "heroes",
    "campaign",
    "adventure",
    "journal",
    "duels",
    "general",
)


def pick_language(texts: Sequence[str]) -> str:
    """Returns the user's text, of texts in the order of `LANGUAGES`. A lone one serves for all."""
    return texts[min(LANGUAGES.index(language()), len(texts) - 1)]


def find_key(spellings: Mapping[str, Sequence[str]], text: str) -> str:
    """Returns the flag or the command that has this text among its spellings, if any."""
    wanted = text.lower().replace("ё", "е")
    for key, words in spellings.items():
        if any(word.replace("ё", "е") == wanted for word in words):
            return key
    return ""


class ShortForm(NamedTuple):
    """One word of the prompt, and the command that it stands for."""

    words: Sequence[str]
    runs: str
    alone: str = ""
    turn: str = ""
    by_name: str = ""
    reader: str = ""
    flags: Mapping[str, Sequence[str]] = NOTHING
    card_flags: Sequence[str] = ()
    owner_words: Sequence[str] = ()
    units: Mapping[str, Sequence[str]] = NOTHING
    labels: Mapping[str, Sequence[str]] = NOTHING
    phrases: Mapping[str, Sequence[str]] = NOTHING
    subcommands: Mapping[str, Sequence[str]] = NOTHING
    skips: Sequence[str] = ()
    example: Sequence[str] = ()
    in_hints: bool = True
    repeats: bool = False
    proper_name: bool = False
    number_flag: str = ""
    tab: Sequence[str] = ("fighters", "cards")
    tab_after_card: Sequence[str] = ()

    @property
    def word(self) -> str:
        """The form's word in the user's language."""
        return pick_language(self.words)

    @property
    def slots(self) -> list[str]:
        return [slot["name"] for slot in SLOT.finditer(self.runs)]

    @property
    def command(self) -> list[str]:
        """The words of `runs` before its first slot or flag."""
        return list(takewhile(str.isalpha, self.runs.split()))

    @property
    def is_turn(self) -> bool:
        return self.command[: len(TURN_COMMAND)] == TURN_COMMAND

    @property
    def flag_slots(self) -> dict[str, str]:
        """The name of the slot that fills each flag: `number` for `--count={number?}`."""
        slots = {}
        for part in self.runs.split():
            flag, _equals, value = part.partition("=")
            slot = SLOT.fullmatch(value)
            if flag.startswith("--") and slot:
                slots[flag] = slot["name"]
        return slots

    @property
    def examples(self) -> list[str]:
        """The lines of this form that can be typed as they stand: at least its word."""
        found = []
        for form in list_forms():
            if form.example:
                found += _split_examples(pick_language(form.example))
        return [line for line in found if line.split()[0] == self.word] or [self.word]

    @property
    def usage(self) -> str:
        """A sentence with an example of this form."""
        return _("Write it like this: {example}", example=self.examples[0])


class CommandRoles(NamedTuple):
    """The commands that the prompt treats in a way of their own, however they are typed."""

    held_to_turn: Sequence[str]
    showing_turn: Sequence[str]
    also_turns: Sequence[str]
    pasted_whole: Sequence[str]


@cache
def _read_topic(topic: str) -> dict[str, Any]:
    path = Path(__file__).with_name("words") / f"{topic}.toml"
    return tomllib.loads(path.read_text("utf-8"))


def list_topic_forms(topic: str) -> list[ShortForm]:
    """Returns the forms of one file of `words/`."""
    tables = _read_topic(topic)
    return [ShortForm(**table) for name, table in tables.items() if name != _ROLES_TABLE]


@cache
def list_forms() -> list[ShortForm]:
    """Returns every form once, in the order of the files."""
    return [form for topic in _TOPICS for form in list_topic_forms(topic)]


@cache
def short_forms() -> dict[str, ShortForm]:
    """Returns each form by every one of its words, folded."""
    return {fold_name(word): form for form in list_forms() for word in form.words}


def find_form(word: str) -> ShortForm | None:
    return short_forms().get(fold_name(word))


def command_roles() -> CommandRoles:
    return CommandRoles(**_read_topic("general")[_ROLES_TABLE])


def _needs_card(example: str) -> bool:
    """Whether the example is a form's word alone, which cannot run with no card after it."""
    form = find_form(example)
    return form is not None and "{cards}" in form.runs and not form.alone


def _split_examples(crib_line: str) -> list[str]:
    """Returns a line's examples. In `buy, sell, drop borin rope` all take the last one's words.

    A comma parts two examples only before a form's word or `…`, since a list has commas too.
    """
    examples: list[str] = []
    for piece in crib_line.split(", "):
        first = piece.split()[0]
        if examples and first != "…" and not find_form(first):
            examples[-1] += f", {piece}"
        else:
            examples.append(piece)
    *others, last = examples
    if all(map(_needs_card, others)):
        others = [" ".join([example, *last.split()[1:]]) for example in others]
    return [*others, last]
