"""The rules of both games as this run has them. Each game is loaded only when it is asked for."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from kubik.storage.tables import Tables

if TYPE_CHECKING:
    from kubik.el5.rulebook import Rulebook
    from kubik.storage.booklets import Booklets


class Library:
    def __init__(self, house: Path | None = None) -> None:
        self.tables = Tables(house)

    @cached_property
    def el5(self) -> "Rulebook":
        from kubik.storage.rulebook import read_rulebook

        return read_rulebook(self.tables)

    @cached_property
    def booklets(self) -> "Booklets":
        from kubik.storage.booklets import Booklets

        return Booklets(self.tables)
