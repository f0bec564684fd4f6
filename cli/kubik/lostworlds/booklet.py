"""A character's booklet and sheet, and the rules that hold for all booklets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

from kubik.core.errors import KubikError
from kubik.core.fields import Between, Count, IdOf, Positive, Signed, empty
from kubik.core.i18n import N_, _
from kubik.core.names import Name, fold

# Colours as a sheet names them, and as an instruction speaks of their maneuvers.
COLOURS = {
    "orange": (N_("orange"), N_("orange maneuvers")),
    "red": (N_("red"), N_("red maneuvers")),
    "blue": (N_("blue"), N_("blue maneuvers")),
    "yellow": (N_("yellow"), N_("yellow maneuvers")),
    "green": (N_("green"), N_("green maneuvers")),
    "white": (N_("white"), N_("white maneuvers")),
    "black": (N_("black"), N_("black maneuvers")),
    "brown": (N_("brown"), N_("brown maneuvers")),
}

Page = Annotated[int, Between(1, 999)]
Colour = Annotated[str, IdOf("colour")]
Range = Literal["close", "far"]
# Picks maneuvers: a page, a colour or a tag.
Selector = Page | Annotated[str, IdOf("selector")]
Selectors = tuple[Selector, ...]
StateIds = tuple[Annotated[str, IdOf("state")], ...]

# The state that `disarms`, `rearms`, `needs_disarmed` and the table `[disarmed]` speak of.
DISARMED = "disarmed"
# In a redirect, any picture that has a score.
ANY_SCORE = "score"
# What a fighter is told in place of a picture, when any close maneuver is theirs to choose.
FREE = 0


class Rules(NamedTuple):
    unconscious_at: Annotated[int, Between(-1000, 0)]
    dead_at: Annotated[int, Between(-1000, 0)]
    height_colours: tuple[Colour, ...]
    body_per_colour: Count
    raises_per_on: Count


class Maneuver(NamedTuple):
    group: Annotated[str, IdOf("group")]
    name: Name
    colour: Colour
    modifier: Signed = 0
    range: Range = "close"
    x: Page | None = None
    tags: tuple[Annotated[str, IdOf("tag")], ...] = ()
    needs_disarmed: bool = False
    advice: Name | None = None


@dataclass(frozen=True, kw_only=True)
class Restriction:
    """Allows what `only` picks (all, if it is empty), less `never`, but for `except_`."""

    only: Selectors = ()
    never: Selectors = ()
    except_: Selectors = ()


class Bonus(NamedTuple):
    amount: Signed
    for_: Selectors = ()
    except_: Selectors = ()


@dataclass(frozen=True, kw_only=True)
class LastingState(Restriction):
    """If it `stacks`, its bonus counts once for each time that it was gained."""

    name: Name
    bonus: Bonus | None = None
    stacks: bool = False


class Redirect(NamedTuple):
    from_: Page
    to: Page


class Detour(NamedTuple):
    """A redirect by page or by kind. With a `range`, the owner is then free at that range."""

    from_: Page | str
    to: Page | str
    range: Literal["close"] | None = None


class HelmSplit(NamedTuple):
    on: Count
    bonus: Signed
    bonus_page: Page
    otherwise: Page


@dataclass(frozen=True, kw_only=True)
class Picture(Restriction):
    """Shows the booklet's owner, takes its score from them and binds their next round."""

    name: Name
    score: Signed | None = None
    range: Range = "close"
    bonus: Bonus | None = None
    redirect: Redirect | None = None
    disarms: bool = False
    rearms: bool = False
    escape_from: bool = False
    splits_helm: HelmSplit | None = None
    redirects: tuple[Detour, ...] = ()
    kinds: tuple[str, ...] = ()
    gains: StateIds = ()
    gains_if_hurt: StateIds = ()
    loses: StateIds = ()
    heals: Annotated[int, Between(-1000, 1000)] = 0

    def gained(self, hurt: bool) -> StateIds:
        """The states that it gives its subject, who may have been `hurt` by it."""
        return self.gains + self.gains_if_hurt * hurt + (DISARMED,) * self.disarms

    def lost(self) -> StateIds:
        return self.loses + (DISARMED,) * self.rearms

    def is_of_kind(self, kind: str) -> bool:
        return fold(kind) in map(fold, self.kinds)


_UNBOUND = Picture(name=Name(""))


class MovementTable(NamedTuple):
    """A row for each maneuver of the opponent, a column for each of the owner; 0 is no picture."""

    against: tuple[Page, ...]
    rows: Mapping[Page, tuple[Annotated[int, Between(0, 999)], ...]]


