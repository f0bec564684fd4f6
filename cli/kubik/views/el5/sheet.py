"""The sheet of an Enchanted Land hero or monster."""

from kubik.core.i18n import _, ngettext
from kubik.core.names import Name
from kubik.dice import el
from kubik.el5.character import derived, pools
from kubik.el5.character.card import Beast, Creature, Hero, Loot, Monster, complete_item, item_name
from kubik.el5.character.die_faces import FACES, list_amounts_by_face, spread_over_faces
from kubik.el5.character.strikes import Strike, strikes
from kubik.el5.combat.blows import need_to_hit
from kubik.el5.items import money
from kubik.el5.items.carrying import weigh_pack
from kubik.el5.items.consumables import list_spans
from kubik.el5.progression import advancement
from kubik.el5.rulebook import Rulebook, value_on_scale
from kubik.el5.terms import POOLS, REACHES
from kubik.views.el5.arithmetic import reach_name
from kubik.views.el5.card import list_sheet_alarms
from kubik.views.el5.descriptions import (
    condition_text,
    damage_text,
    days_text,
    feat_text,
    item_text,
    list_stat_changes,
    list_traits,
    skill_text,
)
from kubik.views.el5.outfit import outfit_grid
from kubik.views.number_text import format_number, format_signed
from kubik.views.plain import keep_together
from kubik.views.sheet import Bar, Cell, Grid, Sheet, SheetBand, named_rolls_line


def make_sheet(card: Creature, rules: Rulebook) -> Sheet:
    footer = _(
        "Enchanted Land, rules EL-5 by Alazir (Alexander Kravchenko). This sheet is unofficial, "
        "made with kubik; numbers that the rulebook lacks are house values."
    )
    alarms = list_sheet_alarms(card, rules)
    conditions = ", ".join(condition_text(each, rules) for each in card.conditions)
    if conditions:
        alarms.append(f"{_('conditions')}: {conditions}")
    bands = [
        SheetBand([_pools_grid(card, rules)], [_armor_grid(card, rules)]),
        SheetBand([_strikes_grid(card, rules)]),
    ]
    if isinstance(card, Hero):
        return Sheet(
            title=card.shown_name,
            subtitle=_hero_subtitle(card, rules),
            alarms=alarms,
            bands=[*bands, _stats_band(card, rules)],
            facts=_drop_empty_lines(_hero_lines(card, rules)),
            footer=footer,
            arithmetic=[outfit_grid(card, rules)],
            reference=[_to_hit_grid(rules)],
        )
    level = card.monster.level
    lines = [
        _attacks_line(card, rules),
        *_monster_lines(card.monster, rules),
        _hunger_line(card),
        named_rolls_line(card),
    ]
    return Sheet(
        title=card.shown_name,
        subtitle=_("monster") if level is None else _("monster of level {level}", level=level),
        alarms=alarms,
        bands=bands,
        facts=_drop_empty_lines(lines),
        footer=footer,
    )


def _drop_empty_lines(lines: list[tuple[str, str]]) -> list[tuple[str, str]]:
    return [(label, text) for label, text in lines if text]


def _pools_grid(card: Creature, rules: Rulebook) -> Grid:
    bars: list[list[Cell]] = []
    for pool in POOLS:
        gauge = pools.gauge(card, pool, rules)
        if gauge.maximum or isinstance(card, Hero):
            bars.append([rules.name("pool", pool), Bar(gauge.current, gauge.maximum)])
    return Grid(("", ""), bars, "<<")


def _armor_grid(card: Creature, rules: Rulebook) -> Grid:
    armor = [_("armour class"), *map(format_number, derived.armor_class(card, rules).total)]
    return Grid(("", *map(reach_name, REACHES)), [armor], "<>>>")


