"""One pair of maneuvers looked up in the booklets: the pictures, and the damage of each blow."""

from typing import NamedTuple

from kubik.core.i18n import _
from kubik.core.names import fold
from kubik.lostworlds.booklet import ANY_SCORE, FREE, Booklet, Picture
from kubik.lostworlds.fighter import Fighter, Modifier, Vitals


class Stand(NamedTuple):
    """One side of a pair as the round begins. `told` is the picture that binds this fighter."""

    place: int
    fighter: Fighter
    vitals: Vitals
    told: int


class Blow(NamedTuple):
    """What `striker` reads in the booklet of `victim`.

    `maneuver` is what the victim meets: `chosen`, or its X. `pages` is the picture looked up and
    each one redirected to. A blow past the striker's attacks is `spared`, and deals nothing.
    `binds` is what the victim is then told: the last page, or `FREE`.
    """

    striker: int
    victim: int
    chosen: int
    maneuver: int
    pages: tuple[int, ...]
    score: int | None
    modifier: Modifier
    helm_bonus: int
    damage: int
    splits_helm: bool
    on: int
    binds: int
    spared: bool = False

    @property
    def page(self) -> int:
        return self.pages[-1]


def exchange(a: Stand, chosen_a: int, b: Stand, chosen_b: int) -> tuple[Blow, Blow]:
    """The blow of `a` and the blow of `b`."""
    book_a, book_b = a.fighter.booklet, b.fighter.booklet
    met_a = book_a.met_as(chosen_a, book_a.orders[a.told].range) or chosen_a
    met_b = book_b.met_as(chosen_b, book_b.orders[b.told].range) or chosen_b
    first_a, first_b = _cell(book_b, met_a, met_b), _cell(book_a, met_b, met_a)
    pages_a, frees_a = _redirected(first_a, book_b, _picture(book_a, first_b))
    pages_b, frees_b = _redirected(first_b, book_a, _picture(book_b, first_a))
    given = _blow(a, chosen_a, met_a, pages_a, b, _picture(book_a, pages_b[-1]))
    taken = _blow(b, chosen_b, met_b, pages_b, a, _picture(book_b, pages_a[-1]))
    # A redirect frees its owner from its own picture, and not from one that has replaced it.
    if frees_b and given.page == first_a:
        given = given._replace(binds=FREE)
    if frees_a and taken.page == first_b:
        taken = taken._replace(binds=FREE)
    return given, taken


def _cell(booklet: Booklet, theirs: int, own: int) -> int:
    page = booklet.cells.get((theirs, own))
    if page is None:
        raise booklet.misfit(missing_cell(theirs, own))
    return page


def missing_cell(theirs: int, own: int | str) -> str:
    return _("Movement page {theirs} has no picture for maneuver {own}.", theirs=theirs, own=own)


def _picture(booklet: Booklet, page: int) -> Picture:
    picture = booklet.pictures.get(page)
    if picture is None:
        raise booklet.misfit(_("There is no picture {page}.", page=page))
    return picture


def _redirected(page: int, held: Booklet, read_by_enemy: Picture) -> tuple[tuple[int, ...], bool]:
    """The pages that a fighter turns to in the booklet `held`, and whether that frees them."""
    for start, end, distance in read_by_enemy.redirects:
        if _fits(start, page, _picture(held, page)) and (
            target := held.page_like(end, distance or read_by_enemy.range)
        ):
            return (page, target) if target != page else (page,), distance is not None
    redirect = read_by_enemy.redirect
    return (page, redirect.to) if redirect and redirect.from_ == page else (page,), False


def _fits(wanted: int | str, page: int, picture: Picture) -> bool:
    if isinstance(wanted, int):
        return wanted == page
    return picture.score is not None if fold(wanted) == ANY_SCORE else picture.is_of_kind(wanted)


def _blow(
    striker: Stand, chosen: int, met: int, pages: tuple[int, ...], victim: Stand, seen: Picture
) -> Blow:
    """`seen` is the picture of the striker that the victim ends on."""
    own, theirs = striker.fighter.booklet, victim.fighter.booklet
    score = _picture(theirs, pages[-1]).score
    split = seen.splits_helm if score is not None else None
    if split and not victim.vitals.helm:
        pages += (split.otherwise,) * (split.otherwise != pages[-1])
        score, split = _picture(theirs, split.otherwise).score, None
    helm_bonus = 0
    if striker.place in victim.vitals.split_by:
        helm_bonus = own.helm_bonuses.get(pages[-1], 0)
    modifier = striker.fighter.modifier(
        met, victim.fighter.height, striker.told, striker.vitals.states
    )
    damage = 0 if score is None or split else max(score + sum(modifier) + helm_bonus, 0)
    on = split.on if split and own.honour and theirs.honour else 0
    return Blow(
        striker.place, victim.place, chosen, met, pages, score, modifier, helm_bonus, damage,
        split is not None, on, pages[-1],
    )  # fmt: skip


def split_range(own: int, theirs: int, page: int, other: int) -> str:
    return _(
        "Maneuver {own} against {theirs} splits the range: pages {page} and {other}.",
        own=own,
        theirs=theirs,
        page=page,
        other=other,
    )
