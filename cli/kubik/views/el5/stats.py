"""Freshly rolled characteristics."""

from collections.abc import Mapping

from kubik.core.i18n import _
from kubik.dice.el import stat_total
from kubik.dice.expression import BuiltinRoll
from kubik.dice.rolling import Term
from kubik.el5.creation.steps import StatRoll
from kubik.el5.rulebook import Rulebook
from kubik.views.number_text import format_signed
from kubik.views.rolls import term_parts
from kubik.views.terminal import make_table, make_text, show_blocks


def show_stats(rolls: Mapping[str, StatRoll], rules: Rulebook) -> None:
    """Prints each characteristic's dice, what the race changes, and the value."""
    rows = []
    for stat, roll in rolls.items():
        dice = term_parts(Term(BuiltinRoll("stat"), stat_total(roll.faces), list(roll.faces)))
        rows.append(
            (
                make_text(rules.name("stat", stat)),
                make_text(*dice),
                make_text(format_signed(roll.change) if roll.change else ""),
                make_text((str(roll.value), "bold")),
            )
        )
    race_header = _("race") if any(roll.change for roll in rolls.values()) else ""
    show_blocks(make_table(("", _("dice"), race_header, _("value")), rows, "<<>>"))
