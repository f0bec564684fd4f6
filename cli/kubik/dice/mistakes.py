"""Rolls that are refused, each with the spelling that was probably meant."""

import re

from kubik.core import limits
from kubik.core.errors import UsageError
from kubik.core.i18n import _, grouped
from kubik.dice.cursor import Cursor

_NUMBER = r"[0-9]+(?:[.,][0-9]+)?(?![^\W_])"
_PART_OF_A_ROLL = (
    r"(?<![^\W_])(?:[0-9]*d(?:[0-9]\S*|%|f)|el|stat|[kd][hl][0-9]*"
    r"|(?:k|r[or]?|cs|e|x)[<>=]*[0-9]+)(?![^\W_])|(?<!\S)[-+*/!<>=)]"
)


def check_label(cursor: Cursor) -> None:
    """Refuses dice, modifiers and arithmetic in the rest of the text, and a number before words."""
    if not cursor.rest:
        return
    suspects = (
        re.compile(rf"[\W_]*?({_NUMBER})").match(cursor.plain, cursor.at),
        re.compile(f"({_PART_OF_A_ROLL})").search(cursor.plain, cursor.at),
        re.compile(rf"[-+*/<>=][\s(]*({_NUMBER})").search(cursor.plain, cursor.at),
    )
    if spans := [suspect.span(1) for suspect in suspects if suspect]:
        start, end = min(spans)
        raise cursor.error(
            _(
                "“{word}” looks like part of a roll, so it cannot be in the label.",
                word=cursor.text[start:end],
            ),
            _("Join terms with + or -, and write modifiers right after their dice: 4d6kh3+2."),
            start,
        )


def stray(cursor: Cursor) -> UsageError:
    """The error for whatever follows a finished term and cannot continue it."""
    rest, sign = cursor.rest, cursor.text[cursor.at]
    ambiguous = _("“{sign}” means different things in different dice rollers.", sign=sign)
    foreign = _("“{sign}” is not part of the notation here.", sign=sign)
    if re.match("[кК][0-9]", cursor.text[cursor.at :]):
        return cursor.error(
            foreign, _("Write kh3 to keep the three highest dice, or dl1 to drop the lowest.")
        )
    cases = {
        r"r[or][<>=0-9]|!|k[hl]?[0-9]*\b|d[hl0-9]|cs|min|max": (
            _("This modifier is out of place."),
            _(
                "Modifiers follow dice once each, in this order: ro or rr, !, min and max, "
                "keep or drop, cs."
            ),
        ),
        "r(?![a-z])": (
            ambiguous,
            _("Write ro1 to reroll once, or rr1 to reroll until it misses."),
        ),
        "e(?![a-z])": (ambiguous, _("Write ! to explode on the top face: 3d6!")),
        "[<>=]": (ambiguous, _("Write cs>=5 to count successes, or --need 5 to test the total.")),
        "x(?![a-z])": (ambiguous, _("Write ! to explode, or * to multiply.")),
        "m[ia][0-9]": (foreign, _("Write it like this: {example}", example="4d6min2, 4d6max5")),
        "[)}]": (_("This parenthesis was never opened."), ""),
        r"\[[^\]]*$": (_("This parenthesis is never closed."), ""),
        ";": (_("Only one roll can stand here."), _("kubik roll takes several.")),
        "": (foreign, _("Put an operator between terms, and a space before a label.")),
    }
    return cursor.error(*next(words for case, words in cases.items() if re.match(case, rest)))


def too_many_dice() -> UsageError:
    return UsageError(_("An expression is limited to {limit} dice.", limit=grouped(limits.DICE)))


def negative_count(text: str, position: int, is_certain: bool) -> UsageError:
    return UsageError(
        _("The number of dice is negative.")
        if is_certain
        else _("The number of dice can come out negative."),
        fix=_("To subtract a roll, put the minus before it: -3d6.")
        if is_certain
        else _("Hold it at 0 or more, like this: ({1d4-2,0}kh1)d6."),
        text=text,
        position=position,
    )


def division_by_zero(text: str, position: int) -> UsageError:
    return UsageError(
        _("This can divide by zero."),
        fix=_("Use a divisor that is never 0."),
        text=text,
        position=position,
    )
