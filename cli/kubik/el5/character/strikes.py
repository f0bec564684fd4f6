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
    item_from,
    item_name,
    ware_of,
)
from kubik.el5.character.conditions import in_force
from kubik.el5.items.equipment import technique_objections, weapon_objections
from kubik.el5.rulebook import TRAITS, ConditionRule, Rulebook, Spell, Traits
from kubik.el5.sums import Line, Sum
from kubik.el5.terms import Reach


class Strike(NamedTuple):
    """`damage` is the weapon's own range and `bonus` what is added to it.

    One `for_friends` needs no roll, and gives life.
    `objections` are the reasons why the rules don't allow this blow.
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
    traits: Traits = Traits()
    objections: tuple[str, ...] = ()
    on_self: bool = False

    @property
    def does_nothing(self) -> bool:
        """As far as numbers go: what such a spell does is the game master's to tell."""
        traits = self.traits
        return self.for_friends and not (any(self.damage) or traits.inflicts or traits.cures)

    def amount(self, rolled: int) -> int:
        """What a blow deals or heals when its own range gives `rolled`."""
        return max(rolled + self.bonus.total, 0)

    @property
    def damage_range(self) -> tuple[int, int]:
        low, high = map(self.amount, self.damage)
        return low, high

    @property
    def mean_damage(self) -> float:
        low, high = self.damage_range
        return (low + high) * (high - low + 1) / 2 / (self.damage[1] - self.damage[0] + 1)


def too_slow(name: str, time: Sum, worn: Sum) -> list[str]:
    """The objection to a strike whose time factor is 0 or less, with what to take off."""
    if time.total > 0:
        return []
    message = _(
        "{name}: the time factor is {time}, so no blow can be struck.",
        name=name,
        time=str(time.total).replace("-", "−"),
    )
    if heavy := derived.to_take_off(time, worn):
        message += " " + _("Take off: {things}.", things=", ".join(heavy))
    return [message]


def strikes(card: Creature, rules: Rulebook) -> list[Strike]:
    """Melee first, then ranged, techniques and spells."""
    if isinstance(card, Monster):
        found = [_of_monster(card, attack) for attack in card.attacks]
    else:
        held = card.equipped("melee") or [item_from(rules.combat.fists, FISTS)]
        hands = [held, *([weapon] for weapon in card.equipped("ranged"))]
        found = [_of_weapons(card, weapons, rules) for weapons in hands]
        found += [
            _of_technique(card, id, plain, rules)
            for weapons, plain in zip(hands, tuple(found), strict=True)
            for id in card.techniques
            if rules.techniques[id].skill == weapons[0].skill
        ]
        found += [_of_spell(card, id, rules) for id in card.spells]
    for rule in in_force(card, rules):
        found = [_under(rule, strike) for strike in found]
    worn = derived.unarmed_time_factor(card, rules)
    return [
        s._replace(objections=(*s.objections, *too_slow(str(s.name), s.time, worn))) for s in found
    ]


