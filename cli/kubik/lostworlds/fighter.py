"""A fighter: what stays the same through a fight, what changes, and what they may do."""

from collections.abc import Sequence
from typing import NamedTuple

from kubik.core.endings import Status
from kubik.core.errors import IllegalMove
from kubik.core.i18n import _
from kubik.lostworlds.booklet import DISARMED, FREE, Booklet, Rules, StateIds
from kubik.lostworlds.card import Card, body_points, height_of
from kubik.lostworlds.wording import instruction, list_of_legal, state_text


class Vitals(NamedTuple):
    """All about one fighter that changes in a fight.

    `split_by` are the enemies who split the helm; `xp` and `on` were earned in this fight.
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
    """A card with its booklet, on one side of a fight.

    `name` goes into records and JSON; `shown` is the same name in the user's language.
    """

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
        """Returns all that this fighter's blows and choices depend on."""
        raises = [self.card.raised.get(str(page), 0) for page in self.booklet.sheet]
        return self.booklet, self.rules, self.height, raises

    def opening_vitals(self) -> Vitals:
        return Vitals(self.body_points, self.booklet.helm)

    def modifier(self, page: int, enemy_height: int, told: int, states: StateIds) -> Modifier:
        """Returns the modifier of a maneuver, after being told the picture `told`."""
        key = page, enemy_height, told, states
        if key not in self._modifiers:
            booklet = self.booklet
            maneuver = booklet.sheet[page]
            height = 0
            if maneuver.colour in self.rules.height_colours:
                height = self.height - enemy_height
            self._modifiers[key] = Modifier(
                printed=maneuver.modifier,
                raises=self.card.raised.get(str(page), 0),
                height=height,
                bonus=booklet.worth_of(booklet.orders[told].bonus, page),
                states=sum(booklet.worth_of(booklet.all_states[id].bonus, page) for id in states),
            )
        return self._modifiers[key]

    def apply_healing(self, body: int, heals: int) -> int:
        """Returns the body points after healing, which stops at the maximum.

        Only one who still stands after the round's damage is healed, or hurt further.
        """
        if heals and body > self.rules.unconscious_at:
            missing = max(self.body_points - body, 0)
            return body + min(heals, missing)
        return body

    def legal_maneuvers(self, told: Sequence[int], states: StateIds) -> tuple[int, ...]:
        """Returns what the pictures in `told` allow together, in ascending order.

        If that is nothing, the single picture that leaves the fewest maneuvers rules.
        """
        key = frozenset(told), states
        if key not in self._legal:
            self._legal[key] = tuple(sorted(self._find_legal_maneuvers(told, states)))
        return self._legal[key]

    def _find_legal_maneuvers(self, told: Sequence[int], states: StateIds) -> set[int]:
        in_range = self._maneuvers_in_range(told)
        candidates = [page for page in in_range if not self._find_barring_state(page, states)]
        allowed_by_each = []
        for picture in sorted(set(told)):
            allowed_by_each.append({page for page in candidates if self._is_allowed(page, picture)})
        allowed_by_all = set.intersection(*allowed_by_each)
        if allowed_by_all:
            return allowed_by_all
        return min((allowed for allowed in allowed_by_each if allowed), key=len, default=set())

    def _maneuvers_in_range(self, told: Sequence[int]) -> list[int]:
        """Returns the close maneuvers if any opponent is close, and else the far ones."""
        ranges = {self.booklet.orders[page].range for page in told}
        distance = "close" if "close" in ranges else "far"
        return [page for page, maneuver in self.booklet.sheet.items() if maneuver.range == distance]

    def _find_barring_state(self, page: int, states: StateIds) -> str | None:
        """Returns the state that forbids the maneuver, or that it needs and the fighter lacks."""
        booklet = self.booklet
        if booklet.sheet[page].needs_disarmed and DISARMED not in states:
            return DISARMED
        for id in states:
            if not booklet.is_permitted(booklet.all_states[id], page):
                return id
        return None

    def _is_allowed(self, page: int, told: int) -> bool:
        """Whether the picture `told` allows the maneuver, or at extended range its X."""
        picture = self.booklet.orders[told]
        met = self.booklet.maneuver_at_range(page, picture.range)
        return met is not None and self.booklet.is_permitted(picture, met)

    def refusal_error(self, page: int, told: Sequence[int], states: StateIds) -> IllegalMove:
        """Returns the error for an illegal maneuver: what forbids it, and what is legal."""
        return IllegalMove(
            _(
                "{move} is not allowed: {reason}.",
                move=f"{page} ({self.booklet.title(page)})",
                reason=self._explain_refusal(page, told, states),
            ),
            fix=list_of_legal(self.legal_maneuvers(told, states)),
        )

    def _explain_refusal(self, page: int, told: Sequence[int], states: StateIds) -> str:
        booklet = self.booklet
        in_range = page in self._maneuvers_in_range(told)
        state = self._find_barring_state(page, states)
        if in_range and state:
            return state_text(booklet, state) if state in states else _("the weapon is in hand")
        picture = next((each for each in told if not self._is_allowed(page, each)), told[0])
        if not in_range and booklet.orders[picture].range == "close":
            words = _("close range")
        else:
            words = instruction(booklet, picture)
        if picture == FREE:
            return words
        return _("page {page} says “{instruction}”", page=picture, instruction=words)
