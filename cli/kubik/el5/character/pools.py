"""Life, crystals and character points: their maximums, harm, healing and rest."""

from dataclasses import replace
from fractions import Fraction
from math import floor
from typing import TYPE_CHECKING, Any, NamedTuple

from kubik.core.errors import KubikError, enforce
from kubik.core.i18n import _
from kubik.dice.el import SIDES
from kubik.el5.character.card import AnyCreature, Creature, Hero, Monster, Pool
from kubik.el5.character.derived import passive_lines, stat_line, stats_now
from kubik.el5.rulebook import Rulebook
from kubik.el5.sums import Line, Sum
from kubik.el5.terms import POOLS

if TYPE_CHECKING:
    from kubik.core.endings import Fate


class Gauge(NamedTuple):
    current: int
    maximum: int


def round_half_up(value: Fraction) -> int:
    return floor(value + Fraction(1, 2))


def by_die(span: tuple[int, int], face: int | Fraction) -> int:
    """Table 8: a 1 gives the lowest, a 6 the highest, and the others equal steps between."""
    low, high = span
    return round_half_up(low + Fraction(face - 1) * (high - low) / (SIDES - 1))


def starting_span(race: str, role: str, pool: str, rules: Rulebook) -> tuple[int, int]:
    """What a new hero may roll: the role decides it for crystals, and else the race."""
    span: tuple[int, int] = getattr(
        rules.roles[role] if pool == "crystals" else rules.races[race], pool
    )
    return span


def base_of(hero: Hero, pool: str, rules: Rulebook) -> int:
    """A card that doesn't say what was rolled gets the average roll."""
    stored: Pool = getattr(hero, pool)
    if stored.base is not None:
        return stored.base
    return by_die(starting_span(hero.race, hero.role, pool, rules), Fraction(SIDES + 1, 2))


def maximum(card: Creature, pool: str, rules: Rulebook) -> Sum:
    stored, rule = getattr(card, pool), rules.pools[pool]
    if isinstance(card, Monster) or stored.maximum is not None:
        given = stored.maximum if stored.maximum is not None else stored.base or stored.current or 0
        return Sum.of(Line(_("given"), given))
    total = Sum.of(
        Line(_("rolled"), base_of(card, pool, rules)),
        stat_line(stats_now(card, rules), rule.stat, rules.stats.points, rules),
        *passive_lines(card, pool, rules),
    )
    return total.plus(Line(_("up to the least"), max(rule.least - total.total, 0)))


def gauge(card: Creature, pool: str, rules: Rulebook) -> Gauge:
    """The pool's present value and its maximum; the first is never above the second."""
    top, current = maximum(card, pool, rules).total, getattr(card, pool).current
    return Gauge(top if current is None else min(current, top), top)


def with_pool(card: AnyCreature, pool: str, **values: int | None) -> AnyCreature:
    changed: dict[str, Any] = {pool: replace(getattr(card, pool), **values)}
    return replace(card, **changed)


def shifted(card: AnyCreature, pool: str, amount: int, rules: Rulebook) -> AnyCreature:
    """The pool with `amount` added, kept from 0 to its maximum."""
    current, top = gauge(card, pool, rules)
    wanted = min(max(current + amount, 0), top)
    if wanted == current:
        return card
    if isinstance(card, Monster):
        card = with_pool(card, pool, maximum=top)
    return with_pool(card, pool, current=wanted)


def settled(card: AnyCreature, rules: Rulebook, before: Creature | None = None) -> AnyCreature:
    """A pool above its maximum comes down to it; with `before`, only if the maximum has moved."""
    for pool in POOLS:
        stored, (now, top) = getattr(card, pool).current, gauge(card, pool, rules)
        if stored not in (None, now) and not (before and maximum(before, pool, rules).total == top):
            card = with_pool(card, pool, current=now)
    return card


def wounded(card: AnyCreature, fate: "Fate", rules: Rulebook) -> AnyCreature:
    """With what a recorded fight cost. Who died in it is dead, however healthy since."""
    lost = gauge(card, "life", rules).current if fate.status == "dead" else fate.life_lost
    return shifted(shifted(card, "life", -lost, rules), "crystals", -fate.crystals_spent, rules)


def is_dead(card: Creature, rules: Rulebook) -> bool:
    return gauge(card, "life", rules).current == 0


def require_alive(card: Creature, rules: Rulebook, force: bool = False) -> None:
    if is_dead(card, rules) and not force:
        raise KubikError(
            _("{name} is dead.", name=card.shown_name),
            fix=_("If something brings them back: kubik hero heal CARD --force"),
        )


def require_fitting(card: Creature, revives: bool, rules: Rulebook, force: bool) -> None:
    """What raises the dead works only on them, and all else only on the living."""
    if not revives:
        require_alive(card, rules, force)
    elif not is_dead(card, rules):
        enforce([_("{name} is alive, and this is for the dead.", name=card.shown_name)], force)


def alarms(card: Creature, rules: Rulebook) -> list[str]:
    """The states that the rulebook asks the game master to act on."""
    life, spirit, low = (
        gauge(card, "life", rules),
        gauge(card, "character", rules),
        rules.pools["life"].low,
    )
    if life.current == 0:
        return [_("dead")]
    found = []
    if life.current * 100 < life.maximum * low:
        found.append(_("under {percent}% of life: may pass out", percent=low))
    if spirit.current == 0 and (spirit.maximum or isinstance(card, Hero)):
        found.append(_("no character points: may faint, panic or flee"))
    return found
