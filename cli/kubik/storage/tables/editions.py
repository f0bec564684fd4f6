"""Editions of a game's tables, by which a stored fight keeps the rules that it began under.

The built-in tables are the newest edition. Each older one is a file in the game's `editions`
folder, such as `1.toml`, with its own values of whatever the next edition changed.
"""

import tomllib
from collections.abc import Mapping
from functools import cache

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.storage.locating import data_folder
from kubik.storage.tables.house_rules import TableData, merge_tables


@cache
def newest_edition(game: str) -> int:
    """Returns the edition that a new fight of this game is played by."""
    edition = 1
    while (data_folder("tables") / _name_file(game, edition)).is_file():
        edition += 1
    return edition


def check_edition(game: str, edition: int) -> None:
    """Raises if a file names an edition that only a later kubik has."""
    if edition > newest_edition(game):
        raise KubikError(
            _("This fight is played by edition {n} of the rules, which is too new.", n=edition),
            fix=_("Upgrade kubik. The file was not touched."),
            key="edition",
        )


def read_old_values(game: str, edition: int) -> Mapping[str, TableData]:
    """Returns the values in which an edition differs from the newest, by the names of tables."""
    tables: TableData = {}
    for older in reversed(range(edition, newest_edition(game))):
        file = _name_file(game, older)
        text = (data_folder("tables") / file).read_text("utf-8")
        tables = merge_tables(tables, tomllib.loads(text), file)
    return {f"{game}/{table}": values for table, values in tables.items()}


def _name_file(game: str, edition: int) -> str:
    return f"{game}/editions/{edition}.toml"
