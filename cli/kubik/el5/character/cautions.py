"""What a player should hear about a change to a hero, though the rules allow it."""

from collections.abc import Iterator

from kubik.core.advice import advise, suggest_command
from kubik.core.errors import KubikError
from kubik.core.i18n import _, ngettext
from kubik.core.names import as_word
from kubik.el5.character import pools
from kubik.el5.character.card import Hero
from kubik.el5.rulebook import Rulebook
from kubik.el5.terms import POOLS


def find_cautions(before: Hero, after: Hero, rules: Rulebook) -> Iterator[KubikError]:
    """Yields the warnings about a change to a hero that nothing forbids."""
    yield from _warn_of_fixed_pools(before, after, rules)
    yield from _warn_of_empty_knowledge(before, after, rules)
    if (
        before.items != after.items
        or before.stats != after.stats
        or before.effects != after.effects
    ):
        yield from _warn_of_overload(before, after, rules)
    if after.hunger > before.hunger:
        yield _warn_of_hunger(after, rules)


def _warn_of_fixed_pools(before: Hero, after: Hero, rules: Rulebook) -> Iterator[KubikError]:
    """Yields a warning for each maximum that would have changed, had the card not fixed it."""
    for pool in POOLS:
        if pools.stored_pool(after, pool).maximum is None:
            continue
        old = pools.maximum_modifier(before, pool, rules)
        new = pools.maximum_modifier(after, pool, rules)
        if old != new:
            cause = _(
                "{name}: the maximum of {pool} is fixed on the card, and does not change by {by}.",
                name=after.shown_name,
                pool=rules.name("pool", pool),
                by=f"{new - old:+}".replace("-", "−"),
            )
            fix = _("For it to follow, write base in place of maximum under [{key}].", key=pool)
            yield KubikError(cause, fix=fix)


def _warn_of_empty_knowledge(before: Hero, after: Hero, rules: Rulebook) -> Iterator[KubikError]:
    """Yields a warning for each skill whose new knowledge has brought no spell or technique."""
    new_feat_ids = {*after.spells, *after.techniques} - {*before.spells, *before.techniques}
    for skill, mastery in after.skills.items():
        new_levels = set(range(before.mastery(skill).knowledge + 1, mastery.knowledge + 1))
        if not new_levels:
            continue
        from kubik.el5.progression.skills import feats

        new_feats = [feats(rules)[id] for id in new_feat_ids]
        empty_levels = new_levels - {feat.level for feat in new_feats if feat.skill == skill}
        if empty_levels:
            cause = _(
                "{name}: knowledge {level} of {skill} has brought no spell or technique.",
                name=after.shown_name,
                level=", ".join(map(str, sorted(empty_levels))),
                skill=rules.name("skill", skill),
            )
            shop = suggest_command("shop", as_word("spells", "заклинания"))
            yield KubikError(cause, fix=advise(_("See what there is: {command}"), command=shop))


def _warn_of_overload(before: Hero, after: Hero, rules: Rulebook) -> Iterator[KubikError]:
    """Yields a warning if the change has left the hero with more than they can carry."""
    from kubik.el5.items.carrying import weigh_pack

    if not weigh_pack(before, rules).excess:
        yield from find_overload(after, rules)


def find_overload(hero: Hero, rules: Rulebook) -> Iterator[KubikError]:
    """Yields a warning if the hero has more than they can carry."""
    from kubik.el5.items.carrying import weigh_pack

    load = weigh_pack(hero, rules)
    if not load.excess:
        return
    values = {"name": hero.shown_name, "weight": load.weight, "limit": load.limit}
    if load.room < load.strength:
        cause = _("{name} carries {weight}, and has room for {limit}.", **values)
        yield KubikError(cause, fix=_("Another sack would help."))
    else:
        cause = _("{name} carries {weight}, and has the endurance for {limit}.", **values)
        yield KubikError(cause, fix=_("A mule would help."))


def _warn_of_hunger(hero: Hero, rules: Rulebook) -> KubikError:
    from kubik.el5.character.resting import harmless_hunger_days

    cause = ngettext(
        "{name} has had no food for {n} day.",
        "{name} has had no food for {n} days.",
        hero.hunger,
        name=hero.shown_name,
    )
    days = harmless_hunger_days(hero, rules)
    if hero.hunger > days:
        return KubikError(cause, fix=_("Wounds heal slowly until they eat."))
    return KubikError(cause, fix=_("Wounds will heal slowly from hungry day {n}.", n=days + 1))
