"""The one place where an error or a warning becomes a message."""

import sys
from typing import Any

from kubik.core.errors import KubikError, flatten_errors
from kubik.core.i18n import _, ngettext
from kubik.views.plain import paragraph, say, terminal_width

_MOST_SHOWN = 100
_MARGINS = 4


def describe(error: KubikError) -> str:
    """Returns the place and the cause, as one line."""
    line = _("line {number}", number=error.line) if error.line else ""
    place = ", ".join(part for part in (error.file, line, error.key) if part)
    return f"{place}: {error.message}" if place else error.message


def error_json(error: KubikError) -> dict[str, Any]:
    return {
        "file": error.file,
        "line": error.line,
        "key": error.key,
        "message": error.message,
        "fix": str(error.fix),
    }


def _point_at(text: str, position: int) -> None:
    """Prints as much of the text as fits, with a mark under the character at `position`."""
    room = terminal_width() - _MARGINS
    start = max(0, min(position - room // 2, len(text) + 1 - room))
    # Every character keeps its column, or the mark would slip.
    shown = "".join(sign if sign.isprintable() else " " for sign in text[start : start + room])
    say("  ", shown, stream=sys.stderr)
    say("  ", " " * (position - start), ("^", "bold red"), stream=sys.stderr)


def _report(label: str, style: str, error: KubikError) -> None:
    sys.stdout.flush()
    paragraph(f"{label}: {describe(error)}", style, stream=sys.stderr)
    if error.position is not None:
        _point_at(error.text, error.position)
    if error.fix:
        paragraph(str(error.fix), indent="  ", stream=sys.stderr)
    sys.stderr.flush()


def show_error(error: KubikError) -> None:
    errors = flatten_errors(error)
    for each in errors[:_MOST_SHOWN]:
        _report(_("Error"), "red", each)
    hidden = len(errors) - _MOST_SHOWN
    if hidden > 0:
        say(
            ngettext("…and {n} more problem.", "…and {n} more problems.", hidden), stream=sys.stderr
        )


def warn(warning: KubikError | str) -> None:
    if isinstance(warning, str):
        warning = KubikError(warning)
    _report(_("Warning"), "yellow", warning)
