"""All the random tables at hand, found by name or by a link."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from kubik.core.advice import advise, suggest_command
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import LANGUAGES, _, language
from kubik.core.names import Name, join_alternatives, shorten_text, suggest_name
from kubik.markdown.inline import Span
from kubik.random_tables import matching
from kubik.random_tables.levels import is_for_level, keep_for_level, split_levels
from kubik.random_tables.matching import NameTest, TableLink
from kubik.random_tables.model import RandomTable, TableFile
from kubik.random_tables.naming import make_slug
from kubik.storage.adventure_files import locate_adventure
from kubik.storage.documents import is_inside, label_document
from kubik.storage.paths import TOP_FOLDER, os_path
from kubik.storage.table_files import TableDocument, list_shipped_tables, list_table_documents
from kubik.workspace.adventures import read_open_label
from kubik.workspace.workspace import Workspace

_MOST_READINGS = 6


class TableShelf:
    """The tables of the open adventure, of the folder, and kubik's own, in that precedence.

    With a `file`, only its tables are listed and found by name. Of tables that differ only in
    their levels, the one for `level` is found; by default that is the party's.
    """

    def __init__(self, work: Workspace, file: str | None = None, level: int | None = None) -> None:
        self.work = work
        self._level = level
        self._file = None if file is None else os_path(file)
        self._links: dict[tuple[TableLink, str], RandomTable | None] = {}

    @cached_property
    def level(self) -> int:
        from kubik.queries.party_level import find_party_level

        return find_party_level(self.work) if self._level is None else self._level

    @cached_property
    def _chosen(self) -> list[TableDocument]:
        """The file that was asked for, which has to open, or else the open adventure."""
        if self._file is not None:
            document = TableDocument(self.work.root / self._file, label_document(self._file))
            document.contents = document.parse()
            return [document]
        label = read_open_label(self.work)
        return [TableDocument(locate_adventure(label, self.work.root), label)] if label else []

    @cached_property
    def _folder(self) -> list[TableDocument]:
        """The folder's other files, after those beside a chosen file that is elsewhere."""
        root = self.work.root
        documents = list_table_documents(root, TOP_FOLDER)
        if self._file is not None and not is_inside(root / self._file, root):
            documents = list_table_documents(root, self._file.parent) + documents
        chosen = [document.path for document in self._chosen]
        return [document for document in documents if document.path not in chosen]

    @cached_property
    def _shipped(self) -> list[TableDocument]:
        return list_shipped_tables(language())

    def read_own(self) -> TableFile:
        """Returns the tables that are not kubik's, and what kept any from being read."""
        documents = self._chosen if self._file else self._chosen + self._folder
        problems = [problem for document in documents for problem in document.contents.problems]
        return TableFile(list(_list_tables(documents)), problems)

    def list_shipped(self) -> list[RandomTable]:
        """Returns kubik's own tables, but for those that one of the same name replaces."""
        if self._file:
            return []
        own_names = {make_slug(table.name) for table in self.read_own().tables}
        return [
            table
            for table in _list_tables(self._shipped)
            if own_names.isdisjoint(matching.list_whole_names(table.name))
        ]

    def find(self, typed: str) -> RandomTable:
        """Returns the table with this id, name, or start or word of a name. Raises for none."""
        table = self.search(typed)
        if table:
            return table
        own = self.read_own()
        for problem in own.problems:
            self.work.warn(problem)
        titles = [split_levels(each.name).title for each in (*own.tables, *self.list_shipped())]
        listing = advise(_("See the tables: {command}"), command=suggest_command("table"))
        raise KubikError(
            _("There is no table “{name}”.", name=shorten_text(typed)),
            fix=suggest_name(typed, titles) or listing,
        )

    def search(
        self, typed: str, tests: Sequence[NameTest] = matching.NAME_TESTS
    ) -> RandomTable | None:
        """Does as `find`, but returns None for a name that fits no table."""
        if self._file:
            return self._pick_one(typed, self._match(typed, tests, [self._chosen]))
        shelves = [self._chosen, self._folder, self._shipped]
        fitting = self._match(typed, tests, [_keep_likely(shelf, typed) for shelf in shelves])
        table = self._pick_one(typed, fitting or self._match_translated(typed, tests))
        return self._prefer_own(table) if table else None

    def find_by_role(self, name: Name) -> RandomTable:
        """Returns the table that kubik rolls for a purpose: its own, unless that is replaced."""
        likely = _keep_likely(self._shipped, str(name))
        shipped = self._match(str(name), [matching.has_whole_name], [likely])
        names = [table.name for table in shipped] or [str(name)]
        names += [spelling for spelling in (name.en, name.ru) if spelling and spelling != str(name)]
        for each in names:
            own = self._find_replacement(each)
            if own:
                return own
        return shipped[0] if shipped else self.find(str(name))

    def _prefer_own(self, table: RandomTable) -> RandomTable:
        """Returns the table or, if it is kubik's and the user has replaced it, the user's."""
        if table.is_ready_made:
            return self._find_replacement(table.name) or table
        return table

    def _find_replacement(self, name: str) -> RandomTable | None:
        """Returns the user's table that stands in for the one of kubik's with this name.

        It has the same name, or else the same title with no levels or with the party's.
        """
        title = split_levels(name).title
        likely = _keep_likely(self._chosen + self._folder, title)
        namesakes = [each for each in _list_tables(likely) if matching.has_whole_name(each, title)]
        for table in namesakes:
            if make_slug(table.name) == make_slug(name):
                return table
        return next((table for table in namesakes if is_for_level(table, self.level)), None)

    def _match(
        self, typed: str, tests: Sequence[NameTest], shelves: Sequence[list[TableDocument]]
    ) -> list[RandomTable]:
        for test in tests:
            for shelf in shelves:
                fitting = [table for table in _list_tables(shelf) if test(table, typed)]
                if fitting:
                    return self._keep_for_level(fitting)
        return []

    def _keep_for_level(self, tables: list[RandomTable]) -> list[RandomTable]:
        """Reads the party's cards for their level only if there is a choice to make."""
        return keep_for_level(tables, self.level) if len(tables) > 1 else tables

    def _match_translated(self, typed: str, tests: Sequence[NameTest]) -> list[RandomTable]:
        """Finds kubik's own tables by their names in another language."""
        found = []
        for code in LANGUAGES:
            likely = _keep_likely(list_shipped_tables(code), typed)
            for table in self._match(typed, tests, [likely]):
                found.append(self._find_translation(table, likely))
        return found

    def _find_translation(
        self, table: RandomTable, documents: Sequence[TableDocument]
    ) -> RandomTable:
        """Returns the table at the same place of the same file, in the user's language."""
        original = next(each for each in documents if each.label == table.file)
        translated = next(each for each in self._shipped if each.label == table.file)
        return translated.contents.tables[original.contents.tables.index(table)]

    def _pick_one(self, typed: str, fitting: Sequence[RandomTable]) -> RandomTable | None:
        if len(fitting) < 2:
            return fitting[0] if fitting else None
        names = [split_levels(table.name).title for table in fitting]
        if len(set(names)) < len(names):
            names = [table.id for table in fitting]
        readings = [_("“{text}”", text=name) for name in names[:_MOST_READINGS]]
        if len(names) > _MOST_READINGS:
            readings.append("…")
        raise UsageError(
            _("“{text}” fits several tables.", text=shorten_text(typed)),
            fix=_("Did you mean {name}?", name=join_alternatives(readings)),
        )

    def follow_link(self, span: Span, origin: RandomTable) -> RandomTable | None:
        """Returns the table that a link leads to, if any.

        No path is ever taken from a link: its note is looked for among the files at hand.
        """
        link = matching.parse_link(span)
        if link is None:
            return None
        if (link, origin.file) not in self._links:
            tables = self._keep_for_level(self._find_linked(link, origin))
            self._links[link, origin.file] = self._prefer_own(tables[0]) if tables else None
        return self._links[link, origin.file]

    def _find_linked(self, link: TableLink, origin: RandomTable) -> list[RandomTable]:
        """Looks in the link's own file, then in the note that it names, and then by name."""
        if not link.note or not link.anchor:
            neighbours = self._find_document(origin.file).contents.tables
            near = matching.find_anchored(neighbours, link.anchor or link.note)
            if near or not link.note:
                return near
        documents = self._shipped if origin.is_ready_made else self._chosen + self._folder
        for document in _sort_by_nearness(documents, origin.file):
            if matching.is_note(document.label, link.note):
                tables = document.contents.tables
                anchored = matching.find_anchored(tables, link.anchor or link.note)
                if anchored or (len(tables) == 1 and not link.anchor):
                    return anchored or list(tables)
        if link.anchor:
            return []
        likely = _keep_likely(documents + self._shipped, link.note)
        return self._match(link.note, [matching.has_whole_name], [[each] for each in likely])

    def _find_document(self, label: str) -> TableDocument:
        for document in self._chosen + self._shipped:
            if document.label == label:
                return document
        return next(document for document in self._folder if document.label == label)


def _keep_likely(documents: Iterable[TableDocument], name: str) -> list[TableDocument]:
    return [document for document in documents if document.may_have(name)]


def _list_tables(documents: Iterable[TableDocument]) -> Iterator[RandomTable]:
    for document in documents:
        yield from document.contents.tables


def _sort_by_nearness(documents: Sequence[TableDocument], file: str) -> list[TableDocument]:
    """Returns the documents, with those in the file's own folder first."""
    return sorted(documents, key=lambda each: Path(each.label).parent != Path(file).parent)


def list_table_names(work: Workspace, typed: Sequence[str]) -> list[str]:
    """Returns the titles of all tables, for Tab to offer."""
    shelf = TableShelf(work)
    with suppress(KubikError):
        tables = [*shelf.read_own().tables, *shelf.list_shipped()]
        return list(dict.fromkeys(split_levels(table.name).title for table in tables))
    return []
