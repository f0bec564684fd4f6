"""The Lost Worlds tables, read into the rules' values."""

from functools import cached_property

from kubik.core.errors import KubikError, Problems
from kubik.core.fields import BaseCard
from kubik.core.i18n import N_, _
from kubik.core.names import Name, Vocabulary
from kubik.lostworlds.audit import broken_references
from kubik.lostworlds.booklet import COLOURS, DISARMED, Booklet, Rules
from kubik.lostworlds.card import Card, row_vocabulary
from kubik.storage.tables.table_files import RULES_TABLE, LazyEntries, Tables, name_spellings
from kubik.storage.toml.schema import Reader
from kubik.storage.toml.synonyms import COLOUR_NAMES

_FOLDER = "lost-worlds/"
_COLOURS = {colour: Name(colour, also=COLOUR_NAMES[colour]) for colour in COLOURS}


class Booklets:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self._read: dict[str, Booklet] = {}
        self._rows: dict[str, Vocabulary] = {}

    @cached_property
    def rules(self) -> Rules:
        return self._reader(RULES_TABLE).build(Rules, self.tables.data(RULES_TABLE))

    def ids(self) -> list[str]:
        names = (name for name in self.tables.names() if name != RULES_TABLE)
        return [name.removeprefix(_FOLDER) for name in names if name.startswith(_FOLDER)]

    def is_house(self, id: str) -> bool:
        return _FOLDER + id in self.tables.house_files

    def label(self, id: str) -> str:
        return self.tables.label(_FOLDER + id)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        names = LazyEntries(
            dict.fromkeys(self.ids()), lambda id: Name(id, also=self._spellings(id))
        )
        return Vocabulary(N_("There is no booklet “{name}”."), names)

    def _spellings(self, id: str) -> tuple[str, ...]:
        try:
            return tuple(name_spellings(self.tables.data(_FOLDER + id)))
        except KubikError:
            return ()  # A broken booklet is reported to those who use it, and stops nobody else.

    def unchecked(self, id: str) -> Booklet:
        """The booklet as it is written, even if it names pages that it lacks."""
        return self._reader(_FOLDER + id).build(Booklet, self.tables.data(_FOLDER + id))

    def __getitem__(self, id: str) -> Booklet:
        if id not in self._read:
            booklet = self.unchecked(id)
            if problems := [error.in_file(self.label(id)) for error in broken_references(booklet)]:
                raise Problems(problems)
            self._read[id] = booklet
        return self._read[id]

    def rows(self, id: str) -> Vocabulary:
        if id not in self._rows:
            self._rows[id] = row_vocabulary(self[id])
        return self._rows[id]

    def with_rules(self, card: BaseCard) -> tuple[Card, Booklet, Rules]:
        """A card, and all that the rules of Lost Worlds need with it."""
        if not isinstance(card, Card):
            cause = _(
                "{name} is an Enchanted Land card, and this is for Lost Worlds.",
                name=card.shown_name,
            )
            raise KubikError(cause)
        return card, self[card.booklet], self.rules

    def _reader(self, table: str) -> Reader:
        def ids(key: str) -> dict[str, Name]:
            section = self.tables.data(table).get(key)
            return {id: Name(id) for id in section} if isinstance(section, dict) else {}

        vocabularies = {
            "colour": Vocabulary(N_("There is no colour “{name}”."), _COLOURS),
            "group": Vocabulary(N_("“{name}” is not in [groups]."), ids("groups")),
            "tag": Vocabulary(N_("“{name}” is not in [tags]."), ids("tags")),
            "state": Vocabulary(
                N_("“{name}” is not in [states]."), {DISARMED: Name(DISARMED)} | ids("states")
            ),
            "selector": Vocabulary(
                N_("“{name}” is not a page, a colour or a tag."), _COLOURS | ids("tags")
            ),
        }
        return Reader(self.tables.label(table), vocabularies.__getitem__, strict=True)
