"""The rules of both games as this run has them. Each game is loaded only when it is asked for."""

from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.storage.tables.table_files import Tables
from kubik.storage.text import contents, is_folder, os_path

if TYPE_CHECKING:
    from kubik.el5.rulebook import Rulebook
    from kubik.storage.tables.booklets import Booklets

HOUSE_RULES = "house-rules"


class Library:
    def __init__(self, house: Path | None = None) -> None:
        self.tables = Tables(house)

    @classmethod
    def at(cls, named: str | None) -> "Library":
        """With the house rules in this folder, or else in the usual one if it is there."""
        path = os_path(named or HOUSE_RULES)
        if named and not is_folder(path):
            raise KubikError(
                _("There is no such folder of house rules."),
                fix=_("Start one with kubik rules copy, or leave out --rules and KUBIK_RULES."),
                file=named,
            )
        return cls(path) if is_folder(path) else cls.built_in()

    @staticmethod
    @cache
    def built_in() -> "Library":
        """These tables never change, so a process that runs many commands reads them once."""
        return Library()

    @cached_property
    def stamp(self) -> list[object]:
        """Equal for two libraries whose house rules are the same files, unchanged."""
        try:
            return [(path, contents(path)) for path in self.tables.house_files.values()]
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
