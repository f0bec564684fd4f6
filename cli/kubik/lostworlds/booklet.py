"""A character's booklet and sheet, and the rules that hold for all booklets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

from kubik.core.advice import advise, suggest_command
from kubik.core.errors import KubikError
from kubik.core.fields import Between, Count, IdOf, Positive, Signed, empty_mapping
from kubik.core.i18n import N_, _
from kubik.core.names import Name, fold_name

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
    """The numbers that hold for every booklet."""

    unconscious_at: Annotated[int, Between(-1000, 0)]
    dead_at: Annotated[int, Between(-1000, 0)]
    height_colours: tuple[Colour, ...]
    body_per_colour: Count
    raises_per_on: Count


class LeaguePoints(NamedTuple):
    """What a fight is worth in a league's standings. A loss is worth nothing."""

    win: Count
    draw: Count


class Maneuver(NamedTuple):
    """A row of the sheet. `x` is what an opponent at extended range meets in its place."""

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
    """A limit on maneuvers.

    It allows what `only` picks (all, if that is empty), less `never`, but for `except_`.
    """

    only: Selectors = ()
    never: Selectors = ()
    except_: Selectors = ()


class Bonus(NamedTuple):
    """An `amount` added to the maneuvers in `for_` (all, if that is empty), but for `except_`."""

    amount: Signed
    for_: Selectors = ()
    except_: Selectors = ()


@dataclass(frozen=True, kw_only=True)
class LastingState(Restriction):
    """Something that stays with a fighter from round to round, such as a broken shield.

    If it `stacks`, its bonus counts once for each time that it was gained.
    """

    name: Name
    bonus: Bonus | None = None
    stacks: bool = False


class Redirect(NamedTuple):
    """A picture's words to the other player: “if you are on page X, go to page Y”."""

    from_: Page
    to: Page


class Detour(NamedTuple):
    """A redirect by page or by kind. With a `range`, the owner is then free at that range."""

    from_: Page | str
    to: Page | str
    range: Literal["close"] | None = None


class HelmSplit(NamedTuple):
    """A picture that splits the helm of an enemy who is hit, in place of any damage.

    The striker earns `on`, and from then on adds `bonus` on that enemy's `bonus_page`. With no
    helm to split, the striker turns to the page `otherwise`.
    """

    on: Count
    bonus: Signed
    bonus_page: Page
    otherwise: Page


@dataclass(frozen=True, kw_only=True)
class Picture(Restriction):
    """A picture page. It shows the booklet's owner, scores on them and binds their next round."""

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

    def states_gained(self, hurt: bool) -> StateIds:
        """Returns the states that it gives the booklet's owner, who may have been `hurt` by it."""
        states = self.gains
        if hurt:
            states += self.gains_if_hurt
        if self.disarms:
            states += (DISARMED,)
        return states

    def states_lost(self) -> StateIds:
        """Returns the states that it takes from the booklet's owner."""
        if self.rearms:
            return (*self.loses, DISARMED)
        return self.loses

    def is_of_kind(self, kind: str) -> bool:
        return fold_name(kind) in map(fold_name, self.kinds)


_NO_INSTRUCTIONS = Picture(name=Name(""))


class MovementTable(NamedTuple):
    """Movement pages: a row for each maneuver of the opponent, a column for each of the owner.

    A cell is the page of a picture, or 0 for none.
    """

    against: tuple[Page, ...]
    rows: Mapping[Page, tuple[Annotated[int, Between(0, 999)], ...]]


