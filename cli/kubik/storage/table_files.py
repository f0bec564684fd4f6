"""The files that may hold random tables: the user's own, and those that come with kubik."""

from functools import cached_property
from pathlib import Path

from kubik.core.errors import KubikError
from kubik.random_tables.matching import fold_text, may_have_name
from kubik.random_tables.model import TableFile
from kubik.random_tables.reading import READERS, read_tables
from kubik.storage.documents import label_document, list_documents, read_document
from kubik.storage.locating import data_folder


class TableDocument:
    """A file that is read, and then parsed, only when that is needed. It is shown as `label`."""

    def __init__(self, path: Path, label: str, is_ready_made: bool = False) -> None:
        self.path = path
        self.label = label
        self.is_ready_made = is_ready_made

    @cached_property
    def _text(self) -> str:
        return read_document(self.path, self.label)

    @cached_property
    def _folded_text(self) -> str:
        return fold_text(f"{self.label} {self._text}")

    def parse(self) -> TableFile:
        """Returns its tables, or raises if it cannot be read."""
        return read_tables(self._text, self.label, self.is_ready_made)

    @cached_property
    def contents(self) -> TableFile:
        """Its tables. If it cannot be read it has none, and that is its problem."""
        try:
            return self.parse()
        except KubikError as error:
            return TableFile(problems=[error])

    def may_have(self, name: str) -> bool:
        """Whether it is worth parsing in a search for a table of this name."""
        try:
            return may_have_name(self._folded_text, name)
        except KubikError:
            return False


def list_table_documents(root: Path, folder: Path) -> list[TableDocument]:
    """Returns the files in a folder and below it, named as from `root`."""
    return [
        TableDocument(root / folder / path, label_document(folder / path))
        for path in list_documents(root / folder, READERS)
    ]


def list_shipped_tables(language: str) -> list[TableDocument]:
    """Returns kubik's own files. Every language has the same files, with tables in one order."""
    files = sorted((data_folder("tables") / "random" / language).glob("*.md"))
    return [TableDocument(file, f"kubik:{file.stem}", is_ready_made=True) for file in files]
