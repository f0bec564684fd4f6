"""Rolls that are refused, each with the spelling that was probably meant."""

import re

from kubik.core import limits
from kubik.core.advice import Advice, SuggestedFlag, advise, suggest_command
from kubik.core.errors import UsageError
from kubik.core.i18n import _, format_thousands
from kubik.dice.cursor import Cursor

# `[^\W_]` is a letter or a digit of any alphabet.
_WORD_START = r"(?<![^\W_])"
_WORD_END = r"(?![^\W_])"
_NUMBER = rf"[0-9]+(?:[.,][0-9]+)?{_WORD_END}"
_DICE = r"[0-9]*d(?:[0-9]\S*|%|f)|el|stat"
_MODIFIER = r"[kd][hl][0-9]*|(?:k|r[or]?|cs|e|x)[<>=]*[0-9]+"
_SIGN_AFTER_SPACE = r"(?<!\S)[-+*/!<>=)]"

# The first group of each is what an error points at.
_LEADING_NUMBER = rf"[\W_]*?({_NUMBER})"
_PART_OF_A_ROLL = rf"({_WORD_START}(?:{_DICE}|{_MODIFIER}){_WORD_END}|{_SIGN_AFTER_SPACE})"
_NUMBER_AFTER_SIGN = rf"[-+*/<>=][\s(]*({_NUMBER})"


def check_label(cursor: Cursor) -> None:
    """Refuses dice, modifiers and arithmetic in the rest of the text, and a number before words."""
    if not cursor.rest:
        return
    suspects = (
        re.compile(_LEADING_NUMBER).match(cursor.plain, cursor.position),
        re.compile(_PART_OF_A_ROLL).search(cursor.plain, cursor.position),
        re.compile(_NUMBER_AFTER_SIGN).search(cursor.plain, cursor.position),
    )
    spans = [suspect.span(1) for suspect in suspects if suspect]
    if spans:
        start, end = min(spans)
        raise cursor.make_error(
            _(
                "“{word}” looks like part of a roll, so it cannot be in the label.",
                word=cursor.text[start:end],
            ),
            _("Join terms with + or -, and write modifiers right after their dice: 4d6kh3+2."),
            start,
        )


def stray_text_error(cursor: Cursor) -> UsageError:
    """Returns the error for whatever follows a finished term and cannot continue it."""
    message, fix = _explain_stray_text(cursor.text[cursor.position :], cursor.rest)
    return cursor.make_error(message, fix)


def _explain_stray_text(typed: str, plain: str) -> tuple[str, str | Advice]:
    """Returns the cause and the fix for stray text, given as it was typed and in its plain form."""
    ambiguous = _("“{sign}” means different things in different dice rollers.", sign=typed[0])
    foreign = _("“{sign}” is not part of the notation here.", sign=typed[0])
    if re.match("[кК][0-9]", typed):
        return foreign, _("Write kh3 to keep the three highest dice, or dl1 to drop the lowest.")
    if re.match(r"r[or][<>=0-9]|!|k[hl]?[0-9]*\b|d[hl0-9]|cs|min|max", plain):
        fix = _(
            "Modifiers follow dice once each, in this order: ro or rr, !, min and max, "
            "keep or drop, cs."
        )
        return _("This modifier is out of place."), fix
    if re.match("r(?![a-z])", plain):
        return ambiguous, _("Write ro1 to reroll once, or rr1 to reroll until it misses.")
    if re.match("e(?![a-z])", plain):
        return ambiguous, _("Write ! to explode on the top face: 3d6!")
    if re.match("[<>=]", plain):
        template = _("Write cs>=5 to count successes, or {flag} 5 to test the total.")
        return ambiguous, advise(template, flag=SuggestedFlag("--need"))
    if re.match("x(?![a-z])", plain):
        return ambiguous, _("Write ! to explode, or * to multiply.")
    if re.match("m[ia][0-9]", plain):
        return foreign, _("Write it like this: {example}", example="4d6min2, 4d6max5")
    if re.match("[)}]", plain):
        return _("This parenthesis was never opened."), ""
    if re.match(r"\[[^\]]*$", plain):
        return _("This parenthesis is never closed."), ""
    if plain.startswith(";"):
        advice = advise(_("{command} takes several."), command=suggest_command("roll"))
        return _("Only one roll can stand here."), advice
    return foreign, _("Put an operator between terms, and a space before a label.")


def too_many_dice_error() -> UsageError:
    limit = format_thousands(limits.DICE)
    return UsageError(_("An expression is limited to {limit} dice.", limit=limit))


def negative_count_error(text: str, position: int, is_certain: bool) -> UsageError:
    """Returns the error for a number of dice that is negative, always or with some faces."""
    if is_certain:
        message = _("The number of dice is negative.")
        fix = _("To subtract a roll, put the minus before it: -3d6.")
    else:
        message = _("The number of dice can come out negative.")
        fix = _("Hold it at 0 or more, like this: ({1d4-2,0}kh1)d6.")
    return UsageError(message, fix=fix, text=text, position=position)


def division_by_zero_error(text: str, position: int) -> UsageError:
    return UsageError(
        _("This can divide by zero."),
        fix=_("Use a divisor that is never 0."),
        text=text,
        position=position,
    )
