"""From a file's data to the rules' frozen values and back, guided by their annotations."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, Union, cast, get_args, get_origin

from kubik.core.errors import KubikError, Problems
from kubik.core.fields import Between, Complete, IdOf, Separated
from kubik.core.i18n import _
from kubik.core.names import Name, Vocabulary, fold, shortened, suggestion
from kubik.storage.toml import scalars
from kubik.storage.toml.synonyms import KEYS, WORDS

T = TypeVar("T")
Place = tuple[str | int, ...]
Vocabularies = Callable[[str], Vocabulary]

_BROKEN: Any = object()


def key_of(name: str) -> str:
    """A field named `for_` has the key `for`."""
    return name.removesuffix("_")


def dotted(place: Place) -> str:
    """A key as errors name it; entries of a list count from 1."""
    steps = (f"[{step + 1}]" if isinstance(step, int) else f".{shortened(step)}" for step in place)
    return "".join(steps).removeprefix(".")


def same_key(first: str, second: str, file: str = "", place: Place = ()) -> KubikError:
    return KubikError(
        _("“{first}” and “{second}” are the same key.", first=first, second=second),
        fix=_("Remove one of the two."),
        file=file,
        key=dotted(place),
    )


class _Field(NamedTuple):
    name: str
    type: Any
    default: Any


@cache
def _fields(kind: Any) -> dict[str, _Field]:
    """The fields of a dataclass or a named tuple, by their keys; nothing for another type."""
    if is_dataclass(kind):
        found = [
            _Field(
                f.name, f.type, f.default if f.default_factory is MISSING else f.default_factory()
            )
            for f in fields(kind)
        ]
    else:
        found = [
            _Field(name, kind.__annotations__[name], kind._field_defaults.get(name, MISSING))
            for name in getattr(kind, "_fields", ())
        ]
    return {key_of(field.name): field for field in found}


@cache
def _parts(kind: Any) -> tuple[Any, Any, tuple[Any, ...], Any]:
    """A type without its mark, that type's origin and arguments, and the mark."""
    mark = None
    if get_origin(kind) is Annotated:
        kind, *_earlier, mark = get_args(kind)
    return kind, get_origin(kind), get_args(kind), mark


