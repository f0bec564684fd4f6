"""Finding the things that a name stands for on a card, and choosing as a player would."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from kubik.core.advice import SuggestedFlag, advise
from kubik.core.errors import KubikError
from kubik.core.i18n import N_, _
from kubik.core.names import Name, Vocabulary, fold_name, stem_name
from kubik.el5.character.card import Item, item_name
from kubik.el5.items.holders import Holder, StashCard
from kubik.el5.rulebook import TRAITS, Rulebook

Purpose = Literal["equip", "hold second", "unequip", "part with", "pass on", "use"]

# Only for telling the better of two like things: a point of attack is worth about so much
# damage, and a point of damage so much time factor.
_DAMAGE_PER_ATTACK = 1.5
_TIME_PER_DAMAGE = 50

_BETTER_WORDS = ("better", "best", "лучший", "лучшая", "лучшую", "лучшее", "лучшие")
_PLAINER_WORDS = (
    *("plain", "plainer", "worse"),
    *("простой", "простая", "простую", "простое", "простые"),
)
_ALL_WORDS = ("all", "все", "весь", "вся", "всю")
_VALUABLES_WORDS = ("valuables", "ценности", "драгоценности")


class Choice(NamedTuple):
    """The `places` on a card that a name stands for, the likeliest first.

    With `is_all` the name asks for all that is there. `rivals` are all the things that it fits.
    """

    places: list[int]
    rivals: list[Item]
    is_all: bool = False


def rate_item(item: Item) -> tuple[float, int, int]:
    """Returns a key that sorts things of one sort from the plainest to the best."""
    spans = (item.damage, item.heals, item.restores)
    power = (
        sum(sum(span) / 2 for span in spans)
        + item.attack * _DAMAGE_PER_ATTACK
        + sum(item.armor)
        + sum(item.bonus.values())
        - item.time_factor / _TIME_PER_DAMAGE
    )
    blank = Item(name="")
    traits = [trait for trait in TRAITS if getattr(item, trait) != getattr(blank, trait)]
    return power, len(traits), item.price


def _rate_from_best(item: Item) -> tuple[float, ...]:
    return tuple(-number for number in rate_item(item))


# For each purpose, a key that sorts like things from the likeliest. False sorts before True.
_ORDERS: dict[Purpose, Callable[[Item], Any]] = {
    "equip": lambda item: (_rate_from_best(item), not item.equipped),
    "hold second": lambda item: (item.equipped, _rate_from_best(item)),
    "unequip": lambda item: (not item.equipped, rate_item(item)),
    "part with": lambda item: (rate_item(item), item.equipped),
    "pass on": lambda item: (item.equipped, rate_item(item)),
    "use": lambda item: item.equipped,
}


def list_carried_names(holder: Holder, rules: Rulebook) -> Vocabulary:
    """Returns the names of the things on a card. One from the shop has the shop's names too."""
    names = {}
    for item in holder.items:
        name = item_name(item, rules)
        ware = rules.shop.get(item.id)
        also = (item.name, item.id, *ware.name.spellings) if ware else ()
        names[name] = Name(name, also=also)
    if isinstance(holder, StashCard):
        return Vocabulary(N_("The stash has no “{name}”."), names)
    return Vocabulary(N_("The card has no “{name}”."), names)


