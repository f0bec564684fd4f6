"""A league in which everybody meets everybody once. Its members are known by their names."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kubik.core.events import Event
from kubik.core.fields import Label
from kubik.lostworlds.booklet import LeaguePoints

Pairing = tuple[str, str]


@dataclass(frozen=True)
class Meeting:
    """A fight that was counted. With no `winner` it was a draw. `fight` is its record's id."""

    first: Label
    second: Label
    winner: str = ""
    fight: str = ""
    record: str = ""

    def is_of(self, pairing: Pairing) -> bool:
        return {self.first, self.second} == set(pairing)


class Standing(NamedTuple):
    name: str
    played: int
    wins: int
    draws: int
    losses: int
    points: int


class LeagueRound(NamedTuple):
    """The `pairings` of a round, counted from 1, and who `sits_out` of it if anybody does."""

    number: int
    pairings: list[Pairing]
    sits_out: str | None


def schedule_rounds(names: Sequence[str]) -> list[LeagueRound]:
    """Returns every round, by the circle method. The first pairs neighbours in the order given."""
    seats: list[str | None] = list(names)
    if len(seats) % 2:
        seats.append(None)
    # Those who face each other across the circle meet.
    circle = [*seats[0::2], *reversed(seats[1::2])]
    rounds = []
    for number in range(1, len(circle)):
        pairings = []
        sits_out = None
        for at in range(len(circle) // 2):
            first, second = circle[at], circle[-1 - at]
            if first is None or second is None:
                sits_out = first or second
            else:
                pairings.append((first, second))
        rounds.append(LeagueRound(number, pairings, sits_out))
        circle = [circle[0], circle[-1], *circle[1:-1]]
    return rounds


def list_open_rounds(
    names: Sequence[str], meetings: Sequence[Meeting], dead: Collection[str]
) -> list[LeagueRound]:
    """Returns the rounds with the pairings that are still to be fought. The dead have no more."""
    met = {frozenset((meeting.first, meeting.second)) for meeting in meetings}
    rounds = []
    for each in schedule_rounds(names):
        pairings = [
            pairing
            for pairing in each.pairings
            if frozenset(pairing) not in met and not any(name in dead for name in pairing)
        ]
        if pairings:
            sits_out = None if each.sits_out in dead else each.sits_out
            rounds.append(LeagueRound(each.number, pairings, sits_out))
    return rounds


def rank_members(
    names: Sequence[str], meetings: Sequence[Meeting], points: LeaguePoints
) -> list[Standing]:
    """Returns the standings by points, and then by wins. Equals keep their order."""
    standings = []
    for name in names:
        winners = [each.winner for each in meetings if name in (each.first, each.second)]
        wins = winners.count(name)
        draws = winners.count("")
        losses = len(winners) - wins - draws
        total = wins * points.win + draws * points.draw
        standings.append(Standing(name, len(winners), wins, draws, losses, total))
    return sorted(standings, key=lambda each: (-each.points, -each.wins))


def find_place(standing: Standing, standings: Sequence[Standing]) -> int:
    """Returns the place, from 1. Those with the same points and wins share one."""
    own = standing.points, standing.wins
    return 1 + len([other for other in standings if (other.points, other.wins) > own])


@dataclass(eq=False, repr=False)
class LeagueBegan(Event):
    kind = "league_began"
    game = "lost-worlds"
    names: list[str]
    no_death: bool


@dataclass(eq=False, repr=False)
class MeetingCounted(Event):
    """A record was counted. Those who were `spared` would have died of it."""

    kind = "league_fight_counted"
    game = "lost-worlds"
    meeting: Meeting
    spared: list[str]
    shown: dict[str, str]


@dataclass(eq=False, repr=False)
class LeagueStands(Event):
    """The standings, and the rounds that are still open. `shown` has the translated names."""

    kind = "league_stands"
    game = "lost-worlds"
    standings: list[Standing]
    open_rounds: list[LeagueRound]
    round_count: int
    dead: list[str]
    no_death: bool
    shown: dict[str, str]
