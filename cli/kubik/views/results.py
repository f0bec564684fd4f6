"""The one way by which the result of an action is shown: as text, as JSON, or for the journal."""

from typing import TYPE_CHECKING, Any, NamedTuple

from kubik.core.i18n import _
from kubik.storage.tables.library import Library
from kubik.views.errors import warn
from kubik.views.hints import WordAdvice
from kubik.views.plain import print_json
from kubik.views.result_json import result_json
from kubik.views.result_reader import ResultReader
from kubik.views.result_terminal import show_result
from kubik.workspace.performing import Result

if TYPE_CHECKING:
    from kubik.storage.files.journal_marks import JournalLine


class ResultView(NamedTuple):
    result: Result
    library: Library

    def show(
        self, as_json: bool, advise: bool, at_prompt: bool, word_advice: WordAdvice, **more: Any
    ) -> None:
        """Prints the result.

        With `advise`, the text says what each card could spend. `more` goes into the JSON.
        """
        reader = ResultReader(self.result, self.library)
        if as_json:
            print_json(result_json(reader) | more)
        else:
            show_result(reader, advise, at_prompt, word_advice)
        if self.result.battle and self.result.battle.stalled:
            warn(_("The battle is getting nowhere, so kubik has stopped playing it by itself."))

    def journal(self) -> list["JournalLine"]:
        """Returns what happened in plain words, a line for each event and for each card."""
        from kubik.views.result_journal import journal_lines

        return journal_lines(ResultReader(self.result, self.library))
