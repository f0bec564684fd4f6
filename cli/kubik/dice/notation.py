"""Reading the dice notation."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from kubik.core import limits
from kubik.core.advice import SuggestedFlag, advise
from kubik.core.errors import UsageError
from kubik.core.i18n import _, format_thousands
from kubik.dice.cursor import Cursor
from kubik.dice.expression import (
    BuiltinRoll,
    Chain,
    CountedPool,
    DicePool,
    Expression,
    FunctionCall,
    LabelledNode,
    Node,
    Operand,
    RollGroup,
    count_dice,
    estimate_rerolls,
)
from kubik.dice.mistakes import (
    check_label,
    negative_count_error,
    stray_text_error,
    too_many_dice_error,
)
from kubik.dice.modifiers import read_modifiers, read_selection, read_successes

# The f of Fudge dice may be followed by a modifier's letter, and by no other.
_SIDES = r"d(?P<sides>[0-9]+|%|f(?![^\W\dkdrcm]))"
_NO_LETTER_NEXT = r"(?![^\W\d])"
_TERM_LABEL = r"\[(?P<label>[^\[\]]*)\]"
# A semicolon inside [a label] parts nothing.
_SEPARATOR = r";(?![^\[\]]*\])"
_ROUNDING_FUNCTIONS = ("floor", "ceil", "round")
# The number of sides and the lowest face of `d%` and `dF`.
_SPECIAL_DICE = {"%": (100, 1), "f": (3, -1)}


def parse_expression(text: str) -> Expression:
    """Returns the expression in `text` and the label after it. Anything else is a `UsageError`."""
    text = text.strip()
    _check_length(text)
    try:
        expression = _Parser(text, allows_spaced_labels=False).read_expression()
    except UsageError:
        # `2d6 [fire]` has the label of a whole roll, and `2d6 [fire] + 3` that of a term.
        if not re.search(r"\s\[", text):
            raise
        expression = _Parser(text, allows_spaced_labels=True).read_expression()
    check_size([expression], times=1)
    return expression


def parse_expressions(text: str) -> list[Expression]:
    """Returns the rolls that semicolons part. One that no roll follows may be part of a label."""
    _check_length(text.strip())
    parts = [part for part in re.split(_SEPARATOR, text.strip()) if part.strip()]
    if len(parts) < 2:
        without_last_semicolons = re.sub(r"^([^\s;]+);[;\s]*$", r"\1", text)
        return [parse_expression(without_last_semicolons)]
    try:
        expressions = [parse_expression(part) for part in parts]
    except UsageError as error:
        try:
            return [parse_expression(text)]
        except UsageError:
            raise error from None
    check_size(expressions, times=1)
    return expressions


def _check_length(text: str) -> None:
    if len(text) > limits.EXPRESSION_LENGTH:
        limit = format_thousands(limits.EXPRESSION_LENGTH)
        raise UsageError(_("An expression is limited to {limit} characters.", limit=limit))


def check_size(expressions: Sequence[Expression], times: int) -> None:
    """Refuses expressions that throw too many dice, at once or in `times` rolls."""
    dice = sum(count_dice(expression.root) for expression in expressions)
    if dice > limits.DICE:
        raise too_many_dice_error()
    if dice * times > limits.DICE_IN_ALL:
        limit = format_thousands(limits.DICE_IN_ALL)
        raise UsageError(
            _("All rolls together are limited to {limit} dice.", limit=limit),
            fix=advise(_("Lower {flag}."), flag=SuggestedFlag("--times")),
        )
    rerolls = sum(estimate_rerolls(expression.root) for expression in expressions)
    most_throws = min(limits.DICE * times, limits.DICE_IN_ALL) * limits.THROWS_PER_DIE
    if rerolls * times > most_throws:
        limit = format_thousands(most_throws)
        raise UsageError(
            _("The rerolls would pass the limit of {limit} throws.", limit=limit),
            fix=_("Reroll or explode on fewer faces."),
        )


class _Parser(Cursor):
    """A recursive descent parser: a sum is made of products, and a product of signed terms.

    `depth` counts the open brackets. `is_exact` says that division here keeps its fraction, as it
    does inside floor, ceil and round.
    """

    def __init__(self, text: str, allows_spaced_labels: bool) -> None:
        super().__init__(text)
        self.label_pattern = rf"\s*{_TERM_LABEL}" if allows_spaced_labels else _TERM_LABEL
        self.depth = 0
        self.is_exact = False

    def read_expression(self) -> Expression:
        root = self.read_sum()
        end = self.position
        has_space = self.consume(r"\s+")
        if self.rest and (not has_space or self.rest[0] in "<>=)"):
            raise stray_text_error(self)
        check_label(self)
        return Expression(root, text=self.text[:end], label=self.text[self.position :])

    def read_sum(self) -> Node:
        return self.read_chain("+-", self.read_product)

    def read_product(self) -> Node:
        return self.read_chain("*/", self.read_signed_term)

    def read_chain(self, operators: str, read_operand: Callable[[], Node]) -> Node:
        """Reads operands that are joined by these operators. One alone is returned as it is."""
        operands = [Operand("+", read_operand(), 0)]
        while True:
            match = self.consume(rf"\s*([{operators}])")
            if not match:
                break
            operator = match[1]
            if operator == "/" and self.is_exact:
                operator = "÷"
            operands.append(Operand(operator, read_operand(), match.start(1)))
        if len(operands) == 1:
            return operands[0].node
        return Chain(tuple(operands))

    def read_signed_term(self) -> Node:
        """Reads a term with the signs before it and the label after it."""
        start = self.position
        self.consume(r"[-+\s]*")
        is_negative = self.plain.count("-", start, self.position) % 2 == 1
        node = self.read_term()
        match = self.consume(self.label_pattern)
        if match:
            label = self.text[match.start("label") : match.end("label")]
            node = LabelledNode(node, label.strip())
        if is_negative:
            return Chain((Operand("-", node, start),))
        return node

    def read_term(self) -> Node:
        start = self.position
        opening = self.consume(r"(?:(?P<function>floor|ceil|round|abs)\s*)?\(")
        if opening:
            return self.read_parenthesis(opening["function"], start)
        if self.consume("{"):
            return self.read_group()
        if self.consume(f"el{_NO_LETTER_NEXT}"):
            return BuiltinRoll("el")
        if self.consume(f"stat{_NO_LETTER_NEXT}"):
            return BuiltinRoll("stat")
        dice = self.consume(f"(?P<number>[0-9]*){_SIDES}")
        if dice:
            pool, selection = read_modifiers(self, self.make_die(dice["sides"], start))
            return pool.with_number(int(dice["number"] or 1), selection)
        if self.consume(r"[0-9]+d|d(?!\w)"):
            raise self.make_error(_("A die needs its number of sides."), _("Write 2d6, d% or 4dF."))
        number = self.consume(r"[0-9]+")
        if number:
            return int(number[0])
        raise self.make_error(
            _("Dice or a number should stand here."), _("Write 2d6+3, 4d6kh3, el or stat.")
        )

    @contextmanager
    def enter_brackets(self, closing: str, is_exact: bool) -> Iterator[None]:
        """Goes inside the bracket that has just been read, and afterwards reads the `closing`."""
        opened_at = self.position - 1
        was_exact = self.is_exact
        self.depth += 1
        if self.depth > limits.PARENTHESES:
            message = _("Parentheses are limited to {limit} levels.", limit=limits.PARENTHESES)
            raise self.make_error(message, position=opened_at)
        self.is_exact = is_exact
        yield
        self.consume(r"\s*")
        if not self.rest:
            raise self.make_error(_("This parenthesis is never closed."), position=opened_at)
        if not self.consume(re.escape(closing)):
            raise stray_text_error(self)
        self.depth -= 1
        self.is_exact = was_exact

    def read_parenthesis(self, function: str | None, start: int) -> Node:
        """Reads on from an opening parenthesis, and then the dice that it counts, if any."""
        # A number of dice is whole, wherever they stand.
        stays_exact = self.is_exact and not self.is_count_of_dice()
        with self.enter_brackets(")", is_exact=stays_exact or function in _ROUNDING_FUNCTIONS):
            inside = self.read_sum()
        node: Node
        if function:
            node = FunctionCall(function, inside)
        elif isinstance(inside, Chain):
            node = Chain(inside.operands, bracketed=True)
        else:
            node = Chain((Operand("+", inside, start),), bracketed=True)
        dice = self.consume(_SIDES)
        if dice:
            return self.read_counted_pool(node, self.make_die(dice["sides"], start))
        return node

    def is_count_of_dice(self) -> bool:
        """Tells whether dice follow the parenthesis that has just been opened."""
        depth = 1
        # Labels are matched too, so that the parentheses in them are passed over.
        pattern = rf"{_TERM_LABEL}|(?P<opening>\()|(?P<closing>\))(?:{_SIDES})?"
        for match in re.finditer(pattern, self.rest):
            if match["opening"]:
                depth += 1
            elif match["closing"]:
                depth -= 1
            if depth == 0:
                return match["sides"] is not None
        return False

    def read_counted_pool(self, number: Node, die: DicePool) -> Node:
        """Reads the modifiers of dice like `(1d4)d6`. A constant number gives a plain pool."""
        from kubik.dice.odds import find_bounds

        count = Expression(number, self.text)
        check_size([count], times=1)
        fewest, most = find_bounds(count)
        if fewest < 0:
            raise negative_count_error(self.text, die.start, is_certain=fewest == most)
        if most > limits.DICE:
            raise too_many_dice_error()
        pool, selection = read_modifiers(self, die)
        if count_dice(number) == 0:
            return pool.with_number(most, selection)
        return CountedPool(number, pool, selection, most)

    def read_group(self) -> RollGroup:
        """Reads on from an opening brace, to the end of the group's modifiers."""
        opened_at = self.position - 1
        with self.enter_brackets("}", self.is_exact):
            members = [self.read_sum()]
            while self.consume(r"\s*,"):
                members.append(self.read_sum())
        if len(members) < 2:
            raise self.make_error(
                _("A group of one roll means different things in different dice rollers."),
                _("Write 4d6kh3 to keep dice, or {2d6,1d12}kh1 to keep the better roll."),
                opened_at,
            )
        has_fractions = self.is_exact and "/" in self.plain[opened_at : self.position]
        selection = read_selection(self)
        successes = None if has_fractions else read_successes(self)
        keep = selection.count_kept(len(members))
        return RollGroup(tuple(members), keep, selection.keeps_highest, successes)

    def make_die(self, written_sides: str, start: int) -> DicePool:
        """Returns a pool of one die, of the sides that have just been read."""
        if written_sides in _SPECIAL_DICE:
            sides, lowest = _SPECIAL_DICE[written_sides]
        else:
            sides = int(written_sides)
            lowest = 1
        if not 1 <= sides <= limits.SIDES:
            raise self.make_error(
                _("A die has from 1 to {limit} sides.", limit=format_thousands(limits.SIDES)),
                position=self.position - len(written_sides),
            )
        return DicePool(number=1, sides=sides, lowest=lowest, keep=1, start=start)