@dataclass(frozen=True, kw_only=True)
class Booklet:
    name: Name
    height: Count
    body_points: Positive
    attacks: Positive = 1
    helm: bool = False
    honour: bool = False
    opening: Page
    groups: Mapping[str, Name]
    tags: Mapping[str, Name] = empty()
    blanks: Mapping[Colour, Annotated[int, Between(0, 99)]] = empty()
    disarmed: Restriction = Restriction()
    states: Mapping[str, LastingState] = empty()
    sheet: Mapping[Page, Maneuver]
    pictures: Mapping[Page, Picture]
    movement: Mapping[str, MovementTable]

    @cached_property
    def cells(self) -> dict[tuple[int, int], int]:
        """The picture for (the opponent's maneuver, the owner's)."""
        return {
            (theirs, own): picture
            for grid in self.movement.values()
            for theirs, row in grid.rows.items()
            for own, picture in zip(grid.against, row, strict=False)
            if picture
        }

    @cached_property
    def rows(self) -> dict[str, str]:
        """The colour of every row of the sheet: maneuvers by page, then the blank rows."""
        return {str(page): maneuver.colour for page, maneuver in self.sheet.items()} | {
            f"blank-{colour}-{place}": colour
            for colour, count in self.blanks.items()
            for place in range(1, count + 1)
        }

    @cached_property
    def helm_bonuses(self) -> dict[int, int]:
        """What the owner adds on each picture of an enemy whose helm they have split."""
        splits = (picture.splits_helm for picture in self.pictures.values())
        return {split.bonus_page: split.bonus for split in splits if split}

    @cached_property
    def all_states(self) -> dict[str, LastingState]:
        """`[disarmed]` is a state too. One of that id adds to it, or has limits of its own."""
        state = self.states.get(DISARMED, LastingState(name=Name("disarmed", "без оружия")))
        limits = {} if state.only or state.never else vars(self.disarmed)
        return {DISARMED: state, **self.states} | {DISARMED: replace(state, **limits)}

    @cached_property
    def orders(self) -> dict[int, Picture]:
        """All that the owner can be told: the pictures, and `FREE`."""
        return {FREE: _UNBOUND, **self.pictures}

    @cached_property
    def _pictures_with_states(self) -> set[int]:
        return {page for page, each in self.pictures.items() if each.gained(True) or each.lost()}

    def states_after(self, states: StateIds, seen: Sequence[tuple[int, bool]]) -> StateIds:
        """`seen` are the round's pictures, each with whether it hurt. A gain outweighs a loss."""
        if self._pictures_with_states.isdisjoint([page for page, _hurt in seen]):
            return states
        lost = [id for page, _hurt in seen for id in self.pictures[page].lost()]
        after = [id for id in states if id not in lost]
        for page, hurt in seen:
            for id in self.pictures[page].gained(hurt):
                after += [id] * (id not in after or self.all_states[id].stacks)
        return tuple(sorted(after))

    def worth_of(self, bonus: Bonus | None, page: int) -> int:
        """What the bonus adds to this maneuver."""
        if not bonus or self.picks(bonus.except_, page):
            return 0
        return bonus.amount if not bonus.for_ or self.picks(bonus.for_, page) else 0

    def page_like(self, wanted: int | str, distance: Range) -> int | None:
        """The picture of this number or kind; of several, one at this range."""
        if isinstance(wanted, int):
            return wanted if wanted in self.pictures else None
        alike = [page for page, picture in self.pictures.items() if picture.is_of_kind(wanted)]
        return min(alike, key=lambda at: (self.pictures[at].range != distance, at), default=None)

    def picks(self, selectors: Selectors, page: int) -> bool:
        """Whether any of these pages, colours and tags means this maneuver."""
        maneuver = self.sheet[page]
        return any(s in (page, maneuver.colour) or s in maneuver.tags for s in selectors)

    def permits(self, restriction: Restriction, page: int) -> bool:
        if restriction.only and not self.picks(restriction.only, page):
            return False
        return not self.picks(restriction.never, page) or self.picks(restriction.except_, page)

    def met_as(self, page: int, distance: Range) -> int | None:
        """The maneuver that an opponent at this range meets: a far one meets a close one's X."""
        maneuver = self.sheet[page]
        return page if maneuver.range == distance else maneuver.x

    def title(self, page: int) -> str:
        maneuver = self.sheet[page]
        return f"{self.groups[maneuver.group]}: {maneuver.name}"

    def pages_named(self, text: str) -> list[int]:
        """Every maneuver that `text` may mean: by its name, its group, or both."""
        return self._pages_by_name.get(_folded(text), [])

    @cached_property
    def spellings(self) -> dict[int, list[str]]:
        return {
            page: [
                *maneuver.name.spellings,
                *(
                    f"{group}: {name}"
                    for group in self.groups[maneuver.group].spellings
                    for name in maneuver.name.spellings
                ),
            ]
            for page, maneuver in self.sheet.items()
        }

    @cached_property
    def _pages_by_name(self) -> dict[str, list[int]]:
        pages: dict[str, list[int]] = {}
        for page, spellings in sorted(self.spellings.items()):
            group = self.groups[self.sheet[page].group]
            for spelling in set(map(_folded, (str(page), *spellings, *group.spellings))):
                pages.setdefault(spelling, []).append(page)
        return pages

    def misfit(self, message: str) -> KubikError:
        """The error for a fault of this booklet that shows up in a fight."""
        return KubikError(
            f"{self.name}: {message}", fix=_("Run kubik rules check to see all that is wrong.")
        )


def _folded(text: str) -> str:
    return "".join(word for word in fold(text).split() if word not in ("and", "и"))


def colour_name(colour: str) -> str:
    return _(COLOURS[colour][0])
