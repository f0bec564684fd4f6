"""Reading the dice notation."""

import re
from collections.abc import Callable

from kubik import limits
from kubik.dice.expression import (
    Band,
    Chain,
    DicePool,
    Expression,
    Named,
    Node,
    Operand,
    count_dice,
    expected_rerolls,
)
from kubik.errors import UsageError
from kubik.i18n import _, grouped

# One character for one, so that a place in the plain text is the same place in the user's.
_PLAIN = str.maketrans("−–×÷кКдДABCDEFGHIJKLMNOPQRSTUVWXYZ", "--*/ddddabcdefghijklmnopqrstuvwxyz")
_COMPARISON = r"(<=|>=|<|>|=)?(-?[0-9]+)"
_NOT_A_LABEL = (
    r"(?<![^\W_])(?:[0-9]+(?:[.,][0-9]+)?|[0-9]*d(?:[0-9]\S*|%|f)|el|stat|[kd][hl][0-9]*"
    r"|(?:k|r[or]?|cs|e|x)[<>=]*[0-9]+)(?![^\W_])|(?<!\S)[-+*/!<>=)]"
)


def parse(text: str) -> Expression:
    """The expression in `text` and the label after it; anything else is a `UsageError`."""
    text = text.strip()
    if len(text) > limits.EXPRESSION_LENGTH:
        raise UsageError(
            _(
                "An expression is limited to {limit} characters.",
                limit=grouped(limits.EXPRESSION_LENGTH),
            )
        )
    expression = _Parser(text).expression()
    check_size(expression, 1)
    return expression


