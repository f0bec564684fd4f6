"""How well a hero would fare against the ordinary monsters of their level, by arithmetic alone."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.el5.character import derived, pools
from kubik.el5.character.card import Hero, Item, item_name
from kubik.el5.character.strikes import Strike, strikes
from kubik.el5.combat.blows import chance_to_hit, need_to_hit
from kubik.el5.rulebook import Rulebook, at_level
from kubik.el5.terms import REACHES

# A strike seldom finds all the targets that it could take.
_FURTHER_TARGET = 0.6
# A difference smaller than this is within the roughness of the measure.
NOTICEABLE = 1.02


class Prowess(NamedTuple):
    """The damage `dealt` in a unit of time, and the `chance` that a monster's blow hits."""

    dealt: float
    chance: float
    life: int

    @property
    def worth(self) -> float:
        """The damage dealt before the hero falls, which is what decides a fight."""
        return self.dealt * self.life / max(self.chance, 0.01)


def prowess(hero: Hero, rules: Rulebook, options: list[Strike] | None = None) -> Prowess:
    """`options` are the hero's strikes, if they are at hand."""
    foe, rule = rules.preparing.monster, rules.combat.to_hit
    classes = derived.armor_class(hero, rules).total
    levels = range(max(hero.level - foe.levels_below, 0), hero.level + 1)
    hits = sum(
        foe.blows.get(reach, 0)
        * _chance(need_to_hit(armor_class, at_level(foe.attack, level), rule))
        for reach, armor_class in zip(REACHES, classes, strict=True)
        for level in levels
    ) / len(levels)
    dealt = _dealt(hero, options or strikes(hero, rules), rules)
    life = pools.maximum(hero, "life", rules).total
    return Prowess(dealt, hits / max(sum(foe.blows.values()), 1), life)


@cache
def _chance(need: int | None) -> float:
    return float(chance_to_hit(need))


def _dealt(hero: Hero, options: list[Strike], rules: Rulebook) -> float:
    """Over the turns of one battle, with the best strike that the crystals still pay for."""
    foe, rule = rules.preparing.monster, rules.combat.to_hit

    def damage(strike: Strike) -> float:
        armor = at_level(foe.armor_class, hero.level) + foe.against[REACHES.index(strike.reach)]
        chance = _chance(need_to_hit(armor, strike.attack.total, rule))
        return chance * strike.mean_damage * (1 + _FURTHER_TARGET * (strike.traits.targets - 1))

    blows = [(damage(s), s) for s in options if not (s.for_friends or s.objections)]
    turns, crystals = rules.preparing.turns_each, pools.maximum(hero, "crystals", rules).total
    total = time = 0.0
    for each, strike in sorted(blows, key=lambda blow: -blow[0] * blow[1].time.total):
        times = min(turns, crystals // strike.crystals) if strike.crystals else turns
        total, time = total + times * each, time + times / strike.time.total
        turns, crystals = turns - times, crystals - times * strike.crystals
    return total / time if time else 0


def drawbacks(before: Hero, after: Hero, armor: Item, rules: Rulebook) -> Iterator[KubikError]:
    """The warning, if putting this armour on costs more in speed than it gives in safety."""
    old, new = prowess(before, rules), prowess(after, rules)
    if new.worth * NOTICEABLE < old.worth and old.chance:
        card = after.shown_name.lower().replace(" ", "-")
        yield KubikError(
            _(
                "{thing} makes {name} worse in a fight: {dealt} damage dealt, {taken} taken.",
                thing=item_name(armor, rules),
                name=after.shown_name,
                dealt=_change(old.dealt, new.dealt),
                taken=_change(old.chance, new.chance),
            ),
            fix=_("Compare: kubik shop armor --for {card}", card=card),
        )


def _change(old: float, new: float) -> str:
    return f"{round(100 * new / old) - 100:+}%".replace("-", "−")
