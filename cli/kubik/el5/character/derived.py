"""A card's characteristics as they stand, and its armour classes and time factors."""

from collections.abc import Iterable, Mapping, Sequence
from math import floor
from typing import NamedTuple

from kubik.core.i18n import _
from kubik.el5.character.card import Creature, Hero, Item, Monster, item_name
from kubik.el5.character.conditions import active_conditions
from kubik.el5.rulebook import Rulebook, Scale, value_on_scale
from kubik.el5.skill_tables import Effect
from kubik.el5.sums import Line, Sum
from kubik.el5.terms import DEFENCE_STATS, STATS, WEAPON_KINDS

# A number each against melee, ranged and magic blows.
PerReach = tuple[int, int, int]
# A characteristic that changes nothing.
_ORDINARY_STAT = 10


def current_stats(card: Creature, rules: Rulebook) -> dict[str, int]:
    """Returns the characteristics as equipment, spells and conditions have changed them.

    This is the second column of a paper card.
    """
    changes = [condition.stats for condition in active_conditions(card, rules)]
    if isinstance(card, Hero):
        own = card.stats
        changes.append(card.effects)
        changes += [item.bonus for item in card.equipped_items()]
    else:
        usual = rules.combat.monster_stat
        own = dict.fromkeys(STATS, usual) | {"speed": card.monster.speed or usual}
    stats = dict(own)
    for change in changes:
        for stat, amount in change.items():
            stats[stat] = stats.get(stat, 0) + amount
    lowest = rules.stats.lowest
    return {stat: max(stats[stat], lowest) for stat in STATS}


def stat_line(stats: Mapping[str, int], stat: str, scale: Scale, rules: Rulebook) -> Line:
    """Returns what a characteristic is worth on a scale, as a line of a sum."""
    return Line(f"{rules.name('stat', stat)} {stats[stat]}", value_on_scale(scale, stats[stat]))


def skill_line(hero: Hero, skill: str | None, effect: Effect, rules: Rulebook) -> Line:
    """Returns what the hero's units in a weapon or a school add to an effect, at their status."""
    if skill is None:
        return Line("", 0)
    mastery = hero.mastery(skill)
    times = rules.training.statuses[mastery.status].times.get(effect, 0)
    label = _("skill {skill} {units}", skill=rules.name("skill", skill), units=mastery.units)
    return Line(label, floor(mastery.units * times * rules.training.per_unit[effect]))


def passive_skill_lines(hero: Hero, effect: str, rules: Rulebook) -> list[Line]:
    """Returns what skills such as bodybuilding add to an effect, whatever their status."""
    lines = []
    for skill, mastery in hero.skills.items():
        for skill_effect, amount in rules.skills[skill].per_unit.items():
            if skill_effect == effect:
                label = f"{rules.name('skill', skill)} {mastery.units}"
                lines.append(Line(label, mastery.units * amount))
    return lines


class ArmorClass(NamedTuple):
    """Table 6: the race's classes, less what the characteristics and each row take off."""

    start: PerReach
    stats: tuple[Line, ...] = ()
    rows: tuple[tuple[str, PerReach], ...] = ()

    @property
    def total(self) -> tuple[int, ...]:
        classes = list(self.start)
        for reach, line in enumerate(self.stats):
            classes[reach] -= line.value
        for _name, armor in self.rows:
            for reach, amount in enumerate(armor):
                classes[reach] -= amount
        return tuple(classes)


def armor_class_from(
    start: PerReach, stats: Mapping[str, int], rows: Iterable[tuple[str, PerReach]], rules: Rulebook
) -> ArmorClass:
    """Returns the armour classes for bare numbers. The `rows` are the things worn."""
    lines = tuple(stat_line(stats, stat, rules.stats.rolls, rules) for stat in DEFENCE_STATS)
    protecting = tuple((name, armor) for name, armor in rows if any(armor))
    return ArmorClass(start, lines, protecting)


