"""What `duel` is asked to do with its fighters."""

from pathlib import Path
from typing import NamedTuple

from kubik.actions.new_files import SaveRecord
from kubik.commands.options import refuse_together
from kubik.commands.session import Session
from kubik.core.advice import SuggestedFlag, advise
from kubik.core.errors import UsageError
from kubik.core.i18n import _
from kubik.queries.lineup import Lineup
from kubik.queries.records import Played, is_script_file, is_worth_keeping, record_text
from kubik.storage.files.fights import make_record_name, new_fight_id
from kubik.storage.locating import add_toml_ending
from kubik.storage.paths import check_writable, path_text
from kubik.views.errors import warn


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
        fix = advise(
            _("Give the moves with {moves}, or a computer player with {player}."),
            moves=SuggestedFlag("--moves"),
            player=SuggestedFlag("--player"),
        )
        raise UsageError(cause, fix=fix)
    warn(cause)


class DuelFlags(NamedTuple):
    """The flags that say how to play a fight and what to make of it."""

    record: str | None = None
    times: int | None = None
    odds: bool = False
    review: bool = False
    faces: str | None = None
    seed: int | None = None
    force: bool = False
    as_json: bool = False
    # None leaves them on against the computer, and off between people.
    hints: bool | None = None

    def check(self, session: Session) -> None:
        """Refuses before the fight, so that nobody plays one that cannot be saved."""
        is_given = {
            "--times": self.times is not None,
            "--odds": self.odds,
            "--review": self.review,
            "--record": self.record is not None,
            "--dice": self.faces is not None,
        }
        if self.times is not None or self.odds:
            refuse_together(is_given)
        if self.record is not None:
            session.perform(SaveRecord(add_toml_ending(self.record), "", self.force), dry_run=True)
            check_writable(add_toml_ending(self.record), session.root)

    def keep_record(
        self, played: Played, lineup: Lineup, session: Session, live: bool = False
    ) -> str | None:
        """Saves the record that was asked for, or a live fight's under a new name."""
        if self.record is None and not (live and is_worth_keeping(played, lineup)):
            return None
        path = self.record_path()
        text = record_text(played, lineup, path)
        session.perform(SaveRecord(path, text, self.force, is_script_file(path, lineup)))
        return path_text(path)

    def record_path(self) -> Path:
        return add_toml_ending(self.record or make_record_name("fight", new_fight_id()))
