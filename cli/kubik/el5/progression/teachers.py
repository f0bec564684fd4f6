"""What a teacher or a book gives. Each lesson returns the hero, and its fees line by line."""

from collections.abc import Iterator

from kubik.core.errors import KubikError, enforce
from kubik.core.i18n import _
from kubik.el5.character.card import Hero
from kubik.el5.character.derived import stats_now
from kubik.el5.progression.skills import (
    add_knowledge,
    add_unit,
    feats,
    knowing,
    knows,
    objections,
    outranking,
    rank,
    require_granted,
    with_mastery,
)
from kubik.el5.rulebook import Rulebook, Teacher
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
    """The hero afterwards, and the fees, which are still to be paid."""
    fees = []
    for _unit in range(units):
        hero = add_unit(hero, skill, rules, wishes, force)
        reached = hero.mastery(skill).units
        fees.append(Line(_("unit {n}", n=reached), reached * rules.training.unit_fee))
    for _point in range(knowledge):
        hero = add_knowledge(hero, skill, rules, wishes, force)
        reached = hero.mastery(skill).knowledge
        fees.append(Line(_("knowledge {n}", n=reached), reached * rules.training.knowledge_fee))
    require_granted(hero, wishes, rules)
    return hero, fees


def learn_feat(hero: Hero, id: str, rules: Rulebook, force: bool) -> tuple[Hero, list[Line]]:
    """A spell or a technique from a teacher or a book, whatever the hero's knowledge."""
    feat = feats(rules)[id]
    if knows(hero, id):
        raise KubikError(_("{name} knows {feat} already.", name=hero.shown_name, feat=feat.name))
    if not hero.mastery(feat.skill).units:
        skill = rules.name("skill", feat.skill)
        enforce([_("{name} needs the skill {skill}.", name=feat.name, skill=skill)], force)
    return knowing(hero, id, rules), [Line(str(feat.name), feat.level * rules.training.spell_fee)]


def raise_status(
    hero: Hero, skill: str, status: str, rules: Rulebook, force: bool = False
) -> tuple[Hero, list[Line]]:
    """The hero at this status, and the teachers' fees for each status on the way."""
    start = rank(hero.mastery(skill).status, rules) + 1
    steps = list(rules.training.statuses)[start : rank(status, rules) + 1]
    if not steps:
        raise KubikError(_("{name} has that status or a higher one already.", name=hero.shown_name))
    hero = with_mastery(hero, skill, status=status)
    demands = [demand for step in steps for demand in _teacher_demands(hero, skill, step, rules)]
    enforce([*objections(hero, skill, rules), *outranking(hero, skill, rules), *demands], force)
    fee = sum(rules.training.statuses[step].fee for step in steps)
    return hero, [Line(rules.name("status", status), fee)]


def _teacher_demands(hero: Hero, id: str, step: str, rules: Rulebook) -> Iterator[str]:
    skill, status = rules.skills[id], rules.training.statuses[step]
    teacher = skill.teachers.get(step, Teacher(status.units))
    stats = stats_now(hero, rules)
    wanted = [(str(skill.name), hero.mastery(id).units, teacher.units)]
    wanted += [(rules.name("stat", s), stats[s], least) for s, least in teacher.stats.items()]
    for what, has, least in wanted:
        if has < least:
            yield _(
                "The status {status} needs {what} {least}; the card has {has}.",
                status=status.name,
                what=what,
                least=least,
                has=has,
            )
    titled = [t for t in hero.titles if rules.training.titles[t].role == hero.role]
    if (
        skill.elemental
        and status.elemental_titles
        and not set(titled) & set(status.elemental_titles)
    ):
        titles = rules.listed("title", status.elemental_titles)
        yield _(
            "The status {status} needs one of the titles: {titles}.",
            status=status.name,
            titles=titles,
        )