def check_size(expression: Expression, times: int) -> None:
    """Refuses an expression that throws too many dice, alone or in `times` rolls."""
    dice, rerolls = count_dice(expression.root), expected_rerolls(expression.root)
    if dice > limits.DICE:
        raise UsageError(_("An expression is limited to {limit} dice.", limit=grouped(limits.DICE)))
    if dice * times > limits.DICE_IN_ALL:
        raise UsageError(
            _("All rolls together are limited to {limit} dice.", limit=grouped(limits.DICE_IN_ALL)),
            fix=_("Lower --times."),
        )
    most = min(limits.DICE * times, limits.DICE_IN_ALL) * limits.THROWS_PER_DIE
    if rerolls * times > most:
        raise UsageError(
            _("The rerolls would pass the limit of {limit} throws.", limit=grouped(most)),
            fix=_("Reroll fewer faces."),
        )


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.plain = text.translate(_PLAIN)
        self.at = 0
        self.depth = 0

    def error(self, message: str, fix: str = "", at: int | None = None) -> UsageError:
        return UsageError(message, fix=fix, text=self.text, position=self.at if at is None else at)

    def take(self, pattern: str) -> re.Match[str] | None:
        match = re.compile(pattern).match(self.plain, self.at)
        if match:
            self.at = match.end()
        return match

    def expression(self) -> Expression:
        root = self.sum()
        end = self.at
        spaced = self.take(r"\s+")
        if self.at < len(self.text) and (not spaced or self.plain[self.at] in "<>=)"):
            raise self.stray()
        if suspect := re.compile(_NOT_A_LABEL).search(self.plain, self.at):
            raise self.error(
                _(
                    "“{word}” looks like part of a roll, so it cannot be in the label.",
                    word=self.text[suspect.start() : suspect.end()],
                ),
                _("Join terms with + or -, and write modifiers right after their dice: 4d6kh3+2."),
                suspect.start(),
            )
        return Expression(root, self.text[:end], self.text[self.at :])

    def sum(self) -> Node:
        return self.chain("+-", self.product)

    def product(self) -> Node:
        return self.chain("*/", self.signed)

    def chain(self, operators: str, operand: Callable[[], Node]) -> Node:
        operands = [Operand("+", operand(), 0)]
        while match := self.take(rf"\s*([{operators}])"):
            operands.append(Operand(match[1], operand(), match.start(1)))
        return Chain(tuple(operands)) if len(operands) > 1 else operands[0].node

    def signed(self) -> Node:
        start = self.at
        self.take(r"[-+\s]*")
        negative = self.plain.count("-", start, self.at) % 2
        node = self.term()
        return Chain((Operand("-", node, start),)) if negative else node

    def term(self) -> Node:
        if self.take(r"\("):
            return self.bracket()
        if self.take(r"el(?![^\W\d])"):
            return Named("el")
        if self.take(r"stat(?![^\W\d])"):
            return Named("stat")
        if match := self.take(r"([0-9]*)d([0-9]+|%|f(?![^\W\dkdrc]))"):
            return self.pool(match)
        if self.take(r"[0-9]+d|d(?!\w)"):
            raise self.error(_("A die needs its number of sides."), _("Write 2d6, d% or 4dF."))
        if match := self.take(r"[0-9]+"):
            return int(match[0])
        raise self.error(
            _("Dice or a number should stand here."), _("Write 2d6+3, 4d6kh3, el or stat.")
        )

    def bracket(self) -> Node:
        opened = self.at - 1
        self.depth += 1
        if self.depth > limits.PARENTHESES:
            raise self.error(
                _("Parentheses are limited to {limit} levels.", limit=limits.PARENTHESES), at=opened
            )
        inside = self.sum()
        self.take(r"\s*")
        if self.at == len(self.text):
            raise self.error(_("This parenthesis is never closed."), at=opened)
        if not self.take(r"\)"):
            raise self.stray()
        self.depth -= 1
        operands = inside.operands if isinstance(inside, Chain) else (Operand("+", inside, opened),)
        return Chain(operands, bracketed=True)

    def pool(self, match: re.Match[str]) -> DicePool:
        number = int(match[1] or 1)
        sides, lowest = {"%": (100, 1), "f": (3, -1)}.get(match[2]) or (int(match[2]), 1)
        if number < 1:
            raise self.error(_("Roll at least one die."), at=match.start())
        if not 1 <= sides <= limits.SIDES:
            raise self.error(
                _("A die has from 1 to {limit} sides.", limit=grouped(limits.SIDES)),
                at=match.start(2),
            )
        pool = self.keep(self.explode(self.reroll(DicePool(number, sides, lowest, keep=number))))
        return pool._replace(successes=self.band("cs>=5")) if self.take("cs") else pool

    def reroll(self, pool: DicePool) -> DicePool:
        match = self.take("r[or]")
        if not match:
            return pool
        pool = pool._replace(reroll=self.band(f"{match[0]}1"), reroll_once=match[0] == "ro")
        if not pool.reroll_once and len(pool.rerolled_faces) == pool.sides:
            raise self.error(_("Every face would be rerolled, for ever."), at=match.start())
        return pool

    def explode(self, pool: DicePool) -> DicePool:
        if not self.take("!"):
            return pool
        if pool.sides == 1:
            raise self.error(_("A die of one side would explode for ever."), at=self.at - 1)
        return pool._replace(explodes=True)

    def keep(self, pool: DicePool) -> DicePool:
        match = self.take(r"(k[hl]?|d[hl])([0-9]*)")
        if not match:
            return pool
        count = min(int(match[2] or 1), pool.number)
        return pool._replace(
            keep=count if match[1][0] == "k" else pool.number - count,
            keep_highest=match[1] in ("k", "kh", "dl"),
        )

    def band(self, example: str) -> Band:
        match = self.take(_COMPARISON)
        if not match:
            raise self.error(
                _("A face or a comparison should stand here."),
                _("Write it like this: {example}", example=example),
            )
        value = int(match[2])
        return {
            "<": Band(None, value - 1),
            "<=": Band(None, value),
            ">": Band(value + 1, None),
            ">=": Band(value, None),
        }.get(match[1], Band(value, value))

    def stray(self) -> UsageError:
        """The error for whatever follows a finished term and cannot continue it."""
        rest = self.plain[self.at :]
        ambiguous = _("“{sign}” means different things in different dice rollers.", sign=rest[0])
        if re.match(r"r[or][<>=0-9]|!|k[hl]?[0-9]*\b|d[hl]|cs", rest):
            return self.error(
                _("This modifier is out of place."),
                _("Modifiers follow dice once each, in this order: ro or rr, !, keep or drop, cs."),
            )
        if re.match(r"r(?![a-z])", rest):
            return self.error(
                ambiguous, _("Write ro1 to reroll once, or rr1 to reroll until it misses.")
            )
        if re.match(r"e(?![a-z])", rest):
            return self.error(ambiguous, _("Write ! to explode on the top face: 3d6!"))
        if rest[0] in "<>=":
            return self.error(
                ambiguous, _("Write cs>=5 to count successes, or --need 5 to test the total.")
            )
        if re.match(r"[dx][0-9]", rest):
            return self.error(
                ambiguous, _("Write dl1 to drop the lowest die, ! to explode, * to multiply.")
            )
        if rest[0] == ")":
            return self.error(_("This parenthesis was never opened."))
        return self.error(
            _("“{sign}” is not part of the notation here.", sign=self.text[self.at]),
            _("Put an operator between terms, and a space before a label."),
        )
