"""Rolls, one line each, or as JSON."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle
from typing import Any, NamedTuple

from kubik.core.i18n import _
from kubik.dice import el
from kubik.dice.expression import (
    BuiltinRoll,
    Chain,
    CountedPool,
    DicePool,
    Expression,
    FunctionCall,
    LabelledNode,
    Node,
    RollGroup,
    Value,
)
from kubik.dice.rolling import Die, Mark, Roll, Term
from kubik.views.number_text import format_number
from kubik.views.plain import Part, format_parts, has_colour, json_text, say, unstyled_text

_SIGNS = {"+": " + ", "-": " − ", "*": " × ", "/": " / ", "÷": " / "}


class Throw(NamedTuple):
    """An expression to roll. One from a card has a `name`, and that card's name as `hero`."""

    expression: Expression
    name: str = ""
    hero: str = ""
    hero_shown: str = ""

    @property
    def title(self) -> str:
        roll = " ".join(filter(None, (self.expression.text, self.expression.label)))
        return " · ".join(filter(None, (self.hero_shown, self.name, roll)))


def _apply_mark(parts: list[Part], mark: Die | Mark) -> list[Part]:
    """Puts what was dropped in brackets, and a star after a success."""
    if mark.dropped:
        return [(f"({unstyled_text(parts)})", "dim")]
    if mark.success:
        return [(f"{unstyled_text(parts)}*", "green")]
    return parts


def _die_parts(die: Die, value: Value) -> list[Part]:
    text = "".join(f"{format_number(face)}→" for face in die.rerolled)
    text += "!+".join(map(format_number, die.faces)).replace("+−", "−")
    thrown = sum(die.faces)
    if value != thrown:
        arrow = "↑" if value > thrown else "↓"
        text += arrow + format_number(value)
    return _apply_mark([text], die)


def _join_with_commas(items: Iterable[list[Part]]) -> list[Part]:
    parts: list[Part] = []
    for item in items:
        if parts:
            parts.append(", ")
        parts += item
    return parts


def term_parts(term: Term) -> list[Part]:
    """Returns one term's dice.

    In them (2) was dropped, 1→4 rerolled, 6!+4 exploded, 1↑2 held to a limit, and 5* is a success.
    """
    values = term.values
    closing = "]"
    if term.node == BuiltinRoll("el"):
        closing = f": {el.el_total(values[0], 0)} + {values[1]}]"
    dice = _join_with_commas(map(_die_parts, term.dice(), values))
    return ["[", *dice, closing]


def _node_parts(node: Node, terms: Iterator[Term], groups: Iterator[list[Mark]]) -> list[Part]:
    """Returns a node with its dice, which it takes from `terms` and `groups` in rolling order."""
    match node:
        case DicePool() | BuiltinRoll():
            return term_parts(next(terms))
        case Chain():
            return _chain_parts(node, terms, groups)
        case FunctionCall():
            return [f"{node.function}(", *_node_parts(node.node, terms, groups), ")"]
        case CountedPool():
            count = _node_parts(node.number, terms, groups)
            die = _("d{sides}", sides=node.pool.sides if node.pool.lowest == 1 else "F")
            return [*count, f"{die} ", *term_parts(next(terms))]
        case RollGroup():
            members = [_node_parts(member, terms, groups) for member in node.members]
            return ["{", *_join_with_commas(map(_member_parts, members, next(groups))), "}"]
        case LabelledNode():
            return [*_node_parts(node.node, terms, groups), (f" {node.label}".rstrip(), "cyan")]
    return [str(node)]


def _chain_parts(chain: Chain, terms: Iterator[Term], groups: Iterator[list[Mark]]) -> list[Part]:
    parts: list[Part] = []
    for operand in chain.operands:
        if parts:
            parts.append(_SIGNS[operand.operator])
        elif operand.operator == "-":
            parts.append("−")
        parts += _node_parts(operand.node, terms, groups)
    return ["(", *parts, ")"] if chain.bracketed else parts


