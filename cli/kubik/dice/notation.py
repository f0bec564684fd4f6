"""Reading the dice notation."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from kubik.core import limits
from kubik.core.errors import UsageError
from kubik.core.i18n import _, grouped
from kubik.dice.cursor import Cursor
from kubik.dice.expression import (
    Call,
    Chain,
    CountedPool,
    DicePool,
    Expression,
    Labelled,
    Named,
    Node,
    Operand,
    RollGroup,
    count_dice,
    expected_rerolls,
)
from kubik.dice.mistakes import check_label, negative_count, stray, too_many_dice
from kubik.dice.modifiers import read_modifiers, read_selection, read_successes

_SIDES = r"d([0-9]+|%|f(?![^\W\dkdrcm]))"
# A semicolon inside [a label] parts nothing.
_SEPARATOR = r";(?![^\[\]]*\])"


def parse(text: str) -> Expression:
    """The expression in `text` and the label after it; anything else is a `UsageError`."""
    text = _within_limit(text)
    try:
        expression = _Parser(text, spaced_labels=False).expression()
    except UsageError:
        # `2d6 [fire]` has the label of a whole roll, and `2d6 [fire] + 3` that of a term.
        if not re.search(r"\s\[", text):
            raise
        expression = _Parser(text, spaced_labels=True).expression()
    check_size([expression], 1)
    return expression


def parse_several(text: str) -> list[Expression]:
    """Rolls parted by semicolons. A semicolon that no roll follows may be part of a label."""
    parts = [part for part in re.split(_SEPARATOR, _within_limit(text)) if part.strip()]
    if len(parts) < 2:
        return [parse(re.sub(r"^([^\s;]+);[;\s]*$", r"\1", text))]
    try:
        expressions = [parse(part) for part in parts]
    except UsageError as error:
        try:
            return [parse(text)]
        except UsageError:
            raise error from None
    check_size(expressions, 1)
    return expressions


def _within_limit(text: str) -> str:
    if len(text := text.strip()) > limits.EXPRESSION_LENGTH:
        limit = grouped(limits.EXPRESSION_LENGTH)
        raise UsageError(_("An expression is limited to {limit} characters.", limit=limit))
    return text


def check_size(expressions: Sequence[Expression], times: int) -> None:
    """Refuses expressions that throw too many dice, at once or in `times` rolls."""
    dice = sum(count_dice(each.root) for each in expressions)
    if dice > limits.DICE:
        raise too_many_dice()
    if dice * times > limits.DICE_IN_ALL:
        raise UsageError(
            _("All rolls together are limited to {limit} dice.", limit=grouped(limits.DICE_IN_ALL)),
            fix=_("Lower --times."),
        )
    most = min(limits.DICE * times, limits.DICE_IN_ALL) * limits.THROWS_PER_DIE
    if sum(expected_rerolls(each.root) for each in expressions) * times > most:
        raise UsageError(
            _("The rerolls would pass the limit of {limit} throws.", limit=grouped(most)),
            fix=_("Reroll or explode on fewer faces."),
        )


class _Parser(Cursor):
    def __init__(self, text: str, spaced_labels: bool) -> None:
        super().__init__(text)
        self.term_label = r"\s*" * spaced_labels + r"\[([^\[\]]*)\]"
        self.depth = 0
        self.is_exact = False

    def expression(self) -> Expression:
        root = self.sum()
        end = self.at
        spaced = self.take(r"\s+")
        if self.rest and (not spaced or self.rest[0] in "<>=)"):
            raise stray(self)
        check_label(self)
        return Expression(root, self.text[:end], self.text[self.at :])

    def sum(self) -> Node:
        return self.chain("+-", self.product)

    def product(self) -> Node:
        return self.chain("*/", self.signed)

    def chain(self, operators: str, operand: Callable[[], Node]) -> Node:
        operands = [Operand("+", operand(), 0)]
        while match := self.take(rf"\s*([{operators}])"):
            sign = "÷" if match[1] == "/" and self.is_exact else match[1]
            operands.append(Operand(sign, operand(), match.start(1)))
        return Chain(tuple(operands)) if len(operands) > 1 else operands[0].node

    def signed(self) -> Node:
        start = self.at
        self.take(r"[-+\s]*")
        negative = self.plain.count("-", start, self.at) % 2
        node = self.term()
        if label := self.take(self.term_label):
            node = Labelled(node, self.text[slice(*label.span(1))].strip())
        return Chain((Operand("-", node, start),)) if negative else node

    def term(self) -> Node:
        start = self.at
        if match := self.take(r"(?:(floor|ceil|round|abs)\s*)?\("):
            return self.bracket(match[1], start)
        if self.take("{"):
            return self.group()
        if self.take(r"el(?![^\W\d])"):
            return Named("el")
        if self.take(r"stat(?![^\W\d])"):
            return Named("stat")
        if match := self.take(f"([0-9]*){_SIDES}"):
            pool, selection = read_modifiers(self, self.die(match[2], start))
            return pool.of(int(match[1] or 1), selection)
        if self.take(r"[0-9]+d|d(?!\w)"):
            raise self.error(_("A die needs its number of sides."), _("Write 2d6, d% or 4dF."))
        if match := self.take(r"[0-9]+"):
            return int(match[0])
        raise self.error(
            _("Dice or a number should stand here."), _("Write 2d6+3, 4d6kh3, el or stat.")
        )

    @contextmanager
    def enclosed(self, closing: str, is_exact: bool) -> Iterator[None]:
        opened, was_exact = self.at - 1, self.is_exact
        self.depth += 1
        if self.depth > limits.PARENTHESES:
            raise self.error(
                _("Parentheses are limited to {limit} levels.", limit=limits.PARENTHESES), at=opened
            )
        self.is_exact = is_exact
        yield
        self.take(r"\s*")
        if not self.rest:
            raise self.error(_("This parenthesis is never closed."), at=opened)
        if not self.take(re.escape(closing)):
            raise stray(self)
        self.depth -= 1
        self.is_exact = was_exact

    def bracket(self, function: str | None, start: int) -> Node:
        rounds = function not in (None, "abs")
        with self.enclosed(")", rounds or (self.is_exact and not self.opens_a_count())):
            inside = self.sum()
        operands = inside.operands if isinstance(inside, Chain) else (Operand("+", inside, start),)
        node = Call(function, inside) if function else Chain(operands, bracketed=True)
        match = self.take(_SIDES)
        return self.counted(node, self.die(match[1], start)) if match else node

    def opens_a_count(self) -> bool:
        """Whether dice follow this parenthesis. Their number is whole, wherever they stand."""
        depth = 1
        for match in re.finditer(rf"\[[^\[\]]*\]|(\()|(\))({_SIDES})?", self.rest):
            depth += bool(match[1]) - bool(match[2])
            if not depth:
                return bool(match[3])
        return False

    def counted(self, number: Node, die: DicePool) -> Node:
        from kubik.dice.odds import bounds

        check_size([Expression(number, self.text)], 1)
        fewest, most = bounds(Expression(number, self.text))
        if fewest < 0:
            raise negative_count(self.text, die.start, is_certain=fewest == most)
        if most > limits.DICE:
            raise too_many_dice()
        pool, selection = read_modifiers(self, die)
        counted = CountedPool(number, pool, selection, most)
        return counted if count_dice(number) else counted.largest

    def group(self) -> RollGroup:
        opened = self.at - 1
        with self.enclosed("}", self.is_exact):
            members = [self.sum()]
            while self.take(r"\s*,"):
                members.append(self.sum())
        if len(members) < 2:
            raise self.error(
                _("A group of one roll means different things in different dice rollers."),
                _("Write 4d6kh3 to keep dice, or {2d6,1d12}kh1 to keep the better roll."),
                opened,
            )
        has_fractions = self.is_exact and "/" in self.plain[opened : self.at]
        selection = read_selection(self)
        successes = None if has_fractions else read_successes(self)
        keep = selection.kept(len(members))
        return RollGroup(tuple(members), keep, selection.keeps_highest, successes)

    def die(self, written: str, start: int) -> DicePool:
        """One die of the sides that have just been read."""
        sides, lowest = {"%": (100, 1), "f": (3, -1)}.get(written) or (int(written), 1)
        if not 1 <= sides <= limits.SIDES:
            raise self.error(
                _("A die has from 1 to {limit} sides.", limit=grouped(limits.SIDES)),
                at=self.at - len(written),
            )
        return DicePool(1, sides, lowest, keep=1, start=start)
