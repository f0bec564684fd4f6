"""Reads the Lost Worlds tables into the rules' values."""

from functools import cached_property

from kubik.core.errors import KubikError, Problems
from kubik.core.fields import BaseCard
from kubik.core.i18n import N_, _
from kubik.core.names import Name, Vocabulary
from kubik.lostworlds.audit import find_broken_references
from kubik.lostworlds.booklet import COLOURS, DISARMED, Booklet, LeaguePoints, Rules
from kubik.lostworlds.card import Card, row_vocabulary
from kubik.storage.tables.house_rules import get_subtable, list_entry_names
from kubik.storage.tables.lazy_entries import LazyEntries
from kubik.storage.tables.printed_pages import expand_printed_pages
from kubik.storage.tables.table_files import BOOKLET_FOLDER, RULES_TABLE, Tables
from kubik.storage.toml.schema import Reader
from kubik.storage.toml.synonyms import COLOUR_NAMES

_LEAGUE_KEY = "league"
_COLOURS = {colour: Name(colour, also=COLOUR_NAMES[colour]) for colour in COLOURS}


class Booklets:
    """The booklets by their ids, each read when it is asked for, and the rules that they share."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self._booklets: dict[str, Booklet] = {}
        self._rows: dict[str, Vocabulary] = {}

    @cached_property
    def rules(self) -> Rules:
        data = dict(self.tables.read_data(RULES_TABLE))
        del data[_LEAGUE_KEY]
        return self._make_reader(RULES_TABLE).build(Rules, data)

    @cached_property
    def league_points(self) -> LeaguePoints:
        """These stand apart from the `rules`, since friends by post must agree on all of those."""
        data = self.tables.read_data(RULES_TABLE)[_LEAGUE_KEY]
        return self._make_reader(RULES_TABLE).build(LeaguePoints, data, (_LEAGUE_KEY,))

    def ids(self) -> list[str]:
        return self.tables.booklet_ids()

    def has_house_file(self, id: str) -> bool:
        return BOOKLET_FOLDER + id in self.tables.house_files

    def label(self, id: str) -> str:
        return self.tables.label(BOOKLET_FOLDER + id)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        names = LazyEntries(
            dict.fromkeys(self.ids()), lambda id: Name(id, also=self._read_names(id))
        )
        return Vocabulary(N_("There is no booklet “{name}”."), names)

    def _read_names(self, id: str) -> tuple[str, ...]:
        try:
            return tuple(list_entry_names(self.tables.read_data(BOOKLET_FOLDER + id)))
        except KubikError:
            return ()  # A broken booklet is reported to those who use it, and stops nobody else.

    def read_unchecked(self, id: str) -> Booklet:
        """Returns the booklet as it is written, even if it names pages that it lacks."""
        table = BOOKLET_FOLDER + id
        data = expand_printed_pages(self.tables.read_data(table), self.tables.label(table))
        return self._make_reader(table).build(Booklet, data)

    def __getitem__(self, id: str) -> Booklet:
        if id not in self._booklets:
            booklet = self.read_unchecked(id)
            problems = [error.in_file(self.label(id)) for error in find_broken_references(booklet)]
            if problems:
                raise Problems(problems)
            self._booklets[id] = booklet
        return self._booklets[id]

    def rows(self, id: str) -> Vocabulary:
        """Returns the names of the rows on a booklet's sheet."""
        if id not in self._rows:
            self._rows[id] = row_vocabulary(self[id])
        return self._rows[id]

    def with_rules(self, card: BaseCard) -> tuple[Card, Booklet, Rules]:
        """Returns a card, and all that the rules of Lost Worlds need with it."""
        if not isinstance(card, Card):
            cause = _(
                "{name} is an Enchanted Land card, and this is for Lost Worlds.",
                name=card.shown_name,
            )
            raise KubikError(cause)
        return card, self[card.booklet], self.rules

    def _make_reader(self, table: str) -> Reader:
        def gather_ids(section: str) -> dict[str, Name]:
            return {id: Name(id) for id in get_subtable(self.tables.read_data(table), section)}

        vocabularies = {
            "colour": Vocabulary(N_("There is no colour “{name}”."), _COLOURS),
            "group": Vocabulary(N_("“{name}” is not in [groups]."), gather_ids("groups")),
            "tag": Vocabulary(N_("“{name}” is not in [tags]."), gather_ids("tags")),
            "state": Vocabulary(
                N_("“{name}” is not in [states]."),
                {DISARMED: Name(DISARMED)} | gather_ids("states"),
            ),
            "selector": Vocabulary(
                N_("“{name}” is not a page, a colour or a tag."), _COLOURS | gather_ids("tags")
            ),
        }
        return Reader(self.tables.label(table), vocabularies.__getitem__, strict=True)
