"""Rolls, one line each."""

import sys
from collections.abc import Iterable, Iterator
from typing import Any

from kubik.dice import el
from kubik.dice.expression import Chain, Expression, Named, Node
from kubik.dice.rolling import Die, Roll, Term
from kubik.i18n import _
from kubik.views.plain import Part, compose, has_colour, json_text, number, say

_SIGNS = {"+": " + ", "-": " − ", "*": " × ", "/": " / "}


def _die(die: Die) -> Part:
    text = "".join(f"{number(face)}→" for face in die.rerolled) + "!+".join(
        map(number, die.faces)
    ).replace("+−", "−")
    if die.dropped:
        return f"({text})", "dim"
    return (f"{text}*", "green") if die.success else text


def term_parts(term: Term) -> list[Part]:
    """The dice of one term: (2) was dropped, 1→4 rerolled, 6!+4 exploded, and 5* succeeded."""
    parts: list[Part] = []
    for die in term.dice():
        parts += (", ", _die(die))
    parts[0] = "["
    if term.node == Named("el"):
        parts.append(f": {el.el_total(term.values[0], 0)} + {term.values[1]}")
    return [*parts, "]"]


def _parts(node: Node, terms: Iterator[Term]) -> list[Part]:
    if isinstance(node, int):
        return [str(node)]
    if not isinstance(node, Chain):
        return term_parts(next(terms))
    parts: list[Part] = []
    for sign, operand, _position in node.operands:
        parts.append(_SIGNS[sign] if parts else "−" * (sign == "-"))
        parts += _parts(operand, terms)
    return ["(", *parts, ")"] if node.bracketed else parts


def roll_parts(expression: Expression, roll: Roll) -> list[Part]:
    return _parts(expression.root, iter(roll.terms))


def verdict_part(success: bool) -> Part:
    return (_("success"), "bold green") if success else (_("failure"), "bold red")


def show_rolls(expression: Expression, rolls: Iterable[Roll], need: int | None) -> None:
    """Prints each roll as it comes, and after several the count of successes."""
    title = " ".join(filter(None, (expression.text, expression.label))) + ": "
    against = "" if need is None else " · " + _("need {need}", need=number(need)) + ": "
    verdicts = verdict_part(False), verdict_part(True)
    colour, count, successes = has_colour(sys.stdout), 0, 0
    for roll in rolls:
        parts: list[Part] = [title, *roll_parts(expression, roll), " = "] if roll.terms else [title]
        parts.append((number(roll.total), "bold"))
        if need is not None:
            parts += (against, verdicts[roll.total >= need])
            successes += roll.total >= need
        count += 1
        sys.stdout.write(compose(parts, colour) + "\n")
    if count > 1 and need is not None:
        say(_("Successes: {successes} of {count}", successes=successes, count=count))


def roll_json(roll: Roll, need: int | None) -> dict[str, Any]:
    return {
        "total": roll.total,
        "dice": roll.faces(),
        "success": None if need is None else roll.total >= need,
        "terms": [
            {"total": term.total, "dice": [die._asdict() for die in term.dice()]}
            for term in roll.terms
        ],
    }


def stream_json(
    expression: Expression, rolls: Iterable[dict[str, Any]], need: int | None, more: dict[str, Any]
) -> None:
    """Writes the document roll by roll, so that a million of them need no memory."""
    head = {"expression": expression.text, "label": expression.label, "need": need, **more}
    sys.stdout.write(json_text(head)[:-1] + ', "rolls": [')
    for count, roll in enumerate(rolls):
        sys.stdout.write(", " * bool(count) + json_text(roll))
    sys.stdout.write("]}\n")
