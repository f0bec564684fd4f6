"""Rolls that a characteristic or a skill makes easier."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from kubik.core.i18n import _
from kubik.dice.expression import Expression
from kubik.dice.rolling import Roll
from kubik.el5.character.card import Creature
from kubik.el5.sums import Line
from kubik.views import rolls as view
from kubik.views.odds import chance_text
from kubik.views.plain import flow, number, paragraph


class Attempt(NamedTuple):
    """`help` is what the card takes off the number `asked`."""

    name: str
    card: Creature
    asked: int
    help: list[Line]
    expression: Expression

    @property
    def need(self) -> int:
        return self.asked - sum(line.value for line in self.help)

    def arithmetic(self) -> str:
        steps = (
            f" {'+' if value < 0 else '−'} {abs(value)} ({label})" for label, value in self.help
        )
        return f"{number(self.asked)}{''.join(steps)} = {number(self.need)}"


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
        dice = [*view.roll_parts(attempt.expression, roll), " = "] if roll.terms else []
        need = _("need {need}", need=attempt.arithmetic())
        name = attempt.card.shown_as(attempt.name)
        verdict = view.verdict_part(roll.total >= attempt.need)
        flow((name, "bold"), f": {need} · ", *dice, (number(roll.total), "bold"), ", ", verdict)
