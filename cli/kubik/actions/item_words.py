"""Reading the things and the money that the words of a command name."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _
from kubik.el5.items import equipment, money
from kubik.el5.rulebook import Rulebook
from kubik.workspace.draft import Draft

# Looks a thing up by a name, and raises a `KubikError` if there is none.
FindThing = Callable[[str], object]

_MOST_WORDS_IN_A_NAME = 6


class ThingsAndCoins(NamedTuple):
    words: Sequence[str]
    coins: int


def split_off_money(words: Sequence[str], coins: str | None, rules: Rulebook) -> ThingsAndCoins:
    """Parts the words that name things from the money. `3 ecu` is money even without `--coins`."""
    if not words and coins is None:
        raise UsageError(_("Name a thing, or give --coins."))
    with suppress(UsageError):
        return ThingsAndCoins([], money.parse_coins(" ".join((coins or "", *words)), rules))
    if coins is None:
        return ThingsAndCoins(words, 0)
    return ThingsAndCoins(words, money.parse_coins(coins, rules))


def is_found(name: str, find: FindThing) -> bool:
    try:
        find(name)
    except KubikError:
        return False
    return True


def group_into_names(words: Sequence[str], find: FindThing) -> list[str]:
    """Groups words into the names of things, so that `chain mail helmet` needs no quotes.

    The longest known name is taken each time. What is left after the last of them is one name.
    """
    left = [word if is_found(word, find) else word.rstrip(",") for word in words]
    names = []
    while left:
        length = _length_of_first_name(left, find) or len(left)
        names.append(" ".join(left[:length]))
        left = left[length:]
    return names


def _length_of_first_name(words: Sequence[str], find: FindThing) -> int | None:
    for length in range(min(len(words), _MOST_WORDS_IN_A_NAME), 0, -1):
        if is_found(" ".join(words[:length]), find):
            return length
    return None


def find_carried_items(
    draft: Draft, words: Sequence[str], rules: Rulebook, equipped: bool = False
) -> Iterator[int]:
    """Yields the place of each thing named, on the card as the caller has left it by then."""
    for name in group_into_names(words, partial(equipment.find_item, draft.hero, rules=rules)):
        yield equipment.find_item(draft.hero, name, rules, equipped)
