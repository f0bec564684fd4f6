"""What `duel` is asked to do with its fighters."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from kubik.actions.new_files import SaveRecord
from kubik.commands.session import Session
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _
from kubik.queries.lineup import Lineup
from kubik.queries.records import Played, is_script_file, record_text, worth_keeping
from kubik.storage.files.fights import new_fight_id
from kubik.storage.locating import with_ending
from kubik.storage.text import check_writable, shown
from kubik.views.errors import warn


def not_repeatable() -> UsageError:
    return UsageError(
        _("--times needs computer players, and no written moves."),
        fix=_("Name the cards, and give --player random, veteran or master."),
    )


def no_terminal(lineup: Lineup, began: bool) -> None:
    """A fight has stopped for a person who cannot be asked."""
    cause = _("A human player needs a terminal, and no --json.")
    if not began and not lineup.script.id:
        raise UsageError(cause, fix=_("Give the moves with --moves instead."))
    warn(cause)


class DuelFlags(NamedTuple):
    record: str | None
    times: int | None
    odds: bool
    review: bool
    faces: str | None
    seed: int | None
    force: bool
    as_json: bool

    def check(self, session: Session) -> None:
        """Refuses before the fight, so that nobody plays one that cannot be saved."""
        given = {"--times": self.times, "--odds": self.odds, "--review": self.review}
        given |= {"--record": self.record is not None, "--dice": self.faces is not None}
        flags = [name for name, value in given.items() if value]
        if len(flags) > 1 and flags[0] in ("--times", "--odds"):
            raise UsageError(
                _("{first} does not go with {second}.", first=flags[0], second=flags[1])
            )
        if self.record is not None:
            session.perform(SaveRecord(with_ending(self.record), "", self.force), dry_run=True)
            check_writable(with_ending(self.record))

    def keep(
        self, played: Played, lineup: Lineup, session: Session, live: bool = False
    ) -> str | None:
        """Saves the record that was asked for, or a live fight's under a new name."""
        if not self.wants_record(played, lineup, live):
            return None
        path = self.record_path()
        text = record_text(played, lineup, path)
        session.perform(SaveRecord(path, text, self.force, is_script_file(path, lineup)))
        return shown(path)

    def wants_record(self, played: Played, lineup: Lineup, live: bool) -> bool:
        return self.record is not None or (live and worth_keeping(played, lineup))

    def record_path(self) -> Path:
        return with_ending(self.record or f"fight-{new_fight_id()[:6]}")


class RunningRecord:
    """A live fight's record, saved before each question, so that nothing can lose a round."""

    def __init__(self, request: DuelFlags, lineup: Lineup, session: Session) -> None:
        script = replace(lineup.script, id=lineup.script.id or new_fight_id())
        self.request, self.lineup, self.session = request, lineup._replace(script=script), session
        self.path, self.began = request.record_path(), False

    def _is_wanted(self, played: Played) -> bool:
        return self.request.wants_record(played, self.lineup, live=True)

    def _write(self, played: Played | None, quiet: bool) -> None:
        text = played and record_text(played, self.lineup, self.path)
        force = self.request.force or self.began
        goes_on = self.began or is_script_file(self.path, self.lineup)
        self.session.perform(SaveRecord(self.path, text, force, goes_on, quiet))
        self.began = True

    def save(self, played: Played) -> None:
        """A failure is only a warning: the fight can go on, and the next round may be saved."""
        has_begun = played.outcome.rounds or any(played.left)
        if self.began or (has_begun and self._is_wanted(played)):
            try:
                self._write(played, quiet=True)
            except KubikError as error:
                self.session.warn(error)

    def finish(self, played: Played) -> str | None:
        """The file, unless nothing can come of this fight."""
        if self._is_wanted(played):
            self._write(played, quiet=False)
            return shown(self.path)
        if self.began:
            self._write(None, quiet=True)
        return None
