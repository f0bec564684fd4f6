"""What a card holds that the rules would not have given it. A game master may well have."""

import random
from collections.abc import Iterator

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.dice.source import RandomDice
from kubik.el5.character import pools
from kubik.el5.character.card import Creature, Hero, Monster, item_name
from kubik.el5.character.derived import unarmed_time_factor
from kubik.el5.character.strikes import strikes, too_slow
from kubik.el5.creation import eligibility
from kubik.el5.items import equipment
from kubik.el5.progression import advancement, levels, skills
from kubik.el5.rulebook import Rulebook
from kubik.el5.terms import POOLS, WEAPON_KINDS


def doubts(card: Creature, rules: Rulebook) -> list[KubikError]:
    """Warnings, each with the key of the card that it is about."""
    found = [*_of_pools(card, rules), *(_of_hero(card, rules) if isinstance(card, Hero) else ())]
    if isinstance(card, Monster) and card.monster.loot:
        from kubik.el5.items.loot import loot_coins

        try:
            loot_coins(card.monster.loot, RandomDice(random.Random()), rules)
        except KubikError as error:
            found.append(("monster.loot.coins", error.message))
    worn = unarmed_time_factor(card, rules)
    found += [("", t) for s in strikes(card, rules) for t in too_slow(str(s.name), s.time, worn)]
    return [KubikError(message, key=key) for key, message in dict.fromkeys(found)]


def _of_pools(card: Creature, rules: Rulebook) -> Iterator[tuple[str, str]]:
    for pool in POOLS:
        stored, top = getattr(card, pool), pools.maximum(card, pool, rules).total
        if (stored.current or 0) > top:
            yield f"{pool}.current", _("This is above the maximum, and counts as {top}.", top=top)
        if isinstance(card, Hero) and stored.base is None and stored.maximum is None:
            yield f"{pool}.base", _("The roll is not given, so an average one is used.")


def unearned_level(hero: Hero, rules: Rulebook) -> list[str]:
    """Levels are never lost, so this may also follow from a penalty."""
    earned = levels.level_for(advancement.curve_of(hero, rules), hero.xp, rules.levels)
    return [_("The experience is only enough for level {level}.", level=earned)] * (
        earned < hero.level
    )


def _of_hero(hero: Hero, rules: Rulebook) -> Iterator[tuple[str, str]]:
    yield from (("role", text) for text in eligibility.race_objections(hero.race, hero.role, rules))
    for text in eligibility.alignment_objections(hero.race, hero.role, hero.alignment, rules):
        yield "alignment", text
    if (earned := advancement.gain(hero, 0, rules).level) > hero.level:
        yield (
            "level",
            _("The experience is enough for level {level}: run kubik advance.", level=earned),
        )
    yield from (("level", text) for text in unearned_level(hero, rules))
    if hero.choices > hero.level:
        yield "choices", _("There are more choices than levels.")
    for skill in hero.skills:
        found = (*skills.objections(hero, skill, rules), *skills.outranking(hero, skill, rules))
        yield from ((f"skills.{skill}", text) for text in found)
    yield from (("items", text) for text in equipment.outfit_objections(hero, rules))
    for item in hero.items:
        if item.kind in WEAPON_KINDS and not any(item.damage):
            yield "items", _("{name} is a weapon with no damage.", name=item_name(item, rules))
