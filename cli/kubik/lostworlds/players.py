"""Who makes a fighter's choices: a list of written moves, or the computer."""

import random
from collections import deque
from collections.abc import Iterable, Sequence

from kubik.core.errors import IllegalMove
from kubik.core.i18n import _
from kubik.core.overriding import override
from kubik.lostworlds import pairing
from kubik.lostworlds.exchange import Blow
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.moves import Kind, find_maneuver, named_fighter, parse_move
from kubik.lostworlds.opponents import Opponent
from kubik.lostworlds.wording import list_of_legal


class Player:
    """A player who makes the default choices, and has no maneuver to offer.

    Every question shows the fight as the round begins, so nobody sees another's choice.
    """

    def has_maneuver(self) -> bool:
        return False

    def chooses_last(self) -> bool:
        """Whether to ask this player last: the computer is, so that nobody waits for it."""
        return False

    def choose_maneuver(self, fight: Fight, me: int) -> int:
        """Chooses the maneuver for this round. It is asked for only if `has_maneuver`."""
        raise LookupError(me)

    def chooses_escape(self, fight: Fight, me: int) -> bool:
        """Whether the fighter escapes before this round."""
        return False

    def chooses_resignation(self) -> bool:
        """Whether the fighter gives up before this round."""
        return False

    def choose_enemy(self, fight: Fight, me: int) -> int | None:
        """Chooses the enemy whom a free fighter takes on, or None to wait a round."""
        return pairing.default_enemy(fight, me)

    def choose_targets(self, fight: Fight, me: int, hits: Sequence[Blow]) -> list[int]:
        """Chooses whom to hit first. `hits` is empty unless they outnumber the attacks."""
        return []


class Computer(Player):
    """A player who draws each maneuver by the chances that `opponent` gives."""

    def __init__(self, opponent: Opponent, generator: random.Random) -> None:
        self.opponent = opponent
        self.generator = generator

    @override
    def has_maneuver(self) -> bool:
        return True

    @override
    def chooses_last(self) -> bool:
        return True

    @override
    def choose_maneuver(self, fight: Fight, me: int) -> int:
        mix = self.opponent.mix(fight, me)
        return self.generator.choices(list(mix), list(mix.values()))[0]


class Scripted(Player):
    """A player who makes the written moves, then leaves the choices to `successor`."""

    def __init__(self, moves: Iterable[int | str], successor: Player) -> None:
        self.left = deque(moves)
        self.successor = successor

    def _take_move(self, *kinds: Kind) -> str | None:
        """Removes the next move and returns its text, if it is of one of these kinds."""
        if self.left and parse_move(self.left[0]).kind in kinds:
            return parse_move(self.left.popleft()).text
        return None

    def _drop_needless_join(self, fight: Fight, me: int) -> None:
        """Drops a `join` whose pair has formed already, because the enemy chose first."""
        if not self.left:
            return
        move = parse_move(self.left[0])
        if move.kind == "join" and named_fighter(fight, move.text) in fight.opponents(me):
            self.left.popleft()

    @override
    def has_maneuver(self) -> bool:
        return bool(self.left) or self.successor.has_maneuver()

    @override
    def chooses_last(self) -> bool:
        return not self.left and self.successor.chooses_last()

    @override
    def choose_maneuver(self, fight: Fight, me: int) -> int:
        if not self.left:
            return self.successor.choose_maneuver(fight, me)
        text = self._take_move("maneuver")
        if text is None:
            raise IllegalMove(
                _("“{move}” is out of place: a maneuver is due.", move=self.left[0]),
                fix=list_of_legal(fight.legal_maneuvers(me)),
            )
        return find_maneuver(fight, me, text)

    @override
    def chooses_escape(self, fight: Fight, me: int) -> bool:
        self._drop_needless_join(fight, me)
        if not self.left:
            return self.successor.chooses_escape(fight, me)
        if self._take_move("escape") is None:
            return False
        fight.check_escape(me)
        return True

    @override
    def chooses_resignation(self) -> bool:
        return self._take_move("resign") is not None

    @override
    def choose_enemy(self, fight: Fight, me: int) -> int | None:
        if not self.left:
            return self.successor.choose_enemy(fight, me)
        text = self._take_move("join", "wait")
        if text is None:
            return super().choose_enemy(fight, me)
        return named_fighter(fight, text) if text else None

    @override
    def choose_targets(self, fight: Fight, me: int, hits: Sequence[Blow]) -> list[int]:
        if not self.left:
            return self.successor.choose_targets(fight, me, hits)
        preferred: list[int] = []
        while True:
            text = self._take_move("hit")
            if text is None:
                return preferred
            enemy = named_fighter(fight, text)
            if enemy not in fight.opponents(me):
                raise IllegalMove(_("“{name}” is not an opponent just now.", name=text))
            preferred.append(enemy)
