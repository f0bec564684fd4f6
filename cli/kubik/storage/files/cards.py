"""Reading a card of either game."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from kubik.core import limits
from kubik.core.errors import KubikError, as_usage_error
from kubik.core.fields import BaseCard
from kubik.core.i18n import _
from kubik.core.names import Vocabulary, fold
from kubik.storage.locating import Source, read_file, toml_files
from kubik.storage.tables.library import Library
from kubik.storage.toml.schema import Place, Reader, dotted
from kubik.storage.toml.syntax import entry, parse_toml

Game = Literal["el5", "lost-worlds"]


class _Heading(NamedTuple):
    game: Game


class Parsed(NamedTuple):
    """`warnings` are keys that look misspelt; `spellings` are the keys as the file has them."""

    card: BaseCard
    warnings: list[KubikError]
    unused: list[str]
    spellings: Mapping[Place, str]
    ignored: list[Place]


class Loaded(NamedTuple):
    source: Source
    parsed: Parsed

    @property
    def card(self) -> BaseCard:
        return self.parsed.card


def no_vocabularies(kind: str) -> Vocabulary:
    raise LookupError(kind)


def read_card(source: Source, library: Library) -> Loaded:
    return Loaded(source, _parse_text(source.text.content, library, source.label))


@lru_cache(limits.FIGHTERS)
def _parse_text(content: str, library: Library, file: str) -> Parsed:
    """The prompt reads every card again for each line, and most have not changed."""
    return parse_card(parse_toml(content, file), library, file)


def is_fight(data: dict[str, Any]) -> bool:
    return entry(data, "fighters") is not None


def is_card(data: dict[str, Any]) -> bool:
    return entry(data, "game") is not None and not is_fight(data)


def cards_in(folder: Path) -> Iterator[Path]:
    """The files that are cards, or are too broken to tell."""
    for path in toml_files(folder):
        with suppress(KubikError):
            if not is_card(parse_toml(read_file(path).text.content, "")):
                continue
        yield path


def parse_card(data: object, library: Library, file: str, place: Place = ()) -> Parsed:
    if isinstance(data, dict) and not is_card(data):
        fix = _('A card begins with game = "el5" or game = "lost-worlds".')
        cause = _("This is a fight, not a card.") if is_fight(data) else _("This key is missing.")
        key = dotted(place if is_fight(data) else (*place, "game"))
        raise KubikError(cause, fix=fix, file=file, key=key)
    heading = {"game": entry(data, "game")} if isinstance(data, dict) else data
    game = Reader(file, no_vocabularies, strict=False).build(_Heading, heading, place).game
    parse = _parse_el5 if game == "el5" else _parse_lost_worlds
    card, reader = parse(data, library, file, place)
    return Parsed(
        replace(card, game=game), reader.warnings, reader.unused, reader.spellings, reader.ignored
    )


def card_as_typed(data: object, library: Library, key: str) -> BaseCard:
    """A card with a value from the command line: any doubt about it is bad usage of this `key`."""
    try:
        parsed = parse_card(data, library, "")
        if parsed.warnings:
            raise parsed.warnings[0]
    except KubikError as error:
        raise as_usage_error(error, key) from None
    return parsed.card


def _parse_lost_worlds(
    data: Any, library: Library, file: str, place: Place
) -> tuple[BaseCard, Reader]:
    from kubik.lostworlds.card import Card

    booklets = library.booklets
    known = booklets.vocabulary.get(str(entry(data, "booklet")))
    # Rows mean nothing without the booklet, and the rest of the card can still be checked.
    rows = booklets.rows(known) if known else _AnyWord("", {})
    reader = Reader(file, {"booklet": booklets.vocabulary, "row": rows}.__getitem__, strict=False)
    card = reader.build(Card, data, place)
    for key in data:
        if fold(key) in ("body", "body points", "attacks", "helm"):
            cause = _("This comes from the booklet and the raises, so a card cannot set it.")
            reader.warnings.append(KubikError(cause, fix=_("House rules can."), file=file, key=key))
    return card, reader


class _AnyWord(Vocabulary):
    def get(self, text: str) -> str:
        return text


def _parse_el5(data: Any, library: Library, file: str, place: Place) -> tuple[BaseCard, Reader]:
    from kubik.el5.character.card import Creature, Hero, Monster, completed

    rules = library.el5
    reader = Reader(file, rules.vocabularies.__getitem__, strict=False)
    kind: type[Creature] = Hero if entry(data, "monster") is None else Monster
    return completed(reader.build(kind, data, place), rules), reader


def doubts_about(card: BaseCard, library: Library) -> list[KubikError]:
    """What the card holds that the rules of its game would not have given it."""
    from kubik.dice import named_rolls

    found = [*named_rolls.doubts(card.rolls)]
    if card.game == "el5":
        from kubik.el5.character import card_audit
        from kubik.el5.character.card import as_creature

        return found + card_audit.doubts(as_creature(card), library.el5)
    from kubik.lostworlds.advancement import doubts

    return found + doubts(*library.booklets.with_rules(card)[:2])