@dataclass(frozen=True, kw_only=True)
class Booklet:
    """One character: the sheet of maneuvers, the movement pages and the pictures."""

    name: Name
    about: Name | None = None
    height: Count
    body_points: Positive
    attacks: Positive = 1
    helm: bool = False
    honour: bool = False
    opening: Page
    groups: Mapping[str, Name]
    tags: Mapping[str, Name] = empty_mapping()
    blanks: Mapping[Colour, Annotated[int, Between(0, 99)]] = empty_mapping()
    disarmed: Restriction = Restriction()
    states: Mapping[str, LastingState] = empty_mapping()
    sheet: Mapping[Page, Maneuver]
    pictures: Mapping[Page, Picture]
    movement: Mapping[str, MovementTable]

    @cached_property
    def cells(self) -> dict[tuple[int, int], int]:
        """The picture for (the opponent's maneuver, the owner's)."""
        cells = {}
        for table in self.movement.values():
            for theirs, row in table.rows.items():
                for own, picture in zip(table.against, row, strict=False):
                    if picture:
                        cells[theirs, own] = picture
        return cells

    @cached_property
    def rows(self) -> dict[str, str]:
        """The colour of every row of the sheet: maneuvers by page, then the blank rows."""
        rows = {str(page): maneuver.colour for page, maneuver in self.sheet.items()}
        for colour, count in self.blanks.items():
            for place in range(1, count + 1):
                rows[f"blank-{colour}-{place}"] = colour
        return rows

    @cached_property
    def helm_bonuses(self) -> dict[int, int]:
        """What the owner adds on each picture of an enemy whose helm they have split."""
        splits = (picture.splits_helm for picture in self.pictures.values())
        return {split.bonus_page: split.bonus for split in splits if split}

    @cached_property
    def all_states(self) -> dict[str, LastingState]:
        """Every state by its id, with the table `[disarmed]` among them.

        A state of that id takes the table's restriction, unless it has one of its own.
        """
        disarmed = self.states.get(DISARMED, LastingState(name=Name("disarmed", "без оружия")))
        if not disarmed.only and not disarmed.never:
            table = self.disarmed
            disarmed = replace(disarmed, only=table.only, never=table.never, except_=table.except_)
        # It comes first wherever the booklet has it, because a position's key counts in this order.
        states = {DISARMED: disarmed, **self.states}
        states[DISARMED] = disarmed
        return states

    @cached_property
    def orders(self) -> dict[int, Picture]:
        """All that the owner can be told: the pictures, and `FREE`."""
        return {FREE: _NO_INSTRUCTIONS, **self.pictures}

    @cached_property
    def _pictures_with_states(self) -> set[int]:
        return {
            page
            for page, picture in self.pictures.items()
            if picture.states_gained(hurt=True) or picture.states_lost()
        }

    def states_after(self, states: StateIds, seen: Sequence[tuple[int, bool]]) -> StateIds:
        """Returns the owner's states after a round, sorted. A gain outweighs a loss.

        `seen` are the round's pictures of the owner, each with whether it hurt them.
        """
        if self._pictures_with_states.isdisjoint([page for page, _hurt in seen]):
            return states
        lost: list[str] = []
        for page, _hurt in seen:
            lost += self.pictures[page].states_lost()
        after = [id for id in states if id not in lost]
        for page, hurt in seen:
            for id in self.pictures[page].states_gained(hurt):
                if id not in after or self.all_states[id].stacks:
                    after.append(id)
        return tuple(sorted(after))

    def worth_of(self, bonus: Bonus | None, page: int) -> int:
        """Returns what the bonus adds to this maneuver."""
        if not bonus or self.is_selected(bonus.except_, page):
            return 0
        if bonus.for_ and not self.is_selected(bonus.for_, page):
            return 0
        return bonus.amount

    def find_picture(self, wanted: int | str, distance: Range) -> int | None:
        """Returns the page of the picture with this number or kind, if there is one.

        Of several, it is the first at this range, or else the first of all.
        """
        if isinstance(wanted, int):
            return wanted if wanted in self.pictures else None
        alike = [page for page, picture in self.pictures.items() if picture.is_of_kind(wanted)]
        in_range = [page for page in alike if self.pictures[page].range == distance]
        return min(in_range or alike, default=None)

    def is_selected(self, selectors: Selectors, page: int) -> bool:
        """Whether any of these pages, colours and tags means this maneuver."""
        maneuver = self.sheet[page]
        names = (page, maneuver.colour, *maneuver.tags)
        return any(selector in names for selector in selectors)

    def is_permitted(self, restriction: Restriction, page: int) -> bool:
        """Whether the restriction allows this maneuver."""
        if restriction.only and not self.is_selected(restriction.only, page):
            return False
        if self.is_selected(restriction.never, page):
            return self.is_selected(restriction.except_, page)
        return True

    def maneuver_met(self, page: int, told: int) -> int:
        """Returns what an enemy meets of a maneuver chosen after `told`: itself, or its X."""
        return self.maneuver_at_range(page, self.orders[told].range) or page

    def maneuver_at_range(self, page: int, distance: Range) -> int | None:
        """Returns the maneuver that an opponent at this range meets: this one, or else its X."""
        maneuver = self.sheet[page]
        return page if maneuver.range == distance else maneuver.x

    def title(self, page: int) -> str:
        """Returns the maneuver's group and name."""
        maneuver = self.sheet[page]
        return f"{self.groups[maneuver.group]}: {maneuver.name}"

    def short_title(self, page: int) -> str:
        """Returns the title, but at extended range only the name, which says enough there."""
        maneuver = self.sheet[page]
        return str(maneuver.name) if maneuver.range == "far" else self.title(page)

    def pages_named(self, text: str) -> list[int]:
        """Returns every maneuver that `text` may mean: by its name, its group, or both."""
        return self._pages_by_name.get(_fold_maneuver_name(text), [])

    @cached_property
    def spellings(self) -> dict[int, list[str]]:
        """Each maneuver's names in every language, alone and after the name of its group."""
        spellings = {}
        for page, maneuver in self.sheet.items():
            names = list(maneuver.name.spellings)
            for group in self.groups[maneuver.group].spellings:
                names += [f"{group}: {name}" for name in maneuver.name.spellings]
            spellings[page] = names
        return spellings

    @cached_property
    def _pages_by_name(self) -> dict[str, list[int]]:
        pages: dict[str, list[int]] = {}
        for page, spellings in sorted(self.spellings.items()):
            group = self.groups[self.sheet[page].group]
            names = (str(page), *spellings, *group.spellings)
            for folded in {_fold_maneuver_name(name) for name in names}:
                pages.setdefault(folded, []).append(page)
        return pages

    def fault_error(self, message: str) -> KubikError:
        """Returns the error for a fault of this booklet that shows up in a fight."""
        return KubikError(
            f"{self.name}: {message}",
            fix=advise(
                _("Run {command} to see all that is wrong."),
                command=suggest_command("rules", "check"),
            ),
        )


def _fold_maneuver_name(text: str) -> str:
    """Folds a name and drops its spaces and any `and`, which a sheet may print as `&`."""
    return "".join(word for word in fold_name(text).split() if word not in ("and", "и"))


def colour_name(colour: str) -> str:
    return _(COLOURS[colour][0])
