"""Rolls that are valid here, though whoever typed them plainly meant another roller's notation."""

import re
from collections.abc import Iterator

from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _
from kubik.dice.cursor import Cursor
from kubik.dice.expression import Chain, DicePool, Expression, Labelled, Node, pools_in, walk
from kubik.dice.notation import parse

# Words of other rollers, and our modifiers for them. Those of `_TWICE` also add a second die.
_TWICE = {"adv|advantage": "kh1", "dis|disadv|disadvantage": "kl1"}
_MODIFIERS = {
    "i?e|x|explode": "!",
    "ie([0-9]+)": r"!>=\1",
    "t([0-9]+)": r"cs>=\1",
    "h([0-9]*)": r"kh\1",
    "l([0-9]*)": r"kl\1",
    "ir([0-9]+)": r"rr<=\1",
    "min?([0-9]+)": r"min\1",
    "max?([0-9]+)": r"max\1",
}
_CRITICAL_DIE, _CRITICAL_FROM = 20, 19


def misreadings(*expressions: Expression) -> list[KubikError]:
    """Warnings, each with our spelling of what was meant, and each once."""
    found = (warning for expression in expressions for warning in _misreadings(expression))
    return [*{warning.message: warning for warning in found}.values()]


def _misreadings(expression: Expression) -> Iterator[KubikError]:
    pools = pools_in(expression.root)
    for word in dict.fromkeys(re.split(r"[\s,]+", expression.label) if pools else ()):
        if meant := _respelt(expression, pools, word.lower()):
            yield KubikError(
                _("“{word}” is only a label here, and does not change the roll.", word=word),
                fix=_("For what it means in other rollers, write {roll}", roll=meant),
            )
    for pool in pools:
        written = Cursor(expression.text).plain[pool.start :]
        if _marks_criticals(pool, expression.root):
            plain = re.sub("cs[<>=]*-?[0-9]+", "", written, count=1)
            yield KubikError(
                _("cs counts successes here, so this d20 gives 0 or 1."),
                fix=_(
                    "In Roll20 it only marks a critical hit. For the die's face, write {roll}",
                    roll=expression.text[: pool.start] + plain,
                ),
            )
        elif not pool.keep and (pair := re.match("([1-9][0-9]*)?(d[0-9]+)(d[0-9]+)", written)):
            yield KubikError(
                _("“{word}” drops dice, and here it drops them all.", word=pair[3]),
                fix=_("To add a die, write {roll}", roll=f"{pair[1] or ''}{pair[2]}+{pair[3]}"),
            )


def _respelt(expression: Expression, pools: list[DicePool], word: str) -> str:
    """The user's roll with our modifier for this word, or else an example of it."""
    for pattern, ours in (_TWICE | _MODIFIERS).items():
        if not (match := re.fullmatch(pattern, word)):
            continue
        modifier, twice = match.expand(ours), pattern in _TWICE
        pool = max(pools, key=lambda pool: twice and pool.sides == _CRITICAL_DIE)
        before, after = expression.text[: pool.start], expression.text[pool.start :]
        if dice := re.match(r"([0-9]*)(\D[0-9%fF]+)", after):
            number = "2" if twice and pool.number == 1 else dice[1]
            meant = before + number + dice[2] + modifier + after[dice.end() :]
            if _is_valid(meant) and not (twice and pool.number > 2):
                return meant
        return ("2d20" if twice else "6d6") + modifier
    return ""


def _is_valid(text: str) -> bool:
    try:
        parse(text)
    except UsageError:
        return False
    return True


def _marks_criticals(pool: DicePool, root: Node) -> bool:
    """One d20 whose successes are its top faces, or are added to something that is no count."""
    if not (pool.successes and pool.sides == _CRITICAL_DIE and pool.keep == 1):
        return False
    sums = (
        [part.node if isinstance(part, Labelled) else part for _sign, part, _at in node.operands]
        for node in walk(root)
        if isinstance(node, Chain) and node.operands[-1].operator in "+-"
    )
    others = [part for parts in sums if pool in parts for part in parts if part != pool]
    if others:
        return not all(isinstance(part, DicePool) and part.successes for part in others)
    return (pool.successes.low or 0) >= _CRITICAL_FROM
