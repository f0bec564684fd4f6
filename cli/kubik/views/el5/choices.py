"""A line about each thing that the guide offers for a new hero, made from the tables."""

from kubik.core.i18n import _
from kubik.el5.character.strikes import is_for_friends
from kubik.el5.progression import skills
from kubik.el5.rulebook import Rulebook
from kubik.views.el5.arithmetic import span_text
from kubik.views.el5.descriptions import (
    amounts_text,
    list_powers,
    list_stat_changes,
    list_traits,
    triple_text,
)
from kubik.views.number_text import format_number, format_signed

_MOST_EXAMPLES = 4


def format_description(kind: str, id: str, rules: Rulebook) -> str:
    """Returns a line about a race, a role, an alignment, a skill, a spell or a ware."""
    describers = {
        "race": _describe_race,
        "role": _describe_role,
        "alignment": _describe_alignment,
        "skill": _describe_skill,
        "spell": _describe_spell,
        "ware": _describe_ware,
    }
    clauses = describers[kind](id, rules)
    return "; ".join(filter(None, clauses))


def _describe_race(id: str, rules: Rulebook) -> list[str]:
    race = rules.races[id]
    clauses = [
        f"{rules.name('pool', 'life')} {span_text(race.life)}",
        ", ".join(list_stat_changes(race.changes, rules)),
    ]
    barred = (
        rules.join_names("role", race.barred_roles),
        rules.join_names("alignment", race.barred_alignments),
    )
    if any(barred):
        clauses.append(_("never: {names}", names=", ".join(filter(None, barred))))
    return clauses


def _describe_role(id: str, rules: Rulebook) -> list[str]:
    role = rules.roles[id]
    clauses = []
    if role.minimums:
        minimums = [f"{rules.name('stat', stat)} {least}" for stat, least in role.minimums.items()]
        clauses.append(_("needs {minimums}", minimums=", ".join(minimums)))
    clauses.append(f"{_('skills')} {rules.join_names('skill', role.skills)}")
    clauses.append(f"{rules.name('pool', 'crystals')} {span_text(role.crystals)}")
    return clauses


def _describe_alignment(id: str, rules: Rulebook) -> list[str]:
    alignment = rules.alignments[id]
    if not alignment.percent:
        return [_("experience as it is given")]
    clauses = [
        f"{rules.name('deed', deed)} {format_number(percent)}%"
        for deed, percent in alignment.percent.items()
    ]
    clauses.append(_("experience for other deeds {percent}%", percent=alignment.otherwise))
    return clauses


def _describe_skill(id: str, rules: Rulebook) -> list[str]:
    skill = rules.skills[id]
    uses = []
    if skill.group != "magic":
        uses += [str(ware.name) for ware in rules.shop.values() if ware.skill == id]
    uses += [str(feat.name) for feat in skills.feats(rules).values() if feat.skill == id]
    if uses:
        clauses = [_("for {things}", things=", ".join(uses[:_MOST_EXAMPLES]))]
    else:
        clauses = [_("makes its checks easier")]
    if skill.parent:
        clauses.append(_("never above {skill}", skill=rules.name("skill", skill.parent)))
    return clauses


def _describe_spell(id: str, rules: Rulebook) -> list[str]:
    spell = rules.spells[id]
    clauses = [str(spell.about or "").removesuffix(".")]
    if any(spell.damage):
        clauses.append(f"{_('damage')} {amounts_text(spell.damage, is_for_friends(spell))}")
    clauses += list_traits(spell, rules)
    if not is_for_friends(spell):
        clauses.append(f"{_('attack')} {format_signed(spell.attack)}")
    clauses.append(f"{_('TF')} {spell.time_factor}")
    clauses.append(f"{rules.name('pool', 'crystals')} {spell.crystals}")
    return clauses


def _describe_ware(id: str, rules: Rulebook) -> list[str]:
    ware = rules.shop[id]
    clauses = [str(ware.about or "").removesuffix("."), f"{_('price')} {ware.price}"]
    if any(ware.damage):
        clauses.append(f"{_('damage')} {span_text(ware.damage)}")
    if any(ware.armor):
        clauses.append(f"{_('AC')} {triple_text(ware.armor)}")
    if ware.time_factor:
        clauses.append(f"{_('TF')} {ware.time_factor}")
    clauses += list_powers(ware, rules)
    if ware.skill:
        clauses.append(f"{_('skill')} {rules.name('skill', ware.skill)}")
    return clauses
