"""Writing a changed card into its own text, with the comments of items that came from another."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from kubik.core.errors import KubikError, flatten_errors
from kubik.core.fields import BaseCard
from kubik.core.i18n import _
from kubik.storage.files.cards import LoadedCard, parse_card, read_card
from kubik.storage.files.item_remarks import CarriedItem, ItemList
from kubik.storage.files.patching import Patcher
from kubik.storage.tables.library import Library
from kubik.storage.text import Text
from kubik.storage.toml.dumping import dump
from kubik.storage.toml.editing import TomlText
from kubik.storage.toml.schema import Place, format_place


def find_card_items(loaded: LoadedCard) -> ItemList:
    """Returns the list of items in a card's file."""
    text = TomlText(loaded.source.text.content)
    return ItemList(text, ("items",), loaded.parsed.spellings, loaded.parsed.ignored)


def patch_card(
    loaded: LoadedCard, card: BaseCard, library: Library, carried: Sequence[CarriedItem] = ()
) -> bytes:
    """Returns the card's file with the new values, read back and compared before it is trusted."""
    source = loaded.source
    if card == loaded.card:
        return source.text.raw
    try:
        # Whatever a command has computed must be a valid card, within all limits.
        expected = parse_card(dump(card), library, source.label).card
    except KubikError as error:
        flatten_errors(error)[-1].fix = _("The card was not changed.")
        raise
    _refuse_writing_over_notes(loaded, card)
    with suppress(KubikError, LookupError, ValueError):
        patcher = Patcher(source.text.content, loaded.parsed.spellings)
        patcher.patch_table(loaded.card, card)
        _bring_remarks(patcher, carried, loaded.card, card)
        raw = source.text.encode_again(patcher.text.content)
        if read_card(source._replace(text=Text(raw, source.label)), library).card == expected:
            return raw
    raise KubikError(
        _("This change cannot be written into the card's layout, so nothing was changed."),
        fix=_("Give each table of the card one [section], or make the change by hand."),
        file=source.label,
    )


def _refuse_writing_over_notes(loaded: LoadedCard, card: BaseCard) -> None:
    """Raises if a value has changed whose key the player uses for something else.

    The entries of a list, such as things and conditions, come and go with their notes.
    """
    for place in loaded.parsed.ignored:
        is_in_list = any(isinstance(step, int) for step in place)
        if not is_in_list and _value_at(loaded.card, place) != _value_at(card, place):
            raise KubikError(
                _("kubik would write here, but the card holds something else under this key."),
                fix=_("Rename or remove it."),
                file=loaded.source.label,
                key=format_place(place),
            )


def _value_at(card: BaseCard, place: Place) -> Any:
    value: Any = card
    for field in place:
        value = getattr(value, str(field))
    return value


def _bring_remarks(patcher: Patcher, carried: Sequence[CarriedItem], old: Any, new: Any) -> None:
    items = ItemList(patcher.text, ("items",), patcher.spellings)
    for each in carried:
        items.bring_remarks(each, old.items, new.items)
