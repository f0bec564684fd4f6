"""Changing one value in the text of a house rule, and reading the tables as they would then be."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _
from kubik.core.names import fold_name, shorten_text
from kubik.core.numerals import parse_whole
from kubik.storage.tables.house_rules import TableData, get_subtable, index_keys_by_spelling
from kubik.storage.tables.table_files import HouseFolder, Tables
from kubik.storage.toml.editing import TomlText
from kubik.storage.toml.syntax import parse_toml

_ON_WORDS = ("on", "true", "yes", "да", "вкл", "включить", "включено")
_OFF_WORDS = ("off", "false", "no", "нет", "выкл", "выключить", "выключено")
_DECIMAL = re.compile(r"-?[0-9]{1,12}[.,][0-9]{1,12}")
# Spaces and commas part numbers, and so does the dash of a range such as 10-20.
_BETWEEN_NUMBERS = re.compile(r"[\s,;/]+|(?<=[0-9])[-–—](?=[0-9])")


class EditedTables(Tables):
    """The tables as they would be if the house rules' file for one `table` had this `content`."""

    def __init__(self, house: HouseFolder, table: str, path: Path, content: str) -> None:
        super().__init__(house)
        self.house_files = Tables(house).house_files | {table: path}
        self._edited_table = table
        self._content = content

    def read_house_text(self, name: str, root: Path) -> str:
        if name == self._edited_table:
            return self._content
        return super().read_house_text(name, root)


def parse_rule_value(text: str, model: Any) -> Any:
    """Returns the value that the text stands for, of the same type as the `model` if that is any.

    Whether the rules can take it is for the reader of the tables to say.
    """
    text = text.encode("utf-8", "replace").decode().strip()
    is_switch = fold_name(text) in _ON_WORDS + _OFF_WORDS
    if isinstance(model, bool) and not is_switch:
        cause = _("This rule is on or off, and “{text}” is neither.", text=shorten_text(text))
        raise UsageError(cause)
    if isinstance(model, str):
        return text
    if isinstance(model, list) or text.startswith("["):
        return _parse_list(text.removeprefix("[").removesuffix("]"))
    if is_switch and (model is None or isinstance(model, bool)):
        return fold_name(text) in _ON_WORDS
    return _parse_number_or_text(text.removesuffix("%"))


def _parse_list(text: str) -> list[Any]:
    numbers = [_parse_number_or_text(word) for word in _BETWEEN_NUMBERS.split(text) if word]
    if not any(isinstance(each, str) for each in numbers):
        return numbers
    return [name.strip(" \"'") for name in text.split(",") if name.strip()]


def _parse_number_or_text(text: str) -> int | float | str:
    if _DECIMAL.fullmatch(text):
        return float(text.replace(",", "."))
    number = parse_whole(text)
    return text if number is None else number


def write_rule_value(
    content: str, place: Sequence[str], value: Any, table: TableData, file: str
) -> str:
    """Returns a house rule's text with the value at a `place` of the `table`. None takes it out."""
    path = _spell_place(place, table, parse_toml(content, file))
    text = TomlText(content)
    with suppress(LookupError, ValueError):
        if value is None:
            text.remove(path)
        else:
            text.put(path, value)
        return text.content
    raise make_layout_error(file)


def make_layout_error(file: str) -> KubikError:
    return KubikError(
        _("This change cannot be written into the file's layout, so nothing was changed."),
        fix=_("Give each table of the file one [section], or make the change by hand."),
        file=file,
    )


def _spell_place(place: Sequence[str], table: TableData, house: TableData) -> tuple[str, ...]:
    """Returns the place by the keys that the house rule spells, as far as it has them."""
    path = []
    for key in place:
        keys = index_keys_by_spelling(table)
        spelling = next((each for each in house if keys.get(fold_name(each)) == key), key)
        path.append(spelling)
        table = get_subtable(table, key)
        house = get_subtable(house, spelling)
    return tuple(path)
