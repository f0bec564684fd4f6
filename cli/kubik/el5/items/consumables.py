"""Using a thing: a potion is drunk, food eaten and a book read. All else is the game master's."""

from dataclasses import replace

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.dice.source import Dice
from kubik.el5.character import conditions, pools
from kubik.el5.character.card import AnyCreature, Hero, Item, item_name
from kubik.el5.combat.blows import throw_within
from kubik.el5.events import Used
from kubik.el5.items import equipment
from kubik.el5.progression import teachers
from kubik.el5.progression.skills import knows
from kubik.el5.rulebook import Numbers, Rulebook
from kubik.el5.terms import WEAPON_KINDS


def is_remedy(thing: Numbers, kind: str | None) -> bool:
    """A weapon's traits are those of its blows."""
    works = any((*thing.heals, *thing.restores, thing.cures, thing.inflicts, thing.revives))
    return works and kind not in (*WEAPON_KINDS, "armor")


def used_up(hero: Hero, at: int, rules: Rulebook) -> Hero:
    """Without one of the item, if it is food or a remedy."""
    item = hero.items[at]
    is_consumed = item.kind == "food" or is_remedy(item, item.kind)
    return equipment.remove(hero, at, 1, rules) if is_consumed else hero


def treated(
    card: AnyCreature, item: Item, dice: Dice, rules: Rulebook, amount: int | None = None
) -> tuple[AnyCreature, Used, list[str]]:
    """The card after the thing has worked on it, what it gave, and the conditions that begin.

    An `amount` was called from real dice.
    """
    if isinstance(card, Hero) and item.kind == "food":
        card = replace(card, fed=True, hunger=0)
    if not is_remedy(item, item.kind):
        return card, Used(item, None, 0), []
    gains = []
    for pool, span in (("life", item.heals), ("crystals", item.restores)):
        current, top = pools.gauge(card, pool, rules)
        given = throw_within(span, dice) if amount is None or not any(span) else amount
        gains.append(
            min(max(given, item.revives and not current and pool == "life"), top - current)
        )
        card = pools.shifted(card, pool, gains[-1], rules)
    card, begun = conditions.marked(card, item, rules)
    return card, Used(item, None, *gains), begun


def read(hero: Hero, book: Item, rules: Rulebook, force: bool) -> Hero:
    """The hero learns all that is new to them in it. The book stays, for the next reader."""
    lessons = [rules.find("feat", lesson) for lesson in book.teaches]
    if not (new := [id for id in lessons if not knows(hero, id)]):
        raise KubikError(
            _(
                "{name} knows all that is in {book}.",
                name=hero.shown_name,
                book=item_name(book, rules),
            )
        )
    for id in new:
        hero, _fees = teachers.learn_feat(hero, id, rules, force)
    return hero
