"""Using a thing: a potion is drunk, food eaten and a book read. All else is the game master's."""

from collections.abc import Iterator
from dataclasses import replace

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.dice.source import Dice, ListedDice
from kubik.el5.character import pools
from kubik.el5.character.card import AnyCreature, Creature, Hero, Item, item_name
from kubik.el5.character.conditions import condition_name
from kubik.el5.combat.blows import throw_within
from kubik.el5.combat.hits import CardTarget
from kubik.el5.events import Used
from kubik.el5.items import equipment
from kubik.el5.progression import teachers
from kubik.el5.progression.skills import has_feat
from kubik.el5.rulebook import ItemNumbers, Rulebook
from kubik.el5.terms import WEAPON_KINDS


def is_remedy(thing: ItemNumbers, kind: str | None) -> bool:
    """Whether the thing works on whoever takes it, as a potion does.

    Arms and armour never do: a weapon's traits are those of its blows.
    """
    if kind in WEAPON_KINDS or kind == "armor":
        return False
    return any((*thing.heals, *thing.restores, thing.cures, thing.inflicts, thing.revives))


def list_spans(item: Item) -> list[tuple[int, int]]:
    """Returns the ranges that are rolled when the item is used: of life, and of crystals."""
    if not is_remedy(item, item.kind):
        return []
    return [span for span in (item.heals, item.restores) if any(span)]


def waste_objections(card: Creature, name: str, remedy: Item, rules: Rulebook) -> Iterator[str]:
    """Yields an objection if no roll of the remedy would change the card, which goes by `name`."""
    after, _used, begun = apply_item(card, remedy, ListedDice([]), rules, amount=1)
    if after != card or begun or remedy.teaches:
        return
    reasons = []
    if any(remedy.heals):
        reasons.append(_("life is full"))
    if any(remedy.restores):
        reasons.append(_("crystals are full"))
    if remedy.cures:
        reasons.append(_("there is nothing for it to cure"))
    if remedy.inflicts:
        condition = condition_name(remedy.inflicts, rules)
        reasons.append(_("“{condition}” lasts longer as it is", condition=condition))
    yield _(
        "{name} has no need of “{thing}”: {reasons}.",
        name=name,
        thing=item_name(remedy, rules),
        reasons=", ".join(reasons),
    )


def list_amount_warnings(item: Item, amount: int, rules: Rulebook) -> list[str]:
    """Returns a warning for each of the item's ranges that a called amount is outside."""
    return [
        _(
            "{amount} is outside the range of {strike}, {low}–{high}, and stands as called.",
            amount=amount,
            strike=item_name(item, rules),
            low=low,
            high=high,
        )
        for low, high in list_spans(item)
        if not low <= amount <= high
    ]


def consume_item(hero: Hero, at: int, rules: Rulebook) -> Hero:
    """Returns the hero with one fewer of the item at this index, if it is food or a remedy."""
    item = hero.items[at]
    if item.kind == "food" or is_remedy(item, item.kind):
        return equipment.remove_item(hero, at, 1, rules)
    return hero


def apply_item(
    card: AnyCreature, item: Item, dice: Dice, rules: Rulebook, amount: int | None = None
) -> tuple[AnyCreature, Used, list[str]]:
    """Returns the card after the item has worked on it, what it gave, and the conditions begun.

    An `amount` was called from real dice, and takes the place of the item's rolls.
    """
    if isinstance(card, Hero) and item.kind == "food":
        card = replace(card, fed=True, hunger=0)
    if not is_remedy(item, item.kind):
        return card, Used(item, on=None, healed=0), []
    life = _roll_amount(item.heals, dice, amount)
    if item.revives and pools.is_dead(card, rules):
        life = max(life, 1)
    card, healed = _restore_pool(card, "life", life, rules)
    crystals = _roll_amount(item.restores, dice, amount)
    card, restored = _restore_pool(card, "crystals", crystals, rules)
    patient = CardTarget(card, rules)
    patient.apply_traits(item)
    return patient.card, Used(item, on=None, healed=healed, restored=restored), patient.begun


def _roll_amount(span: tuple[int, int], dice: Dice, called: int | None) -> int:
    """Rolls within the span, unless real dice were `called`. An empty span ignores those."""
    if called is not None and any(span):
        return max(called, 0)
    return throw_within(span, dice)


def _restore_pool(
    card: AnyCreature, pool: str, amount: int, rules: Rulebook
) -> tuple[AnyCreature, int]:
    """Returns the card with up to `amount` more in the pool, and how much there was room for."""
    gauge = pools.gauge(card, pool, rules)
    gain = min(amount, gauge.maximum - gauge.current)
    return pools.change_pool(card, pool, gain, rules), gain


def read_book(hero: Hero, book: Item, rules: Rulebook, force: bool) -> Hero:
    """Teaches the hero all that is new to them in a book. The book stays, for the next reader."""
    feat_ids = [rules.find("feat", name) for name in book.teaches]
    new_ids = [id for id in feat_ids if not has_feat(hero, id)]
    if not new_ids:
        raise KubikError(
            _(
                "{name} knows all that is in {book}.",
                name=hero.shown_name,
                book=item_name(book, rules),
            )
        )
    for id in new_ids:
        hero, _fees = teachers.learn_feat(hero, id, rules, force)
    return hero
