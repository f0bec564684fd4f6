"""The shop's wares."""

from collections.abc import Sequence

from kubik.el5.rulebook import Rulebook, Ware
from kubik.el5.terms import WEAPON_KINDS
from kubik.i18n import _
from kubik.views.el5.sheet import bonus_text, span_text
from kubik.views.plain import number, paragraph, say, signed
from kubik.views.terminal import show, table


def _needs(ware: Ware, rules: Rulebook) -> str:
    needs = [rules.name("skill", ware.skill)] if ware.skill else []
    return ", ".join(needs + [_("two hands")] * ware.two_handed + bonus_text(ware, rules))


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
