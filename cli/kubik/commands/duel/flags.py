"""What `duel` is asked to do with its fighters."""

from pathlib import Path
from typing import NamedTuple

from kubik.actions.new_files import SaveRecord
from kubik.commands.session import Session
from kubik.core.advice import SuggestedFlag, advise
from kubik.core.errors import UsageError
from kubik.core.i18n import _
from kubik.queries.lineup import Lineup
from kubik.queries.records import Played, is_script_file, is_worth_keeping, record_text
from kubik.storage.files.fights import new_fight_id
from kubik.storage.locating import add_toml_ending
from kubik.storage.paths import check_writable, path_text
from kubik.views.errors import warn

_ID_SIGNS_IN_NAME = 6


def not_repeatable_error() -> UsageError:
    return UsageError(
        _("--times needs computer players, and no written moves."),
        fix=advise(
            _("Name the cards, and give {flag} random, veteran or master."),
            flag=SuggestedFlag("--player"),
        ),
    )


def report_no_terminal(lineup: Lineup, began: bool) -> None:
    """Reports a stop for a person who cannot be asked: as an error, if nothing was played."""
    cause = _("A human player needs a terminal, and no --json.")
    if not began and not lineup.script.id:
        fix = advise(_("Give the moves with {flag} instead."), flag=SuggestedFlag("--moves"))
        raise UsageError(cause, fix=fix)
    warn(cause)


class DuelFlags(NamedTuple):
    """The flags that say how to play a fight and what to make of it."""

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
        is_given = {
            "--times": self.times is not None,
            "--odds": self.odds,
            "--review": self.review,
            "--record": self.record is not None,
            "--dice": self.faces is not None,
        }
        flags = [name for name in is_given if is_given[name]]
        if len(flags) > 1 and flags[0] in ("--times", "--odds"):
            raise UsageError(
                _("{first} does not go with {second}.", first=flags[0], second=flags[1])
            )
        if self.record is not None:
            session.perform(SaveRecord(add_toml_ending(self.record), "", self.force), dry_run=True)
            check_writable(add_toml_ending(self.record), session.root)

    def keep_record(
        self, played: Played, lineup: Lineup, session: Session, live: bool = False
    ) -> str | None:
        """Saves the record that was asked for, or a live fight's under a new name."""
        if not self.wants_record(played, lineup, live):
            return None
        path = self.record_path()
        text = record_text(played, lineup, path)
        session.perform(SaveRecord(path, text, self.force, is_script_file(path, lineup)))
        return path_text(path)

    def wants_record(self, played: Played, lineup: Lineup, live: bool) -> bool:
        return self.record is not None or (live and is_worth_keeping(played, lineup))

    def record_path(self) -> Path:
        return add_toml_ending(self.record or f"fight-{new_fight_id()[:_ID_SIGNS_IN_NAME]}")
