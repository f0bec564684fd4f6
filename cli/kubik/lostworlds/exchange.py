"""One pair of maneuvers looked up in the booklets: the pictures, and the damage of each blow."""

from typing import NamedTuple

from kubik.core.i18n import _
from kubik.core.names import fold_name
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


def exchange_blows(a: Stand, chosen_a: int, b: Stand, chosen_b: int) -> tuple[Blow, Blow]:
    """Looks up the two chosen maneuvers, and returns the blow of `a` and the blow of `b`."""
    booklet_a = a.fighter.booklet
    booklet_b = b.fighter.booklet
    met_a = booklet_a.maneuver_met(chosen_a, a.told)
    met_b = booklet_b.maneuver_met(chosen_b, b.told)

    # Each player holds the opponent's booklet.
    first_a = _look_up_page(booklet_b, met_a, met_b)
    first_b = _look_up_page(booklet_a, met_b, met_a)
    pages_a, frees_a = _follow_redirect(first_a, booklet_b, _get_picture(booklet_a, first_b))
    pages_b, frees_b = _follow_redirect(first_b, booklet_a, _get_picture(booklet_b, first_a))

    given = _score_blow(a, chosen_a, met_a, pages_a, b, _get_picture(booklet_a, pages_b[-1]))
    taken = _score_blow(b, chosen_b, met_b, pages_b, a, _get_picture(booklet_b, pages_a[-1]))
    # A redirect frees its owner from its own picture, and not from one that has replaced it.
    if frees_a and taken.page == first_b:
        taken = taken._replace(binds=FREE)
    if frees_b and given.page == first_a:
        given = given._replace(binds=FREE)
    return given, taken


def _look_up_page(booklet: Booklet, theirs: int, own: int) -> int:
    """Returns the picture that movement page `theirs` gives for the owner's maneuver `own`."""
    page = booklet.cells.get((theirs, own))
    if page is None:
        raise booklet.fault_error(describe_missing_cell(theirs, own))
    return page


def _get_picture(booklet: Booklet, page: int) -> Picture:
    picture = booklet.pictures.get(page)
    if picture is None:
        raise booklet.fault_error(_("There is no picture {page}.", page=page))
    return picture


def _follow_redirect(
    page: int, held: Booklet, read_by_enemy: Picture
) -> tuple[tuple[int, ...], bool]:
    """Returns the pages that a fighter turns to in the booklet `held`, from `page` on.

    The second result is whether the redirect frees this fighter from `read_by_enemy`, which is
    the picture of them. The first redirect that fits applies.
    """
    for detour in read_by_enemy.redirects:
        if not _is_match(detour.from_, page, _get_picture(held, page)):
            continue
        target = held.find_picture(detour.to, detour.range or read_by_enemy.range)
        if target is None:
            continue
        frees = detour.range is not None
        if target == page:
            return (page,), frees
        return (page, target), frees
    redirect = read_by_enemy.redirect
    if redirect and redirect.from_ == page:
        return (page, redirect.to), False
    return (page,), False


def _is_match(wanted: int | str, page: int, picture: Picture) -> bool:
    """Whether a redirect from this page, kind or `ANY_SCORE` means this picture."""
    if isinstance(wanted, int):
        return wanted == page
    if fold_name(wanted) == ANY_SCORE:
        return picture.score is not None
    return picture.is_of_kind(wanted)


def _score_blow(
    striker: Stand, chosen: int, met: int, pages: tuple[int, ...], victim: Stand, seen: Picture
) -> Blow:
    """Works out one blow. `seen` is the picture of the striker that the victim ends on."""
    own = striker.fighter.booklet
    held = victim.fighter.booklet
    score = _get_picture(held, pages[-1]).score

    splits_helm = False
    on = 0
    split = seen.splits_helm
    if split and score is not None:
        if victim.vitals.helm:
            splits_helm = True
            if own.honour and held.honour:
                on = split.on
        elif split.otherwise != pages[-1]:
            pages += (split.otherwise,)
            score = _get_picture(held, split.otherwise).score

    page = pages[-1]
    helm_bonus = 0
    if striker.place in victim.vitals.split_by:
        helm_bonus = own.helm_bonuses.get(page, 0)
    modifier = striker.fighter.modifier(
        met, victim.fighter.height, striker.told, striker.vitals.states
    )
    damage = 0
    if score is not None and not splits_helm:
        damage = max(score + sum(modifier) + helm_bonus, 0)
    return Blow(
        striker.place,
        victim.place,
        chosen,
        met,
        pages,
        score,
        modifier,
        helm_bonus,
        damage,
        splits_helm,
        on,
        binds=page,
    )


def describe_missing_cell(theirs: int, own: int | str) -> str:
    return _("Movement page {theirs} has no picture for maneuver {own}.", theirs=theirs, own=own)


def describe_split_range(own: int, theirs: int, page: int, other: int) -> str:
    return _(
        "Maneuver {own} against {theirs} splits the range: pages {page} and {other}.",
        own=own,
        theirs=theirs,
        page=page,
        other=other,
    )
