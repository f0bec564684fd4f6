"""Finding what would stop a fight: in one booklet, or between two."""

from collections.abc import Iterator
from itertools import product

from kubik.errors import KubikError
from kubik.i18n import _
from kubik.lostworlds.booklet import Booklet, Restriction, Rules
from kubik.lostworlds.card import Card
from kubik.lostworlds.exchange import Blow, Stand, exchange, missing_cell
from kubik.lostworlds.fighter import Fighter


def broken_references(booklet: Booklet) -> Iterator[KubikError]:
    """Pages that the booklet names and lacks. A booklet with any cannot be played at all."""

    def lacks_picture(page: int, key: str) -> KubikError:
        return KubikError(_("There is no picture {page}.", page=page), key=key)

    if not booklet.sheet:
        yield KubikError(_("The sheet has no maneuvers."), key="sheet")
    if booklet.opening not in booklet.pictures:
        yield lacks_picture(booklet.opening, "opening")
    for page, maneuver in booklet.sheet.items():
        x = booklet.sheet.get(maneuver.x or 0)
        if (not x or x.range != "far") if maneuver.range == "close" else maneuver.x:
            message = _("X must lead from a close maneuver to an extended-range one on the sheet.")
            yield KubikError(message, key=f"sheet.{page}.x")
    if any(picture.disarms for picture in booklet.pictures.values()) and (
        booklet.disarmed == Restriction()
    ):
        message = _("A picture disarms, so this table must say what is left without the weapon.")
        yield KubikError(message, key="disarmed")
    yield from _unknown_maneuvers(booklet, booklet.disarmed, (), "disarmed")
    for page, picture in booklet.pictures.items():
        covered = picture.bonus.for_ if picture.bonus else ()
        yield from _unknown_maneuvers(booklet, picture, covered, f"pictures.{page}")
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


def _unknown_maneuvers(
    booklet: Booklet, restriction: Restriction, more: tuple[int | str, ...], key: str
) -> Iterator[KubikError]:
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
    me, enemy = (Fighter("", "", 0, Card(name="", booklet=""), b, rules) for b in (own, other))
    found: dict[str, None] = {}
    if own.pictures[own.opening].range != other.pictures[other.opening].range:
        found[_("The two booklets open at different ranges.")] = None
    waiting = (
        []
        if found
        else [
            (Stand(0, me, me.fresh(), own.opening), Stand(1, enemy, enemy.fresh(), other.opening))
        ]
    )
    seen = set(waiting)
    tried = set()
    while waiting:
        a, b = waiting.pop()
        mine = me.legal_maneuvers([a.told], a.vitals.disarmed)
        if not mine:
            message = (
                _("Picture {page} leaves a disarmed fighter no legal move.", page=a.told)
                if a.vitals.disarmed
                else _("Picture {page} leaves no legal move.", page=a.told)
            )
            found[message] = None
        for moves in product(mine, enemy.legal_maneuvers([b.told], b.vitals.disarmed)):
            # Where a round leads does not depend on the pictures before it.
            if (moves, a.vitals, b.vitals) in tried:
                continue
            tried.add((moves, a.vitals, b.vitals))
            try:
                given, taken = exchange(a, moves[0], b, moves[1])
            except KubikError:
                continue  # A missing cell or picture, which `misfits` reports.
            if own.pictures[taken.page].range != other.pictures[given.page].range:
                message = _(
                    "Maneuver {own} against {theirs} splits the range: pages {page} and {other}.",
                    own=moves[0],
                    theirs=moves[1],
                    page=taken.page,
                    other=given.page,
                )
                found[message] = None
            elif (after := (_after(a, taken), _after(b, given))) not in seen:
                seen.add(after)
                waiting.append(after)
    return (KubikError(message, key="pictures") for message in found)


def _after(stand: Stand, taken: Blow) -> Stand:
    state = stand.vitals._replace(
        disarmed=stand.fighter.booklet.pictures[taken.page].leaves_disarmed(stand.vitals.disarmed),
        helm=stand.vitals.helm and not taken.splits_helm,
    )
    return stand._replace(vitals=state, told=taken.page)
