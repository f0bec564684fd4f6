"""The sheet of an Enchanted Land hero or monster."""

from kubik.core.i18n import _, ngettext
from kubik.core.names import Name
from kubik.dice import el
from kubik.el5.character import derived, pools
from kubik.el5.character.card import Beast, Creature, Hero, Loot, complete_item, item_name
from kubik.el5.character.strikes import Strike, strikes
from kubik.el5.combat.blows import need_to_hit
from kubik.el5.items import money
from kubik.el5.items.carrying import weigh_pack
from kubik.el5.progression import advancement
from kubik.el5.rulebook import Rulebook, value_on_scale
from kubik.el5.terms import POOLS, REACHES
from kubik.views.el5.arithmetic import reach_name
from kubik.views.el5.card import list_alerts
from kubik.views.el5.descriptions import (
    condition_text,
    damage_text,
    feat_text,
    item_text,
    list_stat_changes,
    list_traits,
    skill_text,
)
from kubik.views.el5.outfit import outfit_grid
from kubik.views.number_text import format_number, format_signed
from kubik.views.sheet import Bar, Cell, Grid, Sheet, named_rolls_line


def make_sheet(card: Creature, rules: Rulebook) -> Sheet:
    footer = _(
        "Enchanted Land, rules EL-5 by Alazir (Alexander Kravchenko). This sheet is unofficial, "
        "made with kubik; numbers that the rulebook lacks are house values."
    )
    alarms = [alert.removeprefix(f"{card.shown_name}: ") for alert in list_alerts(card, rules)]
    if isinstance(card, Hero):
        return Sheet(
            title=card.shown_name,
            subtitle=_hero_subtitle(card, rules),
            alarms=alarms,
            main=[_stats_grid(card, rules)],
            beside=_fighting_grids(card, rules),
            facts=_drop_empty_lines(_hero_lines(card, rules)),
            footer=footer,
            wide=[outfit_grid(card, rules)],
            reference=[_to_hit_grid(rules)],
        )
    level = card.monster.level
    lines = _monster_lines(card.monster, rules)
    lines += [_conditions_line(card, rules), named_rolls_line(card)]
    return Sheet(
        title=card.shown_name,
        subtitle=_("monster") if level is None else _("monster of level {level}", level=level),
        alarms=alarms,
        main=_fighting_grids(card, rules),
        beside=[],
        facts=_drop_empty_lines(lines),
        footer=footer,
    )


def _drop_empty_lines(lines: list[tuple[str, str]]) -> list[tuple[str, str]]:
    return [(label, text) for label, text in lines if text]


def _conditions_line(card: Creature, rules: Rulebook) -> tuple[str, str]:
    return _("conditions"), ", ".join(condition_text(each, rules) for each in card.conditions)


def _fighting_grids(card: Creature, rules: Rulebook) -> list[Grid]:
    """Returns the pools, the armour class and the strikes."""
    bars: list[list[Cell]] = []
    for pool in POOLS:
        gauge = pools.gauge(card, pool, rules)
        if gauge.maximum or isinstance(card, Hero):
            bars.append([rules.name("pool", pool), Bar(gauge.current, gauge.maximum)])
    armor = [_("armour class"), *map(format_number, derived.armor_class(card, rules).total)]
    return [
        Grid(("", ""), bars, "<<"),
        Grid(("", *map(reach_name, REACHES)), [armor], "<>>>"),
        _strikes_grid(card, rules),
    ]


def _strikes_grid(card: Creature, rules: Rulebook) -> Grid:
    rows = []
    for strike in strikes(card, rules):
        if strike.does_nothing:
            continue
        attack = "" if strike.for_friends else format_signed(strike.attack.total)
        damage = damage_text(strike)
        if not damage:
            damage = _("stuns") if strike.traits.stuns else "—"
        time = format_number(strike.time.total)
        # A hero's spells and techniques have their traits beside their names, below.
        traits = "" if isinstance(card, Hero) else _reach_and_traits_text(strike, rules)
        rows.append([str(strike.name), attack, damage, time, str(strike.crystals or ""), traits])
    headers = ("", _("attack"), _("damage"), _("TF"), _("cost"), "")
    return Grid(headers, rows, "<>>>><").without_empty_columns()


def _reach_and_traits_text(strike: Strike, rules: Rulebook) -> str:
    words = list_traits(strike.traits, rules)
    if strike.reach != "melee" and not strike.for_friends:
        words.insert(0, reach_name(strike.reach))
    return ", ".join(words)


def _to_hit_grid(rules: Rulebook) -> Grid:
    """Returns the rulebook's table 5: the roll that hits, by armour class plus attack."""
    rule = rules.combat.to_hit
    easiest = rule.base - rule.least
    hardest = rule.base - rule.most
    sums = range(easiest, hardest - 1, -1)[: el.EL_TOP]
    needs = [str(need_to_hit(each, 0, rule) or "—") for each in sums]
    headers = (_("AC + attack"), *map(format_number, sums))
    return Grid(headers, [[_("roll to hit"), *needs]], "<" + ">" * len(sums))


