"""What a list comes to: its dice thrown, its coins added up, and its things made."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from kubik.core import limits
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _, format_thousands
from kubik.core.names import did_you_mean, suggest_name
from kubik.dice.source import Dice
from kubik.el5.character.card import Item, complete_item, make_item
from kubik.el5.items import money
from kubik.el5.items.lists import ListEntry
from kubik.el5.rulebook import Rulebook

_MOST_OFFERED = 4


class CountedThing(NamedTuple):
    """A `number` of the thing that was typed as `name`."""

    name: str
    number: int


class AmountRoll(NamedTuple):
    """The dice that were thrown for an amount."""

    expression: str
    dice: list[int]
    total: int


class Goods(NamedTuple):
    """The `things` of a list, its money in the smallest `coins`, and the `rolls` made for it."""

    things: list[CountedThing]
    coins: int
    rolls: list[AmountRoll]


def count_goods(entries: Sequence[ListEntry], dice: Dice, rules: Rulebook) -> Goods:
    """Throws the dice of a list, and adds up its money. A thing rolled as 0 is not there."""
    things = []
    coins = 0
    rolls = []
    for entry in entries:
        if not entry.amount or entry.amount.isdigit():
            number = int(entry.amount or 1)
        else:
            rolls.append(_roll_amount(entry.amount, dice))
            number = rolls[-1].total
        if entry.coin:
            coins += number * money.coin_worth(entry.coin, rules)
        elif number:
            things.append(CountedThing(entry.name, number))
    largest = max([coins, *(thing.number for thing in things)])
    if largest > limits.NUMBER:
        high = format_thousands(limits.NUMBER)
        raise UsageError(_("{value} is above the limit of {high}.", value=largest, high=high))
    return Goods(things, coins, rolls)


def _roll_amount(text: str, dice: Dice) -> AmountRoll:
    from kubik.dice import notation, rolling

    expression = notation.parse_expression(re.sub("[xх]", "*", text.lower()))
    roll = rolling.roll_expression(expression, dice)
    return AmountRoll(text, roll.faces(), max(roll.total, 0))


def make_listed_item(thing: CountedThing, rules: Rulebook) -> Item:
    """Returns the shop's ware of this name in any number and case, or else a plain thing."""
    wares = rules.vocabularies["ware"]
    id = wares.get_inflected(thing.name)
    if id and not wares.get(thing.name):
        return replace(make_item(rules.shop[id], id), count=thing.number)
    if len(thing.name) > limits.NAME_LENGTH:
        raise UsageError(_("A name has from 1 to {n} characters.", n=limits.NAME_LENGTH))
    name = thing.name.encode("utf-8", "replace").decode()
    return complete_item(Item(name=name, count=thing.number), rules)


def describe_unknown_thing(name: str, rules: Rulebook) -> KubikError:
    """Returns the warning that the shop lacks a thing, with what may have been meant."""
    cause = _("“{name}” is not in the shop, and is kept under this name.", name=name)
    wares = rules.vocabularies["ware"]
    only = wares.get_loosely(name)
    similar = [only] if only else wares.find_with_words(name)[:_MOST_OFFERED]
    if similar:
        return KubikError(cause, fix=did_you_mean(wares.names[id] for id in similar))
    words, _space, last = name.rpartition(" ")
    if words and last.isdigit():
        return KubikError(cause, fix=_("For a count, write {example}.", example=f"{words}*{last}"))
    return KubikError(cause, fix=suggest_name(name, wares.names.values()))
