"""From a line of the prompt to the words of a command, as `words.toml` says."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from kubik.core.errors import UsageError
from kubik.core.fields import NOTHING
from kubik.core.i18n import LANGUAGES, _, language
from kubik.core.names import fold, shortened, suggestion
from kubik.core.numerals import parse_whole
from kubik.storage.locating import find_file
from kubik.workspace.workspace import Workspace

_WORD = re.compile(r"""'[^']*'(?!\S)|(?:"[^"]*"|«[^»]*»|\S)+""")
_SLOT = re.compile(r"{(\w+)(\?|=\w+)?}")
_DICE = re.compile(
    r"[-+−(0-9*×/]*(?:[dкд](?:[0-9%]|f\b)|(?:el|stat)\b|[{(]|(?:floor|ceil|round|abs)\()",
    re.IGNORECASE,
)
_LONGEST_NAME = 3
_FOR = ("for", "to", "для")
_OPEN_SLOTS = ("giver", "cards", "rest", "words", "name", "text")


def in_language(texts: Sequence[str]) -> str:
    """Of texts in the order of `LANGUAGES`, the user's; a lone one serves for all."""
    return texts[min(LANGUAGES.index(language()), len(texts) - 1)]


class ShortForm(NamedTuple):
    words: Sequence[str]
    runs: str
    alone: str = ""
    turn: str = ""
    by_name: str = ""
    flags: Mapping[str, Sequence[str]] = NOTHING
    skips: Sequence[str] = ()
    example: Sequence[str] = ()
    in_hints: bool = True
    repeats: bool = False

    @property
    def word(self) -> str:
        return in_language(self.words)

    @property
    def slots(self) -> list[str]:
        return [name for name, _default in _SLOT.findall(self.runs)]

    @property
    def command(self) -> list[str]:
        return list(takewhile(str.isalpha, self.runs.split()))

    @property
    def usage(self) -> str:
        """A sentence with an example of this form that can be typed as it stands."""
        for *others, last in (text.split(", ") for text in crib()):
            # In `buy, sell, drop borin rope` all three take the last one's words.
            shared = "".join(last.partition(" ")[1:]) * all(map(str.isalpha, others))
            for example in (*(each + shared for each in others), last):
                if example.split()[0] == self.word:
                    return _("Write it like this: {example}", example=example)
        return _("Write it like this: {example}", example=self.word)


@cache
def short_forms() -> dict[str, ShortForm]:
    """Each by every one of its words, folded."""
    data = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))
    return {fold(word): ShortForm(**form) for form in data.values() for word in form["words"]}


def split_line(line: str) -> list[str]:
    """Quotes keep words together, and a backslash or a lone apostrophe is only text."""
    return [
        word[1:-1]
        if len(word) > 1 and word[0] == word[-1] == "'"
        else re.sub('"([^"]*)"|«([^»]*)»', r"\1\2", word)
        for word in _WORD.findall(line)
    ]


def repeated(line: str) -> tuple[str, int]:
    """The line to run, and how many times."""
    first, _space, rest = line.partition(" ")
    form, times = short_forms().get(fold(first)), parse_whole(rest.strip())
    if form and form.repeats and times and times > 0 and not find_file(rest.strip()):
        return first, times
    return line, 1


def is_dice(word: str) -> bool:
    return bool(_DICE.match(word))


def crib() -> list[str]:
    """The examples of the prompt's help."""
    examples = (form.example for form in short_forms().values() if form.example)
    return list(dict.fromkeys(map(in_language, examples)))


def translated(form: ShortForm, words: list[str], work: Workspace) -> list[str]:
    """`words` are those after the form's own."""
    if "text" in form.slots:
        return _filled(form.runs, {"text": words}, form)
    plain, flags = _parted(form, _owner_first(form, words, work))
    if form.alone and not plain:
        given = {flag.partition("=")[0] for flag in flags}
        return [*(w for w in form.alone.split() if w.partition("=")[0] not in given), *flags]
    if form.by_name and (named := _named_roll(plain, flags, work)):
        return [*_filled(form.by_name, named, form), *flags]
    if form.turn and _is_turn(plain, work):
        is_named = plain[:1] == words[:1] and _begins_with_name(plain, work)
        rest = [word for word in words[is_named:] if word.lower() not in form.skips]
        return _filled(form.turn, {"rest": rest}, form)
    return [*_filled(form.runs, _Matcher(form, work).matched(plain), form), *flags]


def _owner_first(form: ShortForm, words: list[str], work: Workspace) -> list[str]:
    """`buy rope for sam` is `buy sam rope`."""
    is_last = "cards" in form.slots and words[2:] and words[-2].lower() in _FOR
    if is_last and work.is_at_table(words[-1]) and not work.is_at_table(words[0]):
        return [words[-1], *words[:-2]]
    return words


def _named_roll(words: list[str], flags: list[str], work: Workspace) -> dict[str, list[str]] | None:
    """A roll's name with its owner; by default that is whoever acts now, or else the party."""
    has_owner = any(flag.startswith("--hero") for flag in flags)
    if not words or has_owner or is_dice(words[0]) or not words[0][:1].isalpha():
        return None
    if _begins_with_name(words, work):
        return {"cards": words[:1], "words": words[1:]}
    if (battle := work.battle()) and (me := battle.turn) is not None:
        from kubik.dice.named_rolls import roll_named

        # Then a name at the end is a target, and only a label.
        if roll_named(" ".join(words), battle.seats[me].draft.card.rolls):
            return {"cards": [battle.seats[me].entry.tag], "words": words}
    if _begins_with_name(words[::-1], work):
        return {"cards": words[-1:], "words": words[:-1]}
    return {"words": words} if work.has_party() else None


