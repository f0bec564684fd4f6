"""The sheet of an Enchanted Land hero or monster."""

import re
from collections.abc import Sequence

from kubik.core.i18n import _, ngettext
from kubik.core.names import Name, as_word
from kubik.dice import el
from kubik.el5.character import derived, pools
from kubik.el5.character.card import Beast, Creature, Hero, Loot, completed_item, item_name
from kubik.el5.character.strikes import Strike, main_strikes, strikes
from kubik.el5.combat.blows import need_to_hit
from kubik.el5.items import money
from kubik.el5.items.carrying import load
from kubik.el5.progression import advancement
from kubik.el5.rulebook import Rulebook, on_scale
from kubik.el5.terms import POOLS, REACHES, WEAPON_KINDS
from kubik.views.el5.arithmetic import armor_rows, reach_name
from kubik.views.el5.card import hints, skill_text
from kubik.views.el5.descriptions import (
    changes_text,
    condition_text,
    damage_text,
    feat_text,
    item_text,
    traits_text,
)
from kubik.views.plain import number, signed
from kubik.views.sheet import Bar, Cell, Grid, Sheet, named_rolls


def _strikes(card: Creature, rules: Rulebook) -> Grid:
    """A hero's spells and techniques have their traits beside their names, below."""
    rows = [
        [
            str(strike.name),
            "" if strike.for_friends else signed(strike.attack.total),
            damage_text(strike) or (_("stuns") if strike.traits.stuns else "—"),
            number(strike.time.total),
            str(strike.crystals or ""),
            "" if isinstance(card, Hero) else ", ".join(_manner(strike, rules)),
        ]
        for strike in strikes(card, rules)
        if not strike.does_nothing
    ]
    headers = ("", _("attack"), _("damage"), _("TF"), _("cost"), "")
    return Grid(headers, rows, "<>>>><").without_empty_columns()


def _manner(strike: Strike, rules: Rulebook) -> list[str]:
    is_shot = strike.reach != "melee" and not strike.for_friends
    return [reach_name(strike.reach)] * is_shot + traits_text(strike.traits, rules)


def _fighting(card: Creature, rules: Rulebook) -> list[Grid]:
    gauges = {pool: pools.gauge(card, pool, rules) for pool in POOLS}
    bars: list[list[Cell]] = [
        [rules.name("pool", pool), Bar(*gauge)]
        for pool, gauge in gauges.items()
        if gauge.maximum or isinstance(card, Hero)
    ]
    armor = [_("armour class"), *map(number, derived.armor_class(card, rules).total)]
    return [
        Grid(("", ""), bars, "<<"),
        Grid(("", *map(reach_name, REACHES)), [armor], "<>>>"),
        _strikes(card, rules),
    ]


def _outfit(hero: Hero, rules: Rulebook) -> Grid:
    """Tables 6 and 7 as one, with a row for each thing."""
    armor, main = derived.armor_class(hero, rules), main_strikes(hero, rules)
    (start, classes), *others = armor_rows(armor)
    cells: dict[tuple[str, int], list[str]] = {(start, 0): [*map(number, classes), "", ""]}

    def put(lines: Sequence[tuple[str, int]], column: int) -> None:
        for at, (label, value) in enumerate(lines):
            name, _bracket, eased = label.rpartition(" (")
            if not re.fullmatch(r"[0-9]+ − [0-9]+\)", eased):
                name = label
            key = name, sum(earlier == label for earlier, _value in lines[:at])
            cells.setdefault(key, [""] * 5)[column] = signed(value) if value else ""

    for column in range(len(REACHES)):
        put([(label, values[column]) for label, values in others], column)
    times = [main[reach].time if reach in main else None for reach in WEAPON_KINDS]
    for column, time in enumerate(times, len(REACHES)):
        if time:
            cells[start, 0][column] = number(time.lines[0].value)
            put(time.lines[1:], column)
    rows = [[label, *row] for (label, _n), row in cells.items() if any(row)]
    rows.append(
        [_("total"), *map(number, armor.total), *(number(t.total) if t else "" for t in times)]
    )
    melee, ranged, magic = map(reach_name, REACHES)
    headers = ("", f"{_('AC')} {melee}", ranged, magic, f"{_('TF')} {melee}", ranged)
    return Grid(headers, rows, "<>>>>>").without_empty_columns()


def _table_5(rules: Rulebook) -> Grid:
    rule = rules.combat.to_hit
    sums = range(rule.base - rule.least, rule.base - rule.most - 1, -1)[: el.EL_TOP]
    needs = [str(need_to_hit(each, 0, rule) or "—") for each in sums]
    headers = (_("AC + attack"), *map(number, sums))
    return Grid(headers, [[_("roll to hit"), *needs]], "<" + ">" * len(sums))


def _load_text(hero: Hero, rules: Rulebook) -> str:
    pack = load(hero, rules)
    text = _("{weight} of {limit}", weight=pack.weight, limit=pack.limit)
    return (text + f": {_('overloaded')}" * bool(pack.excess)) * bool(pack.weight)


