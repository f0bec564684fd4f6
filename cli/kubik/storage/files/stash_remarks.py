"""The comments and unknown keys of the things in the stash."""

from collections.abc import Sequence
from contextlib import suppress

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.el5.character.card import Item
from kubik.storage.files import CAMPAIGN
from kubik.storage.files.campaign import Campaign
from kubik.storage.files.item_remarks import CarriedItem, ItemList
from kubik.storage.tables.library import Library
from kubik.storage.text import Text
from kubik.storage.toml.editing import TomlText
from kubik.storage.toml.schema import Reader
from kubik.storage.toml.syntax import parse_toml


def find_stashed_items(raw: bytes, library: Library) -> ItemList:
    """Returns the stash's list of items in a campaign's file."""
    file = str(CAMPAIGN.path)
    content = Text(raw, file).content
    reader = Reader(file, library.el5.vocabularies.__getitem__, strict=False)
    reader.build(Campaign, parse_toml(content, file))
    return ItemList(TomlText(content), ("stash", "items"), reader.spellings, reader.ignored)


def bring_remarks_to_stash(
    raw: bytes,
    carried: Sequence[CarriedItem],
    old: Sequence[Item],
    new: Sequence[Item],
    library: Library,
) -> bytes:
    """Returns the file with the remarks of the things that came. It must read as before."""
    with suppress(KubikError, LookupError, ValueError):
        items = find_stashed_items(raw, library)
        for each in carried:
            items.bring_remarks(each, old, new)
        changed = Text(raw, str(CAMPAIGN.path)).encode_again(items.text.content)
        campaign = CAMPAIGN.codec.decode(raw, CAMPAIGN.path, library)
        if CAMPAIGN.codec.decode(changed, CAMPAIGN.path, library) == campaign:
            return changed
    raise KubikError(
        _("This change cannot be written into the file's layout, so nothing was changed."),
        fix=_("Give each table of the file one [section], or make the change by hand."),
        file=str(CAMPAIGN.path),
    )
