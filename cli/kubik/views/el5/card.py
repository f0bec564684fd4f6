"""An Enchanted Land card as facts to compare, as JSON, and as a row of the party's table."""

from typing import Any

from kubik.core.i18n import _, ngettext
from kubik.el5.character import derived, pools
from kubik.el5.character.card import (
    NO_STATUS,
    Beast,
    Condition,
    Creature,
    Hero,
    is_plain_ware,
    item_name,
)
from kubik.el5.character.conditions import shown_name
from kubik.el5.character.strikes import Strike, main_strikes, objections_to, strikes
from kubik.el5.items import money
from kubik.el5.items.carrying import load
from kubik.el5.progression import advancement
from kubik.el5.progression.skills import feats
from kubik.el5.rulebook import TRAITS, Rulebook
from kubik.el5.terms import POOLS, WEAPON_KINDS
from kubik.views.changes import Fact, Facts
from kubik.views.el5.arithmetic import armor_json, reach_name, sum_json
from kubik.views.plain import number
from kubik.views.sheet import Cell, Grid


def armor_text(card: Creature, rules: Rulebook) -> str:
    return ", ".join(map(number, derived.armor_class(card, rules).total))


def facts(card: Creature, rules: Rulebook) -> Facts:
    found = {
        "name": Fact(_("name"), card.name),
        "name_ru": Fact(_("name in Russian"), card.name_ru),
    }
    if isinstance(card, Hero):
        found |= _standing(card, rules) | _training(card, rules) | _belongings(card, rules)
    else:
        found |= _of_beast(card.monster, rules)
    for pool in POOLS:
        name, (current, top) = rules.name("pool", pool), pools.gauge(card, pool, rules)
        found[f"{pool}.maximum"] = Fact(_("maximum {pool}", pool=name), top)
        found[f"{pool}.current"] = Fact(name, current)
    for condition in card.conditions:
        found[f"conditions.{condition.name}"] = _of_condition(condition, rules)
    armor = armor_json(derived.armor_class(card, rules))
    found["armor_class"] = Fact(_("armour class"), armor, armor_text(card, rules))
    for reach, strike in sorted(main_strikes(card, rules).items()):
        if reach in WEAPON_KINDS:
            label = _("time factor ({reach})", reach=reach_name(reach))
            found[f"time_factor.{reach}"] = Fact(label, strike.time.total, absent=None)
    return found


def _of_condition(condition: Condition, rules: Rulebook) -> Fact:
    name, rounds = shown_name(condition.name, rules), condition.rounds
    lasts = ngettext("{n} round", "{n} rounds", rounds) if rounds else _("until removed")
    label = _("condition “{name}”:", name=name)
    gone = _("condition “{name}” ends", name=name)
    return Fact(label, rounds or True, lasts, False, f"{label} {lasts}", gone)


def _of_beast(beast: Beast, rules: Rulebook) -> dict[str, Fact]:
    labels = {
        "reward": _("xp for a kill"), "level": _("level"), "speed": rules.name("stat", "speed"),
        "tactics": _("tactics"), "morale": _("morale"), "row": _("row"), "kin": _("kin"),
        "regeneration": _("regeneration"), "about": _("nature"), "about_ru": _("nature"),
        "time_factor": _("time factor"),
    }  # fmt: skip
    return {f"monster.{key}": Fact(label, getattr(beast, key)) for key, label in labels.items()}


def _standing(hero: Hero, rules: Rulebook) -> dict[str, Fact]:
    found = {
        "race": Fact(_("race"), hero.race, rules.name("race", hero.race)),
        "role": Fact(_("role"), hero.role, rules.name("role", hero.role)),
        "alignment": Fact(_("alignment"), hero.alignment, rules.name("alignment", hero.alignment)),
        "xp": Fact(_("xp"), hero.xp),
        "level": Fact(_("level"), hero.level),
        "choices": Fact(_("choices to make"), hero.choices),
        "coins": Fact(_("coins"), hero.coins),
        "hunger": Fact(_("days without food"), hero.hunger),
        "titles": Fact(_("titles"), hero.titles or None, rules.listed("title", hero.titles)),
    }
    for stat, now in derived.stats_now(hero, rules).items():
        name, value = rules.name("stat", stat), hero.stats[stat]
        found[f"stats.{stat}"] = Fact(name, value)
        found[f"effects.{stat}"] = Fact(_("effect on {stat}", stat=name), now - value)
    return found


