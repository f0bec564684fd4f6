"""How any run begins and ends: its words are repaired, and its error becomes an exit code."""

import os
import sys
from collections.abc import Callable

from kubik.core.errors import INTERRUPTED, KubikError
from kubik.core.i18n import _
from kubik.views.output import OutputLost, watch_output


def run_program(work: Callable[[], int | None], has_saved: Callable[[], bool]) -> int:
    """Does all of a process's work, and returns its exit code, even if nothing can be printed.

    A change that was saved is a success, or a script would make it twice.
    """
    with watch_output():
        try:
            return exit_code_of(work, has_saved)
        except OutputLost as lost:
            report_lost_output(lost, has_saved())
            return 0 if has_saved() else KubikError.exit_code


def exit_code_of(work: Callable[[], int | None], has_saved: Callable[[], bool]) -> int:
    """Does one command's work, and reports its error if it has one.

    `OutputLost` passes through, since no further command may run after it.
    """
    try:
        code = work()
        sys.stdout.flush()
    except KubikError as error:
        return _fail(error)
    except KeyboardInterrupt:
        return INTERRUPTED
    except OutputLost:
        raise
    except OSError as error:
        _report_system_error(error, has_saved())
        return 0 if has_saved() else KubikError.exit_code
    except MemoryError:
        return _fail(KubikError(_("There is not enough memory for this.")))
    return code or 0


def _fail(error: KubikError) -> int:
    from kubik.views.errors import show_error

    show_error(error)
    return error.exit_code


def report_lost_output(lost: OutputLost, has_saved: bool) -> None:
    """Says why nothing more is printed, unless the reader has merely closed the pipe."""
    lost.discard_stream()
    try:
        sys.stdout.flush()
        if not lost.is_closed_pipe:
            _report_system_error(lost.reason, has_saved)
    except OutputLost as other:
        other.discard_stream()


def word_system_error(error: OSError) -> KubikError:
    """Words an error that no code has expected, with its file if it names one."""
    from kubik.storage.text import file_error

    return file_error(error, error.filename or "")


def _report_system_error(error: OSError, has_saved: bool) -> None:
    from kubik.views.errors import show_error, warn

    failure = word_system_error(error)
    if has_saved:
        failure.fix = _("The change was saved.")
        warn(failure)
    else:
        show_error(failure)


def repaired(word: str) -> str:
    """A word that the locale could not decode, read as UTF-8 or else as Windows-1251."""
    if not any("\udc80" <= sign <= "\udcff" for sign in word):
        return word
    raw = word.encode("utf-8", "surrogateescape")
    try:
        return raw.decode()
    except UnicodeDecodeError:
        # A file's name has to stay as the disk spells it.
        return word if os.path.lexists(word) else raw.decode("cp1251", "replace")
