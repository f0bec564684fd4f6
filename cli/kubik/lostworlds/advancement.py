"""Experience, raises, death and heirs."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from kubik.core.advice import Advice, SuggestedFlag, advise, suggest_command
from kubik.core.errors import AmbiguousMove, KubikError
from kubik.core.events import Event
from kubik.core.i18n import _, ngettext
from kubik.core.names import fold_name
from kubik.lostworlds.booklet import Booklet, Rules, colour_name
from kubik.lostworlds.card import Card, body_points, completed_colours, row_vocabulary


class RaiseOptions(NamedTuple):
    """What a card has to spend, the `cost` of a raise, and the rows that are `raisable`.

    The `nearest_colour` is the one that lacks the fewest raises for a body point.
    """

    xp: int
    free_raises: int
    cost: int
    raisable: list[str]
    nearest_colour: str


def suggest_heir(card: str) -> Advice:
    """Returns the advice to start an heir of the card that is typed as `card`."""
    command = suggest_command("hero", "new", _("NAME"), "--heir-of", card)
    return advise(_("Start an heir: {command}"), command=command)


def require_alive(card: Card) -> None:
    if card.dead:
        raise KubikError(
            _("{name} is dead, and can neither fight nor advance.", name=card.shown_name),
            fix="" if card.heir else suggest_heir(_("CARD")),
        )


def add_gains(card: Card, xp: int = 0, on: int = 0, dead: bool = False) -> Card:
    """Returns the card with what a fight or the game master gave. Experience stops at 0."""
    require_alive(card)
    return replace(card, xp=max(card.xp + xp, 0), on=card.on + on, dead=dead)


def open_rows(card: Card, booklet: Booklet) -> list[str]:
    """Returns the rows that may be raised next: those that lag behind."""
    least = min(card.raised.get(row, 0) for row in booklet.rows)
    return [row for row in booklet.rows if card.raised.get(row, 0) == least]


def rows_to_body_point(card: Card, booklet: Booklet) -> dict[str, list[str]]:
    """Returns the rows that each colour lacks, if it can be completed now. The nearest is first."""
    lacking: dict[str, list[str]] = {}
    for row in open_rows(card, booklet):
        lacking.setdefault(booklet.rows[row], []).append(row)
    return dict(sorted(lacking.items(), key=lambda pair: len(pair[1])))


def find_raise_options(card: Card, booklet: Booklet, rules: Rules) -> RaiseOptions:
    """Returns what the card could raise next. A dead one is refused."""
    require_alive(card)
    return RaiseOptions(
        xp=card.xp,
        free_raises=card.free_raises,
        cost=body_points(card, booklet, rules),
        raisable=open_rows(card, booklet),
        nearest_colour=next(iter(rows_to_body_point(card, booklet))),
    )


def blank_name(row: str) -> str:
    """Returns a row such as `blank-blue-1` in the user's language."""
    _blank, colour, place = row.split("-")
    return _("blank-{colour}-{place}", colour=colour_name(colour), place=place)


def row_title(booklet: Booklet, row: str) -> str:
    return f"{row} {booklet.title(int(row))}" if row.isdigit() else blank_name(row)


def find_row(card: Card, booklet: Booklet, text: str) -> str:
    """Returns the row that `text` names; `blank-blue` is the next blank row of that colour."""
    for colour in booklet.blanks:
        names = (f"blank {colour}", _("blank {colour}", colour=colour_name(colour)))
        blanks = [row for row in booklet.rows if row.startswith(f"blank-{colour}-")]
        if blanks and fold_name(text) in map(fold_name, names):
            return min(blanks, key=lambda row: card.raised.get(row, 0))
        for row in blanks:
            if fold_name(blank_name(row)) == fold_name(text):
                return row
    pages = booklet.pages_named(text)
    if len(pages) > 1:
        raise ambiguity_error(booklet, text, pages)
    if pages:
        return str(pages[0])
    return row_vocabulary(booklet).find(text)


def ambiguity_error(booklet: Booklet, text: str, pages: list[int]) -> AmbiguousMove:
    """Returns the error for a name that fits all these maneuvers."""
    choices = ", ".join(row_title(booklet, str(page)) for page in pages)
    return AmbiguousMove(
        _("“{name}” fits several maneuvers.", name=text),
        fix=_("Choose from: {choices}.", choices=choices),
    )


def can_pay(card: Card, booklet: Booklet, rules: Rules) -> bool:
    """Whether the card has a free raise, or the experience for one."""
    return card.free_raises > 0 or card.xp >= body_points(card, booklet, rules)


def raise_row(card: Card, booklet: Booklet, rules: Rules, row: str, force: bool = False) -> Card:
    """Returns the card with this row raised. An heir's free raises are spent before experience."""
    require_alive(card)
    lagging = open_rows(card, booklet)
    cost = body_points(card, booklet, rules)
    if row not in lagging and not force:
        choices = [each if each.isdigit() else blank_name(each) for each in lagging]
        raise KubikError(
            ngettext(
                "{row} cannot be raised again until {n} other row has caught up.",
                "{row} cannot be raised again until {n} other rows have caught up.",
                len(lagging),
                row=row_title(booklet, row),
            ),
            fix=_("Choose from: {choices}.", choices=", ".join(choices)),
        )
    if not can_pay(card, booklet, rules) and not force:
        raise KubikError(
            _(
                "A raise costs {cost} experience, and {name} has {xp}: {missing} short.",
                cost=cost,
                name=card.shown_name,
                xp=card.xp,
                missing=cost - card.xp,
            ),
            fix=advise(
                _("Win a fight, and count its record with {flag}."), flag=SuggestedFlag("--fight")
            ),
        )
    card = replace(card, raised={**card.raised, row: card.raised.get(row, 0) + 1})
    if card.free_raises:
        return replace(card, free_raises=card.free_raises - 1)
    return replace(card, xp=max(card.xp - cost, 0))


def make_heir(dead: Card, heir: Card, rules: Rules) -> tuple[Card, Card]:
    """Returns the dead card, marked with its one heir, and the heir with the free raises."""
    if not dead.dead:
        raise KubikError(
            _("{name} is alive, and On passes on only at death.", name=dead.shown_name),
            fix=advise(
                _("A death is recorded by {command}."),
                command=suggest_command("advance", _("CARD"), "--fight", _("FILE")),
            ),
        )
    if dead.heir:
        raise KubikError(
            _("{name} already has an heir, {heir}.", name=dead.shown_name, heir=dead.heir),
            fix=advise(_("Leave out {flag} to start a new line."), flag=SuggestedFlag("--heir-of")),
        )
    free_raises = dead.on * rules.raises_per_on
    return replace(dead, heir=heir.name), replace(heir, heir_of=dead.name, free_raises=free_raises)


def find_doubtful_raises(card: Card, booklet: Booklet) -> list[KubikError]:
    """Returns a warning for each raise on a hand-edited card that the rules would not allow."""
    most = min(completed_colours(card, booklet).values()) + 1
    return [
        KubikError(_("This row was raised again before the others caught up."), key=f"raised.{row}")
        for row, times in card.raised.items()
        if times > most
    ]


@dataclass(eq=False, repr=False)
class Fought(Event):
    """What a recorded fight earned."""

    kind = "fought"
    game = "lost-worlds"
    xp: int
    on: int


@dataclass(eq=False, repr=False)
class Raised(Event):
    """A row of the sheet was raised, for `cost` experience."""

    kind = "raised"
    game = "lost-worlds"
    row: str
    cost: int