def _strikes_grid(card: Creature, rules: Rulebook) -> Grid:
    """Returns a row for each strike, which ends in its damage or healing for each face of a die."""
    rows = [_strike_row(strike) for strike in strikes(card, rules) if not strike.does_nothing]
    first_face, *other_faces = map(str, FACES)
    faces = (f"{_die_name()}: {first_face}", *other_faces)
    headers = ("", _("attack"), _("TF"), _("cost"), _("damage"), *faces)
    grid = Grid(headers, rows, "<".ljust(len(headers), ">")).without_empty_columns()
    if faces[0] not in grid.headers:
        return grid
    return grid._replace(fold_at=grid.headers.index(faces[0]))


def _strike_row(strike: Strike) -> list[str]:
    attack = "" if strike.for_friends else format_signed(strike.attack.total)
    damage = damage_text(strike)
    by_face = [str(amount) for amount in list_amounts_by_face(strike)]
    if not damage:
        damage = _("stuns") if strike.traits.stuns else "—"
        by_face = [""] * len(FACES)
    time = format_number(strike.time.total)
    return [str(strike.name), attack, time, str(strike.crystals or ""), damage, *by_face]


def _die_name() -> str:
    return f"{_('d')}{el.SIDES}"


def _attacks_line(monster: Monster, rules: Rulebook) -> tuple[str, str]:
    """Returns what a monster's attacks do besides their numbers."""
    described = []
    for strike in strikes(monster, rules):
        traits = _reach_and_traits_text(strike, rules)
        if traits:
            described.append(f"{strike.name} ({traits})")
        elif strike.does_nothing:
            described.append(str(strike.name))
    return _("powers"), ", ".join(described)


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


def _stats_band(hero: Hero, rules: Rulebook) -> SheetBand:
    """Returns the characteristics in two halves, which take fewer rows side by side."""
    rows = []
    for stat, value_now in derived.current_stats(hero, rules).items():
        bonus = format_signed(value_on_scale(rules.stats.rolls, value_now))
        rows.append([rules.name("stat", stat), str(hero.stats[stat]), str(value_now), bonus])
    headers = ("", _("own"), _("now"), "±")
    half = len(rows) // 2
    return SheetBand([Grid(headers, rows[:half], "<>>>")], [Grid(headers, rows[half:], "<>>>")])


def _hero_lines(hero: Hero, rules: Rulebook) -> list[tuple[str, str]]:
    carried = [item for item in hero.items if not item.equipped]
    return [
        (_("skills"), ", ".join(skill_text(hero, id, rules) for id in hero.skills)),
        (_("purse"), _purse_text(hero.coins, rules)),
        (_("xp"), progress_text(hero, rules)),
        (_("effects"), ", ".join(list_stat_changes(hero.effects, rules))),
        _hunger_line(hero),
        (_("spells"), ", ".join(feat_text(id, rules) for id in hero.spells)),
        (_("techniques"), ", ".join(feat_text(id, rules) for id in hero.techniques)),
        named_rolls_line(hero),
        (_("equipped"), ", ".join(item_text(item, rules) for item in hero.equipped_items())),
        (_("carried"), ", ".join(item_text(item, rules) for item in carried)),
        (_("potions, {die}", die=_die_name()), _potions_text(hero, rules)),
        (_("load"), _load_text(hero, rules)),
        (_("titles"), rules.join_names("title", hero.titles)),
    ]


def _hunger_line(card: Creature) -> tuple[str, str]:
    return _("hunger"), days_text(card.hunger) if card.hunger else ""


def _potions_text(hero: Hero, rules: Rulebook) -> str:
    """Returns what each of the hero's potions gives for each face of a die."""
    clauses = []
    for item in hero.items:
        for span in list_spans(item):
            amounts = keep_together(" ".join(map(str, spread_over_faces(span))))
            clauses.append(f"{item_name(item, rules)}: {amounts}")
    return "; ".join(dict.fromkeys(clauses))


def progress_text(hero: Hero, rules: Rulebook) -> str:
    """Returns the hero's experience, what the next level needs, and the choices that wait."""
    text = str(hero.xp)
    missing = advancement.xp_to_next_level(hero, rules)
    if missing == 0:
        text += "; " + _("a new level is due")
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