def progress_text(hero: Hero, rules: Rulebook) -> str:
    text = str(hero.xp)
    missing = advancement.xp_to_next_level(hero, rules)
    if missing == 0:
        text += "; " + _("a new level is due: run kubik advance")
    elif missing:
        text += "; " + _("{missing} more to level {level}", missing=missing, level=hero.level + 1)
    if hero.choices:
        text += "; " + ngettext("{n} choice to make", "{n} choices to make", hero.choices)
    return text


def choice_flag(choice: advancement.Choice) -> str:
    return f"--{choice[0]} {choice[1]}".strip()


def choice_as_typed(choice: advancement.Choice, rules: Rulebook) -> str:
    """The flag, with its value in the user's language."""
    kind, id = choice
    return choice_flag((kind, id and as_word(id, _raised_by(choice, rules).ru)))


def choice_name(choice: advancement.Choice, rules: Rulebook) -> Name:
    name = _raised_by(choice, rules)
    return Name(_("{skill} (knowledge)", skill=name)) if choice[0] == "knowledge" else name


def _raised_by(choice: advancement.Choice, rules: Rulebook) -> Name:
    kind, id = choice
    vocabulary = rules.vocabularies["stat" if kind == "stat" else "skill" if id else "pool"]
    return vocabulary.names[id or kind]


def purse_text(coins: int, rules: Rulebook) -> str:
    counted = money.change(coins, rules)
    return money.in_words(counted, rules) + f" ({coins})" * (
        list(counted.values()) not in ([], [coins])
    )


def _ways_of(beast: Beast, rules: Rulebook) -> list[tuple[str, str]]:
    tactics = {
        "toughest": _("goes for whoever has most life"),
        "casters": _("goes for whoever has most crystals"),
        "revenge": _("goes for whoever hurt it last"),
        "random": _("goes for anybody"),
    }
    ways = [tactics.get(beast.tactics, ""), _("back row") * (beast.row == "back")]
    if beast.morale is not None:
        ways.append(
            _("flees on losing over {percent}% of its life or its side", percent=beast.morale)
        )
    loot = beast.loot or Loot()
    things = ", ".join(item_name(completed_item(item, rules), rules) for item in loot.items)
    coins = f"{_('coins')} {loot.coins.replace('d', _('d'))}" * (loot.coins != "0")
    return [
        (_("nature"), str(Name(beast.about or beast.about_ru, beast.about_ru))),
        (_("xp for a kill"), str(beast.reward)),
        (rules.name("stat", "speed"), str(beast.speed or "")),
        (_("tactics"), "; ".join(filter(None, ways))),
        (_("regeneration"), str(beast.regeneration or "")),
        (
            _("loot"),
            "; ".join(filter(None, (coins, things + f" ({loot.chance}%)" * (loot.chance < 100)))),
        ),
    ]


def sheet(card: Creature, rules: Rulebook) -> Sheet:
    footer = _(
        "Enchanted Land, rules EL-5 by Alazir (Alexander Kravchenko). This sheet is unofficial, "
        "made with kubik; numbers that the rulebook lacks are house values."
    )
    alarms = [hint.removeprefix(f"{card.shown_name}: ") for hint in hints(card, rules)]
    ailments = _("conditions"), ", ".join(condition_text(each, rules) for each in card.conditions)
    if not isinstance(card, Hero):
        ways = [*_ways_of(card.monster, rules), ailments, named_rolls(card)]
        ways = [fact for fact in ways if fact[1]]
        level = card.monster.level
        who = _("monster") if level is None else _("monster of level {level}", level=level)
        return Sheet(card.shown_name, who, alarms, _fighting(card, rules), [], ways, footer)
    who = _(
        "{race} {role}, {alignment}, level {level}",
        race=rules.name("race", card.race),
        role=rules.name("role", card.role),
        alignment=rules.name("alignment", card.alignment),
        level=card.level,
    )
    stats = [
        [
            rules.name("stat", stat),
            str(card.stats[stat]),
            str(value),
            signed(on_scale(rules.stats.rolls, value)),
        ]
        for stat, value in derived.stats_now(card, rules).items()
    ]
    facts = [
        (_("xp"), progress_text(card, rules)),
        (_("effects"), ", ".join(changes_text(card.effects, rules))),
        ailments,
        (_("titles"), rules.listed("title", card.titles)),
        (_("skills"), ", ".join(skill_text(card, id, rules) for id in card.skills)),
        (_("spells"), ", ".join(feat_text(id, rules) for id in card.spells)),
        (_("techniques"), ", ".join(feat_text(id, rules) for id in card.techniques)),
        named_rolls(card),
        (_("equipped"), ", ".join(item_text(item, rules) for item in card.equipped())),
        (
            _("carried"),
            ", ".join(item_text(item, rules) for item in card.items if not item.equipped),
        ),
        (_("load"), _load_text(card, rules)),
        (_("hunger"), ngettext("{n} day", "{n} days", card.hunger) * bool(card.hunger)),
        (_("purse"), purse_text(card.coins, rules)),
    ]
    main = [Grid(("", _("own"), _("now"), "±"), stats, "<>>>")]
    return Sheet(
        card.shown_name,
        who,
        alarms,
        main,
        _fighting(card, rules),
        [f for f in facts if f[1]],
        footer,
        [_outfit(card, rules)],
        [_table_5(rules)],
    )
