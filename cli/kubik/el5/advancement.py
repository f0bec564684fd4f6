"""Experience by alignment, levels, and the choice that each level gives."""

from dataclasses import replace

from kubik.dice.source import Dice
from kubik.el5 import eligibility, levels, pools, skills
from kubik.el5.card import Hero
from kubik.el5.refusal import enforce
from kubik.el5.rulebook import Rulebook
from kubik.i18n import _


def share_percent(alignment: str, deed: str | None, xp: int, rules: Rulebook) -> int:
    """A negative amount is the game master's penalty, and stands; so does one for no deed."""
    if deed is None or xp < 0:
        return 100
    weights = rules.alignments[alignment]
    return weights.percent.get(deed, weights.otherwise)


def curve_of(hero: Hero, rules: Rulebook) -> levels.Curve:
    return levels.parse_curve(rules.roles[hero.role].curve)


def xp_to_next_level(hero: Hero, rules: Rulebook) -> int | None:
    needed = levels.threshold(curve_of(hero, rules), hero.level + 1, rules.levels)
    return None if needed is None else max(needed - hero.xp, 0)


def gain(hero: Hero, xp: int, rules: Rulebook) -> Hero:
    """Experience stops at 0, and levels are never lost."""
    total = max(hero.xp + xp, 0)
    level = max(hero.level, levels.level_for(curve_of(hero, rules), total, rules.levels))
    return replace(hero, xp=total, level=level, choices=hero.choices + level - hero.level)


def _spend_choice(hero: Hero, rules: Rulebook, force: bool) -> Hero:
    if not hero.choices:
        objection = _(
            "{name} has no level to spend: level {level} needs {missing} more experience.",
            name=hero.shown_name,
            level=hero.level + 1,
            missing=xp_to_next_level(hero, rules),
        )
        enforce([objection], force)
    return replace(hero, choices=max(hero.choices - 1, 0))


def choose_unit(hero: Hero, skill: str, rules: Rulebook, wishes: list[str], force: bool) -> Hero:
    hero = _spend_choice(hero, rules, force)
    if not hero.mastery(skill).units:
        objection = _(
            "A level raises only a skill that the hero has, and not {skill}.",
            skill=rules.name("skill", skill),
        )
        enforce([objection], force, _("A teacher gives new ones: kubik hero learn."))
    return skills.add_unit(hero, skill, rules, wishes, force)


def choose_knowledge(
    hero: Hero, skill: str, rules: Rulebook, wishes: list[str], force: bool
) -> Hero:
    return skills.add_knowledge(_spend_choice(hero, rules, force), skill, rules, wishes, force)


def next_pool_level(hero: Hero, rules: Rulebook) -> int:
    """The earliest level whose choice may go to life or crystals."""
    first_waiting = hero.level - max(hero.choices, 1) + 1
    if hero.pool_raised_at is None:
        return max(first_waiting, 0)
    return max(first_waiting, hero.pool_raised_at + rules.levels.pool_every)


def choose_pool(hero: Hero, pool: str, dice: Dice, rules: Rulebook, force: bool) -> Hero:
    """The new points are there at once: the pool grows with its maximum."""
    level = next_pool_level(hero, rules)
    hero = _spend_choice(hero, rules, force)
    if level > hero.level:
        objection = _(
            "Life or crystals grow once in {every} levels: next at level {level}.",
            every=rules.levels.pool_every,
            level=level,
        )
        enforce([objection], force)
    face, stored = dice.throw(rules.levels.pool_die), getattr(hero, pool)
    if stored.maximum is None:
        hero = pools.with_pool(hero, pool, base=pools.base_of(hero, pool, rules) + face)
    else:
        hero = pools.with_pool(hero, pool, maximum=stored.maximum + face)
    return replace(pools.shifted(hero, pool, face, rules), pool_raised_at=min(level, hero.level))


def choose_stat(hero: Hero, stat: str, rules: Rulebook, force: bool) -> Hero:
    hero, role = _spend_choice(hero, rules, force), rules.roles[hero.role]
    if stat not in role.grows:
        objection = _(
            "The role {role} cannot raise {stat} with a level.",
            role=role.name,
            stat=rules.name("stat", stat),
        )
        enforce([objection], force)
    return replace(hero, stats={**hero.stats, stat: hero.stats[stat] + 1})


def change_alignment(hero: Hero, alignment: str, rules: Rulebook, force: bool) -> Hero:
    if alignment == hero.alignment:
        return hero
    objections = list(eligibility.alignment_objections(hero.race, hero.role, alignment, rules))
    every, last = rules.levels.alignment_every, hero.alignment_changed_at
    if last is not None and hero.level < last + every:
        objections.append(
            _(
                "Alignment changes once in {every} levels: next at level {level}.",
                every=every,
                level=last + every,
            )
        )
    enforce(objections, force)
    return replace(hero, alignment=alignment, alignment_changed_at=hero.level)


def after_editing(old: Hero, new: Hero, rules: Rulebook, force: bool) -> Hero:
    """A card whose values were set directly, with its levels and the rule on alignment applied."""
    wanted = new.alignment
    new = gain(replace(new, alignment=old.alignment), 0, rules)
    return change_alignment(new, wanted, rules, force)
