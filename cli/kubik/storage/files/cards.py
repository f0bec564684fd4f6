"""Reading a card of either game."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from kubik.core import limits
from kubik.core.errors import KubikError, as_usage_error
from kubik.core.fields import BaseCard
from kubik.core.games import GameId
from kubik.core.i18n import _
from kubik.core.names import Vocabulary
from kubik.storage.games import CARD_GAMES, game_of
from kubik.storage.locating import Source, list_toml_files, read_file
from kubik.storage.tables.library import Library
from kubik.storage.toml.schema import Place, Reader, format_place
from kubik.storage.toml.syntax import find_entry, parse_toml


class _Heading(NamedTuple):
    game: GameId


class ParsedCard(NamedTuple):
    """A card, and what its reader noticed.

    `warnings` are keys that look misspelt; `spellings` are the keys as the file has them.
    """

    card: BaseCard
    warnings: list[KubikError]
    unused: list[str]
    spellings: Mapping[Place, str]
    ignored: list[Place]


class LoadedCard(NamedTuple):
    """A card with the file that it was read from."""

    source: Source
    parsed: ParsedCard

    @property
    def card(self) -> BaseCard:
        return self.parsed.card


def no_vocabularies(kind: str) -> Vocabulary:
    """Stands for the vocabularies of a reader whose file holds no ids."""
    raise LookupError(kind)


def read_card(source: Source, library: Library) -> LoadedCard:
    return LoadedCard(source, _parse_text(source.text.content, library, source.label))


@lru_cache(limits.FIGHTERS)
def _parse_text(content: str, library: Library, file: str) -> ParsedCard:
    """Parses a text once: the prompt reads every card for each line, and most have not changed."""
    return parse_card(parse_toml(content, file), library, file)


def is_fight(data: dict[str, Any]) -> bool:
    return find_entry(data, "fighters") is not None


def is_card(data: dict[str, Any]) -> bool:
    return find_entry(data, "game") is not None and not is_fight(data)


def list_cards(folder: Path, root: Path) -> Iterator[Path]:
    """Yields the folder's files that are cards, or are too broken to tell."""
    for path in list_toml_files(folder, root):
        try:
            may_be_card = is_card(parse_toml(read_file(path, root).text.content, ""))
        except KubikError:
            may_be_card = True
        if may_be_card:
            yield path


def parse_card(data: object, library: Library, file: str, place: Place = ()) -> ParsedCard:
    """Builds a card of whichever game the data names. It stands at `place` in the `file`."""
    heading = data
    if isinstance(data, dict):
        _require_card(data, file, place)
        heading = {"game": find_entry(data, "game")}
    game = Reader(file, no_vocabularies, strict=False).build(_Heading, heading, place).game
    card, reader = CARD_GAMES[game].build_card(data, library, file, place)
    return ParsedCard(
        replace(card, game=game), reader.warnings, reader.unused, reader.spellings, reader.ignored
    )


def _require_card(data: dict[str, Any], file: str, place: Place) -> None:
    if is_card(data):
        return
    fix = _('A card begins with game = "el5" or game = "lost-worlds".')
    if is_fight(data):
        raise KubikError(
            _("This is a fight, not a card."), fix=fix, file=file, key=format_place(place)
        )
    raise KubikError(
        _("This key is missing."), fix=fix, file=file, key=format_place((*place, "game"))
    )


def parse_typed_card(data: object, library: Library, key: str) -> BaseCard:
    """Builds a card with a value from the command line. Any doubt is bad usage of this `key`."""
    try:
        parsed = parse_card(data, library, "")
    except KubikError as error:
        raise as_usage_error(error, key) from None
    if parsed.warnings:
        raise as_usage_error(parsed.warnings[0], key)
    return parsed.card


def find_card_doubts(card: BaseCard, library: Library) -> list[KubikError]:
    """Returns what the card holds that the rules of its game would not have given it."""
    from kubik.dice import named_rolls

    return [*named_rolls.find_roll_warnings(card.rolls), *game_of(card).find_doubts(card, library)]
