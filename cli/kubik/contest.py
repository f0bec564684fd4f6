"""What fights of both games share: how they end, how a move can be wrong, and who is meant."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from kubik.errors import KubikError
from kubik.i18n import _
from kubik.names import fold, shortened, suggestion

Result = Literal["win", "draw", "unfinished"]
Status = Literal["standing", "unconscious", "dead", "escaped"]


class Ending(NamedTuple):
    """`winner` is a side, 0 or 1, or None for a draw."""

    winner: int | None
    reason: Literal["fall", "escape", "limit"]


def result_of(ending: Ending | None) -> Result:
    return "unfinished" if ending is None else "draw" if ending.winner is None else "win"


class BadMove(KubikError):
    """A move that cannot be played."""


class MalformedMove(BadMove):
    """Not a move at all."""


class AmbiguousMove(BadMove):
    """A name that fits several moves."""


class IllegalMove(BadMove):
    """A move that the rules forbid just now."""


def find_fighter(text: str, names: Sequence[Sequence[str]]) -> int:
    """The place of the fighter with this among their `names`, or with this number from 1."""
    places = range(len(names))
    found = [at for at in places if text.strip() == names[at][0]]
    found = found or [at for at in places if fold(text) in map(fold, names[at])]
    found = found or [at for at in places if text.strip() == str(at + 1)]
    if not found:
        everyone = [spellings[0] for spellings in names]
        raise MalformedMove(
            _("Nobody in this fight is called “{name}”.", name=shortened(text)),
            fix=suggestion(text, everyone)
            or _("Choose from: {choices}.", choices=", ".join(everyone)),
        )
    return found[0]


def in_round(error: KubikError, round: int, fighter: str) -> KubikError:
    """The same error, saying where in the fight it arose."""
    error.message = _("Round {n}, {name}: {cause}", n=round, name=fighter, cause=error.message)
    return error