def _is_turn(words: list[str], work: Workspace) -> bool:
    """In a battle it is, unless the words begin with the name of somebody whose turn it is not."""
    if not (battle := work.battle()) or (me := battle.turn) is None:
        return False
    is_named = _begins_with_name(words, work)
    return not is_named or work.find(work.one(words[0]), own=True) is battle.seats[me].draft


def _begins_with_name(words: list[str], work: Workspace) -> bool:
    return bool(words[1:]) and work.is_at_table(words[0])


def _parted(form: ShortForm, words: list[str]) -> tuple[list[str], list[str]]:
    """The words for the slots, and the flags: the form's own, and all from a real one on."""
    aliases = {alias: flag for flag, spellings in form.flags.items() for alias in spellings}
    plain, flags, taking = list[str](), list[str](), False
    for at, word in enumerate(words):
        if re.match("--[a-z]", word):
            return plain, flags + words[at:]
        if flag := aliases.get(word.lower()):
            flags.append(flag)
            taking = flag.endswith("=")
        elif taking:
            flags[-1] += " " * (not flags[-1].endswith("=")) + word
        elif word.lower() not in form.skips or find_file(word):
            plain.append(word)
    return plain, flags


def _filled(template: str, values: Mapping[str, list[str]], form: ShortForm) -> list[str]:
    words = []
    for part in template.split():
        if not (slot := _SLOT.search(part)):
            words.append(part)
            continue
        name, default = slot.groups()
        given = values.get(name) or ([default[1:]] if default and default != "?" else [])
        if not given and not default:
            names = {
                "giver": _("CARD"),
                "cards": _("CARD"),
                "text": _("TEXT"),
                "number": _("a number"),
                "amount": _("a number"),
            }
            raise UsageError(
                _("{name} is missing.", name=names.get(name, _("NAME"))), fix=form.usage
            )
        if given and name in ("rest", "words"):
            words += given
        elif given:
            words.append(
                part.replace(slot[0], ("," if name in ("cards", "numbers") else " ").join(given))
            )
    return words


class _Matcher:
    """Deals the words of a line out to a form's slots."""

    def __init__(self, form: ShortForm, work: Workspace) -> None:
        self.form = form
        self.work = work
        self.values: dict[str, list[str]] = {slot: [] for slot in form.slots}
        self.typed = [slot for slot in form.slots if slot not in _OPEN_SLOTS]
        self.leftover = next((slot for slot in ("words", "name") if slot in self.values), None)

    def matched(self, words: list[str]) -> dict[str, list[str]]:
        if "giver" in self.values:
            self.values["giver"], words = words[:1], words[1:]
        words = self._after_cards(words) if "cards" in self.values else words
        if "rest" in self.values:
            return self.values | {"rest": words}
        while words:
            slot, length, value = next(self._readings(words), (self.leftover, 1, words[0]))
            if slot is None:
                raise self._stray(words[0])
            self.values[slot].append(value)
            words = words[length:]
        if self.form.command == ["hero", "new"]:
            self._check_name(self.values["name"])
        return self.values

    def _check_name(self, words: list[str]) -> None:
        """In `new Sam kobold thief`, the second word is more likely a race than a surname."""
        if words[1:] and words[-1].islower():
            error = self._stray(words[-1])
            error.fix = f"{error.fix}. " + _("Put a name of several words in quotes.")
            raise error

    def _value(self, slot: str, text: str) -> str | None:
        """What the slot makes of these words, if they fit it."""
        if slot in ("number", "numbers", "amount"):
            is_roll = (
                slot == "amount"
                and is_dice(text)
                and not re.search(r"\w \w", text)
                and text[-1] not in "+-−*×/"
            )
            return text if is_roll or parse_whole(text) is not None else None
        if slot == "other":
            return text if self.work.is_at_table(text) else None
        return self.work.library.el5.vocabularies[slot].get_inflected(text)

    def _readings(self, words: list[str]) -> Iterator[tuple[str | None, int, str]]:
        """The longest first. The thing or the name comes before anything but a number."""
        begun = not self.leftover or self.values[self.leftover]
        free = [s for s in self.typed if s == "numbers" or not self.values[s]]
        for length in range(min(_LONGEST_NAME, len(words)), 0, -1):
            for slot in (slot for slot in free if begun or slot == "number"):
                if value := self._value(slot, " ".join(words[:length])):
                    yield slot, length, value

    def _after_cards(self, words: list[str]) -> list[str]:
        cards, battle = self.values["cards"], self.work.battle()
        while words and not any(self._value(s, words[0]) for s in self.typed if s != "other"):
            # `goblin 2` is one name, unless the number is needed after it.
            pair = " ".join(words[:2])
            length = 2 if battle and words[2:] and battle.find(pair) is not None else 1
            if cards and length == 1 and not self._is_another_card(words):
                break
            cards.append(" ".join(words[:length]).rstrip(","))
            words = words[length:]
        return words

    def _is_another_card(self, words: list[str]) -> bool:
        if {"rest", "other"} & self.values.keys():
            return False
        kinds = self.work.library.el5.vocabularies
        things = (
            kinds[kind].with_words(words[0]) for kind in ("ware", "lesson", "condition", "deed")
        )
        is_needed = self.leftover == "words" and not words[1:]
        return not (is_needed or (self.leftover and any(things))) and self.work.is_at_table(
            words[0]
        )

    def _stray(self, word: str) -> UsageError:
        kinds = self.work.library.el5.vocabularies
        names = (
            str(name) for slot in self.typed if slot in kinds for name in kinds[slot].names.values()
        )
        return UsageError(
            _(
                "“{text}” fits nothing in this line.",
                text=shortened(word),
            ),
            fix=f"{suggestion(word, names)} {self.form.usage}".strip(),
        )
