"""Finding what a booklet lacks or gets wrong, from its pages alone."""

from collections.abc import Collection, Iterable, Iterator

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.core.names import fold_name, suggest_name
from kubik.lostworlds.booklet import (
    ANY_SCORE,
    DISARMED,
    Bonus,
    Booklet,
    Maneuver,
    MovementTable,
    Restriction,
)
from kubik.lostworlds.exchange import (
    describe_missing_cell,
)

# More faults of one kind than this mean an unfinished booklet, and are listed in one error.
_MOST_SLIPS = 3


def find_broken_references(booklet: Booklet) -> Iterator[KubikError]:
    """Yields the pages that the booklet names and lacks. With any, it cannot be played at all."""
    if not booklet.sheet:
        yield KubikError(_("The sheet has no maneuvers."), key="sheet")
    yield from _find_missing_pictures(booklet)
    can_disarm = any(picture.disarms for picture in booklet.pictures.values())
    if can_disarm and booklet.disarmed == Restriction() and DISARMED not in booklet.states:
        message = _("A picture disarms, so this table must say what is left without the weapon.")
        yield KubikError(message, key="disarmed")
    yield from _find_unknown_maneuvers(booklet)
    yield from _find_uneven_rows(booklet)


def _list_pages(pages: Iterable[int]) -> str:
    return ", ".join(map(str, sorted(pages)))


def _name_row(table_name: str, table: MovementTable, theirs: int) -> str:
    """Returns a movement page's key. One that was typed as printed is a table named by its key."""
    if len(table.rows) == 1 and table_name.rpartition(".")[2] == str(theirs):
        return f"movement.{table_name}"
    return f"movement.{table_name}.rows.{theirs}"


def _find_missing_pictures(booklet: Booklet) -> Iterator[KubikError]:
    """Yields each missing picture once. A few are likely to be slips, and get their places."""
    keys = {booklet.opening: "opening"}
    for name, table in booklet.movement.items():
        for theirs, row in table.rows.items():
            for page in filter(None, row):
                keys.setdefault(page, _name_row(name, table, theirs))
    missing = sorted(keys.keys() - booklet.pictures.keys())
    if len(missing) > _MOST_SLIPS:
        cause = _("These pictures are missing: {pages}.", pages=_list_pages(missing))
        yield KubikError(cause, key="pictures")
        return
    for page in missing:
        yield KubikError(_("There is no picture {page}.", page=page), key=keys[page])


def _find_unknown_maneuvers(booklet: Booklet) -> Iterator[KubikError]:
    """Yields each maneuver that the sheet lacks once, at the first instruction that names it."""
    rules: dict[str, tuple[Restriction, Bonus | None]] = {"disarmed": (booklet.disarmed, None)}
    for id, state in booklet.states.items():
        rules[f"states.{id}"] = state, state.bonus
    for page, picture in booklet.pictures.items():
        rules[f"pictures.{page}"] = picture, picture.bonus
    keys: dict[int, str] = {}
    for key, (restriction, bonus) in rules.items():
        selectors = restriction.only + restriction.never + restriction.except_
        if bonus:
            selectors += bonus.for_ + bonus.except_
        for selector in selectors:
            if isinstance(selector, int) and selector not in booklet.sheet:
                keys.setdefault(selector, key)
    for page, key in keys.items():
        yield KubikError(_("There is no maneuver “{name}”.", name=page), key=key)


def _find_uneven_rows(booklet: Booklet) -> Iterator[KubikError]:
    for name, table in booklet.movement.items():
        for theirs, row in table.rows.items():
            if len(row) != len(table.against):
                message = _(
                    "The row has {cells} cells for {columns} columns.",
                    cells=len(row),
                    columns=len(table.against),
                )
                yield KubikError(message, key=_name_row(name, table, theirs))


def find_wrong_xs(booklet: Booklet) -> Iterator[KubikError]:
    """Yields an error for a wrong or missing X, or one for many. Only a group fight needs an X."""
    wrong = [page for page, each in booklet.sheet.items() if not _has_right_x(booklet, each)]
    rule = _("X must lead from a close maneuver to an extended-range one on the sheet.")
    if len(wrong) > _MOST_SLIPS:
        cause = _("X is wrong or missing for maneuvers {pages}.", pages=_list_pages(wrong))
        yield KubikError(f"{cause} {rule}", key="sheet")
        return
    for page in wrong:
        cause = _("X is {x} for maneuver {page}.", x=booklet.sheet[page].x or "—", page=page)
        yield KubikError(f"{cause} {rule}", key=f"sheet.{page}.x")


