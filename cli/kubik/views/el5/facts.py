"""An Enchanted Land card as facts, which are compared to see what a command has changed."""

from kubik.core.i18n import _, ngettext
from kubik.core.names import Name
from kubik.el5.character import derived, pools
from kubik.el5.character.card import (
    Beast,
    Condition,
    Creature,
    Hero,
    Monster,
)
from kubik.el5.character.conditions import condition_name
from kubik.el5.character.strikes import main_strikes
from kubik.el5.progression.skills import feats
from kubik.el5.rulebook import Rulebook
from kubik.el5.terms import POOLS, WEAPON_KINDS
from kubik.views.changes import Fact, Facts
from kubik.views.el5.arithmetic import armor_json, reach_name
from kubik.views.el5.card import armor_text
from kubik.views.el5.descriptions import days_text
from kubik.views.el5.item_facts import list_item_facts


def list_facts(card: Creature, rules: Rulebook) -> Facts:
    """Returns the card's facts, in the order in which their changes are shown."""
    facts = {
        "name": Fact(_("name"), card.name),
        "name_ru": Fact(_("name in Russian"), card.name_ru),
    }
    if isinstance(card, Hero):
        facts |= _hero_facts(card, rules)
        facts |= _stat_facts(card, rules)
        facts |= _skill_facts(card, rules)
        facts |= _feat_facts(card, rules)
        facts |= list_item_facts(card.items, rules)
    else:
        facts |= _monster_facts(card.monster, rules)
        facts |= _attack_facts(card)
        facts["hunger"] = Fact(_("days without food"), card.hunger)
    facts |= _fighting_facts(card, rules)
    return facts


def _fighting_facts(card: Creature, rules: Rulebook) -> Facts:
    facts = {}
    for pool in POOLS:
        name = rules.name("pool", pool)
        gauge = pools.gauge(card, pool, rules)
        facts[f"{pool}.maximum"] = Fact(_("maximum {pool}", pool=name), gauge.maximum)
        facts[f"{pool}.current"] = Fact(name, gauge.current)
    for condition in card.conditions:
        facts[f"conditions.{condition.name}"] = _condition_fact(condition, rules)
    armor = armor_json(derived.armor_class(card, rules))
    facts["armor_class"] = Fact(_("armour class"), armor, armor_text(card, rules))
    for reach, strike in sorted(main_strikes(card, rules).items()):
        if reach in WEAPON_KINDS:
            label = _("time factor ({reach})", reach=reach_name(reach))
            facts[f"time_factor.{reach}"] = Fact(label, strike.time.total, absent=None)
    return facts


def _condition_fact(condition: Condition, rules: Rulebook) -> Fact:
    """Returns a fact whose value is the rounds or days left, or True if it has no end."""
    name = condition_name(condition.name, rules)
    value: object = True
    lasts = _("until removed")
    if condition.days:
        value = {"days": condition.days}
        lasts = days_text(condition.days)
    elif condition.rounds:
        value = condition.rounds
        lasts = ngettext("{n} round", "{n} rounds", condition.rounds)
    label = _("condition “{name}”:", name=name)
    goes = _("condition “{name}” ends", name=name)
    return Fact(label, value, text=lasts, absent=False, comes=f"{label} {lasts}", goes=goes)


def _monster_facts(beast: Beast, rules: Rulebook) -> Facts:
    return {
        "monster.reward": Fact(_("xp for a kill"), beast.reward),
        "monster.level": Fact(_("level"), beast.level),
        "monster.speed": Fact(rules.name("stat", "speed"), beast.speed),
        "monster.tactics": Fact(_("tactics"), beast.tactics),
        "monster.morale": Fact(_("morale"), beast.morale),
        "monster.row": Fact(_("row"), beast.row),
        "monster.kin": Fact(_("kin"), beast.kin),
        "monster.regeneration": Fact(_("regeneration"), beast.regeneration),
        "monster.about": Fact(_("nature"), beast.about),
        "monster.about_ru": Fact(_("nature"), beast.about_ru),
        "monster.time_factor": Fact(_("time factor"), beast.time_factor),
    }


def _hero_facts(hero: Hero, rules: Rulebook) -> Facts:
    return {
        "race": Fact(_("race"), hero.race, rules.name("race", hero.race)),
        "role": Fact(_("role"), hero.role, rules.name("role", hero.role)),
        "alignment": Fact(_("alignment"), hero.alignment, rules.name("alignment", hero.alignment)),
        "xp": Fact(_("xp"), hero.xp),
        "level": Fact(_("level"), hero.level),
        "choices": Fact(_("choices to make"), hero.choices),
        "coins": Fact(_("coins"), hero.coins),
        "hunger": Fact(_("days without food"), hero.hunger),
        "titles": Fact(_("titles"), hero.titles or None, rules.join_names("title", hero.titles)),
    }


def _stat_facts(hero: Hero, rules: Rulebook) -> Facts:
    facts = {}
    for stat, value_now in derived.current_stats(hero, rules).items():
        name = rules.name("stat", stat)
        own_value = hero.stats[stat]
        facts[f"stats.{stat}"] = Fact(name, own_value)
        facts[f"effects.{stat}"] = Fact(_("effect on {stat}", stat=name), value_now - own_value)
    return facts


def _skill_facts(hero: Hero, rules: Rulebook) -> Facts:
    facts = {}
    for skill in rules.skills:
        name = rules.name("skill", skill)
        mastery = hero.mastery(skill)
        facts[f"skills.{skill}.units"] = Fact(name, mastery.units)
        facts[f"skills.{skill}.knowledge"] = Fact(
            _("{skill} (knowledge)", skill=name), mastery.knowledge
        )
        facts[f"skills.{skill}.status"] = Fact(
            _("{skill} (status)", skill=name), mastery.status, rules.name("status", mastery.status)
        )
    return facts


def _feat_facts(hero: Hero, rules: Rulebook) -> Facts:
    facts = {}
    for key, known in (("spells", hero.spells), ("techniques", hero.techniques)):
        for feat in known:
            facts[f"{key}.{feat}"] = _known_fact(feats(rules)[feat].name)
    return facts


def _attack_facts(monster: Monster) -> Facts:
    return {
        f"attacks.{attack.name}": _known_fact(Name(attack.name, attack.name_ru))
        for attack in monster.attacks
    }


def _known_fact(name: Name) -> Fact:
    learns = _("learns “{feat}”", feat=name)
    forgets = _("forgets “{feat}”", feat=name)
    return Fact(str(name), True, absent=False, comes=learns, goes=forgets)
