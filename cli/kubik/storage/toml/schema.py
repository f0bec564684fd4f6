"""Reads a file's data into the rules' frozen values, guided by their annotations."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import MISSING
from fractions import Fraction
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, cast, get_args, get_origin

from kubik.core.errors import KubikError, Problems
from kubik.core.fields import Between, Complete, IdOf, Separated
from kubik.core.i18n import _
from kubik.core.names import Name, Vocabulary, fold_name, shorten_text, suggest_name
from kubik.storage.toml import scalars
from kubik.storage.toml.record_fields import list_fields
from kubik.storage.toml.synonyms import KEYS, WORDS

T = TypeVar("T")
# The keys and list indexes that lead to a value, with the keys spelt as the rules spell them.
Place = tuple[str | int, ...]
Vocabularies = Callable[[str], Vocabulary]

# Stands in for a value that could not be read, so that reading goes on to the next problem.
_BROKEN: Any = object()
_EXAMPLE_NUMBERS = ("5", "15", "0")


def format_place(place: Place) -> str:
    """Returns a key as errors name it, such as `items[1].damage`. Elements count from 1."""
    text = ""
    for step in place:
        if isinstance(step, int):
            text += f"[{step + 1}]"
        else:
            text += f".{shorten_text(step)}"
    return text.removeprefix(".")


def make_same_key_error(first: str, second: str, file: str = "", place: Place = ()) -> KubikError:
    """Returns the error for two spellings of one key in one table."""
    return KubikError(
        _("“{first}” and “{second}” are the same key.", first=first, second=second),
        fix=_("Remove one of the two."),
        file=file,
        key=format_place(place),
    )


class _Annotation:
    """A field's type in parts: without its mark, that type's origin and arguments, and the mark."""

    def __init__(self, annotation: Any) -> None:
        self.kind = annotation
        self.mark = None
        if get_origin(annotation) is Annotated:
            self.kind, *_earlier_marks, self.mark = get_args(annotation)
        self.origin = get_origin(self.kind)
        self.arguments = get_args(self.kind)
        self.bounds = self.mark if isinstance(self.mark, Between) else None


_split_annotation = cache(_Annotation)


class Reader:
    """Reads one file, and collects all its problems before it raises them.

    An unknown key is a problem if `strict`; else it is passed over, with a warning if it looks
    misspelt and a mention in `unused` if not. `spellings` maps the place of each value to its key
    as the file writes it. A class may list keys as `ADDED_LATER`: a value that does not fit one of
    them is only a warning, and its place goes into `ignored`. A class may name one key as its
    `SHORTHAND`, whose value may then stand for the whole table.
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
        self._top_keys: Iterable[str] = ()

    def build(self, kind: type[T], data: object, place: Place = ()) -> T:
        """Returns the data as a value of this type, or raises all its problems and warnings."""
        self._top_keys = list_fields(cast(Any, kind))
        value: T = self._read_or_report(kind, data, place)
        if self.problems:
            raise Problems([*self.problems, *self.warnings])
        return value

    def _locate_error(self, error: KubikError, place: Place) -> KubikError:
        key = self._format_as_written(place)
        return KubikError(error.message, fix=error.fix, file=self.file, key=key)

    def _report_problem(self, error: KubikError, place: Place) -> None:
        self.problems.append(self._locate_error(error, place))

    def _report_missing(self, keys: list[str], place: Place) -> None:
        for key in keys:
            error = KubikError(_("This key is missing."), fix=_("Add it to the file."))
            self._report_problem(error, (*place, key))

    def _format_as_written(self, place: Place) -> str:
        written = [self.spellings.get(place[:depth], step) for depth, step in enumerate(place, 1)]
        return format_place(tuple(written))

    def _read_or_report(self, kind: Any, value: Any, place: Place) -> Any:
        try:
            return self._read_value(kind, value, place)
        except KubikError as error:
            self._report_problem(error, place)
            return _BROKEN

    def _read_value(self, marked_kind: Any, value: Any, place: Place) -> Any:
        annotation = _split_annotation(marked_kind)
        kind = annotation.kind
        if kind is int:
            return scalars.read_whole(value, annotation.bounds)
        if kind is str:
            text = scalars.read_text(value, annotation.bounds)
            if isinstance(annotation.mark, IdOf):
                return self.vocabularies(annotation.mark.kind).find(text)
            return text
        if kind is bool:
            return scalars.read_truth(value)
        if kind is Fraction:
            return scalars.read_fraction(value, annotation.bounds)
        if annotation.origin is Literal:
            return _read_word(value, annotation.arguments)
        if annotation.origin in (Union, UnionType):
            return self._read_value(_choose_option(annotation.arguments, value), value, place)
        if annotation.origin is tuple:
            return self._read_tuple(annotation, value, place)
        if annotation.origin is Mapping:
            return self._read_mapping(annotation, value, place)
        if list_fields(kind):
            return self._read_record(kind, value, place)
        return value

    def _read_tuple(self, annotation: _Annotation, written: Any, place: Place) -> tuple[Any, ...]:
        kinds = annotation.arguments
        mark = annotation.mark
        elements = written
        if isinstance(mark, Separated) and isinstance(written, str):
            elements = re.split(mark.separator, written.strip())
        if kinds[-1] is Ellipsis:
            if not isinstance(elements, list):
                elements = [elements]
            kinds = (kinds[0],) * len(elements)
        elif not isinstance(elements, list) or len(elements) != len(kinds):
            example = ", ".join(_EXAMPLE_NUMBERS[: len(kinds)])
            wanted = _("a list such as [{example}]", example=example)
            raise scalars.make_mismatch_error(wanted, written)
        row = tuple(
            self._read_or_report(kind, elements[at], (*place, at)) for at, kind in enumerate(kinds)
        )
        must_ascend = isinstance(mark, Separated) and mark.ascending
        if must_ascend and _BROKEN not in row and row[0] > row[1]:
            raise KubikError(_("The lowest value must come first."))
        return row

    def _identify_entries(
        self, data: object, place: Place, identify_key: Callable[[str], Any]
    ) -> Iterator[tuple[Any, Any]]:
        """Yields a table's values by what their keys stand for, but for keys that mean nothing."""
        if not isinstance(data, dict):
            raise scalars.make_mismatch_error(_("a table"), data)
        for written, value in data.items():
            key = identify_key(written)
            if key is None:
                continue
            first_spelling = self.spellings.setdefault((*place, str(key)), written)
            if first_spelling != written:
                self._report_problem(make_same_key_error(first_spelling, written), place)
            yield key, value

    def _read_mapping(self, annotation: _Annotation, data: object, place: Place) -> dict[Any, Any]:
        key_kind, value_kind = annotation.arguments
        identify_key = partial(self._identify_mapping_key, key_kind, place)
        entries = {}
        for key, value in self._identify_entries(data, place, identify_key):
            entries[key] = self._read_or_report(value_kind, value, (*place, str(key)))
        if isinstance(annotation.mark, Complete):
            ids = self.vocabularies(annotation.mark.kind).names
            self._report_missing([id for id in ids if id not in entries], place)
        return entries

    def _identify_mapping_key(self, kind: Any, place: Place, written: str) -> Any:
        """Returns what a key stands for, or reports it and returns None."""
        try:
            return self._read_value(kind, written, place)
        except KubikError as error:
            # Any row of a sheet can be named, so an unknown one is no note of the player's.
            if self.strict or _split_annotation(kind).mark == IdOf("row"):
                self._report_problem(error, (*place, written))
            else:
                self.warnings.append(self._locate_error(error, (*place, written)))
            return None

    def _read_record(self, kind: Any, data: object, place: Place) -> Any:
        fields = list_fields(kind)
        if not isinstance(data, dict):
            shorthand = "en" if kind is Name else getattr(kind, "SHORTHAND", "")
            if shorthand:
                data = {shorthand: data}
        forgiven_keys = () if self.strict else getattr(kind, "ADDED_LATER", ())
        identify_key = partial(self._identify_field, fields, place)
        values = {}
        for key, value in self._identify_entries(data, place, identify_key):
            field = fields[key]
            earlier_problems = len(self.problems)
            values[field.name] = self._read_or_report(field.type, value, (*place, key))
            if key in forgiven_keys and len(self.problems) > earlier_problems:
                # An earlier release kept this key as the player's note, so the card still opens.
                self.warnings += self.problems[earlier_problems:]
                del self.problems[earlier_problems:]
                self.ignored.append((*place, key))
                del values[field.name]
        if kind is Name and "ru" in values:
            values.setdefault("en", values["ru"])
        missing = [
            key
            for key, field in fields.items()
            if field.default is MISSING and field.name not in values
        ]
        if missing:
            self._report_missing(missing, place)
            return _BROKEN
        return kind(**values)

    def _identify_field(self, keys: Mapping[str, object], place: Place, written: str) -> str | None:
        """Returns which of a record's keys is meant, or reports the key and returns None."""
        if written in keys:
            return written
        key = _find_key(written, keys)
        if key is None:
            self._report_unknown_field(written, keys, (*place, written))
        return key

    def _report_unknown_field(self, written: str, keys: Mapping[str, object], place: Place) -> None:
        hint = suggest_name(written, keys)
        if not self.strict:
            top_key = _find_key(written, self._top_keys)
            if top_key not in (None, "name"):
                hint = _(
                    "{key} belongs at the top of the file, above every [section].", key=top_key
                )
        fix = hint or _("Choose from: {choices}.", choices=", ".join(keys))
        error = KubikError(_("This key is unknown."), fix=fix)
        if self.strict:
            self._report_problem(error, place)
        elif hint:
            self.warnings.append(self._locate_error(error, place))
        else:
            self.unused.append(self._format_as_written(place))


def _find_key(written: str, keys: Iterable[str]) -> str | None:
    """Returns the key of which this is a spelling, or None."""
    folded = fold_name(written)
    for key in keys:
        if folded == fold_name(key) or folded in KEYS.get(key, ()):
            return key
    return None


def _choose_option(union: tuple[Any, ...], value: object) -> Any:
    """Returns the type of a union to read a value as.

    None aside, the only union of two types is a number or a text, in that order.
    """
    options = [option for option in union if option is not NoneType]
    if scalars.convert_to_whole(value) is None:
        return options[-1]
    return options[0]


def _read_word(value: object, words: tuple[str, ...]) -> str:
    """Returns which of these fixed words a value spells."""
    text = fold_name(scalars.read_text(value, None))
    for word in words:
        if text == fold_name(word) or text in WORDS.get(word, ()):
            return word
    raise KubikError(
        _(
            "“{text}” is not one of: {choices}.",
            text=shorten_text(str(value)),
            choices=", ".join(words),
        ),
        fix=suggest_name(text, words),
    )
