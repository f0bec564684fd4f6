"""A line about each thing that the guide and a new level offer, made from the tables."""

from kubik.el5 import skills
from kubik.el5.advancement import Choice
from kubik.el5.card import Hero
from kubik.el5.rulebook import Rulebook
from kubik.i18n import _
from kubik.views.changes import differences, reads
from kubik.views.el5.arithmetic import span_text
from kubik.views.el5.card import facts
from kubik.views.el5.sheet import changes_text, damage_text
from kubik.views.plain import number, signed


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
    things = [str(ware.name) for ware in rules.shop.values() if ware.skill == id]
    things += [str(feat.name) for feat in skills.feats(rules).values() if feat.skill == id]
    return [
        _("for {things}", things=", ".join(things)) if things else _("makes its checks easier"),
        _("never above {skill}", skill=rules.name("skill", skill.parent)) if skill.parent else "",
    ]


def _spell(id: str, rules: Rulebook) -> list[str]:
    spell = rules.spells[id]
    return [
        f"{_('damage')} {damage_text(spell, spell.damage)}",
        f"{_('attack')} {signed(spell.attack)}" * (not spell.heals),
        f"{_('TF')} {spell.time_factor}",
        f"{rules.name('pool', 'crystals')} {spell.crystals}",
    ]


def _ware(id: str, rules: Rulebook) -> list[str]:
    ware = rules.shop[id]
    return [
        f"{_('price')} {ware.price}",
        f"{_('damage')} {span_text(ware.damage)}" * any(ware.damage),
        f"{_('AC')} {','.join(map(number, ware.armor))}" * any(ware.armor),
        f"{_('TF')} {ware.time_factor}" * bool(ware.time_factor),
        _("heals {amount}", amount=span_text(ware.heals)) * any(ware.heals),
        f"{_('skill')} {rules.name('skill', ware.skill)}" if ware.skill else "",
    ]


def described_choice(choice: Choice, before: Hero, after: Hero, rules: Rulebook) -> str:
    if choice[0] in rules.pools:
        return _("the maximum grows by 1–{sides}", sides=rules.levels.pool_die)
    changes = differences(facts(before, rules), facts(after, rules))
    return "; ".join(
        f"{new.label} {reads(old)} → {reads(new)}" for key, old, new in changes if key != "choices"
    )
