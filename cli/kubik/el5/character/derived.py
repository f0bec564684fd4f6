"""A card's characteristics as they stand, and its armour classes and time factors."""

from collections.abc import Iterable, Mapping, Sequence
from math import floor
from typing import NamedTuple

from kubik.core.i18n import _
from kubik.el5.character.card import Creature, Hero, Item, Monster, item_name
from kubik.el5.character.conditions import in_force
from kubik.el5.rulebook import Effect, Rulebook, Scale, on_scale
from kubik.el5.sums import Line, Sum
from kubik.el5.terms import DEFENCE_STATS, STATS, WEAPON_KINDS

Three = tuple[int, int, int]


def stats_now(card: Creature, rules: Rulebook) -> dict[str, int]:
    """The card's second column: with what is equipped, and the spells and conditions in force."""
    changes = [rule.stats for rule in in_force(card, rules)]
    if isinstance(card, Hero):
        own = card.stats
        changes += [card.effects, *(item.bonus for item in card.equipped())]
    else:
        usual = rules.combat.monster_stat
        own = dict.fromkeys(STATS, usual) | {"speed": card.monster.speed or usual}
    changes = [change for change in changes if change]
    return {
        stat: max(own[stat] + sum([c.get(stat, 0) for c in changes]), rules.stats.lowest)
        for stat in STATS
    }


def stat_line(stats: Mapping[str, int], stat: str, scale: Scale, rules: Rulebook) -> Line:
    """What a characteristic is worth on a scale, as a line of some arithmetic."""
    return Line(f"{rules.name('stat', stat)} {stats[stat]}", on_scale(scale, stats[stat]))


def skill_line(hero: Hero, skill: str | None, effect: Effect, rules: Rulebook) -> Line:
    """What the hero's units in a weapon or a school add, at their status."""
    if skill is None:
        return Line("", 0)
    mastery, training = hero.mastery(skill), rules.training
    times = training.statuses[mastery.status].times.get(effect, 0)
    label = _("skill {skill} {units}", skill=rules.name("skill", skill), units=mastery.units)
    return Line(label, floor(mastery.units * times * training.per_unit[effect]))


def passive_lines(hero: Hero, effect: str, rules: Rulebook) -> list[Line]:
    """What skills such as bodybuilding add, whatever the status."""
    return [
        Line(f"{rules.name('skill', id)} {mastery.units}", mastery.units * amount)
        for id, mastery in hero.skills.items()
        for key, amount in rules.skills[id].per_unit.items()
        if key == effect
    ]


class ArmorClass(NamedTuple):
    """Table 6: the race's classes, less what the characteristics and each row take off."""

    start: Three
    stats: tuple[Line, ...] = ()
    rows: tuple[tuple[str, Three], ...] = ()

    @property
    def total(self) -> tuple[int, ...]:
        taken = [
            [line.value for line in self.stats] or [0, 0, 0],
            *(row for _name, row in self.rows),
        ]
        return tuple(start - sum(column) for start, *column in zip(self.start, *taken, strict=True))


def armor_class_from(
    start: Three, stats: Mapping[str, int], rows: Iterable[tuple[str, Three]], rules: Rulebook
) -> ArmorClass:
    """From bare numbers, with no card. The `rows` are the things worn."""
    lines = tuple(stat_line(stats, stat, rules.stats.rolls, rules) for stat in DEFENCE_STATS)
    return ArmorClass(start, lines, tuple(row for row in rows if any(row[1])))


def armor_class(card: Creature, rules: Rulebook) -> ArmorClass:
    rows = [(str(rule.name), rule.armor) for rule in in_force(card, rules) if any(rule.armor)]
    if isinstance(card, Monster):
        return ArmorClass(card.monster.armor_class, (), tuple(rows))
    rows[:0] = [(item_name(item, rules), item.armor) for item in card.equipped()]
    for skill in dict.fromkeys(item.skill for item in card.equipped("melee")):
        label, value = skill_line(card, skill, "armor_class", rules)
        rows.append((label, (value, 0, 0)))
    return armor_class_from(rules.races[card.race].armor_class, stats_now(card, rules), rows, rules)


def time_factor_from(speed: int, burdens: Iterable[Line], rules: Rulebook) -> Sum:
    """Table 7."""
    per_point = rules.combat.time_per_speed
    start = Line(f"{rules.name('stat', 'speed')} {speed} × {per_point}", speed * per_point)
    return Sum.of(start, *(Line(label, -value) for label, value in burdens))


def burden(hero: Hero, name: str, time: int, skill: str | None, rules: Rulebook) -> Line:
    """The time factor that a thing takes. A skill lowers it, but not below nothing."""
    eased = min(skill_line(hero, skill, "time_factor", rules).value, max(time, 0))
    return Line(f"{name} ({time} − {eased})" if eased else name, time - eased)


def time_factor(hero: Hero, weapons: Sequence[Item], rules: Rulebook) -> Sum:
    """With all that is worn, and these weapons in use."""
    worn = [item for item in hero.equipped() if item.kind not in WEAPON_KINDS]
    burdens = [
        burden(hero, item_name(item, rules), item.time_factor, item.skill, rules)
        for item in (*worn, *weapons)
    ]
    return time_factor_from(stats_now(hero, rules)["speed"], burdens, rules)


def to_take_off(time: Sum, worn: Sum) -> list[str]:
    """The heaviest things, as few as it takes to bring a time factor above 0.

    `worn` is the same sum without the weapon, which is named only if nothing else would do.
    """
    lines = worn.lines[1:] if time.total - worn.total + worn.lines[0].value > 0 else time.lines[1:]
    total, names = time.total, []
    for label, value in sorted(lines, key=lambda line: line.value):
        if total <= 0:
            names.append(label)
            total -= value
    return names


def unarmed_time_factor(card: Creature, rules: Rulebook) -> Sum:
    """The time factor before any weapon or spell is taken off it."""
    if isinstance(card, Monster):
        return Sum.of(Line(_("given"), card.monster.time_factor))
    return time_factor(card, (), rules)


def check_bonus(card: Creature, stat: str | None, skill: str | None, rules: Rulebook) -> list[Line]:
    """What a characteristic and a skill take off the number that a roll needs."""
    lines = [stat_line(stats_now(card, rules), stat, rules.stats.rolls, rules)] if stat else []
    if skill:
        units = card.mastery(skill).units if isinstance(card, Hero) else 0
        lines.append(
            Line(f"{rules.name('skill', skill)} {units}", units * rules.training.roll_per_unit)
        )
    return lines