class Reader:
    """Reads one file, and collects all its problems before it raises them.

    An unknown key is a problem if `strict`; else it is passed over, with a warning if it looks
    misspelt and a mention in `unused` if not. `spellings` maps the place of each value to its key
    as the file writes it. A class may list keys as `ADDED_LATER`: a value that does not fit one of
    them is only a warning, and its place goes into `ignored`.
    """

    def __init__(self, file: str, vocabularies: Vocabularies, strict: bool) -> None:
        self.file = file
        self.vocabularies = vocabularies
        self.strict = strict
        self.problems: list[KubikError] = []
        self.warnings: list[KubikError] = []
        self.unused: list[str] = []
        self.ignored: list[Place] = []
        self.spellings: dict[Place, str] = {}
        self._outermost: Iterable[str] = ()

    def build(self, kind: type[T], data: object, place: Place = ()) -> T:
        self._outermost = _fields(cast(Any, kind))
        value: T = self._read(kind, data, place)
        if self.problems:
            raise Problems([*self.problems, *self.warnings])
        return value

    def _located(self, error: KubikError, place: Place) -> KubikError:
        return KubikError(error.message, fix=error.fix, file=self.file, key=self._as_written(place))

    def _as_written(self, place: Place) -> str:
        return dotted(
            tuple(self.spellings.get(place[: at + 1], step) for at, step in enumerate(place))
        )

    def _read(self, kind: Any, value: Any, place: Place) -> Any:
        try:
            return self._convert(kind, value, place)
        except KubikError as error:
            self.problems.append(self._located(error, place))
            return _BROKEN

    def _convert(self, marked: Any, value: Any, place: Place) -> Any:
        kind, origin, arguments, mark = _parts(marked)
        bounds = mark if isinstance(mark, Between) else None
        if kind is int:
            return scalars.read_whole(value, bounds)
        if kind is str:
            text = scalars.read_text(value, bounds)
            return self.vocabularies(mark.kind).find(text) if isinstance(mark, IdOf) else text
        if kind is bool:
            return scalars.read_truth(value)
        if kind is Fraction:
            return scalars.read_fraction(value, bounds)
        if origin is Literal:
            return _word(value, arguments)
        if origin in (Union, UnionType):
            options = [option for option in arguments if option is not NoneType]
            # The only union of two types is a number or a text, in that order.
            return self._convert(
                options[-1 if scalars.as_whole(value) is None else 0], value, place
            )
        if origin is tuple:
            return self._row(arguments, mark, value, place)
        if origin is Mapping:
            entries = self._mapping(arguments, value, place)
            if isinstance(mark, Complete):
                self._require(
                    [id for id in self.vocabularies(mark.kind).names if id not in entries], place
                )
            return entries
        return self._record(kind, value, place) if _fields(kind) else value

    def _row(self, kinds: tuple[Any, ...], mark: object, value: Any, place: Place) -> Any:
        written = value
        if isinstance(mark, Separated) and isinstance(value, str):
            value = re.split(mark.separator, value.strip())
        if kinds[-1] is Ellipsis:
            value = value if isinstance(value, list) else [value]
            kinds = kinds[:1] * len(value)
        elif not isinstance(value, list) or len(value) != len(kinds):
            example = ", ".join(("5", "15", "0")[: len(kinds)])
            raise scalars.mismatch(_("a list such as [{example}]", example=example), written)
        row = tuple(self._read(kind, value[at], (*place, at)) for at, kind in enumerate(kinds))
        if (
            isinstance(mark, Separated)
            and mark.ascending
            and _BROKEN not in row
            and row[0] > row[1]
        ):
            raise KubikError(_("The lowest value must come first."))
        return row

    def _entries(
        self, data: object, place: Place, identify: Callable[[str], Any]
    ) -> Iterable[tuple[Any, Any]]:
        """The table's values by what their keys stand for, passing over keys that mean nothing."""
        if not isinstance(data, dict):
            raise scalars.mismatch(_("a table"), data)
        for written, value in data.items():
            key = identify(written)
            if key is None:
                continue
            if (earlier := self.spellings.setdefault((*place, str(key)), written)) != written:
                self.problems.append(self._located(same_key(earlier, written), place))
            yield key, value

    def _unknown(self, error: KubikError, place: Place, misspelt: bool, strict: bool) -> None:
        if strict or misspelt:
            (self.problems if strict else self.warnings).append(self._located(error, place))
        else:
            self.unused.append(self._as_written(place))

    def _mapping(self, kinds: tuple[Any, ...], data: object, place: Place) -> dict[Any, Any]:
        def identify(written: str) -> Any:
            try:
                return self._convert(kinds[0], written, place)
            except KubikError as error:
                # Any row of a sheet can be named, so an unknown one is no note of the player's.
                strict = self.strict or _parts(kinds[0])[3] == IdOf("row")
                self._unknown(error, (*place, written), True, strict)
                return None

        entries = self._entries(data, place, identify)
        return {key: self._read(kinds[1], value, (*place, str(key))) for key, value in entries}

    def _record(self, kind: Any, data: object, place: Place) -> Any:
        known = _fields(kind)
        if not isinstance(data, dict) and (
            short := "en" if kind is Name else getattr(kind, "SHORTHAND", "")
        ):
            data = {short: data}

        def identify(written: str) -> str | None:
            if written in known:
                return written
            folded = fold(written)
            if key := _key_among(folded, known):
                return key
            near = suggestion(written, known)
            if not self.strict and (top := _key_among(folded, self._outermost)) not in (
                None,
                "name",
            ):
                near = _("{key} belongs at the top of the file, above every [section].", key=top)
            fix = near or _("Choose from: {choices}.", choices=", ".join(known))
            error = KubikError(_("This key is unknown."), fix=fix)
            self._unknown(error, (*place, written), bool(near), self.strict)
            return None

        values = {}
        for key, value in self._entries(data, place, identify):
            sound = len(self.problems)
            values[known[key].name] = self._read(known[key].type, value, (*place, key))
            if (
                len(self.problems) > sound
                and not self.strict
                and key in getattr(kind, "ADDED_LATER", ())
            ):
                # An earlier release kept this key as the player's note, so the card still opens.
                self.warnings += self.problems[sound:]
                self.ignored.append((*place, key))
                del self.problems[sound:], values[known[key].name]
        if kind is Name and "ru" in values:
            values.setdefault("en", values["ru"])
        missing = [k for k, f in known.items() if f.name not in values and f.default is MISSING]
        self._require(missing, place)
        return _BROKEN if missing else kind(**values)

    def _require(self, missing: list[str], place: Place) -> None:
        for key in missing:
            error = KubikError(_("This key is missing."), fix=_("Add it to the file."))
            self.problems.append(self._located(error, (*place, key)))


def _key_among(folded: str, keys: Iterable[str]) -> str | None:
    return next((key for key in keys if folded == fold(key) or folded in KEYS.get(key, ())), None)


def _word(value: object, words: tuple[str, ...]) -> str:
    text = fold(scalars.read_text(value, None))
    for word in words:
        if text == fold(word) or text in WORDS.get(word, ()):
            return word
    raise KubikError(
        _(
            "“{text}” is not one of: {choices}.",
            text=shortened(str(value)),
            choices=", ".join(words),
        ),
        fix=suggestion(text, words),
    )


def dump(value: Any, whole: bool = False) -> Any:
    """Plain data for TOML or JSON. Fields at their defaults are left out unless `whole`."""
    known = _fields(value.__class__)
    if known or is_dataclass(value):
        entries = ((key, field, getattr(value, field.name)) for key, field in known.items())
        return {
            key: dump(inner, whole)
            for key, field, inner in entries
            if whole or inner != field.default or key in getattr(value, "ALWAYS_WRITTEN", ())
        }
    if isinstance(value, Mapping):
        return {str(key): dump(inner, whole) for key, inner in value.items()}
    if isinstance(value, tuple | list):
        return [dump(inner, whole) for inner in value]
    return value
