"""What `duel` is asked to do with its fighters."""

from pathlib import Path
from typing import NamedTuple

from kubik.actions.lineup import Lineup
from kubik.actions.records import Played, record_text, worth_keeping
from kubik.commands.session import Session
from kubik.errors import UsageError
from kubik.i18n import _
from kubik.storage.fights import new_fight_id
from kubik.storage.locating import with_ending
from kubik.storage.text import shown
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
            self._save(with_ending(self.record), "", session, dry_run=True)

    def keep(
        self, played: Played, lineup: Lineup, session: Session, live: bool = False
    ) -> str | None:
        """Saves the record that was asked for, or a live fight's under a new name."""
        if self.record is None and not (live and worth_keeping(played, lineup)):
            return None
        path = with_ending(self.record or f"fight-{new_fight_id()[:6]}")
        self._save(path, record_text(played, lineup, path), session)
        return shown(path)

    def _save(self, path: Path, text: str, session: Session, dry_run: bool = False) -> None:
        from kubik.actions.new_files import SaveDocument

        session.perform(SaveDocument(path, text, self.force), dry_run)
