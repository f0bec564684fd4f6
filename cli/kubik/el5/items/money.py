"""Sums of money: read from words, and counted out in coins."""

import re
from collections.abc import Mapping

from kubik.core import limits
from kubik.core.errors import UsageError
from kubik.core.i18n import _, grouped, ngettext
from kubik.core.names import shortened
from kubik.el5.rulebook import Rulebook

_NUMBER = r"[0-9]{1,15}"
_PART = re.compile(rf"({_NUMBER})\s*([^0-9,+]*)[,+\s]*")


def parse_amount(text: str, rules: Rulebook) -> list[tuple[str | None, int]]:
    """The parts of `520` or `4 ecu 12 ranger`: each a coin (None for a bare number) and a count."""
    words = re.sub(r"\s(?:and|и)\s", " ", text.strip())
    parts = list(_PART.finditer(words))
    bare = [part for part in parts if not part[2].strip()]
    if not parts or "".join(part[0] for part in parts) != words or (bare and len(parts) > 1):
        raise UsageError(
            _("“{text}” is not a sum of money.", text=shortened(text)),
            fix=_('Write a number of coins, or name them: "4 ecu 12 ranger".'),
        )
    return [(None if bare else rules.find("coin", part[2].strip()), int(part[1])) for part in parts]


def worth(coin: str | None, rules: Rulebook) -> int:
    return rules.money.coins[coin].worth if coin else 1


def coins_in(text: str, rules: Rulebook) -> int:
    """A sum as people write it, such as `4 ecu 12 ranger`, in coins."""
    total = sum(worth(coin, rules) * count for coin, count in parse_amount(text, rules))
    if total > limits.NUMBER:
        raise UsageError(
            _("{value} is above the limit of {high}.", value=total, high=grouped(limits.NUMBER))
        )
    return total


def change(coins: int, rules: Rulebook) -> dict[str, int]:
    """The sum in the largest coins."""
    counted = {}
    for id, coin in sorted(rules.money.coins.items(), key=lambda pair: -pair[1].worth):
        if coin.in_change and coins >= coin.worth:
            counted[id], coins = divmod(coins, coin.worth)
    return counted


def coin_words(coin: str, count: int, rules: Rulebook) -> str:
    """So many of one coin, in the right plural."""
    known = {
        "talent": ngettext("{n} talent", "{n} talents", count),
        "ducat": ngettext("{n} ducat", "{n} ducats", count),
        "ecu": ngettext("{n} ecu", "{n} ecus", count),
        "ranger": ngettext("{n} ranger", "{n} rangers", count),
        "coin": ngettext("{n} coin", "{n} coins", count),
        "gold": ngettext("{n} old gold piece", "{n} old gold pieces", count),
    }
    return known.get(coin) or f"{count} × {rules.name('coin', coin)}"


def in_coins(count: int, rules: Rulebook) -> str:
    """A sum in words, without changing it into larger coins."""
    return coin_words("coin", count, rules)


def in_words(counted: Mapping[str, int], rules: Rulebook) -> str:
    """So many of each coin, as a list in words."""
    return ", ".join(coin_words(*pair, rules) for pair in counted.items()) or in_coins(0, rules)
