"""Reading and writing any stored TOML file by its schema class, keeping what a person wrote."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, Generic, TypeVar

from kubik.core.errors import KubikError
from kubik.core.fields import FORMAT
from kubik.core.i18n import _
from kubik.storage.paths import ForeignFile
from kubik.storage.tables.rule_source import RuleSource
from kubik.storage.text import Text
from kubik.storage.toml.dumping import dump
from kubik.storage.toml.schema import Reader
from kubik.storage.toml.syntax import parse_toml

T = TypeVar("T")


class TomlCodec(Generic[T]):
    """The codec of a file that holds one value of the class `schema`.

    The schema is a named tuple or a dataclass with `format` among its fields, and a default for
    each: those are the value of a missing file. `is_own_kind` tells the file's data from that of
    any other with its name. A new file begins as its `heading`, its format and the line `blank`,
    which `is_own_kind` must accept. Keys that the schema lacks are passed over, and kept.
    `complete` fills in what a file written by hand may leave to the tables.
    """

    def __init__(
        self,
        schema: type[T],
        is_own_kind: Callable[[dict[str, Any]], bool],
        heading: str,
        blank: str,
        complete: Callable[[T, RuleSource], T] = lambda value, library: value,
    ) -> None:
        self._schema = schema
        self._is_own_kind = is_own_kind
        self._heading = heading
        self._blank = blank
        self._complete = complete
        # One command asks for the same file many times.
        self._decode_cached = lru_cache(1)(self._decode_bytes)

    def decode(self, raw: bytes | None, path: Path, library: RuleSource) -> T:
        """Returns the file's value. Raises `ForeignFile` if it is some other kind of file."""
        if raw is None:
            return self._schema()
        return self._decode_cached(raw, path, library)

    def encode(self, value: T, old: bytes | None, path: Path, library: RuleSource) -> bytes:
        """Returns the `old` file changed only where its value differs from this one.

        The result is read back and compared before it is trusted.
        """
        from kubik.storage.files.patching import Patcher

        expected = self._complete(
            _make_reader(path, library).build(self._schema, dump(value)), library
        )
        text = Text(old or self._start_file(), str(path))
        reader = _make_reader(path, library)
        before = self._read_text(text, path, reader, library)
        with suppress(KubikError, LookupError, ValueError):
            patcher = Patcher(text.content, reader.spellings)
            patcher.patch_table(before, value)
            raw = text.encode_again(patcher.text.content)
            if self.decode(raw, path, library) == expected:
                return raw
        raise KubikError(
            _("This change cannot be written into the file's layout, so nothing was changed."),
            fix=_("Give each table of the file one [section], or make the change by hand."),
            file=str(path),
        )

    def _start_file(self) -> bytes:
        return f"# {_(self._heading)}\nformat = {FORMAT}\n{self._blank}\n".encode()

    def _decode_bytes(self, raw: bytes, path: Path, library: RuleSource) -> T:
        return self._read_text(Text(raw, str(path)), path, _make_reader(path, library), library)

    def _read_text(self, text: Text, path: Path, reader: Reader, library: RuleSource) -> T:
        data = parse_toml(text.content, str(path))
        if not self._is_own_kind(data):
            raise ForeignFile(path)
        return self._complete(reader.build(self._schema, data), library)


def _make_reader(path: Path, library: RuleSource) -> Reader:
    """Returns a reader that loads the rules only if the file holds one of their ids."""
    return Reader(str(path), lambda kind: library.el5.vocabularies[kind], strict=False)
