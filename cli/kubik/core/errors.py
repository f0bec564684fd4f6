"""The one family of errors that kubik reports; `views.errors` turns them into messages."""

from collections.abc import Iterable, Sequence
from typing import Self

from kubik.core.advice import FORCE, Advice, advise, join_advice
from kubik.core.i18n import _

# The exit code after Ctrl-C.
INTERRUPTED = 130


class KubikError(Exception):
    """A refusal by the rules, or a bad file.

    `message` is the cause and `fix` what to do about it, both already translated. The place is
    `file`, `line` and `key`, or `position` (counted from 0) inside `text`.
    """

    exit_code = 1

    def __init__(
        self,
        message: str,
        *,
        fix: str | Advice = "",
        file: str = "",
        line: int | None = None,
        key: str = "",
        text: str = "",
        position: int | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.fix = fix
        self.file = file
        self.line = line
        self.key = key
        self.text = text
        self.position = position

    def in_file(self, file: str) -> Self:
        """Blames the error on this file, unless it names one already, and returns it."""
        for error in flatten_errors(self):
            error.file = error.file or file
        return self


class UsageError(KubikError):
    """The command line asks for something that makes no sense or is past a limit."""

    exit_code = 2


class Problems(KubikError):
    """Several errors that were found together."""

    def __init__(self, errors: Sequence[KubikError]) -> None:
        super().__init__("; ".join(error.message for error in errors))
        self.errors = tuple(errors)


class BadMove(KubikError):
    """A move that cannot be played."""


class MalformedMove(BadMove):
    """Not a move at all."""


class AmbiguousMove(BadMove):
    """A name that fits several moves."""


class IllegalMove(BadMove):
    """A move that the rules forbid just now."""


def add_round_to_error(error: KubikError, round: int, fighter: str) -> KubikError:
    """Puts the round and the fighter before the error's message, and returns the error."""
    error.message = _("Round {n}, {name}: {cause}", n=round, name=fighter, cause=error.message)
    return error


def flatten_errors(error: KubikError) -> tuple[KubikError, ...]:
    """Returns the errors that `Problems` holds, or else the one error."""
    return error.errors if isinstance(error, Problems) else (error,)


def as_usage_error(error: KubikError, key: str) -> UsageError:
    """Returns the error's first problem as a `UsageError`.

    This is for a value that was read like a file's, but came from the command line.
    """
    first = flatten_errors(error)[0]
    return UsageError(first.message, fix=first.fix, key=key)


def enforce_rules(objections: Iterable[str], force: bool, fix: str | Advice = "") -> None:
    """Raises what the rules object to, unless that is nothing or the game master overrules it."""
    errors = [KubikError(objection) for objection in dict.fromkeys(objections)]
    if force or not errors:
        return
    overrule = advise(_("The game master may allow it with {flag}."), flag=FORCE)
    errors[-1].fix = join_advice(fix, overrule)
    if len(errors) == 1:
        raise errors[0]
    raise Problems(errors)
