"""Experience by alignment, levels, and the choice that each level gives."""

from contextlib import suppress
from dataclasses import replace

from kubik.core.errors import KubikError, enforce
from kubik.core.i18n import _
from kubik.dice.source import Dice, ListedDice
from kubik.el5.character import pools
from kubik.el5.character.card import Hero
from kubik.el5.creation import eligibility
from kubik.el5.events import Earned, PoolRaised
from kubik.el5.progression import levels, skills
from kubik.el5.rulebook import Rulebook
from kubik.el5.terms import POOLS

# A level's choice: `skill`, `knowledge` or `stat` with its id, or `life` or `crystals` with none.
Choice = tuple[str, str]
FIGHT_DEED = "kill"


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


def award(hero: Hero, xp: int, deed: str | None, rules: Rulebook) -> tuple[Hero, Earned]:
    """A negative amount is the game master's penalty, and stands; so does one for no deed."""
    weights = rules.alignments[hero.alignment]
    percent = 100 if deed is None or xp < 0 else weights.percent.get(deed, weights.otherwise)
    earned = Earned(xp, deed, hero.alignment, percent, xp * percent // 100)
    return gain(hero, earned.xp, rules), earned


def choose(
    hero: Hero, choice: Choice, dice: Dice, rules: Rulebook, wishes: list[str], force: bool
) -> tuple[Hero, list[PoolRaised]]:
    """Spends one level. `wishes` are the spells to prefer among what new knowledge brings."""
    kind, id = choice
    pools.require_alive(hero, rules, force)
    if kind in POOLS:
        return _choose_pool(hero, kind, dice, rules, force)
    hero = _spend_choice(hero, rules, force)
    if kind == "stat":
        return _choose_stat(hero, id, rules, force), []
    if kind == "knowledge":
        return skills.add_knowledge(hero, id, rules, wishes, force), []
    if not hero.mastery(id).units:
        objection = _(
            "A level raises only a skill that the hero has, and not {skill}.",
            skill=rules.name("skill", id),
        )
        enforce([objection], force, _("A teacher gives new ones: kubik hero learn."))
    return skills.add_unit(hero, id, rules, wishes, force), []


def open_choices(hero: Hero, rules: Rulebook) -> dict[Choice, Hero]:
    """Each choice that the rules allow now, with the hero as it would leave them at the least."""
    candidates = [(kind, skill) for kind in ("skill", "knowledge") for skill in hero.skills]
    candidates += [("life", ""), ("crystals", "")]
    candidates += [("stat", stat) for stat in rules.roles[hero.role].grows]
    allowed = {}
    for choice in candidates:
        with suppress(KubikError):
            allowed[choice] = choose(hero, choice, ListedDice([1]), rules, [], False)[0]
    return allowed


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


def next_pool_level(hero: Hero, rules: Rulebook) -> int:
    """The earliest level whose choice may go to life or crystals."""
    first_waiting = hero.level - max(hero.choices, 1) + 1
    if hero.pool_raised_at is None:
        return max(first_waiting, 0)
    return max(first_waiting, hero.pool_raised_at + rules.levels.pool_every)


def _choose_pool(
    hero: Hero, pool: str, dice: Dice, rules: Rulebook, force: bool
) -> tuple[Hero, list[PoolRaised]]:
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
    hero = replace(pools.shifted(hero, pool, face, rules), pool_raised_at=min(level, hero.level))
    return hero, [PoolRaised(pool, face)]


def _choose_stat(hero: Hero, stat: str, rules: Rulebook, force: bool) -> Hero:
    role = rules.roles[hero.role]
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
