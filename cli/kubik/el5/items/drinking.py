"""How a party that kubik plays uses its healing potions between two fights."""

from collections.abc import Sequence
from dataclasses import replace

from kubik.dice.source import Dice
from kubik.el5.character import pools
from kubik.el5.character.card import Creature, Hero, Item, as_hero
from kubik.el5.items import consumables, equipment
from kubik.el5.items.holders import Holder
from kubik.el5.rulebook import Rulebook


def drink_between_fights(
    stash: Holder, party: Sequence[Creature], dice: Dice, rules: Rulebook
) -> tuple[Holder, list[Creature]]:
    """Returns the stash and the cards after the potions of both have gone round.

    Each goes to whoever has the least life, of those who lack what it heals on average.
    """
    cards = list(party)
    for item in stash.items:
        for _dose in range(_serve_doses(item, cards, dice, rules)):
            stash = equipment.remove_item(stash, _find_stack(item, stash.items), 1, rules)
    for me, card in enumerate(party):
        for item in card.items if isinstance(card, Hero) else ():
            for _dose in range(_serve_doses(item, cards, dice, rules)):
                owner = as_hero(cards[me])
                cards[me] = equipment.remove_item(owner, _find_stack(item, owner.items), 1, rules)
    return stash, cards


def _serve_doses(item: Item, cards: list[Creature], dice: Dice, rules: Rulebook) -> int:
    """Heals the `cards` with as many of the item as they need, and returns how many that is."""
    if not any(item.heals) or item.revives or not consumables.is_remedy(item, item.kind):
        return 0
    gauges = [pools.gauge(card, "life", rules) for card in cards]
    for served in range(item.count):
        needy = [
            me
            for me, life in enumerate(gauges)
            if life.maximum - life.current >= sum(item.heals) / 2
        ]
        if not needy:
            return served
        patient = min(needy, key=lambda me: gauges[me].current)
        cards[patient], _used, _begun = consumables.apply_item(cards[patient], item, dice, rules)
        gauges[patient] = pools.gauge(cards[patient], "life", rules)
    return item.count


def _find_stack(item: Item, items: Sequence[Item]) -> int:
    """Returns where the item is now that some of it, or of what stood before it, is gone."""
    return next(at for at, each in enumerate(items) if replace(each, count=item.count) == item)
