"""How well a hero would fare against the ordinary monsters of their level, by arithmetic alone."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from kubik.core.advice import advise, suggest_command
from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.core.names import as_word
from kubik.el5.character import derived, pools
from kubik.el5.character.card import Hero, Item, item_name
from kubik.el5.character.strikes import Strike, strikes
from kubik.el5.combat.blows import chance_to_hit, need_to_hit
from kubik.el5.preparing_table import value_at_level
from kubik.el5.rulebook import Rulebook
from kubik.el5.terms import REACHES

# What each target after the first counts for: a strike seldom finds all that it could take.
_FURTHER_TARGET_SHARE = 0.6
# A hero whom nothing can hit still has a finite worth.
_LEAST_CHANCE = 0.01
# A ratio smaller than this is within the roughness of the measure.
NOTICEABLE_RATIO = 1.02


class Prowess(NamedTuple):
    """A hero's strength in a fight.

    `dealt` is the damage in a unit of time, and `pace` the mean time factor of the blows that deal
    it. `chance` is that of a monster's blow hitting the hero.
    """

    dealt: float
    pace: float
    chance: float
    life: int

    @property
    def worth(self) -> float:
        """The damage dealt before the hero falls, which is what decides a fight."""
        return self.dealt * self.life / max(self.chance, _LEAST_CHANCE)


def estimate_prowess(hero: Hero, rules: Rulebook, options: list[Strike] | None = None) -> Prowess:
    """Returns the hero's prowess. `options` are the hero's strikes, if they are at hand."""
    damage, pace = _estimate_mean_blow(hero, options or strikes(hero, rules), rules)
    return Prowess(
        dealt=damage * pace,
        pace=pace,
        chance=_estimate_chance_of_being_hit(hero, rules),
        life=pools.maximum(hero, "life", rules).total,
    )


@cache
def _hit_chance(need: int | None) -> float:
    return float(chance_to_hit(need))


def _estimate_chance_of_being_hit(hero: Hero, rules: Rulebook) -> float:
    """Returns the mean over the usual mix of blows, and over the levels of monster that are met."""
    foe = rules.preparing.monster
    armor_classes = derived.armor_class(hero, rules).total
    levels = range(max(hero.level - foe.levels_below, 0), hero.level + 1)
    hits = []
    for reach, armor_class in zip(REACHES, armor_classes, strict=True):
        for level in levels:
            need = need_to_hit(armor_class, value_at_level(foe.attack, level), rules.combat.to_hit)
            hits.append(foe.blows.get(reach, 0) * _hit_chance(need))
    return sum(hits) / len(levels) / max(sum(foe.blows.values()), 1)


def _estimate_blow_damage(strike: Strike, level: int, rules: Rulebook) -> float:
    """Returns the mean damage of one blow at the ordinary monsters of a level, misses included."""
    foe = rules.preparing.monster
    armor_class = value_at_level(foe.armor_class, level) + foe.against[REACHES.index(strike.reach)]
    chance = _hit_chance(need_to_hit(armor_class, strike.attack.total, rules.combat.to_hit))
    targets = 1 + _FURTHER_TARGET_SHARE * (strike.traits.targets - 1)
    return chance * strike.mean_damage * targets


def _estimate_mean_blow(hero: Hero, options: list[Strike], rules: Rulebook) -> tuple[float, float]:
    """Returns the mean damage and time factor of a blow, over the turns of one battle.

    Each turn takes the best strike that the crystals still pay for.
    """

    def damage_rate(blow: tuple[float, Strike]) -> float:
        damage, strike = blow
        return damage * strike.time.total

    usable = [strike for strike in options if not strike.for_friends and not strike.objections]
    blows = [(_estimate_blow_damage(strike, hero.level, rules), strike) for strike in usable]
    turns_left = rules.preparing.turns_each
    crystals_left = pools.maximum(hero, "crystals", rules).total
    total_damage = 0.0
    total_time = 0.0
    for damage, strike in sorted(blows, key=damage_rate, reverse=True):
        uses = turns_left
        if strike.crystals:
            uses = min(uses, crystals_left // strike.crystals)
        total_damage += uses * damage
        total_time += uses / strike.time.total
        turns_left -= uses
        crystals_left -= uses * strike.crystals
    turns = rules.preparing.turns_each - turns_left
    if not turns:
        return 0, 0
    return total_damage / turns, turns / total_time


def warn_of_poor_armor(
    before: Hero, after: Hero, armor: Item, rules: Rulebook
) -> Iterator[KubikError]:
    """Yields a warning if putting this armour on costs more in speed than it gives in safety."""
    old = estimate_prowess(before, rules)
    new = estimate_prowess(after, rules)
    if new.worth * NOTICEABLE_RATIO < old.worth and old.chance:
        card = after.shown_name.replace(" ", "-")
        compare = suggest_command("shop", as_word("armor", "доспехи"), "--for", card)
        yield KubikError(
            _(
                "{thing} makes {name} worse in a fight: {dealt} damage dealt, {taken} taken.",
                thing=item_name(armor, rules),
                name=after.shown_name,
                dealt=_format_change(old.dealt, new.dealt),
                taken=_format_change(old.chance, new.chance),
            ),
            fix=advise(_("Compare: {command}"), command=compare),
        )


def _format_change(old: float, new: float) -> str:
    return f"{round(100 * new / old) - 100:+}%".replace("-", "−")
