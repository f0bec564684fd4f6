"""Setting one value of the house rules."""

from pathlib import Path
from typing import Any, NamedTuple

from kubik.core.errors import KubikError, as_usage_error
from kubik.core.fields import FORMAT
from kubik.core.i18n import _
from kubik.storage.paths import path_text
from kubik.storage.tables.checking import find_table_problems
from kubik.storage.tables.library import HOUSE_RULES, Library
from kubik.storage.tables.rule_editing import (
    EditedTables,
    make_layout_error,
    parse_rule_value,
    write_rule_value,
)
from kubik.storage.tables.rule_keys import RuleKey
from kubik.storage.tables.table_files import HouseFolder
from kubik.storage.text import Text
from kubik.workspace.campaign_events import RuleSet
from kubik.workspace.workspace import Workspace


class SetRule(NamedTuple):
    """Writes a `value`, as typed, to the house rules. None leaves the rule to kubik's own table.

    The tables are read with the change first, and one that they cannot take is refused.
    """

    key: RuleKey
    value: str | None

    def apply_to(self, work: Workspace) -> None:
        table, place = self.key
        house = work.library.tables.house or HouseFolder(work.root, Path(HOUSE_RULES))
        path = work.library.tables.house_files.get(table, house.path / f"{table}.toml")
        file = path_text(path)
        text = Text(work.contents(path) or _start_file(), file)
        before = EditedTables(house, table, path, text.content)
        old = self.key.read_value(before)
        value = self._parse_value(old)
        content = write_rule_value(text.content, place, value, before.read_data(table), file)
        after = EditedTables(house, table, path, content)
        new = self.key.read_value(after)
        if value is not None and new != value:
            raise make_layout_error(file)
        self._refuse_new_problems(before, after, work)
        if content != text.content:
            work.write(path, text.encode_again(content))
        work.emit(None, RuleSet(table, ".".join(place), old, new, file))

    def _parse_value(self, old: Any) -> Any:
        if self.value is None:
            return None
        built_in = self.key.read_value(Library.built_in().tables)
        return parse_rule_value(self.value, old if built_in is None else built_in)

    def _refuse_new_problems(
        self, before: EditedTables, after: EditedTables, work: Workspace
    ) -> None:
        """Raises a problem that the change brings. One that was there before gets a warning."""
        problems = _find_problems(after)
        known = [_identify(problem) for problem in _find_problems(before)] if problems else []
        for problem in problems:
            if _identify(problem) not in known:
                raise as_usage_error(problem, key=problem.key or self.key.dotted)
        for problem in problems:
            work.warn(problem)


def _start_file() -> bytes:
    heading = _("House rules. Whatever this file leaves out is as in kubik's own table.")
    return f"# {heading}\nformat = {FORMAT}\n".encode()


def _find_problems(tables: EditedTables) -> list[KubikError]:
    library = Library(tables.house)
    library.tables = tables
    return find_table_problems(library, warn=lambda doubt: None)


def _identify(problem: KubikError) -> tuple[str, str, str]:
    return problem.file, problem.key, problem.message
