"""The shop's wares."""

from collections.abc import Sequence

from kubik.el5.rulebook import Rulebook, Ware
from kubik.el5.terms import WEAPON_KINDS
from kubik.i18n import _
from kubik.views.el5.arithmetic import span_text
from kubik.views.el5.sheet import changes_text, damage_text
from kubik.views.plain import number, paragraph, say, signed
from kubik.views.terminal import show, table


def _needs(ware: Ware, rules: Rulebook) -> str:
    needs = [rules.name("skill", ware.skill)] if ware.skill else []
    return ", ".join(needs + [_("two hands")] * ware.two_handed + changes_text(ware.bonus, rules))


def show_shop(wares: Sequence[Ware], rules: Rulebook) -> None:
    weapons = [
        (
            str(w.name),
            str(w.price),
            signed(w.attack),
            span_text(w.damage),
            number(w.time_factor),
            _needs(w, rules),
        )
        for w in wares
        if w.kind in WEAPON_KINDS
    ]
    armor = [
        (
            str(w.name),
            str(w.price),
            ",".join(map(number, w.armor)),
            number(w.time_factor),
            _needs(w, rules),
        )
        for w in wares
        if w.kind == "armor"
    ]
    if weapons:
        headers = (_("weapons"), _("price"), _("attack"), _("damage"), _("TF"), _("skill"))
        show(table(headers, weapons, "<>>>><"), "")
    if armor:
        show(table((_("armour"), _("price"), _("AC"), _("TF"), _("skill")), armor, "<>>><"), "")
    for kind, title in (("gear", _("gear")), ("food", _("food"))):
        if priced := [f"{w.name}\N{NO-BREAK SPACE}{w.price}" for w in wares if w.kind == kind]:
            paragraph(f"{title}: {', '.join(priced)}")
    say()
    paragraph(_("Prices are in coins. Most numbers are house values: kubik rules show shop"), "dim")


def show_lessons(rules: Rulebook) -> None:
    """The spells and techniques that knowledge or a teacher brings."""
    spells = [
        (
            str(s.name), rules.name("skill", s.skill), str(s.level), signed(s.attack),
            damage_text(s, s.damage), str(s.time_factor), str(s.crystals),
        )
        for s in rules.spells.values()
    ]  # fmt: skip
    techniques = [
        (
            str(t.name),
            rules.name("skill", t.skill),
            str(t.level),
            *map(signed, (t.attack, t.damage, t.time_factor)),
        )
        for t in rules.techniques.values()
    ]
    headers = (_("skill"), _("lvl"), _("attack"), _("damage"), _("TF"))
    show(table((_("spells"), *headers, _("cost")), spells, "<<>>>>>"), "")
    show(table((_("techniques"), *headers), techniques, "<<>>>>"), "")
    paragraph(
        _("A teacher asks {fee} coins a level: kubik hero learn", fee=rules.training.spell_fee),
        "dim",
    )
