"""How any run begins and ends: its words are repaired, and its error becomes an exit code."""

import os
from collections.abc import Callable

from kubik.core.errors import KubikError
from kubik.views.failures import report_lost_output, run_and_report
from kubik.views.output import OutputLost, watch_output


def run_program(work: Callable[[], int | None], has_saved: Callable[[], bool]) -> int:
    """Does all of a process's work, and returns its exit code, even if nothing can be printed.

    A change that was saved is a success, or a script would make it twice.
    """
    with watch_output():
        try:
            return run_and_report(work, has_saved)
        except OutputLost as lost:
            report_lost_output(lost, has_saved())
            return 0 if has_saved() else KubikError.exit_code


def repair_word(word: str) -> str:
    """Reads a word that the locale could not decode as UTF-8, or else as Windows-1251."""
    if not any("\udc80" <= sign <= "\udcff" for sign in word):
        return word
    raw = word.encode("utf-8", "surrogateescape")
    try:
        return raw.decode()
    except UnicodeDecodeError:
        # A file's name has to stay as the disk spells it.
        return word if os.path.lexists(word) else raw.decode("cp1251", "replace")
