"""A line about each thing that the guide and a new level offer, made from the tables."""

from kubik.core.i18n import _
from kubik.el5.character.card import Hero
from kubik.el5.character.strikes import is_for_friends
from kubik.el5.progression import skills
from kubik.el5.progression.advancement import Choice
from kubik.el5.rulebook import Rulebook
from kubik.views.changes import differences, told
from kubik.views.el5.arithmetic import span_text
from kubik.views.el5.card import facts
from kubik.views.el5.descriptions import (
    amounts_text,
    changes_text,
    powers_text,
    traits_text,
    triple_text,
)
from kubik.views.plain import bare, number, signed

_EXAMPLES = 4


def described(kind: str, id: str, rules: Rulebook) -> str:
    parts = {
        "race": _race,
        "role": _role,
        "alignment": _alignment,
        "skill": _skill,
        "spell": _spell,
        "ware": _ware,
    }
    return "; ".join(filter(None, parts[kind](id, rules)))


def _race(id: str, rules: Rulebook) -> list[str]:
    race = rules.races[id]
    barred = (
        rules.listed("role", race.barred_roles),
        rules.listed("alignment", race.barred_alignments),
    )
    return [
        f"{rules.name('pool', 'life')} {span_text(race.life)}",
        ", ".join(changes_text(race.changes, rules)),
        _("never: {names}", names=", ".join(filter(None, barred))) * any(barred),
    ]


def _role(id: str, rules: Rulebook) -> list[str]:
    role = rules.roles[id]
    least = ", ".join(
        f"{rules.name('stat', stat)} {value}" for stat, value in role.minimums.items()
    )
    return [
        _("needs {minimums}", minimums=least) * bool(least),
        f"{_('skills')} {rules.listed('skill', role.skills)}",
        f"{rules.name('pool', 'crystals')} {span_text(role.crystals)}",
    ]


def _alignment(id: str, rules: Rulebook) -> list[str]:
    weights = rules.alignments[id]
    shares = [
        f"{rules.name('deed', deed)} {number(share)}%" for deed, share in weights.percent.items()
    ]
    return [
        *shares,
        _("experience for other deeds {percent}%", percent=weights.otherwise)
        if shares
        else _("experience as it is given"),
    ]


def _skill(id: str, rules: Rulebook) -> list[str]:
    skill = rules.skills[id]
    things = [str(feat.name) for feat in skills.feats(rules).values() if feat.skill == id]
    wares = [str(ware.name) for ware in rules.shop.values() if ware.skill == id]
    things = (wares + things if skill.group != "magic" else things)[:_EXAMPLES]
    return [
        _("for {things}", things=", ".join(things)) if things else _("makes its checks easier"),
        _("never above {skill}", skill=rules.name("skill", skill.parent)) if skill.parent else "",
    ]


def _spell(id: str, rules: Rulebook) -> list[str]:
    spell = rules.spells[id]
    return [
        str(spell.about or "").removesuffix("."),
        f"{_('damage')} {amounts_text(spell.damage, is_for_friends(spell))}" * any(spell.damage),
        *traits_text(spell, rules),
        f"{_('attack')} {signed(spell.attack)}" * (not is_for_friends(spell)),
        f"{_('TF')} {spell.time_factor}",
        f"{rules.name('pool', 'crystals')} {spell.crystals}",
    ]


def _ware(id: str, rules: Rulebook) -> list[str]:
    ware = rules.shop[id]
    return [
        str(ware.about or "").removesuffix("."),
        f"{_('price')} {ware.price}",
        f"{_('damage')} {span_text(ware.damage)}" * any(ware.damage),
        f"{_('AC')} {triple_text(ware.armor)}" * any(ware.armor),
        f"{_('TF')} {ware.time_factor}" * bool(ware.time_factor),
        *powers_text(ware, rules),
        f"{_('skill')} {rules.name('skill', ware.skill)}" if ware.skill else "",
    ]


def described_choice(choice: Choice, before: Hero, after: Hero, rules: Rulebook) -> str:
    if choice[0] in rules.pools:
        return _("the maximum grows by 1–{sides}", sides=rules.levels.pool_die)
    changes = differences(facts(before, rules), facts(after, rules))
    return "; ".join(bare(told(old, new)) for key, old, new in changes if key != "choices")
