"""What `duel` is asked to do with its fighters."""

from typing import NamedTuple

from kubik.errors import UsageError
from kubik.i18n import _
from kubik.storage.outputs import output_file
from kubik.storage.text import os_path


def clash(first: str, second: str) -> UsageError:
    return UsageError(_("{first} does not go with {second}.", first=first, second=second))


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
            raise clash(*flags[:2])
        if self.record is not None:
            output_file(os_path(self.record), "", self.force)