def _under(rule: ConditionRule, strike: Strike) -> Strike:
    """A condition never slows a strike to nothing, nor gives damage to one that deals none."""
    label, time = str(rule.name), strike.time.total
    change = max(time * rule.time_percent // 100, 1) - time if time > 0 else 0
    deals = any(strike.damage) and not strike.for_friends
    return strike._replace(
        attack=strike.attack.plus(Line(label, rule.attack)),
        bonus=strike.bonus.plus(Line(label, rule.damage))
        if deals and rule.damage
        else strike.bonus,
        time=strike.time.plus(Line(label, change)),
    )


def main_strikes(card: Creature, rules: Rulebook) -> dict[str, Strike]:
    """The first blow of each reach."""
    return {strike.reach: strike for strike in reversed(strikes(card, rules))}


def _of_monster(monster: Monster, attack: Attack) -> Strike:
    time = monster.monster.time_factor if attack.time_factor is None else attack.time_factor
    name = Name(attack.name, attack.name_ru)
    return Strike(
        attack.name, name, attack.kind, Sum.of(Line(str(name), attack.attack)), attack.damage,
        Sum(()), Sum.of(Line(_("given"), time)), attack.crystals,
        attack.aim != "enemy" or attack.revives, attack, on_self=attack.aim == "self",
    )  # fmt: skip


def _attack(hero: Hero, own: Line, skill: str | None, rules: Rulebook) -> Sum:
    accuracy = derived.stat_line(
        derived.stats_now(hero, rules), "accuracy", rules.stats.rolls, rules
    )
    return Sum.of(own, accuracy, derived.skill_line(hero, skill, "attack", rules))


def _of_weapons(hero: Hero, weapons: Sequence[Item], rules: Rulebook) -> Strike:
    """Two weapons strike as one: with the attack of the first and the damage of both."""
    first = weapons[0]
    known = [ware.name for weapon in weapons if (ware := ware_of(weapon, rules))]
    also = (*(w.name for w in weapons), *(text for name in known for text in name.spellings))
    name = Name(" + ".join(item_name(weapon, rules) for weapon in weapons), also=also)
    strength = derived.stat_line(
        derived.stats_now(hero, rules), "strength", rules.stats.points, rules
    )
    return Strike(
        first.id or first.name,
        name,
        "ranged" if first.kind == "ranged" else "melee",
        _attack(hero, Line(item_name(first, rules), first.attack), first.skill, rules),
        (sum(w.damage[0] for w in weapons), sum(w.damage[1] for w in weapons)),
        Sum.of(strength, derived.skill_line(hero, first.skill, "damage", rules)),
        derived.time_factor(hero, weapons, rules),
        traits=first,
        objections=tuple(weapon_objections(hero, weapons, rules)),
    )


def _of_technique(hero: Hero, id: str, plain: Strike, rules: Rulebook) -> Strike:
    technique = rules.techniques[id]
    label, blank = str(technique.name), Traits()
    own = {key: getattr(technique, key) for key in TRAITS}
    kept = {key: getattr(plain.traits, key) for key in own if own[key] == getattr(blank, key)}
    return plain._replace(
        id=id,
        name=technique.name,
        attack=plain.attack.plus(Line(label, technique.attack)),
        bonus=plain.bonus.plus(Line(label, technique.damage)),
        time=plain.time.plus(Line(label, -technique.time_factor)),
        traits=Traits(**own | kept),
        objections=(*plain.objections, *technique_objections(hero, technique.skill, rules)),
    )


def is_for_friends(spell: Spell) -> bool:
    return spell.heals or spell.revives or spell.aim != "enemy"


def _of_spell(hero: Hero, id: str, rules: Rulebook) -> Strike:
    spell = rules.spells[id]
    label, school = str(spell.name), rules.name("skill", spell.skill)
    casting = derived.burden(hero, label, spell.time_factor, spell.skill, rules)
    power = derived.skill_line(hero, spell.skill, "damage", rules)
    untrained = _("{name} needs the skill {skill}.", name=label, skill=school)
    return Strike(
        id,
        spell.name,
        "magic",
        _attack(hero, Line(label, spell.attack), spell.skill, rules),
        spell.damage,
        Sum((power,) if power.value and any(spell.damage) else ()),
        derived.time_factor(hero, (), rules).plus(Line(casting.label, -casting.value)),
        spell.crystals,
        is_for_friends(spell),
        spell,
        () if hero.mastery(spell.skill).units else (untrained,),
        spell.aim == "self",
    )


def find_strike(options: Sequence[Strike], text: str) -> Strike | None:
    """By name, by a word of the name that fits one alone, or the first of a reach: `ranged`."""
    vocabulary = Vocabulary("", {strike.id: strike.name for strike in reversed(options)})
    id = vocabulary.get_loosely(text)
    fitting = [s for s in options if s.id == id] or [s for s in options if s.reach == text.lower()]
    return fitting[0] if fitting else None


def no_such_strike(options: Sequence[Strike], text: str) -> KubikError:
    return KubikError(
        _(
            "“{strike}” is not a weapon in hand, a technique of one, or a known spell.",
            strike=text,
        ),
        fix=_("Choose from: {choices}.", choices=", ".join(str(s.name) for s in options) or "—"),
    )


def too_many_targets(strike: Strike) -> str:
    return ngettext(
        "{name} has {n} target at the most.",
        "{name} has {n} different targets at the most.",
        strike.traits.targets,
        name=strike.name,
    )


def lacks_crystals(strike: Strike, crystals: int) -> list[str]:
    """The objection to a strike that costs more than this, if it does."""
    message = _(
        "{name} takes crystals: {cost} needed, {left} left.",
        name=strike.name,
        cost=strike.crystals,
        left=crystals,
    )
    return [message] if strike.crystals > crystals else []


def objections_to(card: Creature, rules: Rulebook) -> list[str]:
    """Why some of the card's strikes cannot be made."""
    return list(dict.fromkeys(text for each in strikes(card, rules) for text in each.objections))
