"""The steps on offer, as a numbered list and as JSON."""

from collections.abc import Sequence
from typing import Any

from kubik.core.advice import suggest_command
from kubik.core.i18n import _
from kubik.queries.offers import NumberedStep
from kubik.views.plain import Part, paragraph, show_wrapped


def steps_json(steps: Sequence[NumberedStep]) -> list[dict[str, Any]]:
    return [step_json(step) for step in steps]


def step_json(step: NumberedStep) -> dict[str, Any]:
    return {
        "number": step.number,
        "line": step.line,
        "done": step.done,
        "skipped": step.skipped,
        "alternative": step.is_alternative,
    }


def show_steps(steps: Sequence[NumberedStep]) -> None:
    for step in steps:
        show_step(step)


def show_step(step: NumberedStep, *remark: Part, indent: str = "  ") -> None:
    """Prints a step whole, however long: nothing may run that was not seen."""
    number = f"{indent}{step.number}. "
    show_wrapped((number, "bold"), *_format_step(step), *remark, hang=" " * len(number))


def _format_step(step: NumberedStep) -> list[Part]:
    parts: list[Part] = [(_("or: "), "dim")] if step.is_alternative else []
    parts.append((step.line, "cyan" if step.is_waiting else "dim"))
    if step.done:
        parts.append((" · " + _("the step is done"), "green"))
    if step.skipped:
        parts.append((" · " + _("the step is skipped"), "dim"))
    return parts


def show_picked_step(step: NumberedStep) -> None:
    paragraph(_("Step {n}: {line}", n=step.number, line=step.line), "dim", hang="  ")


def show_next_step(step: NumberedStep) -> None:
    """Prints how to go on in a shell. The prompt has a line of its own for that."""
    command = suggest_command("step", str(step.number))
    paragraph(_("Next is “{line}”: {command}", line=step.line, command=command), "dim", hang="  ")
