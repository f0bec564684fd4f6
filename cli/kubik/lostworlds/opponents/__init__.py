"""Computer opponents. They live outside the rules, and answer with probabilities."""

from typing import Protocol

from kubik.lostworlds.fight import Fight

Mix = dict[int, float]


class Opponent(Protocol):
    heeds_body: bool
    """Whether body points change the mix; if not, it can be reused for a position."""

    def mix(self, fight: Fight, me: int) -> Mix:
        """The chance of each maneuver that the fighter may play now."""


class Uniform:
    """`random`: every legal maneuver is as likely as the next."""

    heeds_body = False

    def mix(self, fight: Fight, me: int) -> Mix:
        legal = fight.legal_maneuvers(me)
        return dict.fromkeys(legal, 1 / len(legal))
