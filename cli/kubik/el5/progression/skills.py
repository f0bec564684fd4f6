"""Gaining units, knowledge, spells and techniques, within the rulebook's limits."""

from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from kubik.core.errors import KubikError, enforce
from kubik.core.i18n import _
from kubik.el5.character.card import Creature, Hero
from kubik.el5.rulebook import Rulebook, Spell, Technique


def with_mastery(hero: Hero, skill: str, **values: Any) -> Hero:
    return replace(hero, skills={**hero.skills, skill: replace(hero.mastery(skill), **values)})


def rank(status: str, rules: Rulebook) -> int:
    """The status's place among all, from 0 for the lowest."""
    return list(rules.training.statuses).index(status)


def objections(hero: Hero, id: str, rules: Rulebook) -> Iterator[str]:
    """Why the hero cannot have this skill as the card has it."""
    skill, mastery, role = rules.skills[id], hero.mastery(id), rules.roles[hero.role]
    barred = id in role.barred_skills or (skill.group == "magic" and not role.magical)
    if mastery.units and barred:
        yield _("The role {role} cannot learn {skill}.", role=role.name, skill=skill.name)
    if skill.parent and mastery.units > (most := hero.mastery(skill.parent).units):
        parent = rules.name("skill", skill.parent)
        yield _(
            "{skill} cannot be higher than {parent}, which is {units}.",
            skill=skill.name,
            parent=parent,
            units=most,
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
    if highest and rank(mastery.status, rules) > rank(highest, rules):
        yield _(
            "The role {role} stops at the status {status} in {skill}.",
            role=role.name,
            status=rules.name("status", highest),
            skill=skill.name,
        )


def outranking(hero: Hero, id: str, rules: Rulebook) -> Iterator[str]:
    """A status is never above that of the parent skill."""
    if parent := rules.skills[id].parent:
        highest = hero.mastery(parent).status
        if rank(hero.mastery(id).status, rules) > rank(highest, rules):
            yield _(
                "The status in {skill} cannot be above that in {parent}, which is {status}.",
                skill=rules.name("skill", id),
                parent=rules.name("skill", parent),
                status=rules.name("status", highest),
            )


def lacking(card: Creature, id: str, rules: Rulebook) -> list[str]:
    """A skill with no units cannot be rolled."""
    if isinstance(card, Hero) and card.mastery(id).units:
        return []
    skill = rules.name("skill", id)
    return [_("{name} has no units in {skill}.", name=card.shown_name, skill=skill)]


def gains_knowledge_with_units(hero: Hero, skill: str, rules: Rulebook) -> bool:
    return rules.roles[hero.role].knowledge_with_units and rules.skills[skill].elemental


def add_unit(
    hero: Hero, skill: str, rules: Rulebook, wishes: Sequence[str] = (), force: bool = False
) -> Hero:
    """For some roles a unit brings knowledge too, and with it spells, the `wishes` first."""
    hero = with_mastery(hero, skill, units=hero.mastery(skill).units + 1)
    enforce(objections(hero, skill, rules), force)
    if gains_knowledge_with_units(hero, skill, rules):
        return add_knowledge(hero, skill, rules, wishes, force)
    return hero


def add_knowledge(
    hero: Hero, skill: str, rules: Rulebook, wishes: Sequence[str] = (), force: bool = False
) -> Hero:
    """A point of knowledge brings spells or techniques of its level: those in `wishes` first."""
    level = hero.mastery(skill).knowledge + 1
    hero = with_mastery(hero, skill, knowledge=level)
    enforce(objections(hero, skill, rules), force)
    offered = [id for id in on_offer(skill, level, rules) if not knows(hero, id)]
    for id in sorted(offered, key=lambda id: id not in wishes)[
        : rules.training.learned_per_knowledge
    ]:
        hero = knowing(hero, id, rules)
    return hero


def feats(rules: Rulebook) -> Mapping[str, Spell | Technique]:
    """Spells and techniques together."""
    return ChainMap[str, Any](rules.spells, rules.techniques)  # type: ignore[arg-type]


def on_offer(skill: str, level: int, rules: Rulebook) -> list[str]:
    """The spells or techniques that this level of knowledge can bring."""
    return [id for id, feat in feats(rules).items() if (feat.skill, feat.level) == (skill, level)]


def knows(hero: Hero, id: str) -> bool:
    return id in hero.spells or id in hero.techniques


def require_granted(hero: Hero, wishes: Sequence[str], rules: Rulebook) -> None:
    """Raises if a spell that was wished for did not come."""
    for id in wishes:
        if not knows(hero, id):
            feat = feats(rules)[id]
            raise KubikError(
                _(
                    "{name} comes with knowledge {level} of {skill}, which this does not give.",
                    name=feat.name,
                    level=feat.level,
                    skill=rules.name("skill", feat.skill),
                ),
                fix=_("Leave it out of --spell."),
            )


def knowing(hero: Hero, id: str, rules: Rulebook) -> Hero:
    """With this spell or technique, whatever the rules say."""
    if id in rules.spells:
        return replace(hero, spells=(*hero.spells, id))
    return replace(hero, techniques=(*hero.techniques, id))