def _member_parts(parts: list[Part], mark: Mark) -> list[Part]:
    """Returns a member of a group, with its total unless it shows just that already."""
    total = format_number(mark.value)
    if unstyled_text(parts).strip("[]") != total:
        parts = [*parts, f" = {total}"]
    return _apply_mark(parts, mark)


def roll_parts(expression: Expression, roll: Roll) -> list[Part]:
    """Returns the expression with the dice that were rolled in the place of each term."""
    return _node_parts(expression.root, iter(roll.terms), iter(roll.groups))


def verdict_part(success: bool) -> Part:
    return (_("success"), "bold green") if success else (_("failure"), "bold red")


def show_rolls(throws: Sequence[Throw], rolls: Iterable[Roll], need: int | None) -> None:
    """Prints each roll as it comes, the `throws` in turn, and after several the successes."""
    # What every line shares is worded once, since there may be a million lines.
    titles = [(f"{throw.title}: ", throw.expression) for throw in throws]
    need_text = "" if need is None else _("need {need}", need=format_number(need))
    success = verdict_part(True)
    failure = verdict_part(False)
    colour = has_colour(sys.stdout)
    count = 0
    successes = 0
    for roll, (title, expression) in zip(rolls, cycle(titles), strict=False):
        parts: list[Part] = [title]
        if roll.terms:
            parts += [*roll_parts(expression, roll), " = "]
        parts.append((format_number(roll.total), "bold"))
        if need is not None:
            parts.append(f" · {need_text}: ")
            if roll.is_success(need):
                parts.append(success)
                successes += 1
            else:
                parts.append(failure)
        count += 1
        sys.stdout.write(format_parts(parts, colour) + "\n")
    if count > 1 and need is not None:
        say(_("Successes: {successes} of {count}", successes=successes, count=count))


def _term_json(term: Term) -> dict[str, Any]:
    document: dict[str, Any] = {"total": term.total, "dice": [die._asdict() for die in term.dice()]}
    if term.label:
        document["label"] = term.label
    return document


def roll_json(roll: Roll, need: int | None) -> dict[str, Any]:
    document: dict[str, Any] = {
        "total": roll.total,
        "dice": roll.faces(),
        "success": None if need is None else roll.is_success(need),
        "terms": [_term_json(term) for term in roll.terms],
    }
    if roll.groups:
        document["groups"] = [[mark._asdict() for mark in marks] for marks in roll.groups]
    return document


def rolls_json(
    throws: Sequence[Throw], rolls: Iterable[Roll], need: int | None
) -> Iterator[dict[str, Any]]:
    """Yields each roll as it comes. Where there are several throws, it says which it is."""
    heads = []
    for throw in throws:
        head: dict[str, Any] = {}
        if throw.name:
            head |= {"hero": throw.hero, "name": throw.name}
        if len(throws) > 1:
            head |= {"expression": throw.expression.text, "label": throw.expression.label}
        heads.append(head)
    for roll, head in zip(rolls, cycle(heads), strict=False):
        yield head | roll_json(roll, need)


def print_rolls_json(
    throws: Sequence[Throw], rolls: Iterable[dict[str, Any]], need: int | None, more: dict[str, Any]
) -> None:
    """Prints the document roll by roll, so that a million of them need no memory."""
    distinct = dict.fromkeys((throw.expression.text, throw.expression.label) for throw in throws)
    head = {
        "expression": "; ".join(text for text, _label in distinct),
        "label": throws[0].expression.label if len(distinct) == 1 else "",
        "need": need,
        **more,
    }
    sys.stdout.write(json_text(head).removesuffix("}") + ', "rolls": [')
    separator = ""
    for roll in rolls:
        sys.stdout.write(separator + json_text(roll))
        separator = ", "
    sys.stdout.write("]}\n")
