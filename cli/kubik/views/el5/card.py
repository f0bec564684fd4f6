"""An Enchanted Land card in brief: its alerts, its derived numbers, and its row in a list."""

from typing import Any

from kubik.core.i18n import _, pgettext
from kubik.el5.character import derived, pools
from kubik.el5.character.card import Condition, Creature, Hero
from kubik.el5.character.die_faces import list_amounts_by_face
from kubik.el5.character.strikes import Strike, is_cantrip, main_strikes, strike_objections, strikes
from kubik.el5.items import money
from kubik.el5.items.carrying import weigh_pack
from kubik.el5.progression import advancement
from kubik.el5.rulebook import TRAITS, Rulebook
from kubik.el5.terms import POOLS, WEAPON_KINDS
from kubik.views.el5.arithmetic import armor_json, sum_json
from kubik.views.number_text import format_number
from kubik.views.sheet import Cell, Grid


def armor_text(card: Creature, rules: Rulebook) -> str:
    return ", ".join(map(format_number, derived.armor_class(card, rules).total))


def list_alerts(card: Creature, rules: Rulebook) -> list[str]:
    """Returns what the player has to know about the card as it now stands."""
    if pools.is_dead(card, rules):
        alarms = [_("{name}: dead", name=card.shown_name)]
    else:
        alarms = [f"{card.shown_name}: {alarm}" for alarm in pools.alarms(card, rules)]
    return [*alarms, *strike_objections(card, rules)]


def list_sheet_alarms(card: Creature, rules: Rulebook) -> list[str]:
    """Returns the alerts as they stand under the card's name."""
    if pools.is_dead(card, rules):
        alarms = [pgettext("on a card", "dead")]
    else:
        alarms = pools.alarms(card, rules)
    return [*alarms, *strike_objections(card, rules)]


def strike_json(strike: Strike) -> dict[str, Any]:
    return {
        "id": strike.id,
        "reach": strike.reach,
        "attack": strike.attack.total,
        "damage": strike.damage_range,
        "damage_by_face": list_amounts_by_face(strike),
        "time_factor": strike.time.total,
        "crystals": strike.crystals,
        "usable": not strike.objections,
        "for_friends": strike.for_friends,
        **{trait: getattr(strike.traits, trait) for trait in TRAITS},
        "arithmetic": {
            "attack": sum_json(strike.attack),
            "damage": sum_json(strike.bonus),
            "time_factor": sum_json(strike.time),
        },
    }


def _condition_json(condition: Condition) -> dict[str, Any]:
    document = {"name": condition.name, "rounds": condition.rounds}
    if condition.days:
        document["days"] = condition.days
    return document


def derived_json(card: Creature, rules: Rulebook) -> dict[str, Any]:
    main = main_strikes(card, rules)
    time_factors = {
        reach: main[reach].time.total if reach in main else None for reach in WEAPON_KINDS
    }
    options = strikes(card, rules)
    document: dict[str, Any] = {
        **{pool: pools.gauge(card, pool, rules)._asdict() for pool in POOLS},
        "conditions": [_condition_json(condition) for condition in card.conditions],
        "dead": pools.is_dead(card, rules),
        "armor_class": armor_json(derived.armor_class(card, rules)),
        "time_factor": time_factors,
        "strikes": [strike_json(strike) for strike in options if not is_cantrip(strike)],
        "cantrip": next((strike_json(strike) for strike in options if is_cantrip(strike)), None),
    }
    if isinstance(card, Hero):
        document["stats"] = derived.current_stats(card, rules)
        pack = weigh_pack(card, rules)
        document["load"] = {"weight": pack.weight, "limit": pack.limit}
        document["purse"] = money.make_change(card.coins, rules)
        document["xp_to_next_level"] = advancement.xp_to_next_level(card, rules)
    return document


def _gauge_text(gauge: pools.Gauge) -> str:
    """Returns a pool as in 7/12. A full one needs one number, which leaves the names more room."""
    if gauge.current < gauge.maximum:
        return f"{gauge.current}/{gauge.maximum}"
    return str(gauge.maximum)


def summary_row(card: Creature, rules: Rulebook) -> list[Cell]:
    """Returns the card's cells in a list. A plus after the level means that a choice is waiting."""
    if isinstance(card, Hero):
        who = f"{rules.name('race', card.race)} {rules.name('role', card.role)}"
        level = f"{card.level}+" if card.choices else str(card.level)
        coins = str(card.coins)
    else:
        who = _("monster")
        level = "" if card.monster.level is None else str(card.monster.level)
        coins = ""
    life = pools.gauge(card, "life", rules)
    crystals = pools.gauge(card, "crystals", rules)
    return [
        who,
        level,
        _gauge_text(life) if life.current else pgettext("on a card", "dead"),
        _gauge_text(crystals) if crystals.maximum else "",
        armor_text(card, rules).replace(" ", ""),
        coins,
    ]


def summary_grid(rows: list[list[Cell]], rules: Rulebook) -> Grid:
    life = rules.name("pool", "life")
    crystals = rules.name("pool", "crystals")
    headers = (_("card"), _("name"), _("who"), _("lvl"), life, crystals, _("AC"), _("coins"))
    return Grid(headers, rows, "<<<>>>>>")
