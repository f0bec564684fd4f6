"""Experience by alignment, levels, and the choice that each level gives."""

from dataclasses import replace
from typing import NamedTuple

from kubik.core.advice import advise, suggest_command
from kubik.core.errors import KubikError, enforce_rules
from kubik.core.i18n import _
from kubik.dice.source import Dice, ListedDice
from kubik.el5.character import pools
from kubik.el5.character.card import Creature, Hero
from kubik.el5.creation import eligibility
from kubik.el5.events import Earned, PoolRaised
from kubik.el5.progression import levels, skills
from kubik.el5.rulebook import Rulebook
from kubik.el5.terms import POOLS

# A level's choice: `skill`, `knowledge` or `stat` with its id, or `life` or `crystals` with none.
Choice = tuple[str, str]
FIGHT_DEED = "kill"


class LevelOptions(NamedTuple):
    """A hero's progress. So many `choices` wait to be made, among those that are `allowed`."""

    xp: int
    level: int
    choices: int
    xp_to_next_level: int | None
    allowed: list[Choice]


def curve_of(hero: Hero, rules: Rulebook) -> levels.Curve:
    """Returns the level curve of the hero's role."""
    return levels.parse_curve(rules.roles[hero.role].curve)


def xp_to_next_level(hero: Hero, rules: Rulebook) -> int | None:
    """Returns the experience that the next level still needs, or None at the highest level."""
    needed = levels.threshold(curve_of(hero, rules), hero.level + 1, rules.levels)
    return None if needed is None else max(needed - hero.xp, 0)


def gain_xp(hero: Hero, xp: int, rules: Rulebook) -> Hero:
    """Adds experience, and the levels that it brings. It stops at 0, and levels are never lost."""
    total = max(hero.xp + xp, 0)
    level = max(hero.level, levels.level_for(curve_of(hero, rules), total, rules.levels))
    return replace(hero, xp=total, level=level, choices=hero.choices + level - hero.level)


def grant_due_levels(hero: Hero, rules: Rulebook) -> Hero:
    """Adds the levels that the hero's experience has earned, as when it was written in by hand."""
    return gain_xp(hero, 0, rules)


def has_choice_waiting(card: Creature, rules: Rulebook) -> bool:
    """Whether the card is a living hero with a level's choice still to make."""
    return isinstance(card, Hero) and card.choices > 0 and not pools.is_dead(card, rules)


def find_level_options(hero: Hero, rules: Rulebook) -> LevelOptions:
    """Returns what the hero could choose, counting the levels that are due."""
    hero = grant_due_levels(hero, rules)
    return LevelOptions(
        xp=hero.xp,
        level=hero.level,
        choices=hero.choices,
        xp_to_next_level=xp_to_next_level(hero, rules),
        allowed=list(open_choices(hero, rules)),
    )


