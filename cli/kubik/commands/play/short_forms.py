"""From a line of the prompt to the words of a command, as `words.toml` says."""

import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from kubik.actions.workspace import Workspace
from kubik.errors import UsageError
from kubik.fields import NOTHING
from kubik.i18n import LANGUAGES, _, language
from kubik.names import fold, shortened, suggestion
from kubik.numerals import parse_whole

_WORD = re.compile(r"""'[^']*'(?!\S)|(?:"[^"]*"|«[^»]*»|\S)+""")
_SLOT = re.compile(r"{(\w+)(\?|=\w+)?}")
_DICE = re.compile(r"[-+−(0-9*×/]*(?:[dкд](?:[0-9%]|f\b)|(?:el|stat)\b)", re.IGNORECASE)
_LONGEST_NAME = 3
# What a slot is called where it is missing.
_OPEN_SLOTS = ("cards", "rest", "words", "text")


class ShortForm(NamedTuple):
    words: Sequence[str]
    runs: str
    alone: str = ""
    turn: str = ""
    flags: Mapping[str, Sequence[str]] = NOTHING
    example: Sequence[str] = ()

    @property
    def word(self) -> str:
        return self.words[LANGUAGES.index(language())]

    @property
    def slots(self) -> list[str]:
        return [name for name, _default in _SLOT.findall(self.runs)]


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


def is_dice(word: str) -> bool:
    return bool(_DICE.match(word))


def translated(form: ShortForm, line: str, words: list[str], work: Workspace) -> list[str]:
    """`words` are those after the form's own."""
    if "text" in form.slots:
        return _filled(form.runs, {"text": line.split(None, 1)[1:]}, form)
    plain, flags = _parted(form, words)
    if form.alone and not plain:
        return [*form.alone.split(), *flags]
    battle = work.battle() if form.turn else None
    if battle and (me := battle.turn) is not None:
        own = (
            not plain[1:]
            or not work.is_at_table(plain[0])
            or work.find(plain[0], True) is battle.seats[me].draft
        )
        if own:
            return _filled(form.turn, {"rest": words}, form)
    filled = _filled(form.runs, _Matcher(form, work).matched(plain), form)
    return [*filled, *flags]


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
        else:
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
            missing = (
                _("CARD")
                if name == "cards"
                else _("a number")
                if name in ("number", "amount")
                else _("NAME")
            )
            raise UsageError(
                _("{name} is missing.", name=_("TEXT") if name == "text" else missing),
                fix=usage(form),
            )
        if part == slot[0] and name in ("rest", "words"):
            words += given if name == "rest" or form.runs.split()[1] != "new" else [" ".join(given)]
        elif given:
            words.append(
                part.replace(slot[0], ("," if name in ("cards", "numbers") else " ").join(given))
            )
    return words


def usage(form: ShortForm) -> str:
    """A sentence with the example that has this form's word."""
    examples = (
        each.example[LANGUAGES.index(language())] for each in short_forms().values() if each.example
    )
    fitting = next((text for text in examples if form.word in re.split("[ ,]", text)), form.word)
    return _("Write it like this: {example}", example=fitting)


class _Matcher:
    def __init__(self, form: ShortForm, work: Workspace) -> None:
        self.form = form
        self.work = work
        self.typed = [slot for slot in form.slots if slot not in _OPEN_SLOTS]

    def _value(self, slot: str, text: str) -> str | None:
        """What the slot makes of these words, if they fit it."""
        fits: dict[str, Callable[[str], bool]] = {
            "number": lambda text: parse_whole(text) is not None,
            "numbers": lambda text: parse_whole(text) is not None,
            "amount": lambda text: (
                " " not in text and (parse_whole(text) is not None or is_dice(text))
            ),
            "other": self.work.is_at_table,
        }
        if slot in fits:
            return text if fits[slot](text) else None
        return self.work.library.el5.vocabularies[slot].get(text)

    def matched(self, words: list[str]) -> dict[str, list[str]]:
        values: dict[str, list[str]] = {slot: [] for slot in self.form.slots}
        at = self._take_cards(words, values["cards"]) if "cards" in values else 0
        if "rest" in values:
            return values | {"rest": words[at:]}
        while at < len(words):
            # The thing or the name comes before whatever else could be read into it.
            begun = values.get("words") != []
            free = [
                s
                for s in self.typed
                if (not values[s] or s == "numbers") and (begun or s == "number")
            ]
            lengths = range(min(_LONGEST_NAME, len(words) - at), 0, -1)
            found = (
                (s, n, v)
                for n in lengths
                for s in free
                if (v := self._value(s, " ".join(words[at : at + n])))
            )
            slot, length, value = next(found, ("words", 1, words[at]))
            if slot not in values:
                raise self._stray(words[at])
            values[slot].append(value)
            at += length
        return values

    def _take_cards(self, words: list[str], cards: list[str]) -> int:
        at, battle = 0, self.work.battle()
        needs_more = (
            bool({"words", "rest"} & {*self.form.slots})
            and "?" not in self.form.runs.split("{words")[-1][:1]
        )
        while at < len(words) and not any(
            self._value(slot, words[at]) for slot in self.typed if slot != "other"
        ):
            pair = " ".join(words[at : at + 2])
            # `goblin 2` is one name, unless the number is needed after it.
            if battle and words[at + 2 :] and battle.find(pair) is not None:
                cards.append(pair)
                at += 2
                continue
            if cards and (
                "rest" in self.form.slots
                or "other" in self.form.slots
                or (needs_more and at + 1 == len(words))
                or not self.work.is_at_table(words[at])
            ):
                break
            if cards and "words" in self.form.slots and self._names_a_thing(words[at]):
                break
            cards.append(words[at].rstrip(","))
            at += 1
        return at

    def _names_a_thing(self, word: str) -> bool:
        kinds = self.work.library.el5.vocabularies
        return any(kinds[kind].with_words(word) for kind in ("ware", "lesson", "condition", "deed"))

    def _stray(self, word: str) -> UsageError:
        kinds = self.work.library.el5.vocabularies
        names = (
            str(name) for slot in self.typed if slot in kinds for name in kinds[slot].names.values()
        )
        return UsageError(
            _(
                "“{text}” is not a card here, and fits nothing else in this line.",
                text=shortened(word),
            ),
            fix=f"{suggestion(word, names)} {usage(self.form)}".strip(),
        )
