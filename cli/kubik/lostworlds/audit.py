"""Finding what would stop a fight: in one booklet, or between two."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import product

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.core.names import fold, suggestion
from kubik.lostworlds.booklet import (
    ANY_SCORE,
    DISARMED,
    Bonus,
    Booklet,
    Restriction,
    Rules,
    StateIds,
)
from kubik.lostworlds.card import Card
from kubik.lostworlds.exchange import Blow, Stand, exchange, missing_cell, split_range
from kubik.lostworlds.fighter import Fighter, Vitals
from kubik.lostworlds.wording import state_names


def broken_references(booklet: Booklet) -> Iterator[KubikError]:
    """Pages that the booklet names and lacks. A booklet with any cannot be played at all."""

    def lacks_picture(page: int, key: str) -> KubikError:
        return KubikError(_("There is no picture {page}.", page=page), key=key)

    if not booklet.sheet:
        yield KubikError(_("The sheet has no maneuvers."), key="sheet")
    if booklet.opening not in booklet.pictures:
        yield lacks_picture(booklet.opening, "opening")
    if any(picture.disarms for picture in booklet.pictures.values()) and (
        booklet.disarmed == Restriction() and DISARMED not in booklet.states
    ):
        message = _("A picture disarms, so this table must say what is left without the weapon.")
        yield KubikError(message, key="disarmed")
    yield from _unknown_maneuvers(booklet, booklet.disarmed, None, "disarmed")
    for id, state in booklet.states.items():
        yield from _unknown_maneuvers(booklet, state, state.bonus, f"states.{id}")
    for page, picture in booklet.pictures.items():
        yield from _unknown_maneuvers(booklet, picture, picture.bonus, f"pictures.{page}")
    for name, grid in booklet.movement.items():
        for theirs, row in grid.rows.items():
            key = f"movement.{name}.rows.{theirs}"
            if len(row) != len(grid.against):
                message = _(
                    "The row has {cells} cells for {columns} columns.",
                    cells=len(row),
                    columns=len(grid.against),
                )
                yield KubikError(message, key=key)
            for page in sorted(set(row) - {0, *booklet.pictures}):
                yield lacks_picture(page, key)


def wrong_xs(booklet: Booklet) -> Iterator[KubikError]:
    """These matter only in a group fight."""
    for page, maneuver in booklet.sheet.items():
        x = booklet.sheet.get(maneuver.x or 0)
        if (not x or x.range != "far") if maneuver.range == "close" else maneuver.x:
            cause = _("X is {x} for maneuver {page}.", x=maneuver.x or "—", page=page)
            rule = _("X must lead from a close maneuver to an extended-range one on the sheet.")
            yield KubikError(f"{cause} {rule}", key=f"sheet.{page}.x")


def unknown_kinds(booklet: Booklet, everyone: Collection[Booklet]) -> Iterator[KubikError]:
    """A redirect by a kind that no picture has never fits, so it may be a slip of the pen."""
    pictures = [picture for each in everyone for picture in each.pictures.values()]
    known = {kind for picture in pictures for kind in picture.kinds}
    for page, picture in booklet.pictures.items():
        for at, (start, end, _range) in enumerate(picture.redirects, 1):
            for key, kind, more in (("from", start, [ANY_SCORE]), ("to", end, [])):
                if isinstance(kind, str) and fold(kind) not in map(fold, (*known, *more)):
                    yield KubikError(
                        _("No picture of any booklet is of the kind “{name}”.", name=kind),
                        fix=suggestion(kind, [*sorted(known), *more]),
                        key=f"pictures.{page}.redirects[{at}].{key}",
                    )


def _unknown_maneuvers(
    booklet: Booklet, restriction: Restriction, bonus: Bonus | None, key: str
) -> Iterator[KubikError]:
    more = (*bonus.for_, *bonus.except_) if bonus else ()
    for page in (*restriction.only, *restriction.never, *restriction.except_, *more):
        if isinstance(page, int) and page not in booklet.sheet:
            yield KubikError(_("There is no maneuver “{name}”.", name=page), key=key)


def misfits(own: Booklet, other: Booklet, rules: Rules) -> Iterator[KubikError]:
    """What is wrong with `own` when it meets `other`; see also `misfits(other, own)`."""
    lacking: dict[int, list[int]] = {}
    for theirs, mine in _meetings(other, own):
        if (theirs, mine) not in own.cells:
            lacking.setdefault(theirs, []).append(mine)
    for theirs, pages in lacking.items():
        yield KubikError(missing_cell(theirs, ", ".join(map(str, pages))), key="movement")
    for page, picture in other.pictures.items():
        sent = (
            [picture.redirect.to]
            if picture.redirect and picture.redirect.from_ in own.pictures
            else []
        )
        sent += [picture.splits_helm.otherwise] if picture.splits_helm else []
        for target in sent:
            if target not in own.pictures:
                message = _(
                    "There is no picture {target}, to which the opponent's picture {page} sends.",
                    target=target,
                    page=page,
                )
                yield KubikError(message, key="pictures")
    if own.opening in own.pictures and other.opening in other.pictures:
        yield from _dead_ends(own, other, rules)


def _meetings(first: Booklet, second: Booklet) -> list[tuple[int, int]]:
    pairs = product(first.sheet.items(), second.sheet.items())
    return [(a, b) for (a, one), (b, two) in pairs if one.range == two.range]


def _dead_ends(own: Booklet, other: Booklet, rules: Rules) -> Iterator[KubikError]:
    """Walks every reachable position, and goes on past whatever it finds."""
    if own.pictures[own.opening].range != other.pictures[other.opening].range:
        yield KubikError(_("The two booklets open at different ranges."), key="pictures")
        return
    me, enemy = (Fighter("", "", 0, Card(name="", booklet=""), b, rules) for b in (own, other))
    waiting = [
        (Stand(0, me, me.fresh(), own.opening), Stand(1, enemy, enemy.fresh(), other.opening))
    ]
    seen, found = set(waiting), dict[str, None]()
    # Where a round leads does not depend on the pictures before it, nor its pages on the states.
    tried: dict[tuple[Vitals, Vitals], set[tuple[int, int]]] = {}
    exchanges: dict[object, tuple[Blow, Blow] | None] = {}
    while waiting:
        a, b = waiting.pop()
        if not (mine := me.legal_maneuvers([a.told], a.vitals.states)):
            found[_no_move(own, a.told, a.vitals.states)] = None
        done = tried.setdefault((a.vitals, b.vitals), set())
        for moves in product(mine, enemy.legal_maneuvers([b.told], b.vitals.states)):
            if moves in done:
                continue
            done.add(moves)
            if (key := (moves, a.vitals.helm, b.vitals.helm)) not in exchanges:
                exchanges[key] = None
                with suppress(KubikError):  # A missing cell or picture, which `misfits` reports.
                    exchanges[key] = exchange(a, moves[0], b, moves[1])
            if not (blows := exchanges[key]):
                continue
            given, taken = blows
            if own.orders[taken.binds].range != other.orders[given.binds].range:
                found[split_range(*moves, taken.page, given.page)] = None
                continue
            fresh = [
                each for each in product(_after(a, taken), _after(b, given)) if each not in seen
            ]
            seen.update(fresh)
            waiting += fresh
    yield from (KubikError(message, key="pictures") for message in found)


def _no_move(booklet: Booklet, page: int, states: StateIds) -> str:
    if states == (DISARMED,):
        return _("Picture {page} leaves a disarmed fighter no legal move.", page=page)
    cause = _("Picture {page} leaves no legal move.", page=page)
    names = ", ".join(state_names(booklet, states))
    return cause + f" {_('The states: {names}.', names=names)}" * bool(states)


@lru_cache(4096)
def _lasting(fighter: Fighter, states: StateIds, page: int) -> list[StateIds]:
    """Whether a score hurts depends on raises, so both cases count. Only limits matter here."""
    booklet = fighter.booklet
    cases = (False, True) if booklet.pictures[page].score is not None else (False,)
    results = (booklet.states_after(states, [(page, hurt)]) for hurt in cases)
    binding = {id for id, s in booklet.all_states.items() if s.only or s.never or id == DISARMED}
    return [*dict.fromkeys(tuple(sorted(binding.intersection(each))) for each in results)]


def _after(stand: Stand, taken: Blow) -> list[Stand]:
    place, fighter, vitals, _told = stand
    helm = vitals.helm and not taken.splits_helm
    return [
        Stand(place, fighter, Vitals(vitals.body, helm, states=states), taken.binds)
        for states in _lasting(fighter, vitals.states, taken.page)
    ]
