"""What a thing is called in each language."""

from kubik.core.names import Name
from kubik.el5.character.card import Item, is_plain_ware, ware_of
from kubik.el5.rulebook import Rulebook


def name_item(item: Item, rules: Rulebook) -> Name:
    """Returns the shop's names for one of its wares, and for any other thing its own name."""
    ware = ware_of(item, rules)
    if ware and is_plain_ware(item, rules):
        return Name(ware.name.en, ware.name.ru)
    return Name(item.name)
