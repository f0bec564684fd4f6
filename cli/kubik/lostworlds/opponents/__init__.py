"""Computer opponents. They live outside the rules, and answer with probabilities."""

from typing import Protocol

from kubik.lostworlds.fight import Fight

# The chance of each maneuver, by its page.
Mix = dict[int, float]

# A fight may take this many rounds before it stalls, and so many more for each level of stall.
PATIENCE = 10
# Each body point lost earns the fight more rounds, up to a limit for all of them together.
_ROUNDS_PER_POINT = 3
_ROUNDS_IN_ALL = 100
WORST_STALL = 5


def stall_level(rounds: int, lost: int, whole: int) -> int:
    """Returns how badly a fight has stalled: from 0, if it is getting on, to `WORST_STALL`.

    `lost` is how many of the fighters' `whole` body points are gone.
    """
    earned = min(_ROUNDS_PER_POINT * lost, _ROUNDS_IN_ALL * lost // whole)
    return min(max((rounds - earned) // PATIENCE, 0), WORST_STALL)


class Opponent(Protocol):
    heeds_body: bool
    """Whether body points change the mix; if not, only the position and a stall do."""

    def mix(self, fight: Fight, me: int) -> Mix:
        """Returns the chance of each maneuver that the fighter may play now."""


class Uniform:
    """`random`: every legal maneuver is as likely as the next."""

    heeds_body = False

    def mix(self, fight: Fight, me: int) -> Mix:
        legal = fight.legal_maneuvers(me)
        return dict.fromkeys(legal, 1 / len(legal))
