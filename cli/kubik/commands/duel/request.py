"""What `duel` is asked to do with its fighters."""

from typing import NamedTuple

from kubik.errors import UsageError
from kubik.i18n import _
from kubik.storage.locating import with_ending
from kubik.storage.outputs import output_file


def not_repeatable() -> UsageError:
    return UsageError(
        _("--times needs computer players, and no written moves."),
        fix=_("Name the cards, and give --player random, veteran or master."),
    )


class Request(NamedTuple):
    record: str | None
    times: int | None
    odds: bool
    review: bool
    faces: str | None
    seed: int | None
    force: bool
    as_json: bool

    def check(self) -> None:
        """Refuses before the fight, so that nobody plays one that cannot be saved."""
        given = {"--times": self.times, "--odds": self.odds, "--review": self.review}
        given |= {"--record": self.record is not None, "--dice": self.faces is not None}
        flags = [name for name, value in given.items() if value]
        if len(flags) > 1 and flags[0] in ("--times", "--odds"):
            raise UsageError(
                _("{first} does not go with {second}.", first=flags[0], second=flags[1])
            )
        if self.record is not None:
            output_file(with_ending(self.record), "", self.force)
