"""The record of a live fight, which is saved as the fight goes."""

from dataclasses import replace

from kubik.actions.new_files import SaveRecord
from kubik.commands.duel.flags import DuelFlags
from kubik.commands.session import Session
from kubik.core.errors import KubikError
from kubik.queries.lineup import Lineup
from kubik.queries.records import Played, has_gone_on, is_script_file, record_text
from kubik.storage.files.fights import new_fight_id
from kubik.storage.paths import path_text


class RunningRecord:
    """A live fight's record, saved before each question, so that nothing can lose a round."""

    def __init__(self, request: DuelFlags, lineup: Lineup, session: Session) -> None:
        script = replace(lineup.script, id=lineup.script.id or new_fight_id())
        self.request = request
        self.lineup = lineup._replace(script=script)
        self.session = session
        self.path = request.record_path()
        self.is_written = False

    def _is_wanted(self, played: Played) -> bool:
        """Whether the fight is kept. Any new one is, since it can be reviewed."""
        is_new = self.lineup.script.outcome is None
        return self.request.record is not None or is_new or has_gone_on(played, self.lineup)

    def _write(self, played: Played | None, quiet: bool) -> None:
        """Writes the file, or with no `played` removes it."""
        text = None if played is None else record_text(played, self.lineup, self.path)
        force = self.request.force or self.is_written
        goes_on = self.is_written or is_script_file(self.path, self.lineup)
        self.session.perform(SaveRecord(self.path, text, force, goes_on, quiet))
        self.is_written = True

    def save(self, played: Played) -> None:
        """Saves the fight so far. A failure is only a warning: the next round may be saved."""
        has_begun = played.outcome.rounds > 0 or any(played.left)
        if self.is_written or (has_begun and self._is_wanted(played)):
            try:
                self._write(played, quiet=True)
            except KubikError as error:
                self.session.warn(error)

    def finish(self, played: Played) -> str | None:
        """Saves the fight and returns its file. If nothing can come of it, leaves no file."""
        if self._is_wanted(played):
            self._write(played, quiet=False)
            return path_text(self.path)
        if self.is_written:
            self._write(None, quiet=True)
        return None
