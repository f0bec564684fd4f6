"""Rolls that a characteristic or a skill makes easier."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from kubik.core.i18n import _
from kubik.dice.expression import Expression
from kubik.dice.rolling import Roll
from kubik.el5.character.card import Creature
from kubik.el5.sums import Line
from kubik.views.number_text import format_number
from kubik.views.odds import chance_text
from kubik.views.plain import Part, paragraph, show_wrapped
from kubik.views.rolls import roll_parts, verdict_part


class Attempt(NamedTuple):
    """One card's try at a check. `help` is what the card takes off the number `asked`."""

    name: str
    card: Creature
    asked: int
    help: list[Line]
    expression: Expression

    @property
    def need(self) -> int:
        return self.asked - sum(line.value for line in self.help)

    def arithmetic(self) -> str:
        """Returns how the need comes from the number asked, as in 12 − 2 (logic) = 10."""
        text = format_number(self.asked)
        for line in self.help:
            sign = "+" if line.value < 0 else "−"
            text += f" {sign} {abs(line.value)} ({line.label})"
        return f"{text} = {format_number(self.need)}"


def show_need(attempt: Attempt, chance: Fraction) -> None:
    paragraph(
        _(
            "{name} needs {arithmetic}; the chance is {chance}",
            name=attempt.card.shown_as(attempt.name),
            arithmetic=attempt.arithmetic(),
            chance=chance_text(chance),
        )
    )


def show_attempts(tries: Iterable[tuple[Attempt, Roll]]) -> None:
    for attempt, roll in tries:
        need = _("need {need}", need=attempt.arithmetic())
        parts: list[Part] = [(attempt.card.shown_as(attempt.name), "bold"), f": {need} · "]
        if roll.terms:
            parts += [*roll_parts(attempt.expression, roll), " = "]
        verdict = verdict_part(roll.total >= attempt.need)
        show_wrapped(*parts, (format_number(roll.total), "bold"), ", ", verdict)
