"""A fighter: what stays the same through a fight, what changes, and what they may do."""

from collections.abc import Sequence
from typing import NamedTuple

from kubik.core.endings import Status
from kubik.core.errors import IllegalMove
from kubik.core.i18n import _
from kubik.lostworlds.booklet import DISARMED, Booklet, Rules, StateIds
from kubik.lostworlds.card import Card, body_points, height_of
from kubik.lostworlds.wording import instruction, list_of_legal, state_text


class Vitals(NamedTuple):
    """`split_by` are the enemies who split the helm; `xp` and `on` were earned in this fight.

    `states` are sorted, and one that stacks is there once for each time that it was gained.
    """

    body: int
    helm: bool
    status: Status = "standing"
    states: StateIds = ()
    split_by: frozenset[int] = frozenset()
    xp: int = 0
    on: int = 0

    @property
    def disarmed(self) -> bool:
        return DISARMED in self.states


class Modifier(NamedTuple):
    """What a maneuver adds to a score, part by part."""

    printed: int
    raises: int
    height: int
    bonus: int
    states: int = 0


class Fighter:
    """`name` goes into records and JSON; `shown` is the same name in the user's language."""

    def __init__(
        self, name: str, shown: str, side: int, card: Card, booklet: Booklet, rules: Rules
    ) -> None:
        self.name = name
        self.shown = shown
        self.side = side
        self.card = card
        self.booklet = booklet
        self.rules = rules
        self.body_points = body_points(card, booklet, rules)
        self.height = height_of(card, booklet)
        self._legal: dict[tuple[frozenset[int], StateIds], tuple[int, ...]] = {}
        self._modifiers: dict[tuple[int, int, int, StateIds], Modifier] = {}

    def style(self) -> tuple[object, ...]:
        """All that this fighter's blows and choices depend on."""
        raises = [self.card.raised.get(str(page), 0) for page in self.booklet.sheet]
        return self.booklet, self.rules, self.height, raises

    def fresh(self) -> Vitals:
        return Vitals(self.body_points, self.booklet.helm)

    def modifier(self, page: int, enemy_height: int, told: int, states: StateIds) -> Modifier:
        """The modifier of a maneuver, after being told the picture `told`."""
        key, booklet = (page, enemy_height, told, states), self.booklet
        if key not in self._modifiers:
            maneuver = booklet.sheet[page]
            self._modifiers[key] = Modifier(
                maneuver.modifier,
                self.card.raised.get(str(page), 0),
                self.height - enemy_height if maneuver.colour in self.rules.height_colours else 0,
                booklet.worth_of(booklet.orders[told].bonus, page),
                sum(booklet.worth_of(booklet.all_states[id].bonus, page) for id in states),
            )
        return self._modifiers[key]

    def healed(self, body: int, heals: int) -> int:
        """Only one who still stands after the round's damage is healed, or hurt further."""
        if heals and body > self.rules.unconscious_at:
            return body + min(heals, max(self.body_points - body, 0))
        return body

    def legal_maneuvers(self, told: Sequence[int], states: StateIds) -> tuple[int, ...]:
        """What the pictures in `told` allow together, in ascending order.

        If that is nothing, the single picture that leaves the fewest maneuvers rules.
        """
        key = frozenset(told), states
        if key not in self._legal:
            candidates = [
                page for page in self._in_range(told) if not self._barred_by(page, states)
            ]
            each = [
                {page for page in candidates if self._obeys(page, picture)}
                for picture in sorted(key[0])
            ]
            allowed = set.intersection(*each) or min(filter(None, each), key=len, default=set())
            self._legal[key] = tuple(sorted(allowed))
        return self._legal[key]

    def _in_range(self, told: Sequence[int]) -> list[int]:
        ranges = {self.booklet.orders[page].range for page in told}
        distance = "close" if "close" in ranges else "far"
        return [page for page, maneuver in self.booklet.sheet.items() if maneuver.range == distance]

    def _barred_by(self, page: int, states: StateIds) -> str | None:
        """The state that forbids the maneuver, or that it needs."""
        booklet = self.booklet
        if booklet.sheet[page].needs_disarmed and DISARMED not in states:
            return DISARMED
        return next(
            (id for id in states if not booklet.permits(booklet.all_states[id], page)), None
        )

    def _obeys(self, page: int, told: int) -> bool:
        picture = self.booklet.orders[told]
        met = self.booklet.met_as(page, picture.range)
        return met is not None and self.booklet.permits(picture, met)

    def refusal(self, page: int, told: Sequence[int], states: StateIds) -> IllegalMove:
        """The error for an illegal maneuver: what forbids it, and what is legal."""
        booklet, in_range = self.booklet, page in self._in_range(told)
        if in_range and (id := self._barred_by(page, states)):
            reason = state_text(booklet, id) if id in states else _("the weapon is in hand")
        else:
            picture = next((each for each in told if not self._obeys(page, each)), told[0])
            close = not in_range and booklet.orders[picture].range == "close"
            says = _("close range") if close else instruction(booklet, picture)
            reason = _("page {page} says “{instruction}”", page=picture, instruction=says)
            reason = reason if picture else says
        legal = self.legal_maneuvers(told, states)
        return IllegalMove(
            _(
                "{move} is not allowed: {reason}.",
                move=f"{page} ({booklet.title(page)})",
                reason=reason,
            ),
            fix=list_of_legal(legal),
        )