def _has_right_x(booklet: Booklet, maneuver: Maneuver) -> bool:
    if maneuver.x is None:
        return maneuver.range == "far"
    target = booklet.sheet.get(maneuver.x)
    return maneuver.range == "close" and target is not None and target.range == "far"


def find_unknown_kinds(booklet: Booklet, everyone: Collection[Booklet]) -> Iterator[KubikError]:
    """Yields the redirects by a kind that no picture has. They never fit, so they may be slips."""
    known: set[str] = set()
    for each in everyone:
        for picture in each.pictures.values():
            known.update(picture.kinds)
    kinds = sorted(known)
    for page, picture in booklet.pictures.items():
        for number, detour in enumerate(picture.redirects, 1):
            key = f"pictures.{page}.redirects[{number}]"
            yield from _check_kind(detour.from_, [*kinds, ANY_SCORE], f"{key}.from")
            yield from _check_kind(detour.to, kinds, f"{key}.to")


def _check_kind(wanted: int | str, kinds: list[str], key: str) -> Iterator[KubikError]:
    if isinstance(wanted, str) and fold_name(wanted) not in map(fold_name, kinds):
        yield KubikError(
            _("No picture of any booklet is of the kind “{name}”.", name=wanted),
            fix=suggest_name(wanted, kinds),
            key=key,
        )


def find_gaps(own: Booklet, opponents: Collection[Booklet]) -> Iterator[KubikError]:
    """Yields what `own` lacks for meeting any of these: each page once, whoever needs it."""
    yield from _find_missing_cells(own, opponents)
    yield from _find_missing_targets(own, opponents)


def _find_missing_cells(own: Booklet, opponents: Collection[Booklet]) -> Iterator[KubikError]:
    """Yields the movement pages that are not begun, together, and then each unfinished one."""
    needed: dict[int, set[int]] = {}
    for other in opponents:
        for theirs, their_maneuver in other.sheet.items():
            in_range = [
                page for page, each in own.sheet.items() if each.range == their_maneuver.range
            ]
            needed.setdefault(theirs, set()).update(in_range)
    begun = {theirs for theirs, _mine in own.cells}
    empty = {page for page in needed if needed[page] or not own.sheet}
    for table in own.movement.values():
        if not table.against:  # A page of the skeleton, which some booklet of the series will need.
            empty.update(table.rows)
    empty -= begun
    if len(empty) > 1 or empty - needed.keys():
        cause = _("These movement pages are missing: {pages}.", pages=_list_pages(empty))
        yield KubikError(cause, key="movement")
        needed = {theirs: mine for theirs, mine in needed.items() if theirs in begun}
    for theirs in sorted(needed):
        lacking = [mine for mine in needed[theirs] if (theirs, mine) not in own.cells]
        if lacking:
            yield KubikError(describe_missing_cell(theirs, _list_pages(lacking)), key="movement")


def _find_missing_targets(own: Booklet, opponents: Collection[Booklet]) -> Iterator[KubikError]:
    """Yields the pictures that `own` lacks, although an opponent's picture sends a player there.

    One that its own movement pages lead to is a broken reference, and is reported as that.
    """
    senders: dict[int, int] = {}
    for other in opponents:
        for page, picture in other.pictures.items():
            if picture.redirect and picture.redirect.from_ in own.pictures:
                senders.setdefault(picture.redirect.to, page)
            if picture.splits_helm and own.pictures:
                senders.setdefault(picture.splits_helm.otherwise, page)
    for target in senders.keys() - own.pictures.keys() - set(own.cells.values()):
        message = _(
            "There is no picture {target}, to which the opponent's picture {page} sends.",
            target=target,
            page=senders[target],
        )
        yield KubikError(message, key="pictures")


def find_unused_cells(booklet: Booklet) -> Iterator[KubikError]:
    """Yields a doubt if the movement pages answer maneuvers that the sheet does not have."""
    absent = {mine for _theirs, mine in booklet.cells} - booklet.sheet.keys()
    if absent and booklet.sheet:
        cause = _(
            "The movement pages have pictures for maneuvers that the sheet lacks: {pages}.",
            pages=_list_pages(absent),
        )
        yield KubikError(cause, key="sheet")
