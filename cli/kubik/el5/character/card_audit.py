"""Finding what a card holds that the rules would not have given it, though a game master may."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from kubik.core.advice import Advice, advise, suggest_command
from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.dice.source import RandomDice
from kubik.el5.character import pools
from kubik.el5.character.card import Creature, Hero, Loot, item_name
from kubik.el5.character.strikes import strike_objections
from kubik.el5.creation import eligibility
from kubik.el5.items import equipment
from kubik.el5.progression import advancement, levels, skills
from kubik.el5.rulebook import Rulebook
from kubik.el5.terms import POOLS, WEAPON_KINDS


class _Doubt(NamedTuple):
    """A warning, and the key of the card that it is about."""

    key: str
    message: str
    fix: str | Advice = ""


def audit_card(card: Creature, rules: Rulebook) -> list[KubikError]:
    """Returns the warnings about a card, each with the key that it is about."""
    doubts = list(_audit_pools(card, rules))
    if isinstance(card, Hero):
        doubts += _audit_role(card, rules)
        doubts += _audit_level(card, rules)
        doubts += _audit_skills(card, rules)
        doubts += _audit_items(card, rules)
    elif card.monster.loot:
        doubts += _audit_loot(card.monster.loot, rules)
    told = {doubt.message for doubt in doubts}
    doubts += [_Doubt("", each) for each in strike_objections(card, rules) if each not in told]
    return [
        KubikError(doubt.message, fix=doubt.fix, key=doubt.key) for doubt in dict.fromkeys(doubts)
    ]


def unearned_level_warnings(hero: Hero, rules: Rulebook) -> list[str]:
    """Returns a warning if the hero's level is above what their experience gives.

    Levels are never lost, so this may also follow from a penalty.
    """
    earned = levels.level_for(advancement.curve_of(hero, rules), hero.xp, rules.levels)
    if earned >= hero.level:
        return []
    return [_("The experience is only enough for level {level}.", level=earned)]


def _audit_pools(card: Creature, rules: Rulebook) -> Iterator[_Doubt]:
    for pool in POOLS:
        stored = pools.stored_pool(card, pool)
        top = pools.maximum(card, pool, rules).total
        if (stored.current or 0) > top:
            message = _("This is above the maximum, and counts as {top}.", top=top)
            yield _Doubt(f"{pool}.current", message)
        if isinstance(card, Hero) and stored.base is None and stored.maximum is None:
            yield _Doubt(f"{pool}.base", _("The roll is not given, so an average one is used."))


def _audit_role(hero: Hero, rules: Rulebook) -> Iterator[_Doubt]:
    for message in eligibility.race_objections(hero.race, hero.role, rules):
        yield _Doubt("role", message)
    for message in eligibility.alignment_objections(hero.race, hero.role, hero.alignment, rules):
        yield _Doubt("alignment", message)


def _audit_level(hero: Hero, rules: Rulebook) -> Iterator[_Doubt]:
    earned = advancement.grant_due_levels(hero, rules).level
    if earned > hero.level:
        message = _("The experience is enough for level {level}.", level=earned)
        advance = suggest_command("advance", _("CARD"))
        yield _Doubt("level", message, advise(_("Take it: {command}"), command=advance))
    for message in unearned_level_warnings(hero, rules):
        yield _Doubt("level", message)
    if hero.choices > hero.level:
        yield _Doubt("choices", _("There are more choices than levels."))


def _audit_skills(hero: Hero, rules: Rulebook) -> Iterator[_Doubt]:
    for skill in hero.skills:
        for message in skills.mastery_objections(hero, skill, rules):
            yield _Doubt(f"skills.{skill}", message)
        for message in skills.parent_status_objections(hero, skill, rules):
            yield _Doubt(f"skills.{skill}", message)


def _audit_items(hero: Hero, rules: Rulebook) -> Iterator[_Doubt]:
    for message in equipment.outfit_objections(hero, rules):
        yield _Doubt("items", message)
    for item in hero.items:
        if item.kind in WEAPON_KINDS and not any(item.damage):
            message = _("{name} is a weapon with no damage.", name=item_name(item, rules))
            yield _Doubt("items", message)


def _audit_loot(loot: Loot, rules: Rulebook) -> Iterator[_Doubt]:
    from kubik.el5.items.loot import roll_loot_coins

    try:
        roll_loot_coins(loot, RandomDice(random.Random()), rules)
    except KubikError as error:
        yield _Doubt("monster.loot.coins", error.message)
