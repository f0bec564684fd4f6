"""Writing a changed card into its own text, with the comments of items that came from another."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from kubik.core.errors import KubikError, flatten_errors
from kubik.core.fields import BaseCard
from kubik.core.i18n import _
from kubik.storage.files.cards import LoadedCard, parse_card, read_card
from kubik.storage.files.patching import Patcher
from kubik.storage.tables.library import Library
from kubik.storage.text import Text
from kubik.storage.toml.dumping import dump
from kubik.storage.toml.editing import TomlText
from kubik.storage.toml.schema import Place, format_place


class CarriedItem(NamedTuple):
    """An `item` that has come from another card, where it stood at the place `at`."""

    item: Any
    source: LoadedCard
    at: int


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
        for each in carried:
            _bring_remarks(patcher, each, loaded.card, card)
        raw = source.text.encode_again(patcher.text.content)
        if read_card(source._replace(text=Text(raw, source.label)), library).card == expected:
            return raw
    raise KubikError(
        _("This change cannot be written into the card's layout, so nothing was changed."),
        fix=_("Give each table of the card one [section], or make the change by hand."),
        file=source.label,
    )


def _refuse_writing_over_notes(loaded: LoadedCard, card: BaseCard) -> None:
    """Raises if a value has changed whose key the player uses for something else."""
    for place in loaded.parsed.ignored:
        if "items" not in place and _value_at(loaded.card, place) != _value_at(card, place):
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


def _bring_remarks(patcher: Patcher, carried: CarriedItem, old: Any, new: Any) -> None:
    """Gives the item that has come, or the stack that it joined, its former owner's words."""
    giver = carried.source
    old_path = (giver.parsed.spellings["items",], carried.at)
    remarks = TomlText(giver.source.text.content).read_remarks(old_path, _list_known_keys(carried))
    at = _find_new_place(carried, old.items, new.items)
    path = (patcher.spellings.get(("items",), "items"), at)
    record = patcher.text.find_node(path)
    if not record or not any(remarks):
        return
    if remarks.keys and record.children is None:  # It was written as a bare name.
        patcher.text.put(path, dump(new.items[at]))
    keys = {key: key for key in dump(new.items[at], whole=True)}
    patcher.text.add_remarks(path, remarks, keys)


def _list_known_keys(carried: CarriedItem) -> dict[str, str]:
    """Returns the keys that kubik read in the item, by their spellings on the giver's card."""
    parsed = carried.source.parsed
    item_place = ("items", carried.at)
    ignored_keys = [place[2] for place in parsed.ignored if place[:2] == item_place]
    known = {}
    for place, spelling in parsed.spellings.items():
        if place[:-1] == item_place and place[-1] not in ignored_keys:
            known[spelling] = str(place[-1])
    return known


def _find_new_place(carried: CarriedItem, old: Sequence[Any], new: Sequence[Any]) -> int:
    """Returns where the item stands now: at a changed item of its name, or else the first one."""
    unchanged = {id(item) for item in old}
    changed = [at for at, item in enumerate(new) if id(item) not in unchanged]
    for at in changed:
        if new[at].name == carried.item.name:
            return at
    return changed[0]
