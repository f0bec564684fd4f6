"""Sums of money: read from words, and counted out in coins."""

import re
from collections.abc import Mapping

from kubik.core import limits
from kubik.core.errors import UsageError
from kubik.core.i18n import _, format_thousands, ngettext
from kubik.core.names import shorten_text
from kubik.el5.rulebook import Rulebook

_PART = re.compile(r"(?P<count>[0-9]{1,15})\s*(?P<coin>[^0-9,+]*)[,+\s]*")
_DICE = re.compile(r"[0-9][dкд][0-9]", re.IGNORECASE)


def parse_amount(text: str, rules: Rulebook) -> list[tuple[str | None, int]]:
    """Returns the parts of a sum such as `520` or `4 ecu 12 ranger`.

    Each part is a coin and a count. A bare number has None for its coin, and must stand alone.
    """
    words = re.sub(r"\s(?:and|и)\s", " ", text.strip())
    parts = list(_PART.finditer(words))
    is_all_read = "".join(part.group() for part in parts) == words
    has_bare_number = any(not part["coin"].strip() for part in parts)
    is_roll = _DICE.search(words) is not None
    if not parts or not is_all_read or is_roll or (has_bare_number and len(parts) > 1):
        raise UsageError(
            _("“{text}” is not a sum of money.", text=shorten_text(text)),
            fix=_('Write a number of coins, or name them: "4 ecu 12 ranger".'),
        )
    if has_bare_number:
        return [(None, int(parts[0]["count"]))]
    coins = rules.vocabularies["coin"]
    return [(coins.find_inflected(part["coin"].strip()), int(part["count"])) for part in parts]


def coin_worth(coin: str | None, rules: Rulebook) -> int:
    """Returns what one such coin is worth in the smallest ones, which None also stands for."""
    return rules.money.coins[coin].worth if coin else 1


def parse_coins(text: str, rules: Rulebook) -> int:
    """Returns a sum as people write it, such as `4 ecu 12 ranger`, in the smallest coins."""
    total = sum(coin_worth(coin, rules) * count for coin, count in parse_amount(text, rules))
    if total > limits.NUMBER:
        raise UsageError(
            _(
                "{value} is above the limit of {high}.",
                value=total,
                high=format_thousands(limits.NUMBER),
            )
        )
    return total


def make_change(coins: int, rules: Rulebook) -> dict[str, int]:
    """Counts a sum out in the largest coins, and returns how many there are of each."""
    kinds = rules.money.coins
    counts = {}
    for id in sorted(kinds, key=lambda id: kinds[id].worth, reverse=True):
        if kinds[id].in_change and coins >= kinds[id].worth:
            counts[id], coins = divmod(coins, kinds[id].worth)
    return counts


def format_coin_count(coin: str, count: int, rules: Rulebook) -> str:
    """Returns the words for so many of one coin, in the right plural."""
    known = {
        "talent": ngettext("{n} talent", "{n} talents", count),
        "ducat": ngettext("{n} ducat", "{n} ducats", count),
        "ecu": ngettext("{n} ecu", "{n} ecus", count),
        "ranger": ngettext("{n} ranger", "{n} rangers", count),
        "coin": ngettext("{n} coin", "{n} coins", count),
        "gold": ngettext("{n} old gold piece", "{n} old gold pieces", count),
    }
    return known.get(coin) or f"{count} × {rules.name('coin', coin)}"


def format_coins(count: int, rules: Rulebook) -> str:
    """Returns the words for a sum, without changing it into larger coins."""
    return format_coin_count("coin", count, rules)


def format_change(counted: Mapping[str, int], rules: Rulebook) -> str:
    """Returns the words for so many of each coin, with commas."""
    if not counted:
        return format_coins(0, rules)
    return ", ".join(format_coin_count(coin, count, rules) for coin, count in counted.items())


def format_sum(coins: int, rules: Rulebook) -> str:
    """Returns a round sum in ecus, as a game master names it, and any other in coins."""
    worth = coin_worth("ecu", rules)
    if coins % worth:
        return format_coins(coins, rules)
    return format_coin_count("ecu", coins // worth, rules)
