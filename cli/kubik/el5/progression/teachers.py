"""What a teacher or a book gives. Each lesson returns the hero, and its fees line by line."""

from collections.abc import Iterator

from kubik.core.errors import KubikError, enforce_rules
from kubik.core.i18n import _
from kubik.el5.character.card import Hero
from kubik.el5.character.derived import current_stats
from kubik.el5.progression import skills
from kubik.el5.rulebook import Rulebook
from kubik.el5.skill_tables import Teacher
from kubik.el5.sums import Line


def learn_skill(
    hero: Hero,
    skill: str,
    units: int,
    knowledge: int,
    wishes: list[str],
    rules: Rulebook,
    force: bool,
) -> tuple[Hero, list[Line]]:
    """Returns the hero with more units and knowledge, and the fees, which are still to be paid."""
    fees = []
    for _unit in range(units):
        hero = skills.add_unit(hero, skill, rules, wishes, force)
        reached = hero.mastery(skill).units
        fees.append(Line(_("unit {n}", n=reached), reached * rules.training.unit_fee))
    for _point in range(knowledge):
        hero = skills.add_knowledge(hero, skill, rules, wishes, force)
        reached = hero.mastery(skill).knowledge
        fees.append(Line(_("knowledge {n}", n=reached), reached * rules.training.knowledge_fee))
    skills.require_wished_feats(hero, wishes, rules)
    return hero, fees


def learn_feat(hero: Hero, id: str, rules: Rulebook, force: bool) -> tuple[Hero, list[Line]]:
    """Adds a spell or a technique from a teacher or a book, whatever the hero's knowledge."""
    feat = skills.feats(rules)[id]
    if skills.has_feat(hero, id):
        raise KubikError(_("{name} knows {feat} already.", name=hero.shown_name, feat=feat.name))
    if not hero.mastery(feat.skill).units:
        skill = rules.name("skill", feat.skill)
        enforce_rules([_("{name} needs the skill {skill}.", name=feat.name, skill=skill)], force)
    fee = Line(str(feat.name), feat.level * rules.training.spell_fee)
    return skills.add_feat(hero, id, rules), [fee]


def raise_status(
    hero: Hero, skill: str, status: str, rules: Rulebook, force: bool = False
) -> tuple[Hero, list[Line]]:
    """Returns the hero at this status, and the teachers' fees for each status on the way."""
    old_rank = skills.status_rank(hero.mastery(skill).status, rules)
    new_rank = skills.status_rank(status, rules)
    steps = list(rules.training.statuses)[old_rank + 1 : new_rank + 1]
    if not steps:
        raise KubikError(_("{name} has that status or a higher one already.", name=hero.shown_name))
    hero = skills.set_mastery(hero, skill, status=status)
    objections = list(skills.mastery_objections(hero, skill, rules))
    objections += skills.parent_status_objections(hero, skill, rules)
    for step in steps:
        objections += _teacher_objections(hero, skill, step, rules)
        objections += _title_objections(hero, skill, step, rules)
    enforce_rules(objections, force)
    fee = sum(rules.training.statuses[step].fee for step in steps)
    return hero, [Line(rules.name("status", status), fee)]


def _teacher_objections(
    hero: Hero, skill_id: str, status_id: str, rules: Rulebook
) -> Iterator[str]:
    """Yields each demand of this status's teacher that the hero's units or characteristics miss."""
    skill = rules.skills[skill_id]
    status = rules.training.statuses[status_id]
    teacher = skill.teachers.get(status_id, Teacher(status.units))
    stats = current_stats(hero, rules)
    demands = [(str(skill.name), hero.mastery(skill_id).units, teacher.units)]
    for stat, least in teacher.stats.items():
        demands.append((rules.name("stat", stat), stats[stat], least))
    for what, has, least in demands:
        if has < least:
            yield _(
                "The status {status} needs {what} {least}; the card has {has}.",
                status=status.name,
                what=what,
                least=least,
                has=has,
            )


def _title_objections(hero: Hero, skill_id: str, status_id: str, rules: Rulebook) -> Iterator[str]:
    """Yields an objection if this status in elemental magic needs a title that the hero lacks.

    Only the titles of the hero's own role count.
    """
    status = rules.training.statuses[status_id]
    if not rules.skills[skill_id].elemental or not status.elemental_titles:
        return
    own_titles = [title for title in hero.titles if rules.training.titles[title].role == hero.role]
    if not any(title in status.elemental_titles for title in own_titles):
        yield _(
            "The status {status} needs one of the titles: {titles}.",
            status=status.name,
            titles=rules.join_names("title", status.elemental_titles),
        )
