"""What a player should hear about a change to a hero, though the rules allow it."""

from collections.abc import Iterator

from kubik.core.errors import KubikError
from kubik.core.i18n import _, ngettext
from kubik.el5.character import pools
from kubik.el5.character.card import Hero
from kubik.el5.rulebook import Rulebook
from kubik.el5.terms import POOLS

# A roll so high that no modifier brings the pool down to its least.
_AMPLE = 1_000_000


def cautions(before: Hero, after: Hero, rules: Rulebook) -> Iterator[KubikError]:
    """What the player should hear about a change, though nothing forbids it."""
    yield from _of_fixed_pools(before, after, rules)
    yield from _of_knowledge(before, after, rules)
    if (before.items, before.stats, before.effects) != (after.items, after.stats, after.effects):
        yield from _of_load(before, after, rules)
    if after.hunger > before.hunger:
        yield _of_hunger(after, rules)


def _of_fixed_pools(before: Hero, after: Hero, rules: Rulebook) -> Iterator[KubikError]:
    for pool in (pool for pool in POOLS if getattr(after, pool).maximum is not None):
        old, new = (
            pools.maximum(pools.with_pool(hero, pool, maximum=None, base=_AMPLE), pool, rules).total
            for hero in (before, after)
        )
        if old != new:
            cause = _(
                "{name}: the maximum of {pool} is fixed on the card, and does not change by {by}.",
                name=after.shown_name,
                pool=rules.name("pool", pool),
                by=f"{new - old:+}".replace("-", "−"),
            )
            fix = _("For it to follow, write base in place of maximum under [{key}].", key=pool)
            yield KubikError(cause, fix=fix)


def _of_knowledge(before: Hero, after: Hero, rules: Rulebook) -> Iterator[KubikError]:
    known = {*before.spells, *before.techniques}
    for skill, mastery in after.skills.items():
        if levels := {*range(before.mastery(skill).knowledge + 1, mastery.knowledge + 1)}:
            from kubik.el5.progression.skills import feats

            new = (feats(rules)[id] for id in {*after.spells, *after.techniques} - known)
            if barren := levels - {feat.level for feat in new if feat.skill == skill}:
                cause = _(
                    "{name}: knowledge {level} of {skill} has brought no spell or technique.",
                    name=after.shown_name,
                    level=", ".join(map(str, sorted(barren))),
                    skill=rules.name("skill", skill),
                )
                yield KubikError(cause, fix=_("See what there is: kubik shop spells"))


def _of_load(before: Hero, after: Hero, rules: Rulebook) -> Iterator[KubikError]:
    from kubik.el5.items.carrying import load

    if (now := load(after, rules)).excess > load(before, rules).excess:
        values = {"name": after.shown_name, "weight": now.weight, "limit": now.limit}
        if now.room < now.strength:
            cause = _("{name} carries {weight}, and has room for {limit}.", **values)
            yield KubikError(cause, fix=_("Another sack would help."))
        else:
            cause = _("{name} carries {weight}, and has the endurance for {limit}.", **values)
            yield KubikError(cause, fix=_("A mule would help."))


def _of_hunger(hero: Hero, rules: Rulebook) -> KubikError:
    from kubik.el5.character.resting import days_endured

    cause = ngettext(
        "{name} has had no food for {n} day.",
        "{name} has had no food for {n} days.",
        hero.hunger,
        name=hero.shown_name,
    )
    if hero.hunger > (days := days_endured(hero, rules)):
        return KubikError(cause, fix=_("Wounds heal slowly until they eat."))
    return KubikError(cause, fix=_("From day {n} on, wounds will heal slowly.", n=days + 1))
