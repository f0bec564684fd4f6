"""Typer's own errors as ours, since they bypass gettext.

Typer keeps their classes in a private package, so this module alone knows them, by name.
"""

from collections.abc import Sequence
from typing import Any

from kubik.core.errors import UsageError
from kubik.core.i18n import _


def placeholder(param: Any) -> str:
    return _(param.metavar) if param.metavar else ""


def help_hint(ctx: Any) -> str:
    return _("See: {command} --help", command=ctx.command_path if ctx else "kubik")


def no_such_option(name: str, near: Sequence[str] | None, ctx: Any) -> UsageError:
    if name in ("--lang", "--rules"):
        fix = _("Put {name} before the command.", name=name)
    else:
        fix = _("Did you mean {name}?", name=near[0]) if near else help_hint(ctx)
    return UsageError(_("There is no option {name}.", name=name), fix=fix)


def reworded(error: Any) -> UsageError | None:
    """None for an error that is not the parser's."""
    if not hasattr(error, "format_message"):
        return None
    fix = help_hint(getattr(error, "ctx", None))
    param = getattr(error, "param", None)
    name = "" if not param else param.opts[0] if param.opts[0][0] == "-" else placeholder(param)
    match type(error).__name__:
        case "NoSuchOption":
            return no_such_option(error.option_name, error.possibilities, error.ctx)
        case "BadOptionUsage" if "requires" in error.message:
            message = _("{name} needs a value.", name=error.option_name)
        case "BadOptionUsage":
            message = _("{name} takes no value.", name=error.option_name)
        case "MissingParameter":
            message = _("{name} is missing.", name=name)
        case _:
            return UsageError(error.message, key=name, fix=fix)
    return UsageError(message, fix=fix)