def choose_items(holder: Holder, text: str, purpose: Purpose, rules: Rulebook) -> Choice:
    """Returns the things that a user means by a name, in the order that suits the purpose.

    `better` or `plain` before the name sets the order, and `all` asks for every one.
    `valuables` are all that a shop buys at their worth.
    """
    names = list_carried_names(holder, rules)
    adjective, _space, rest = fold_name(text).partition(" ")
    if not names.get_loosely(text) and rest:
        if adjective in _ALL_WORDS:
            return choose_items(holder, rest, purpose, rules)._replace(is_all=True)
        if adjective in _BETTER_WORDS:
            return _sort_places(holder, _find_with_kin(holder, rest, rules), _ORDERS["equip"])
        if adjective in _PLAINER_WORDS:
            return _sort_places(holder, _find_with_kin(holder, rest, rules), _ORDERS["part with"])
    if not names.get_loosely(text) and fold_name(text) in _VALUABLES_WORDS:
        valuables = [at for at, item in enumerate(holder.items) if is_valuable(item, rules)]
        if valuables:
            return Choice(valuables, [], is_all=True)
    places = _find_places(holder, text, rules)
    if purpose == "equip" and any(holder.items[at].equipped for at in places):
        places = _find_with_kin(holder, text, rules)
    if purpose == "pass on" and isinstance(holder, StashCard):
        purpose = "equip"  # Whoever takes from the stash takes the best.
    return _sort_places(holder, places, _ORDERS[purpose])


def is_valuable(item: Item, rules: Rulebook) -> bool:
    ware = rules.shop.get(item.id)
    return ware is not None and ware.resale is not None


def are_alike(first: Item, second: Item, rules: Rulebook) -> bool:
    """Whether two items differ only in count, in being worn, and in the language of their name."""
    one_of_first = replace(first, count=1, equipped=False, name=item_name(first, rules))
    one_of_second = replace(second, count=1, equipped=False, name=item_name(second, rules))
    return one_of_first == one_of_second


def stack_items(items: Sequence[Item], rules: Rulebook) -> list[Item]:
    """Returns the items with all that are alike counted together."""
    stacks: list[Item] = []
    for item in items:
        for at, stack in enumerate(stacks):
            if are_alike(stack, item, rules):
                stacks[at] = replace(stack, count=stack.count + item.count)
                break
        else:
            stacks.append(item)
    return stacks


def _sort_places(holder: Holder, places: list[int], order: Callable[[Item], Any]) -> Choice:
    ordered = sorted(places, key=lambda at: order(holder.items[at]))
    return Choice(ordered, [holder.items[at] for at in ordered])


def _find_places(holder: Holder, text: str, rules: Rulebook) -> list[int]:
    """Returns the places of the things of this name, or else of all made from the ware of it."""
    ware = rules.vocabularies["ware"].get_inflected(text)
    names = [item_name(item, rules) for item in holder.items]
    wanted = [text, *rules.shop[ware].name.spellings] if ware else [text]
    for simplify in (fold_name, stem_name):
        spellings = set(map(simplify, wanted))
        places = [at for at, name in enumerate(names) if simplify(name) in spellings]
        if len({fold_name(names[at]) for at in places}) == 1:
            return places
    kin = [at for at, item in enumerate(holder.items) if ware and item.id == ware]
    if kin:
        return kin
    vocabulary = list_carried_names(holder, rules)
    try:
        found = vocabulary.get_loosely(text) or vocabulary.find(text)
    except KubikError as error:
        # The command line is sound, so this is a refusal and not a usage error.
        raise KubikError(error.message, fix=error.fix) from None
    return [at for at, name in enumerate(names) if name == found]


def _find_with_kin(holder: Holder, text: str, rules: Rulebook) -> list[int]:
    """Does as `_find_places`, and adds the things that have other names but are the same ware."""
    places = _find_places(holder, text, rules)
    ware = rules.vocabularies["ware"].get_inflected(text)
    kin = [at for at, item in enumerate(holder.items) if ware and item.id == ware]
    return list(dict.fromkeys(places + kin))


def too_few_error(holder: Holder, places: list[int], rules: Rulebook) -> KubikError:
    """Returns the refusal to take more of a thing than there is in these places."""
    count = sum(holder.items[at].count for at in places)
    name = item_name(holder.items[places[0]], rules)
    if isinstance(holder, StashCard):
        cause = _("The stash has only {count} × {name}.", count=count, name=name)
    else:
        cause = _("The card has only {count} × {name}.", count=count, name=name)
    return KubikError(cause, fix=advise(_("Lower {flag}."), flag=SuggestedFlag("--count")))
