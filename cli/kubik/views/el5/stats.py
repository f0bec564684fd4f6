"""Freshly rolled characteristics."""

from collections.abc import Mapping

from kubik.core.i18n import _
from kubik.dice.el import stat_total
from kubik.dice.expression import Named
from kubik.dice.rolling import Term
from kubik.el5.creation.steps import StatRoll
from kubik.el5.rulebook import Rulebook
from kubik.views.plain import signed
from kubik.views.rolls import term_parts
from kubik.views.terminal import show, table, text


def show_stats(rolls: Mapping[str, StatRoll], rules: Rulebook) -> None:
    rows = [
        (
            text(rules.name("stat", stat)),
            text(*term_parts(Term(Named("stat"), stat_total(faces), list(faces)))),
            text(signed(change) if change else ""),
            text((str(value), "bold")),
        )
        for stat, (faces, change, value) in rolls.items()
    ]
    changed = any(roll.change for roll in rolls.values())
    show(table(("", _("dice"), _("race") * changed, _("value")), rows, "<<>>"))
