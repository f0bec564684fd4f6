"""How any run begins and ends: its words are repaired, and its error becomes an exit code."""

import errno
import os
import sys
from collections.abc import Callable
from contextlib import suppress

from kubik.errors import INTERRUPTED, KubikError
from kubik.i18n import _


def exit_code_of(work: Callable[[], int | None], has_saved: Callable[[], bool]) -> int:
    """Does the work, and reports its error if it has one."""
    try:
        code = work()
        sys.stdout.flush()
    except KubikError as error:
        return _fail(error)
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        return _output_failed(error, has_saved())
    except MemoryError:
        return _fail(KubikError(_("There is not enough memory for this.")))
    return code or 0


def _fail(error: KubikError) -> int:
    from kubik.views.errors import show_error

    show_error(error)
    return error.exit_code


def _output_failed(error: OSError, has_saved: bool) -> int:
    """A change that was saved is a success, or a script would make it twice."""
    # Python flushes once more on exit, which would fail again with a traceback.
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    # Windows has no error of its own for a pipe that nobody reads any more.
    is_closed = isinstance(error, BrokenPipeError) or (
        sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    )
    if not is_closed:
        from kubik.views.errors import show_error, warn

        cause = _("Input or output failed: {reason}.", reason=error.strerror or str(error))
        failure = KubikError(
            cause, fix=_("The change was saved.") * has_saved, file=error.filename or ""
        )
        with suppress(OSError):
            (warn if has_saved else show_error)(failure)
    return 0 if has_saved else KubikError.exit_code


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
