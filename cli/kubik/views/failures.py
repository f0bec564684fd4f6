"""How the failure of a command is reported, and which exit code it gives."""

import sys
from collections.abc import Callable

from kubik.core.errors import INTERRUPTED, KubikError
from kubik.core.i18n import _
from kubik.views.output import OutputLost


def run_and_report(work: Callable[[], int | None], has_saved: Callable[[], bool]) -> int:
    """Does one command's work, reports its error if it has one, and returns the exit code.

    `OutputLost` passes through, since no further command may run after it.
    """
    try:
        code = work()
        sys.stdout.flush()
    except KubikError as error:
        return _report_error(error)
    except KeyboardInterrupt:
        return INTERRUPTED
    except OutputLost:
        raise
    except OSError as error:
        _report_system_error(error, has_saved())
        return 0 if has_saved() else KubikError.exit_code
    except MemoryError:
        return _report_error(KubikError(_("There is not enough memory for this.")))
    return code or 0


def _report_error(error: KubikError) -> int:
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
    from kubik.storage.paths import file_error

    return file_error(error, error.filename or "")


def _report_system_error(error: OSError, has_saved: bool) -> None:
    from kubik.views.errors import show_error, warn

    failure = word_system_error(error)
    if has_saved:
        failure.fix = _("The change was saved.")
        warn(failure)
    else:
        show_error(failure)
