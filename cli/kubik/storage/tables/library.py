"""The rules of both games as this run has them. Each game is loaded only when it is asked for."""

from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from kubik.core.advice import SuggestedFlag, advise, suggest_command
from kubik.core.errors import KubikError
from kubik.core.fields import NOTHING
from kubik.core.i18n import _
from kubik.storage.paths import is_folder, os_path, read_if_present
from kubik.storage.tables.house_rules import TableData
from kubik.storage.tables.table_files import HouseFolder, Tables

if TYPE_CHECKING:
    from kubik.el5.rulebook import Rulebook
    from kubik.storage.tables.booklets import Booklets

HOUSE_RULES = "house-rules"


class Library:
    """The built-in tables, with the house rules in the folder `house` laid over them.

    With `old_values` they are the tables of an earlier edition.
    """

    def __init__(
        self, house: HouseFolder | None = None, old_values: Mapping[str, TableData] = NOTHING
    ) -> None:
        self.tables = Tables(house, old_values)
        self._editions: dict[tuple[str, int], Library] = {}

    @classmethod
    def at(cls, named: str | None, root: Path) -> "Library":
        """Returns the library with the house rules in the `named` folder under `root`.

        With none named, they are those in the usual folder, if it is there.
        """
        folder = os_path(named or HOUSE_RULES)
        if is_folder(root / folder):
            return cls(HouseFolder(root, folder))
        if not named:
            return cls.built_in()
        fix = advise(
            _("Start one with {command}, or leave out {flag} and KUBIK_RULES."),
            command=suggest_command("rules", "copy"),
            flag=SuggestedFlag("--rules"),
        )
        raise KubikError(_("There is no such folder of house rules."), fix=fix, file=named)

    @staticmethod
    @cache
    def built_in() -> "Library":
        """Returns the library with no house rules. It never changes, so a process reads it once."""
        return Library()

    def of_edition(self, game: str, edition: int) -> "Library":
        """Returns the library with the same house rules over this edition of a game's tables."""
        from kubik.storage.tables.editions import newest_edition, read_old_values

        if edition == newest_edition(game):
            return self
        if (game, edition) not in self._editions:
            old_values = read_old_values(game, edition)
            self._editions[game, edition] = Library(self.tables.house, old_values)
        return self._editions[game, edition]

    @cached_property
    def stamp(self) -> list[object]:
        """A value that two libraries share if their house rules are the same files, unchanged."""
        house = self.tables.house
        if not house:
            return []
        try:
            files = [house.root / path for path in self.tables.house_files.values()]
            return [(file, read_if_present(file)) for file in files]
        except KubikError:
            return [object()]

    @cached_property
    def el5(self) -> "Rulebook":
        from kubik.storage.tables.rulebook import read_rulebook

        return read_rulebook(self.tables, lazily=True)

    @cached_property
    def booklets(self) -> "Booklets":
        from kubik.storage.tables.booklets import Booklets

        return Booklets(self.tables)
