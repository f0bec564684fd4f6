"""Rolls, one line each."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle
from typing import Any, NamedTuple

from kubik.core.i18n import _
from kubik.dice import el
from kubik.dice.expression import (
    Call,
    Chain,
    CountedPool,
    DicePool,
    Expression,
    Labelled,
    Named,
    Node,
    RollGroup,
    Value,
)
from kubik.dice.rolling import Die, Mark, Roll, Term
from kubik.views.plain import Part, bare, compose, has_colour, json_text, number, say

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


def _marked(parts: list[Part], mark: Die | Mark) -> list[Part]:
    if mark.dropped:
        return [(f"({bare(parts)})", "dim")]
    return [(f"{bare(parts)}*", "green")] if mark.success else parts


def _die(die: Die, value: Value) -> list[Part]:
    text = "".join(f"{number(face)}→" for face in die.rerolled)
    text += "!+".join(map(number, die.faces)).replace("+−", "−")
    if value != (thrown := sum(die.faces)):
        text += ("↑" if value > thrown else "↓") + number(value)
    return _marked([text], die) if die.dropped or die.success else [text]


def _listed(opening: str, items: Iterable[list[Part]], closing: str) -> list[Part]:
    parts: list[Part] = []
    for item in items:
        parts += (", ", *item)
    return [opening, *parts[1:], closing]


def term_parts(term: Term) -> list[Part]:
    """One term: (2) was dropped, 1→4 rerolled, 6!+4 exploded, 1↑2 held, 5* a success."""
    values = term.values
    working = f": {el.el_total(values[0], 0)} + {values[1]}" if term.node == Named("el") else ""
    return _listed("[", map(_die, term.dice(), values), f"{working}]")


def _parts(node: Node, terms: Iterator[Term], groups: Iterator[list[Mark]]) -> list[Part]:
    match node:
        case DicePool() | Named():
            return term_parts(next(terms))
        case Chain():
            parts: list[Part] = []
            for sign, operand, _position in node.operands:
                parts.append(_SIGNS[sign] if parts else "−" * (sign == "-"))
                parts += _parts(operand, terms, groups)
            return ["(", *parts, ")"] if node.bracketed else parts
        case Call():
            return [f"{node.function}(", *_parts(node.node, terms, groups), ")"]
        case CountedPool():
            die = _("d{sides}", sides=node.pool.sides if node.pool.lowest == 1 else "F")
            return [*_parts(node.number, terms, groups), f"{die} ", *term_parts(next(terms))]
        case RollGroup():
            members = [_parts(member, terms, groups) for member in node.members]
            return _listed("{", map(_member, members, next(groups)), "}")
        case Labelled():
            return [*_parts(node.node, terms, groups), (f" {node.label}".rstrip(), "cyan")]
    return [str(node)]


def _member(parts: list[Part], mark: Mark) -> list[Part]:
    total = number(mark.value)
    return _marked(parts if bare(parts).strip("[]") == total else [*parts, f" = {total}"], mark)


def roll_parts(expression: Expression, roll: Roll) -> list[Part]:
    return _parts(expression.root, iter(roll.terms), iter(roll.groups))


def verdict_part(success: bool) -> Part:
    return (_("success"), "bold green") if success else (_("failure"), "bold red")


def show_rolls(throws: Sequence[Throw], rolls: Iterable[Roll], need: int | None) -> None:
    """Prints each roll as it comes, the `throws` in turn, and after several the successes."""
    titled = cycle([(f"{throw.title}: ", throw.expression) for throw in throws])
    against = "" if need is None else " · " + _("need {need}", need=number(need)) + ": "
    verdicts = verdict_part(False), verdict_part(True)
    colour, count, successes = has_colour(sys.stdout), 0, 0
    for roll, (title, expression) in zip(rolls, titled, strict=False):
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
            | ({"label": term.label} if term.label else {})
            for term in roll.terms
        ],
    } | ({"groups": [[m._asdict() for m in marks] for marks in roll.groups]} if roll.groups else {})


def rolls_json(
    throws: Sequence[Throw], rolls: Iterable[Roll], need: int | None
) -> Iterator[dict[str, Any]]:
    """Each of several throws says which it is."""
    heads = [
        ({"hero": hero, "name": name} if name else {})
        | ({"expression": expression.text, "label": expression.label} if throws[1:] else {})
        for expression, name, hero, _shown in throws
    ]
    return (head | roll_json(roll, need) for roll, head in zip(rolls, cycle(heads), strict=False))


def stream_json(
    throws: Sequence[Throw], rolls: Iterable[dict[str, Any]], need: int | None, more: dict[str, Any]
) -> None:
    """Writes the document roll by roll, so that a million of them need no memory."""
    first, *others = dict.fromkeys((t.expression.text, t.expression.label) for t in throws)
    text = "; ".join(text for text, _label in (first, *others))
    head = {"expression": text, "label": "" if others else first[1], "need": need, **more}
    sys.stdout.write(json_text(head)[:-1] + ', "rolls": [')
    for count, roll in enumerate(rolls):
        sys.stdout.write(", " * bool(count) + json_text(roll))
    sys.stdout.write("]}\n")