def award_xp(hero: Hero, xp: int, deed: str | None, rules: Rulebook) -> tuple[Hero, Earned]:
    """Adds experience for a deed, as the hero's alignment weighs that deed.

    A negative amount is the game master's penalty, and stands as it is. So does one for no deed.
    """
    alignment = rules.alignments[hero.alignment]
    percent = 100
    if deed is not None and xp >= 0:
        percent = alignment.percent.get(deed, alignment.otherwise)
    earned = Earned(xp, deed, hero.alignment, percent, xp * percent // 100)
    return gain_xp(hero, earned.xp, rules), earned


def make_level_choice(
    hero: Hero, choice: Choice, dice: Dice, rules: Rulebook, wishes: list[str], force: bool
) -> tuple[Hero, list[PoolRaised]]:
    """Spends a level on a choice. `wishes` are the spells to prefer, if it brings any."""
    kind, id = choice
    pools.require_alive(hero, rules, force)
    if kind in POOLS:
        return _raise_pool(hero, kind, dice, rules, force)
    hero = _spend_choice(hero, rules, force)
    if kind == "stat":
        return _raise_stat(hero, id, rules, force), []
    if kind == "knowledge":
        return skills.add_knowledge(hero, id, rules, wishes, force), []
    if not hero.mastery(id).units:
        objection = _(
            "A level raises only a skill that the hero has, and not {skill}.",
            skill=rules.name("skill", id),
        )
        learn = suggest_command("hero", "learn")
        fix = advise(_("A teacher gives new ones: {command}."), command=learn)
        enforce_rules([objection], force, fix)
    return skills.add_unit(hero, id, rules, wishes, force), []


def open_choices(hero: Hero, rules: Rulebook) -> dict[Choice, Hero]:
    """Returns each choice that the rules allow now, with the hero after it, if its die is a 1."""
    candidates = [("skill", skill) for skill in hero.skills]
    candidates += [("knowledge", skill) for skill in hero.skills]
    candidates += [("life", ""), ("crystals", "")]
    candidates += [("stat", stat) for stat in rules.roles[hero.role].grows]
    allowed = {}
    for choice in candidates:
        try:
            after, _events = make_level_choice(
                hero, choice, ListedDice([1]), rules, wishes=[], force=False
            )
        except KubikError:
            continue
        allowed[choice] = after
    return allowed


def _spend_choice(hero: Hero, rules: Rulebook, force: bool) -> Hero:
    """Takes one of the waiting choices off the card, and objects if there is none."""
    if not hero.choices:
        objection = _(
            "{name} has no level to spend: level {level} needs {missing} more experience.",
            name=hero.shown_name,
            level=hero.level + 1,
            missing=xp_to_next_level(hero, rules),
        )
        enforce_rules([objection], force)
    return replace(hero, choices=max(hero.choices - 1, 0))


def next_pool_level(hero: Hero, rules: Rulebook) -> int:
    """Returns the earliest level whose choice may go to life or crystals."""
    first_waiting = hero.level - max(hero.choices, 1) + 1
    if hero.pool_raised_at is None:
        return max(first_waiting, 0)
    return max(first_waiting, hero.pool_raised_at + rules.levels.pool_every)


def _raise_pool(
    hero: Hero, pool: str, dice: Dice, rules: Rulebook, force: bool
) -> tuple[Hero, list[PoolRaised]]:
    """Adds a die to the maximum of life or crystals. The new points are there at once."""
    level = next_pool_level(hero, rules)
    hero = _spend_choice(hero, rules, force)
    if level > hero.level:
        objection = _(
            "Life or crystals grow once in {every} levels: next at level {level}.",
            every=rules.levels.pool_every,
            level=level,
        )
        enforce_rules([objection], force)
    face = dice.throw(rules.levels.pool_die)
    stored = pools.stored_pool(hero, pool)
    if stored.maximum is None:
        hero = pools.set_pool(hero, pool, base=pools.base_of(hero, pool, rules) + face)
    else:
        hero = pools.set_pool(hero, pool, maximum=stored.maximum + face)
    hero = pools.change_pool(hero, pool, face, rules)
    hero = replace(hero, pool_raised_at=min(level, hero.level))
    return hero, [PoolRaised(pool, face)]


def _raise_stat(hero: Hero, stat: str, rules: Rulebook, force: bool) -> Hero:
    """Adds 1 to a characteristic, if the hero's role can raise it."""
    role = rules.roles[hero.role]
    if stat not in role.grows:
        objection = _(
            "The role {role} cannot raise {stat} with a level.",
            role=role.name,
            stat=rules.name("stat", stat),
        )
        enforce_rules([objection], force)
    return replace(hero, stats={**hero.stats, stat: hero.stats[stat] + 1})


def change_alignment(hero: Hero, alignment: str, rules: Rulebook, force: bool) -> Hero:
    """Returns the hero with a new alignment, if their race, role and last change allow it."""
    if alignment == hero.alignment:
        return hero
    objections = list(eligibility.alignment_objections(hero.race, hero.role, alignment, rules))
    every = rules.levels.alignment_every
    last_change = hero.alignment_changed_at
    if last_change is not None and hero.level < last_change + every:
        objections.append(
            _(
                "Alignment changes once in {every} levels: next at level {level}.",
                every=every,
                level=last_change + every,
            )
        )
    enforce_rules(objections, force)
    return replace(hero, alignment=alignment, alignment_changed_at=hero.level)


def apply_rules_to_edit(old: Hero, new: Hero, rules: Rulebook, force: bool) -> Hero:
    """Applies the rules on levels and on alignment to a card whose values were set directly."""
    hero = grant_due_levels(replace(new, alignment=old.alignment), rules)
    return change_alignment(hero, new.alignment, rules, force)
