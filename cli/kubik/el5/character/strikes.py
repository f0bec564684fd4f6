"""The blows that a card can deal."""

from collections.abc import Sequence
from typing import NamedTuple

from kubik.core.errors import KubikError
from kubik.core.i18n import _, ngettext
from kubik.core.names import Name, Vocabulary
from kubik.el5.character import derived
from kubik.el5.character.card import (
    FISTS,
    Attack,
    Creature,
    Hero,
    Item,
    Monster,
    item_name,
    make_item,
    ware_of,
)
from kubik.el5.character.conditions import active_conditions
from kubik.el5.items.equipment import technique_objections, weapon_objections
from kubik.el5.rulebook import TRAITS, ConditionRule, Rulebook, Spell, Traits
from kubik.el5.sums import Line, Sum
from kubik.el5.terms import Reach

_CANTRIP_ID = "cantrip"
# No spell of the tables has this level.
_CANTRIP_LEVEL = 0
_NO_TRAITS = Traits()


class Strike(NamedTuple):
    """One way to strike: with a weapon, a technique, a spell or a monster's attack.

    `damage` is the weapon's own range and `bonus` what is added to it. A strike `for_friends`
    needs no roll, and gives life. `objections` are the reasons why the rules don't allow it.
    """

    id: str
    name: Name
    reach: Reach
    attack: Sum
    damage: tuple[int, int]
    bonus: Sum
    time: Sum
    crystals: int = 0
    for_friends: bool = False
    traits: Traits = _NO_TRAITS
    objections: tuple[str, ...] = ()
    on_self: bool = False

    @property
    def does_nothing(self) -> bool:
        """Whether it changes no numbers. What such a spell does is the game master's to tell."""
        traits = self.traits
        return self.for_friends and not (any(self.damage) or traits.inflicts or traits.cures)

    def amount(self, rolled: int) -> int:
        """Returns what a blow deals or heals when its own range gives `rolled`."""
        return max(rolled + self.bonus.total, 0)

    @property
    def damage_range(self) -> tuple[int, int]:
        """The least and the most that a blow deals, with the bonus."""
        low, high = self.damage
        return self.amount(low), self.amount(high)

    @property
    def mean_damage(self) -> float:
        """The mean over all rolls, of which those that the bonus takes below 0 deal nothing."""
        lowest_roll, highest_roll = self.damage
        low, high = self.damage_range
        sum_over_rolls = (low + high) * (high - low + 1) / 2
        return sum_over_rolls / (highest_roll - lowest_roll + 1)


def strikes(card: Creature, rules: Rulebook) -> list[Strike]:
    """Returns all of a card's strikes: melee first, then ranged, techniques, spells, cantrip."""
    if isinstance(card, Monster):
        found = [_make_monster_strike(card, attack) for attack in card.attacks]
    else:
        found = _list_hero_strikes(card, rules)
    for condition in active_conditions(card, rules):
        found = [_apply_condition(condition, strike) for strike in found]
    worn = derived.unarmed_time_factor(card, rules)
    found = [_add_time_objections(strike, worn) for strike in found]
    # Nobody chose the cantrip, so armour that is too heavy for it is no fault of the card.
    return [strike for strike in found if not (is_cantrip(strike) and strike.objections)]


def is_cantrip(strike: Strike) -> bool:
    """Whether it is the spell that comes with any other, and is not on the card."""
    return isinstance(strike.traits, Spell) and strike.traits.level == _CANTRIP_LEVEL


def main_strikes(card: Creature, rules: Rulebook) -> dict[str, Strike]:
    """Returns the first strike of each reach."""
    return {strike.reach: strike for strike in reversed(strikes(card, rules))}


def _list_hero_strikes(hero: Hero, rules: Rulebook) -> list[Strike]:
    # The melee weapons in hand strike together, and each ranged weapon by itself.
    weapon_sets = [hero.equipped_items("melee") or [make_item(rules.combat.fists, FISTS)]]
    weapon_sets += [[weapon] for weapon in hero.equipped_items("ranged")]
    weapon_strikes = []
    technique_strikes = []
    for weapons in weapon_sets:
        plain = _make_weapon_strike(hero, weapons, rules)
        weapon_strikes.append(plain)
        for id in hero.techniques:
            if rules.techniques[id].skill == weapons[0].skill:
                technique_strikes.append(_make_technique_strike(hero, id, plain, rules))
    if rules.combat.one_weapon_per_technique:
        technique_strikes = list({strike.id: strike for strike in technique_strikes}.values())
    spell_strikes = [_make_spell_strike(hero, id, rules.spells[id], rules) for id in hero.spells]
    found = weapon_strikes + technique_strikes + spell_strikes
    cantrip = _make_cantrip(hero, rules)
    if cantrip and all(strike.id != _CANTRIP_ID for strike in found):
        found.append(_make_spell_strike(hero, _CANTRIP_ID, cantrip, rules))
    return found


