"""Life, crystals and character points: their maximums, harm and healing."""

from dataclasses import replace
from fractions import Fraction
from math import floor
from typing import TYPE_CHECKING, Any, NamedTuple

from kubik.core.advice import advise, suggest_command
from kubik.core.errors import KubikError, enforce_rules
from kubik.core.i18n import _
from kubik.dice.el import SIDES
from kubik.el5.character.card import AnyCreature, Creature, Hero, Monster, Pool
from kubik.el5.character.derived import current_stats, passive_skill_lines, stat_line
from kubik.el5.rulebook import Rulebook
from kubik.el5.sums import Line, Sum
from kubik.el5.terms import POOLS

if TYPE_CHECKING:
    from kubik.core.endings import Fate

_AVERAGE_FACE = Fraction(SIDES + 1, 2)


class Gauge(NamedTuple):
    """A pool's present value and its maximum."""

    current: int
    maximum: int


def round_half_up(value: Fraction) -> int:
    return floor(value + Fraction(1, 2))


def value_for_face(span: tuple[int, int], face: int | Fraction) -> int:
    """Returns the value in a span that a die gives, by table 8.

    A 1 gives the lowest, a 6 the highest, and the other faces equal steps between them.
    """
    low, high = span
    return round_half_up(low + Fraction(face - 1) * (high - low) / (SIDES - 1))


def starting_span(race: str, role: str, pool: str, rules: Rulebook) -> tuple[int, int]:
    """Returns what a new hero may roll: the role decides it for crystals, and else the race."""
    if pool == "crystals":
        return rules.roles[role].crystals
    if pool == "life":
        return rules.races[race].life
    return rules.races[race].character


def stored_pool(card: Creature, pool: str) -> Pool:
    """Returns the pool of this name as the card stores it."""
    stored: Pool = getattr(card, pool)
    return stored


def base_of(hero: Hero, pool: str, rules: Rulebook) -> int:
    """Returns the pool's roll plus what levels added, or the average roll if the card has none."""
    base = stored_pool(hero, pool).base
    if base is not None:
        return base
    return value_for_face(starting_span(hero.race, hero.role, pool, rules), _AVERAGE_FACE)


def maximum(card: Creature, pool: str, rules: Rulebook) -> Sum:
    """Returns the pool's maximum: the one that the card gives, or else the rulebook's sum."""
    stored = stored_pool(card, pool)
    if stored.maximum is not None:
        return Sum.of(Line(_("given"), stored.maximum))
    if isinstance(card, Monster):
        return Sum.of(Line(_("given"), stored.base or stored.current or 0))
    rule = rules.pools[pool]
    points = Sum.of(
        Line(_("rolled"), base_of(card, pool, rules)),
        stat_line(current_stats(card, rules), rule.stat, rules.stats.points, rules),
        *passive_skill_lines(card, pool, rules),
    )
    return points.plus(Line(_("up to the least"), max(rule.least - points.total, 0)))


def maximum_modifier(hero: Hero, pool: str, rules: Rulebook) -> int:
    """Returns what the characteristic and the skills add to the pool's base."""
    rule = rules.pools[pool]
    from_stat = stat_line(current_stats(hero, rules), rule.stat, rules.stats.points, rules)
    return from_stat.value + sum(line.value for line in passive_skill_lines(hero, pool, rules))


def gauge(card: Creature, pool: str, rules: Rulebook) -> Gauge:
    """Returns the pool's present value and its maximum. The first is never above the second."""
    top = maximum(card, pool, rules).total
    current = stored_pool(card, pool).current
    if current is None:
        return Gauge(top, top)
    return Gauge(min(current, top), top)


def set_pool(card: AnyCreature, pool: str, **values: int | None) -> AnyCreature:
    """Returns the card with these fields of a pool replaced, whatever the rules say."""
    changes: dict[str, Any] = {pool: replace(stored_pool(card, pool), **values)}
    return replace(card, **changes)


def fill_pool(hero: Hero, pool: str, rules: Rulebook) -> Hero:
    """Returns the hero with the pool at its maximum."""
    return set_pool(hero, pool, current=maximum(hero, pool, rules).total)


def change_pool(card: AnyCreature, pool: str, amount: int, rules: Rulebook) -> AnyCreature:
    """Returns the card with `amount` added to the pool, which stays from 0 to its maximum."""
    before = gauge(card, pool, rules)
    after = min(max(before.current + amount, 0), before.maximum)
    if after == before.current:
        return card
    if isinstance(card, Monster):
        # A monster's card may give only the present value, which then serves as the maximum.
        card = set_pool(card, pool, maximum=before.maximum)
    return set_pool(card, pool, current=after)


def clamp_pools(card: AnyCreature, rules: Rulebook, before: Creature | None = None) -> AnyCreature:
    """Returns the card with each pool that is above its maximum brought down to it.

    Given the card as it was `before` a change, only a pool whose maximum has moved comes down.
    """
    for pool in POOLS:
        current = stored_pool(card, pool).current
        top = maximum(card, pool, rules).total
        if current is None or current <= top:
            continue
        if before is None or maximum(before, pool, rules).total != top:
            card = set_pool(card, pool, current=top)
    return card


def apply_fight_losses(card: AnyCreature, fate: "Fate", rules: Rulebook) -> AnyCreature:
    """Takes off the life and the crystals that a recorded fight cost.

    Whoever died in the fight is dead, however much the card has healed since.
    """
    life_lost = fate.life_lost
    if fate.status == "dead":
        life_lost = gauge(card, "life", rules).current
    card = change_pool(card, "life", -life_lost, rules)
    return change_pool(card, "crystals", -fate.crystals_spent, rules)


def is_dead(card: Creature, rules: Rulebook) -> bool:
    return gauge(card, "life", rules).current == 0


def require_alive(card: Creature, rules: Rulebook, force: bool = False) -> None:
    """Refuses a dead card, unless the game master overrules it."""
    if is_dead(card, rules) and not force:
        heal = suggest_command("hero", "heal", _("CARD"), "--force")
        raise KubikError(
            _("{name} is dead.", name=card.shown_name),
            fix=advise(_("If something brings them back: {command}"), command=heal),
        )


def require_valid_target(card: Creature, revives: bool, rules: Rulebook, force: bool) -> None:
    """Refuses a living target for what raises the dead, and a dead one for anything else."""
    if not revives:
        require_alive(card, rules, force)
    elif not is_dead(card, rules):
        enforce_rules(
            [_("{name} is alive, and this is for the dead.", name=card.shown_name)], force
        )


def alarms(card: Creature, rules: Rulebook) -> list[str]:
    """Returns the states of the pools that the rulebook asks the game master to act on."""
    life = gauge(card, "life", rules)
    if life.current == 0:
        return [_("dead")]
    found = []
    low_percent = rules.pools["life"].low
    if life.current * 100 < life.maximum * low_percent:
        found.append(_("under {percent}% of life: may pass out", percent=low_percent))
    character = gauge(card, "character", rules)
    uses_character = isinstance(card, Hero) or character.maximum != 0
    if uses_character and character.current == 0:
        found.append(_("no character points: may faint, panic or flee"))
    return found