def _hero_subtitle(hero: Hero, rules: Rulebook) -> str:
    return _(
        "{race} {role}, {alignment}, level {level}",
        race=rules.name("race", hero.race),
        role=rules.name("role", hero.role),
        alignment=rules.name("alignment", hero.alignment),
        level=hero.level,
    )


def _stats_grid(hero: Hero, rules: Rulebook) -> Grid:
    rows = []
    for stat, value_now in derived.current_stats(hero, rules).items():
        bonus = format_signed(value_on_scale(rules.stats.rolls, value_now))
        rows.append([rules.name("stat", stat), str(hero.stats[stat]), str(value_now), bonus])
    return Grid(("", _("own"), _("now"), "±"), rows, "<>>>")


def _hero_lines(hero: Hero, rules: Rulebook) -> list[tuple[str, str]]:
    carried = [item for item in hero.items if not item.equipped]
    hunger = ngettext("{n} day", "{n} days", hero.hunger) if hero.hunger else ""
    return [
        (_("xp"), progress_text(hero, rules)),
        (_("effects"), ", ".join(list_stat_changes(hero.effects, rules))),
        _conditions_line(hero, rules),
        (_("titles"), rules.join_names("title", hero.titles)),
        (_("skills"), ", ".join(skill_text(hero, id, rules) for id in hero.skills)),
        (_("spells"), ", ".join(feat_text(id, rules) for id in hero.spells)),
        (_("techniques"), ", ".join(feat_text(id, rules) for id in hero.techniques)),
        named_rolls_line(hero),
        (_("equipped"), ", ".join(item_text(item, rules) for item in hero.equipped_items())),
        (_("carried"), ", ".join(item_text(item, rules) for item in carried)),
        (_("load"), _load_text(hero, rules)),
        (_("hunger"), hunger),
        (_("purse"), _purse_text(hero.coins, rules)),
    ]


def progress_text(hero: Hero, rules: Rulebook) -> str:
    """Returns the hero's experience, what the next level needs, and the choices that wait."""
    text = str(hero.xp)
    missing = advancement.xp_to_next_level(hero, rules)
    if missing == 0:
        text += "; " + _("a new level is due: run kubik advance")
    elif missing:
        text += "; " + _("{missing} more to level {level}", missing=missing, level=hero.level + 1)
    if hero.choices:
        text += "; " + ngettext("{n} choice to make", "{n} choices to make", hero.choices)
    return text


def _load_text(hero: Hero, rules: Rulebook) -> str:
    pack = weigh_pack(hero, rules)
    if not pack.weight:
        return ""
    text = _("{weight} of {limit}", weight=pack.weight, limit=pack.limit)
    if pack.excess:
        text += f": {_('overloaded')}"
    return text


def _purse_text(coins: int, rules: Rulebook) -> str:
    """Returns the money in its denominations, and in coins too unless that is the same number."""
    denominations = money.make_change(coins, rules)
    text = money.format_change(denominations, rules)
    counts = list(denominations.values())
    if counts and counts != [coins]:
        text += f" ({coins})"
    return text


def _monster_lines(beast: Beast, rules: Rulebook) -> list[tuple[str, str]]:
    return [
        (_("nature"), str(Name(beast.about or beast.about_ru, beast.about_ru))),
        (_("xp for a kill"), str(beast.reward)),
        (rules.name("stat", "speed"), str(beast.speed or "")),
        (_("tactics"), _tactics_text(beast)),
        (_("regeneration"), str(beast.regeneration or "")),
        (_("loot"), _loot_text(beast.loot or Loot(), rules)),
    ]


def _tactics_text(beast: Beast) -> str:
    targets = {
        "toughest": _("goes for whoever has most life"),
        "casters": _("goes for whoever has most crystals"),
        "revenge": _("goes for whoever hurt it last"),
        "random": _("goes for anybody"),
    }
    clauses = []
    if beast.tactics in targets:
        clauses.append(targets[beast.tactics])
    if beast.row == "back":
        clauses.append(_("back row"))
    if beast.morale is not None:
        clauses.append(
            _("flees on losing over {percent}% of its life or its side", percent=beast.morale)
        )
    return "; ".join(clauses)


def _loot_text(loot: Loot, rules: Rulebook) -> str:
    clauses = []
    if loot.coins != "0":
        clauses.append(f"{_('coins')} {loot.coins.replace('d', _('d'))}")
    things = ", ".join(item_name(complete_item(item, rules), rules) for item in loot.items)
    if loot.chance < 100:
        things += f" ({loot.chance}%)"
    if things:
        clauses.append(things)
    return "; ".join(clauses)