def _make_cantrip(hero: Hero, rules: Rulebook) -> Spell | None:
    """Returns the cantrip as a spell of the hero's best school, if they know any spell."""
    if not hero.spells or not rules.combat.cantrip.allowed:
        return None
    cantrip = rules.combat.cantrip
    schools = [rules.spells[id].skill for id in hero.spells]
    return Spell(
        name=cantrip.name,
        skill=max(schools, key=lambda id: derived.skill_line(hero, id, "attack", rules).value),
        level=_CANTRIP_LEVEL,
        crystals=0,
        damage=cantrip.damage,
        time_factor=cantrip.time_factor,
        attack=cantrip.attack,
    )


def _apply_condition(condition: ConditionRule, strike: Strike) -> Strike:
    """Returns the strike as a condition changes it.

    A condition never slows a strike to nothing, nor gives damage to one that deals none.
    """
    label = str(condition.name)
    time = strike.time.total
    time_change = 0
    if time > 0:
        time_change = max(time * condition.time_percent // 100, 1) - time
    bonus = strike.bonus
    if condition.damage and any(strike.damage) and not strike.for_friends:
        bonus = bonus.plus(Line(label, condition.damage))
    return strike._replace(
        attack=strike.attack.plus(Line(label, condition.attack)),
        bonus=bonus,
        time=strike.time.plus(Line(label, time_change)),
    )


def _add_time_objections(strike: Strike, worn: Sum) -> Strike:
    objections = time_objections(str(strike.name), strike.time, worn)
    if not objections:
        return strike
    return strike._replace(objections=(*strike.objections, *objections))


def _make_monster_strike(monster: Monster, attack: Attack) -> Strike:
    time = monster.monster.time_factor if attack.time_factor is None else attack.time_factor
    name = Name(attack.name, attack.name_ru)
    return Strike(
        id=attack.name,
        name=name,
        reach=attack.kind,
        attack=Sum.of(Line(str(name), attack.attack)),
        damage=attack.damage,
        bonus=Sum(()),
        time=Sum.of(Line(_("given"), time)),
        crystals=attack.crystals,
        for_friends=attack.aim != "enemy" or attack.revives,
        traits=attack,
        on_self=attack.aim == "self",
    )


def _sum_attack(hero: Hero, own: Line, skill: str | None, rules: Rulebook) -> Sum:
    """Adds accuracy and skill to a weapon's or a spell's `own` attack."""
    stats = derived.current_stats(hero, rules)
    accuracy = derived.stat_line(stats, "accuracy", rules.stats.rolls, rules)
    return Sum.of(own, accuracy, derived.skill_line(hero, skill, "attack", rules))


def _name_weapons(weapons: Sequence[Item], rules: Rulebook) -> Name:
    """Returns one name for weapons that are held together. Any name of either also finds it."""
    spellings = [weapon.name for weapon in weapons]
    for weapon in weapons:
        ware = ware_of(weapon, rules)
        if ware:
            spellings += ware.name.spellings
    return Name(" + ".join(item_name(weapon, rules) for weapon in weapons), also=tuple(spellings))


def _make_weapon_strike(hero: Hero, weapons: Sequence[Item], rules: Rulebook) -> Strike:
    """Returns the plain blow. Two weapons strike as one: the first's attack, the damage of both."""
    first = weapons[0]
    stats = derived.current_stats(hero, rules)
    strength = derived.stat_line(stats, "strength", rules.stats.points, rules)
    least_damage = sum(weapon.damage[0] for weapon in weapons)
    most_damage = sum(weapon.damage[1] for weapon in weapons)
    return Strike(
        id=first.id or first.name,
        name=_name_weapons(weapons, rules),
        reach="ranged" if first.kind == "ranged" else "melee",
        attack=_sum_attack(hero, Line(item_name(first, rules), first.attack), first.skill, rules),
        damage=(least_damage, most_damage),
        bonus=Sum.of(strength, derived.skill_line(hero, first.skill, "damage", rules)),
        time=derived.time_factor(hero, weapons, rules),
        traits=first,
        objections=tuple(weapon_objections(hero, weapons, rules)),
    )


def _make_technique_strike(hero: Hero, id: str, plain: Strike, rules: Rulebook) -> Strike:
    """Returns the weapon's `plain` blow as a technique changes it."""
    technique = rules.techniques[id]
    label = str(technique.name)
    return plain._replace(
        id=id,
        name=technique.name,
        attack=plain.attack.plus(Line(label, technique.attack)),
        bonus=plain.bonus.plus(Line(label, technique.damage)),
        time=plain.time.plus(Line(label, -technique.time_factor)),
        traits=_merge_traits(technique, plain.traits),
        objections=(*plain.objections, *technique_objections(hero, technique.skill, rules)),
    )


def _merge_traits(technique: Traits, weapon: Traits) -> Traits:
    """Returns the technique's traits, and the weapon's wherever the technique sets none."""
    values = {}
    for trait in TRAITS:
        value = getattr(technique, trait)
        if value == getattr(_NO_TRAITS, trait):
            value = getattr(weapon, trait)
        values[trait] = value
    return Traits(**values)


def is_for_friends(spell: Spell) -> bool:
    return spell.heals or spell.revives or spell.aim != "enemy"


def _make_spell_strike(hero: Hero, id: str, spell: Spell, rules: Rulebook) -> Strike:
    label = str(spell.name)
    casting = derived.burden_line(hero, label, spell.time_factor, spell.skill, rules)
    power = derived.skill_line(hero, spell.skill, "damage", rules)
    bonus = Sum(())
    if power.value and any(spell.damage):
        bonus = Sum.of(power)
    objections = []
    if not hero.mastery(spell.skill).units:
        school = rules.name("skill", spell.skill)
        objections.append(_("{name} needs the skill {skill}.", name=label, skill=school))
    return Strike(
        id=id,
        name=spell.name,
        reach="magic",
        attack=_sum_attack(hero, Line(label, spell.attack), spell.skill, rules),
        damage=spell.damage,
        bonus=bonus,
        time=derived.time_factor(hero, (), rules).plus(casting._replace(value=-casting.value)),
        crystals=spell.crystals,
        for_friends=is_for_friends(spell),
        traits=spell,
        objections=tuple(objections),
        on_self=spell.aim == "self",
    )


def find_strike(options: Sequence[Strike], text: str) -> Strike | None:
    """Returns the strike that a user means, if there is one.

    The text is its name, a word of the name that fits it alone, or a reach such as `ranged`, which
    means the first strike of that reach.
    """
    vocabulary = Vocabulary("", {strike.id: strike.name for strike in reversed(options)})
    id = vocabulary.get_loosely(text)
    for strike in options:
        if strike.id == id:
            return strike
    for strike in options:
        if strike.reach == text.lower():
            return strike
    return None


def unknown_strike_error(options: Sequence[Strike], text: str) -> KubikError:
    """Returns the error for a text that names none of these strikes."""
    choices = ", ".join(str(strike.name) for strike in options)
    return KubikError(
        _(
            "“{strike}” is not a weapon in hand, a technique of one, or a known spell.",
            strike=text,
        ),
        fix=_("Choose from: {choices}.", choices=choices or "—"),
    )


def too_many_targets_message(strike: Strike) -> str:
    return ngettext(
        "{name} has {n} target at the most.",
        "{name} has {n} different targets at the most.",
        strike.traits.targets,
        name=strike.name,
    )


def time_objections(name: str, time: Sum, worn: Sum) -> list[str]:
    """Returns the objection to a strike whose time factor is 0 or less, with what to take off."""
    if time.total > 0:
        return []
    message = _(
        "{name}: the time factor is {time}, so no blow can be struck.",
        name=name,
        time=str(time.total).replace("-", "−"),
    )
    heavy = derived.things_to_take_off(time, worn)
    if heavy:
        message += " " + _("Take off: {things}.", things=", ".join(heavy))
    return [message]


def crystal_objections(strike: Strike, crystals: int) -> list[str]:
    """Returns the objection to a strike that costs more than these crystals, if it does."""
    if strike.crystals <= crystals:
        return []
    message = _(
        "{name} takes crystals: {cost} needed, {left} left.",
        name=strike.name,
        cost=strike.crystals,
        left=crystals,
    )
    return [message]


def strike_objections(card: Creature, rules: Rulebook) -> list[str]:
    """Returns the reasons why some of the card's strikes cannot be made, each once."""
    objections: list[str] = []
    for strike in strikes(card, rules):
        objections += strike.objections
    return list(dict.fromkeys(objections))
