"""Rolls that a characteristic or a skill makes easier."""

from collections.abc import Iterable
from fractions import Fraction

from kubik.core.i18n import _
from kubik.dice.rolling import Roll
from kubik.el5.character.checks import Attempt
from kubik.views.number_text import format_number
from kubik.views.odds import chance_text
from kubik.views.plain import Part, paragraph, show_wrapped
from kubik.views.rolls import roll_parts, verdict_part


def _arithmetic_text(attempt: Attempt) -> str:
    """Returns how the need comes from the number asked, as in 12 − 2 (logic) = 10."""
    text = format_number(attempt.asked)
    for line in attempt.bonuses:
        sign = "+" if line.value < 0 else "−"
        text += f" {sign} {abs(line.value)} ({line.label})"
    return f"{text} = {format_number(attempt.need)}"


def show_need(attempt: Attempt, chance: Fraction) -> None:
    paragraph(
        _(
            "{name} needs {arithmetic}; the chance is {chance}",
            name=attempt.card.shown_as(attempt.name),
            arithmetic=_arithmetic_text(attempt),
            chance=chance_text(chance),
        )
    )


def show_attempts(tries: Iterable[tuple[Attempt, Roll]]) -> None:
    for attempt, roll in tries:
        need = _("need {need}", need=_arithmetic_text(attempt))
        parts: list[Part] = [(attempt.card.shown_as(attempt.name), "bold"), f": {need} · "]
        if roll.terms:
            parts += [*roll_parts(attempt.expression, roll), " = "]
        verdict = verdict_part(roll.is_success(attempt.need))
        show_wrapped(*parts, (format_number(roll.total), "bold"), ", ", verdict)
