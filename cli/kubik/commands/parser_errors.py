"""Typer's own errors as ours, since they bypass gettext.

Typer keeps their classes in a private package, so this module alone knows them, by name.
"""

from collections.abc import Sequence
from typing import Any

import typer

from kubik.core.advice import Advice, advise, suggest_command
from kubik.core.errors import UsageError
from kubik.core.i18n import _


def placeholder(param: Any) -> str:
    return _(param.metavar) if param.metavar else ""


def command_words(ctx: Any) -> list[str]:
    """Returns the words after `kubik` that name the command of a context."""
    return ctx.command_path.split()[1:] if ctx else []


def help_hint(ctx: Any) -> Advice:
    return advise(_("See: {command} --help"), command=suggest_command(*command_words(ctx)))


def no_such_option_error(name: str, near: Sequence[str] | None, ctx: Any) -> UsageError:
    fix: str | Advice
    if name in ("--lang", "--rules"):
        fix = _("Put {name} before the command.", name=name)
    elif near:
        fix = _("Did you mean {name}?", name=near[0])
    else:
        fix = help_hint(ctx)
    return UsageError(_("There is no option {name}.", name=name), fix=fix)


def _name_parameter(param: Any) -> str:
    """Returns an option's flag, or an argument's placeholder."""
    if not param:
        return ""
    name: str = param.opts[0]
    return name if name.startswith("-") else placeholder(param)


def _is_parser_error(error: Exception) -> bool:
    # The base of the parser's errors is private too, but a public class descends from it.
    base = next(each for each in typer.BadParameter.__mro__ if each.__name__ == "ClickException")
    return isinstance(error, base)


def convert_parser_error(error: Any) -> UsageError | None:
    """Returns the parser's error as kubik's own, and None for any other error."""
    if not _is_parser_error(error):
        return None
    # Not all of the parser's errors know their command or their parameter.
    fix = help_hint(getattr(error, "ctx", None))
    name = _name_parameter(getattr(error, "param", None))
    match type(error).__name__:
        case "NoSuchOption":
            return no_such_option_error(error.option_name, error.possibilities, error.ctx)
        case "BadOptionUsage" if "requires" in error.message:
            message = _("{name} needs a value.", name=error.option_name)
        case "BadOptionUsage":
            message = _("{name} takes no value.", name=error.option_name)
        case "MissingParameter":
            message = _("{name} is missing.", name=name)
        case _:
            return UsageError(error.message, key=name, fix=fix)
    return UsageError(message, fix=fix)