def _training(hero: Hero, rules: Rulebook) -> dict[str, Fact]:
    found = {}
    for id in rules.skills:
        name, mastery = rules.name("skill", id), hero.mastery(id)
        status = rules.name("status", mastery.status)
        found[f"skills.{id}.units"] = Fact(name, mastery.units)
        found[f"skills.{id}.knowledge"] = Fact(
            _("{skill} (knowledge)", skill=name), mastery.knowledge
        )
        found[f"skills.{id}.status"] = Fact(
            _("{skill} (status)", skill=name), mastery.status, status
        )
    for key, known in (("spells", hero.spells), ("techniques", hero.techniques)):
        for id in known:
            name = str(feats(rules)[id].name)
            learns, forgets = _("learns “{feat}”", feat=name), _("forgets “{feat}”", feat=name)
            found[f"{key}.{id}"] = Fact(name, True, "", False, learns, forgets)
    return found


def _belongings(hero: Hero, rules: Rulebook) -> dict[str, Fact]:
    found: dict[str, Fact] = {}
    for item in hero.items:
        name = item_name(item, rules)
        key = f"items.{item.id if is_plain_ware(item, rules) else item.name}"
        owned = found.get(f"{key}.count", Fact(name, 0))
        found[f"{key}.count"] = owned._replace(value=owned.value + item.count)
        if item.equipped:
            moves = _("puts on {item}", item=name), _("takes off {item}", item=name)
            if item.kind in WEAPON_KINDS:
                moves = _("takes up {item}", item=name), _("puts away {item}", item=name)
            found[f"{key}.equipped"] = Fact(name, True, "", False, *moves)
    return found


def hints(card: Creature, rules: Rulebook) -> list[str]:
    """What the player has to know about the card as it now stands."""
    alarms = (f"{card.shown_name}: {alarm}" for alarm in pools.alarms(card, rules))
    return [*alarms, *objections_to(card, rules)]


def strike_json(strike: Strike) -> dict[str, Any]:
    return {
        "id": strike.id,
        "reach": strike.reach,
        "attack": strike.attack.total,
        "damage": strike.damage_range,
        "time_factor": strike.time.total,
        "crystals": strike.crystals,
        "usable": not strike.objections,
        "for_friends": strike.for_friends,
        **{key: getattr(strike.traits, key) for key in TRAITS},
        "arithmetic": {
            "attack": sum_json(strike.attack),
            "damage": sum_json(strike.bonus),
            "time_factor": sum_json(strike.time),
        },
    }


def derived_json(card: Creature, rules: Rulebook) -> dict[str, Any]:
    main = main_strikes(card, rules)
    document = {
        **{pool: pools.gauge(card, pool, rules)._asdict() for pool in POOLS},
        "conditions": [{"name": each.name, "rounds": each.rounds} for each in card.conditions],
        "dead": pools.is_dead(card, rules),
        "armor_class": armor_json(derived.armor_class(card, rules)),
        "time_factor": {r: main[r].time.total if r in main else None for r in WEAPON_KINDS},
        "strikes": [strike_json(strike) for strike in strikes(card, rules)],
    }
    if isinstance(card, Hero):
        document["stats"] = derived.stats_now(card, rules)
        pack = load(card, rules)
        document["load"] = {"weight": pack.weight, "limit": pack.limit}
        document["purse"] = money.change(card.coins, rules)
        document["xp_to_next_level"] = advancement.xp_to_next_level(card, rules)
    return document


def _gauge_text(gauge: pools.Gauge) -> str:
    """A full pool needs one number, which leaves the names more room."""
    return f"{gauge.current}/" * (gauge.current < gauge.maximum) + str(gauge.maximum)


def summary_row(card: Creature, rules: Rulebook) -> list[Cell]:
    if not isinstance(card, Hero):
        who, coins = _("monster"), ""
        level = "" if card.monster.level is None else str(card.monster.level)
    else:
        who = f"{rules.name('race', card.race)} {rules.name('role', card.role)}"
        level, coins = f"{card.level}{'+' * bool(card.choices)}", str(card.coins)
    life, crystals = (pools.gauge(card, pool, rules) for pool in POOLS[:2])
    return [
        who,
        level,
        _gauge_text(life) if life.current else _("dead"),
        _gauge_text(crystals) * bool(crystals.maximum),
        armor_text(card, rules).replace(" ", ""),
        coins,
    ]


def summary_grid(rows: list[list[Cell]], rules: Rulebook) -> Grid:
    pool_names = (rules.name("pool", pool) for pool in POOLS[:2])
    headers = (_("card"), _("name"), _("who"), _("lvl"), *pool_names, _("AC"), _("coins"))
    return Grid(headers, rows, "<<<>>>>>")


def skill_text(hero: Hero, id: str, rules: Rulebook) -> str:
    mastery = hero.mastery(id)
    more = [rules.name("status", mastery.status)] * (mastery.status != NO_STATUS)
    more += [_("knowledge {n}", n=mastery.knowledge)] * bool(mastery.knowledge)
    return f"{rules.name('skill', id)} {mastery.units}" + f" ({', '.join(more)})" * bool(more)