def armor_class_without_card(
    race: str,
    stats: Mapping[str, int | None],
    worn: Iterable[tuple[str, PerReach]],
    rules: Rulebook,
) -> ArmorClass:
    """Returns the armour classes for a race. A characteristic left out counts as ordinary."""
    values = {stat: stats.get(stat) or _ORDINARY_STAT for stat in DEFENCE_STATS}
    return armor_class_from(rules.races[race].armor_class, values, worn, rules)


def armor_class(card: Creature, rules: Rulebook) -> ArmorClass:
    """Returns the card's armour classes, with its equipment, conditions and skill in parrying."""
    condition_rows = [
        (str(condition.name), condition.armor)
        for condition in active_conditions(card, rules)
        if any(condition.armor)
    ]
    if isinstance(card, Monster):
        return ArmorClass(card.monster.armor_class, rows=tuple(condition_rows))
    rows = [(item_name(item, rules), item.armor) for item in card.equipped_items()]
    rows += condition_rows
    for skill in dict.fromkeys(weapon.skill for weapon in card.equipped_items("melee")):
        parry = skill_line(card, skill, "armor_class", rules)
        rows.append((parry.label, (parry.value, 0, 0)))
    start = rules.races[card.race].armor_class
    return armor_class_from(start, current_stats(card, rules), rows, rules)


def time_factor_from(speed: int, burdens: Iterable[Line], rules: Rulebook) -> Sum:
    """Returns the time factor of table 7: what speed gives, less each burden."""
    per_point = rules.combat.time_per_speed
    start = Line(f"{rules.name('stat', 'speed')} {speed} × {per_point}", speed * per_point)
    return Sum.of(start, *(burden._replace(value=-burden.value) for burden in burdens))


def burden_line(hero: Hero, name: str, time: int, skill: str | None, rules: Rulebook) -> Line:
    """Returns the time factor that an item or a spell takes. A skill lowers it, but not below 0."""
    relief = min(skill_line(hero, skill, "time_factor", rules).value, max(time, 0))
    if not relief:
        return Line(name, time)
    return Line(f"{name} ({time} − {relief})", time - relief, name)


def time_factor(hero: Hero, weapons: Sequence[Item], rules: Rulebook) -> Sum:
    """Returns the hero's time factor with all that is worn, and these weapons in use."""
    worn = [item for item in hero.equipped_items() if item.kind not in WEAPON_KINDS]
    burdens = [
        burden_line(hero, item_name(item, rules), item.time_factor, item.skill, rules)
        for item in (*worn, *weapons)
    ]
    return time_factor_from(current_stats(hero, rules)["speed"], burdens, rules)


def things_to_take_off(time: Sum, worn: Sum) -> list[str]:
    """Returns the names of the heaviest things, as few as it takes to bring `time` above 0.

    `worn` is the same sum without the weapon, which is named only if nothing else would do.
    """
    speed, *burdens = worn.lines
    weapon_time = worn.total - time.total
    if speed.value <= weapon_time:
        _speed, *burdens = time.lines
    total = time.total
    names = []
    for burden in sorted(burdens, key=lambda line: line.value):
        if total <= 0:
            names.append(burden.label)
            total -= burden.value
    return names


def unarmed_time_factor(card: Creature, rules: Rulebook) -> Sum:
    """Returns the time factor before any weapon or spell is taken off it."""
    if isinstance(card, Monster):
        return Sum.of(Line(_("given"), card.monster.time_factor))
    return time_factor(card, (), rules)


def roll_bonus_lines(
    card: Creature, stat: str | None, skill: str | None, rules: Rulebook
) -> list[Line]:
    """Returns what a characteristic and a skill take off the number that a roll needs."""
    lines = []
    if stat:
        lines.append(stat_line(current_stats(card, rules), stat, rules.stats.rolls, rules))
    if skill:
        units = card.mastery(skill).units if isinstance(card, Hero) else 0
        label = f"{rules.name('skill', skill)} {units}"
        lines.append(Line(label, units * rules.training.roll_per_unit))
    return lines
