"""The sheet of an Enchanted Land hero or monster."""

from collections.abc import Mapping

from kubik.el5 import advancement, derived, money, pools
from kubik.el5.card import Beast, Condition, Creature, Hero, Item, Loot, completed_item, item_name
from kubik.el5.conditions import shown_name
from kubik.el5.rulebook import Rulebook, Spell
from kubik.el5.strikes import Strike, strikes
from kubik.el5.terms import POOLS, REACHES
from kubik.i18n import _, ngettext
from kubik.names import Name
from kubik.views.el5.arithmetic import reach_name, span_text
from kubik.views.el5.card import hints, skill_text
from kubik.views.plain import number, signed
from kubik.views.sheet import Bar, Cell, Grid, Sheet


def damage_text(blow: Strike | Spell, span: tuple[int, int]) -> str:
    if blow.stuns and not any(blow.damage):
        return _("stuns")
    return "+" * blow.heals + span_text(span)


def _strike_row(strike: Strike) -> list[Cell]:
    damage = damage_text(strike, strike.damage_range)
    attack = "" if strike.heals else signed(strike.attack.total)
    return [str(strike.name), attack, damage, number(strike.time.total), str(strike.crystals or "")]


def _fighting(card: Creature, rules: Rulebook) -> list[Grid]:
    gauges = {pool: pools.gauge(card, pool, rules) for pool in POOLS}
    bars: list[list[Cell]] = [
        [rules.name("pool", pool), Bar(*gauge)]
        for pool, gauge in gauges.items()
        if gauge.maximum or isinstance(card, Hero)
    ]
    armor = [_("armour class"), *map(number, derived.armor_class(card, rules).total)]
    blows = [_strike_row(strike) for strike in strikes(card, rules)]
    columns = 5 if any(row[-1] for row in blows) else 4
    headers = ("", _("attack"), _("damage"), _("TF"), _("cost"))
    return [
        Grid(("", ""), bars, "<<"),
        Grid(("", *map(reach_name, REACHES)), [armor], "<>>>"),
        Grid(headers[:columns], [row[:columns] for row in blows], "<>>>>"[:columns]),
    ]


def changes_text(changes: Mapping[str, int], rules: Rulebook) -> list[str]:
    return [f"{rules.name('stat', stat)} {signed(by)}" for stat, by in changes.items() if by]


def condition_text(condition: Condition, rules: Rulebook) -> str:
    return shown_name(condition.name, rules) + f" {condition.rounds}" * bool(condition.rounds)


def item_text(item: Item, rules: Rulebook) -> str:
    numbers = [span_text(item.damage)] * any(item.damage)
    numbers += [",".join(map(number, item.armor))] * any(item.armor) + changes_text(
        item.bonus, rules
    )
    numbers += [f"+{span_text(item.heals)}"] * any(item.heals)
    count = f" ×{item.count}" * (item.count > 1)
    return item_name(item, rules) + count + f" ({'; '.join(numbers)})" * bool(numbers)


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


def choice_name(choice: advancement.Choice, rules: Rulebook) -> Name:
    kind, id = choice
    name = rules.vocabularies["stat" if kind == "stat" else "skill" if id else "pool"].names[
        id or kind
    ]
    return Name(_("{skill} (knowledge)", skill=name)) if kind == "knowledge" else name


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
        reward = [fact for fact in (*_ways_of(card.monster, rules), ailments) if fact[1]]
        return Sheet(
            card.shown_name, _("monster"), alarms, _fighting(card, rules), [], reward, footer
        )
    who = _(
        "{race} {role}, {alignment}, level {level}",
        race=rules.name("race", card.race),
        role=rules.name("role", card.role),
        alignment=rules.name("alignment", card.alignment),
        level=card.level,
    )
    stats = [
        [rules.name("stat", stat), str(card.stats[stat]), str(value)]
        for stat, value in derived.stats_now(card, rules).items()
    ]
    facts = [
        (_("xp"), progress_text(card, rules)),
        (_("effects"), ", ".join(changes_text(card.effects, rules))),
        ailments,
        (_("titles"), rules.listed("title", card.titles)),
        (_("skills"), ", ".join(skill_text(card, id, rules) for id in card.skills)),
        (_("spells"), rules.listed("spell", card.spells)),
        (_("techniques"), rules.listed("technique", card.techniques)),
        (_("equipped"), ", ".join(item_text(item, rules) for item in card.equipped())),
        (
            _("carried"),
            ", ".join(item_text(item, rules) for item in card.items if not item.equipped),
        ),
        (_("purse"), purse_text(card.coins, rules)),
    ]
    main = [Grid(("", _("own"), _("now")), stats, "<>>")]
    return Sheet(
        card.shown_name,
        who,
        alarms,
        main,
        _fighting(card, rules),
        [f for f in facts if f[1]],
        footer,
    )
