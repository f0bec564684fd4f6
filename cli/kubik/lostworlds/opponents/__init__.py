"""Computer opponents. They live outside the rules, and answer with probabilities."""

from typing import Protocol

from kubik.lostworlds.fight import Fight

Mix = dict[int, float]

# A fight may take this many rounds before it stalls, and so many more for each body point lost,
# but no more than the last number for all of them.
PATIENCE, _ROUNDS_PER_POINT, _ROUNDS_IN_ALL = 10, 3, 100
WORST_STALL = 5


def stall_level(rounds: int, lost: int, whole: int) -> int:
    """From 0, for a fight that is getting on, to `WORST_STALL`."""
    earned = min(_ROUNDS_PER_POINT * lost, _ROUNDS_IN_ALL * lost // whole)
    return min(max((rounds - earned) // PATIENCE, 0), WORST_STALL)


class Opponent(Protocol):
    heeds_body: bool
    """Whether body points change the mix; if not, only the position and a stall do."""

    def mix(self, fight: Fight, me: int) -> Mix:
        """The chance of each maneuver that the fighter may play now."""


class Uniform:
    """`random`: every legal maneuver is as likely as the next."""

    heeds_body = False

    def mix(self, fight: Fight, me: int) -> Mix:
        legal = fight.legal_maneuvers(me)
        return dict.fromkeys(legal, 1 / len(legal))
