"""Rolls that are valid here, though whoever typed them plainly meant another roller's notation."""

import re
from collections.abc import Iterator

from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _
from kubik.dice.cursor import normalize_text
from kubik.dice.expression import (
    Chain,
    DicePool,
    Expression,
    LabelledNode,
    Node,
    find_pools,
    walk_nodes,
)
from kubik.dice.notation import parse_expression

# Words of other rollers, and our modifiers for them. Advantage also adds a second die.
_ADVANTAGE_WORDS = {"adv|advantage": "kh1", "dis|disadv|disadvantage": "kl1"}
_MODIFIER_WORDS = {
    "i?e|x|explode": "!",
    "ie([0-9]+)": r"!>=\1",
    "t([0-9]+)": r"cs>=\1",
    "h([0-9]*)": r"kh\1",
    "l([0-9]*)": r"kl\1",
    "ir([0-9]+)": r"rr<=\1",
    "min?([0-9]+)": r"min\1",
    "max?([0-9]+)": r"max\1",
}
# A label in brackets is matched too, so that nothing inside it is.
_COMPARISON = re.compile(r"\[[^\]]*\]|(?:r[or]|!!?|cs)(?P<sign>[<>])(?P<number>-?[0-9]+)")
_D20 = 20
_LOWEST_CRITICAL = 19


def find_misreadings(*expressions: Expression) -> list[KubikError]:
    """Returns warnings, each with our spelling of what was meant, and each once."""
    by_message: dict[str, KubikError] = {}
    for expression in expressions:
        pools = find_pools(expression.root)
        for warning in _find_modifiers_in_label(expression, pools):
            by_message[warning.message] = warning
        for warning in _find_misread_pools(expression, pools):
            by_message[warning.message] = warning
        for warning in _find_strict_comparisons(expression, pools):
            by_message[warning.message] = warning
    return list(by_message.values())


def _find_modifiers_in_label(expression: Expression, pools: list[DicePool]) -> Iterator[KubikError]:
    """Yields a warning for each word of the label that is a modifier elsewhere: `1d20 adv`."""
    if not pools:
        return
    for word in dict.fromkeys(re.split(r"[\s,]+", expression.label)):
        meant = _respell_roll(expression, pools, word.lower())
        if meant:
            yield KubikError(
                _("“{word}” is only a label here, and does not change the roll.", word=word),
                fix=_("For what it means in other rollers, write {roll}", roll=meant),
            )


def _find_misread_pools(expression: Expression, pools: list[DicePool]) -> Iterator[KubikError]:
    """Yields a warning for each pool like `1d20cs>19` or `1d20d4`."""
    for pool in pools:
        from_pool_on = normalize_text(expression.text)[pool.start :]
        if _is_critical_mark(pool, expression.root):
            without_mark = re.sub("cs[<>=]*-?[0-9]+", "", from_pool_on, count=1)
            yield KubikError(
                _("cs counts successes here, so this d20 gives 0 or 1."),
                fix=_(
                    "In Roll20 it only marks a critical hit. For the die's face, write {roll}",
                    roll=expression.text[: pool.start] + without_mark,
                ),
            )
        elif not pool.keep:
            match = re.match("((?:[1-9][0-9]*)?d[0-9]+)(d[0-9]+)", from_pool_on)
            if match:
                dice, dropping = match.groups()
                yield KubikError(
                    _("“{word}” drops dice, and here it drops them all.", word=dropping),
                    fix=_("To add a die, write {roll}", roll=f"{dice}+{dropping}"),
                )


def _find_strict_comparisons(expression: Expression, pools: list[DicePool]) -> Iterator[KubikError]:
    """Yields a warning for each `<` or `>`, which in Roll20 takes in the number itself."""
    text = expression.text
    plain = normalize_text(text)
    # The mark of a critical hit has a warning of its own.
    marks = [
        plain.find("cs", pool.start) for pool in pools if _is_critical_mark(pool, expression.root)
    ]
    found = [
        match
        for match in _COMPARISON.finditer(plain)
        if match["sign"] and match.start() not in marks
    ]
    inclusive = text
    for match in reversed(found):
        inclusive = f"{inclusive[: match.end('sign')]}={inclusive[match.end('sign') :]}"
    if found and not _is_valid(inclusive):
        return  # Nobody can have meant that every face is thrown again for ever.
    for match in found:
        cause = _(
            "“{word}” leaves out {n} here, and in Roll20 takes it in.",
            word=text[match.start() : match.end()],
            n=match["number"],
        )
        yield KubikError(cause, fix=_("To take it in, write {roll}", roll=inclusive))


def _respell_roll(expression: Expression, pools: list[DicePool], word: str) -> str:
    """Returns the user's roll with our modifier for this word, or else an example of it.

    Returns an empty text if no other roller has such a word.
    """
    for pattern, modifier in _ADVANTAGE_WORDS.items():
        if re.fullmatch(pattern, word):
            return _add_advantage(expression, pools, modifier) or f"2d20{modifier}"
    for pattern, template in _MODIFIER_WORDS.items():
        match = re.fullmatch(pattern, word)
        if match:
            modifier = match.expand(template)
            return _add_modifier(expression, pools[0], modifier) or f"6d6{modifier}"
    return ""


def _add_advantage(expression: Expression, pools: list[DicePool], modifier: str) -> str:
    """Returns the roll with the modifier on two dice: its first d20, or else its first pool.

    Returns an empty text if that cannot be done.
    """
    pool = next((pool for pool in pools if pool.sides == _D20), pools[0])
    if pool.number > 2:
        return ""
    new_number = "2" if pool.number == 1 else ""
    return _add_modifier(expression, pool, modifier, new_number)


def _add_modifier(
    expression: Expression, pool: DicePool, modifier: str, new_number: str = ""
) -> str:
    """Returns the roll with the modifier after this pool, or an empty text if that is no roll."""
    before = expression.text[: pool.start]
    from_pool_on = expression.text[pool.start :]
    match = re.match(r"([0-9]*)(\D[0-9%fF]+)", from_pool_on)
    if not match:
        return ""
    number, die = match.groups()
    meant = before + (new_number or number) + die + modifier + from_pool_on[match.end() :]
    return meant if _is_valid(meant) else ""


def _is_valid(text: str) -> bool:
    try:
        parse_expression(text)
    except UsageError:
        return False
    return True


def _is_critical_mark(pool: DicePool, root: Node) -> bool:
    """Tells whether the pool's `cs` was meant to mark a critical hit, and not to count.

    That is one d20 whose successes are its top faces, or are added to something that is no count.
    """
    if not pool.successes or pool.sides != _D20 or pool.keep != 1:
        return False
    others = _find_other_summands(pool, root)
    if others:
        return not all(isinstance(other, DicePool) and other.successes for other in others)
    return pool.successes.low is not None and pool.successes.low >= _LOWEST_CRITICAL


def _find_other_summands(pool: DicePool, root: Node) -> list[Node]:
    """Returns whatever stands in one sum with the pool, without its labels."""
    others: list[Node] = []
    for node in walk_nodes(root):
        if isinstance(node, Chain) and node.operands[-1].operator in "+-":
            summands = [_strip_label(operand.node) for operand in node.operands]
            if pool in summands:
                others += [summand for summand in summands if summand != pool]
    return others


def _strip_label(node: Node) -> Node:
    return node.node if isinstance(node, LabelledNode) else node
