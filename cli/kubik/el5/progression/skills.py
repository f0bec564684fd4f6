"""Gaining units, knowledge, spells and techniques, within the rulebook's limits.

A feat is a spell or a technique.
"""

from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from kubik.core.advice import SuggestedFlag, advise
from kubik.core.errors import KubikError, enforce_rules
from kubik.core.i18n import _
from kubik.el5.character.card import Creature, Hero
from kubik.el5.rulebook import Rulebook, Spell, Technique


def set_mastery(hero: Hero, skill: str, **values: Any) -> Hero:
    """Returns the hero with these fields of a skill replaced, whatever the rules say."""
    return replace(hero, skills={**hero.skills, skill: replace(hero.mastery(skill), **values)})


def status_rank(status: str, rules: Rulebook) -> int:
    """Returns the status's place among all, from 0 for the lowest."""
    return list(rules.training.statuses).index(status)


def mastery_objections(hero: Hero, id: str, rules: Rulebook) -> Iterator[str]:
    """Yields the reasons why the hero cannot have this skill as the card has it."""
    skill = rules.skills[id]
    mastery = hero.mastery(id)
    role = rules.roles[hero.role]
    is_barred = id in role.barred_skills or (skill.group == "magic" and not role.magical)
    if mastery.units and is_barred:
        yield _("The role {role} cannot learn {skill}.", role=role.name, skill=skill.name)
    parent_units = hero.mastery(skill.parent).units
    if skill.parent and mastery.units > parent_units:
        yield _(
            "{skill} cannot be higher than {parent}, which is {units}.",
            skill=skill.name,
            parent=rules.name("skill", skill.parent),
            units=parent_units,
        )
    if mastery.knowledge and not skill.has_knowledge:
        yield _("The skill {skill} has no knowledge to gain.", skill=skill.name)
    elif mastery.knowledge > mastery.units:
        yield _(
            "Knowledge of {skill} cannot pass its units, {units}.",
            skill=skill.name,
            units=mastery.units,
        )
    highest = role.highest_status.get(id)
    if highest and status_rank(mastery.status, rules) > status_rank(highest, rules):
        yield _(
            "The role {role} stops at the status {status} in {skill}.",
            role=role.name,
            status=rules.name("status", highest),
            skill=skill.name,
        )


def parent_status_objections(hero: Hero, id: str, rules: Rulebook) -> Iterator[str]:
    """Yields an objection if the status in this skill is above that in its parent skill."""
    parent = rules.skills[id].parent
    if parent:
        highest = hero.mastery(parent).status
        if status_rank(hero.mastery(id).status, rules) > status_rank(highest, rules):
            yield _(
                "The status in {skill} cannot be above that in {parent}, which is {status}.",
                skill=rules.name("skill", id),
                parent=rules.name("skill", parent),
                status=rules.name("status", highest),
            )


def has_units(card: Creature, skill: str) -> bool:
    """Whether the card has any units in a skill. A monster never has."""
    return isinstance(card, Hero) and card.mastery(skill).units > 0


def has_knowledge_with_units(hero: Hero, skill: str, rules: Rulebook) -> bool:
    """Whether each unit in this skill also brings the hero a point of knowledge."""
    return rules.roles[hero.role].knowledge_with_units and rules.skills[skill].elemental


def add_unit(
    hero: Hero, skill: str, rules: Rulebook, wishes: Sequence[str] = (), force: bool = False
) -> Hero:
    """Adds a unit to a skill. For some roles it brings knowledge and spells, the `wishes` first."""
    hero = set_mastery(hero, skill, units=hero.mastery(skill).units + 1)
    enforce_rules(mastery_objections(hero, skill, rules), force)
    if has_knowledge_with_units(hero, skill, rules):
        return add_knowledge(hero, skill, rules, wishes, force)
    return hero


def add_knowledge(
    hero: Hero, skill: str, rules: Rulebook, wishes: Sequence[str] = (), force: bool = False
) -> Hero:
    """Adds a point of knowledge, which brings feats of its level: those in `wishes` first."""
    level = hero.mastery(skill).knowledge + 1
    hero = set_mastery(hero, skill, knowledge=level)
    enforce_rules(mastery_objections(hero, skill, rules), force)
    offered = [id for id in feats_at_level(skill, level, rules) if not has_feat(hero, id)]
    wished = [id for id in offered if id in wishes]
    others = [id for id in offered if id not in wishes]
    for id in (wished + others)[: rules.training.learned_per_knowledge]:
        hero = add_feat(hero, id, rules)
    return hero


def feats(rules: Rulebook) -> Mapping[str, Spell | Technique]:
    """Returns the spells and the techniques as one table."""
    return ChainMap[str, Any](rules.spells, rules.techniques)  # type: ignore[arg-type]


def feats_at_level(skill: str, level: int, rules: Rulebook) -> list[str]:
    """Returns the spells or techniques that this level of knowledge can bring."""
    return [id for id, feat in feats(rules).items() if feat.skill == skill and feat.level == level]


def has_feat(hero: Hero, id: str) -> bool:
    return id in hero.spells or id in hero.techniques


def can_learn_feat(hero: Hero, id: str, rules: Rulebook) -> bool:
    """Whether the hero lacks this spell or technique, and has units in its skill."""
    return has_units(hero, feats(rules)[id].skill) and not has_feat(hero, id)


def require_wished_feats(hero: Hero, wishes: Sequence[str], rules: Rulebook) -> None:
    """Raises an error if the hero has not got a spell or a technique that was wished for."""
    for id in wishes:
        if not has_feat(hero, id):
            feat = feats(rules)[id]
            raise KubikError(
                _(
                    "{name} comes with knowledge {level} of {skill}, which this does not give.",
                    name=feat.name,
                    level=feat.level,
                    skill=rules.name("skill", feat.skill),
                ),
                fix=advise(_("Leave it out of {flag}."), flag=SuggestedFlag("--spell")),
            )


def add_feat(hero: Hero, id: str, rules: Rulebook) -> Hero:
    """Returns the hero with this spell or technique, whatever the rules say."""
    if id in rules.spells:
        return replace(hero, spells=(*hero.spells, id))
    return replace(hero, techniques=(*hero.techniques, id))
