"""Finding what would stop a fight: in one booklet, or between two."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import product

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.core.names import fold_name, suggest_name
from kubik.lostworlds.booklet import (
    ANY_SCORE,
    DISARMED,
    Bonus,
    Booklet,
    Maneuver,
    Restriction,
    Rules,
    StateIds,
)
from kubik.lostworlds.card import Card
from kubik.lostworlds.exchange import (
    Blow,
    Stand,
    describe_missing_cell,
    describe_split_range,
    exchange_blows,
)
from kubik.lostworlds.fighter import Fighter, Vitals
from kubik.lostworlds.wording import state_names

# A position of the two fighters, as far as it decides what they may play.
_Stands = tuple[Stand, Stand]
_MOST_STATES_KEPT = 4096


def find_broken_references(booklet: Booklet) -> Iterator[KubikError]:
    """Yields the pages that the booklet names and lacks. With any, it cannot be played at all."""
    if not booklet.sheet:
        yield KubikError(_("The sheet has no maneuvers."), key="sheet")
    if booklet.opening not in booklet.pictures:
        yield _missing_picture_error(booklet.opening, "opening")
    can_disarm = any(picture.disarms for picture in booklet.pictures.values())
    if can_disarm and booklet.disarmed == Restriction() and DISARMED not in booklet.states:
        message = _("A picture disarms, so this table must say what is left without the weapon.")
        yield KubikError(message, key="disarmed")
    yield from _find_unknown_maneuvers(booklet, booklet.disarmed, None, "disarmed")
    for id, state in booklet.states.items():
        yield from _find_unknown_maneuvers(booklet, state, state.bonus, f"states.{id}")
    for page, picture in booklet.pictures.items():
        yield from _find_unknown_maneuvers(booklet, picture, picture.bonus, f"pictures.{page}")
    yield from _find_broken_movement_rows(booklet)


def _missing_picture_error(page: int, key: str) -> KubikError:
    return KubikError(_("There is no picture {page}.", page=page), key=key)


def _find_unknown_maneuvers(
    booklet: Booklet, restriction: Restriction, bonus: Bonus | None, key: str
) -> Iterator[KubikError]:
    selectors = restriction.only + restriction.never + restriction.except_
    if bonus:
        selectors += bonus.for_ + bonus.except_
    for selector in selectors:
        if isinstance(selector, int) and selector not in booklet.sheet:
            yield KubikError(_("There is no maneuver “{name}”.", name=selector), key=key)


def _find_broken_movement_rows(booklet: Booklet) -> Iterator[KubikError]:
    for name, table in booklet.movement.items():
        for theirs, row in table.rows.items():
            key = f"movement.{name}.rows.{theirs}"
            if len(row) != len(table.against):
                message = _(
                    "The row has {cells} cells for {columns} columns.",
                    cells=len(row),
                    columns=len(table.against),
                )
                yield KubikError(message, key=key)
            for page in sorted(set(row)):
                if page and page not in booklet.pictures:
                    yield _missing_picture_error(page, key)


def find_wrong_xs(booklet: Booklet) -> Iterator[KubikError]:
    """Yields an error for each wrong or missing X. These matter only in a group fight."""
    for page, maneuver in booklet.sheet.items():
        if not _has_right_x(booklet, maneuver):
            cause = _("X is {x} for maneuver {page}.", x=maneuver.x or "—", page=page)
            rule = _("X must lead from a close maneuver to an extended-range one on the sheet.")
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


def find_misfits(own: Booklet, other: Booklet, rules: Rules) -> Iterator[KubikError]:
    """Yields what is wrong with `own` when it meets `other`. For the reverse, swap the two."""
    yield from _find_missing_cells(own, other)
    yield from _find_missing_targets(own, other)
    if own.opening not in own.pictures or other.opening not in other.pictures:
        return
    if own.pictures[own.opening].range != other.pictures[other.opening].range:
        yield KubikError(_("The two booklets open at different ranges."), key="pictures")
        return
    for message in dict.fromkeys(_find_dead_ends(own, other, rules)):
        yield KubikError(message, key="pictures")


def _find_missing_cells(own: Booklet, other: Booklet) -> Iterator[KubikError]:
    for theirs, their_maneuver in other.sheet.items():
        lacking = [
            str(mine)
            for mine, maneuver in own.sheet.items()
            if maneuver.range == their_maneuver.range and (theirs, mine) not in own.cells
        ]
        if lacking:
            yield KubikError(describe_missing_cell(theirs, ", ".join(lacking)), key="movement")


def _find_missing_targets(own: Booklet, other: Booklet) -> Iterator[KubikError]:
    """Yields the pictures that `own` lacks, although a picture of `other` sends a player there."""
    for page, picture in other.pictures.items():
        targets = []
        if picture.redirect and picture.redirect.from_ in own.pictures:
            targets.append(picture.redirect.to)
        if picture.splits_helm:
            targets.append(picture.splits_helm.otherwise)
        for target in targets:
            if target not in own.pictures:
                message = _(
                    "There is no picture {target}, to which the opponent's picture {page} sends.",
                    target=target,
                    page=page,
                )
                yield KubikError(message, key="pictures")


def _find_dead_ends(own: Booklet, other: Booklet, rules: Rules) -> Iterator[str]:
    """Walks every reachable position, and yields a message wherever the fight could not go on.

    It goes on past whatever it finds, so a message may come several times.
    """
    opening = _opening_stand(0, own, rules), _opening_stand(1, other, rules)
    waiting: list[_Stands] = [opening]
    seen = {opening}
    # Where a round leads does not depend on the pictures before it, nor its pages on the states.
    tried: dict[tuple[Vitals, Vitals], set[tuple[int, int]]] = {}
    exchanges: dict[object, tuple[Blow, Blow] | None] = {}
    while waiting:
        me, enemy = waiting.pop()
        my_moves = me.fighter.legal_maneuvers([me.told], me.vitals.states)
        their_moves = enemy.fighter.legal_maneuvers([enemy.told], enemy.vitals.states)
        if not my_moves:
            yield _describe_no_move(own, me.told, me.vitals.states)
        done = tried.setdefault((me.vitals, enemy.vitals), set())
        for moves in product(my_moves, their_moves):
            if moves in done:
                continue
            done.add(moves)
            mine, theirs = moves
            key = moves, me.vitals.helm, enemy.vitals.helm
            if key not in exchanges:
                exchanges[key] = _try_exchange(me, mine, enemy, theirs)
            blows = exchanges[key]
            if blows is None:
                continue
            given, taken = blows
            if own.orders[taken.binds].range != other.orders[given.binds].range:
                yield describe_split_range(mine, theirs, taken.page, given.page)
                continue
            for stands in product(_stands_after(me, taken), _stands_after(enemy, given)):
                if stands not in seen:
                    seen.add(stands)
                    waiting.append(stands)


def _opening_stand(place: int, booklet: Booklet, rules: Rules) -> Stand:
    fighter = Fighter("", "", 0, Card(name="", booklet=""), booklet, rules)
    return Stand(place, fighter, fighter.opening_vitals(), booklet.opening)


def _try_exchange(me: Stand, mine: int, enemy: Stand, theirs: int) -> tuple[Blow, Blow] | None:
    """Returns the two blows, or None for a missing cell or picture, which is reported apart."""
    try:
        return exchange_blows(me, mine, enemy, theirs)
    except KubikError:
        return None


def _describe_no_move(booklet: Booklet, page: int, states: StateIds) -> str:
    if states == (DISARMED,):
        return _("Picture {page} leaves a disarmed fighter no legal move.", page=page)
    message = _("Picture {page} leaves no legal move.", page=page)
    if states:
        message += " " + _("The states: {names}.", names=", ".join(state_names(booklet, states)))
    return message


def _stands_after(stand: Stand, taken: Blow) -> list[Stand]:
    """Returns every way in which the fighter may stand after this blow."""
    helm = stand.vitals.helm and not taken.splits_helm
    stands = []
    for states in _limiting_states_after(stand.fighter, stand.vitals.states, taken.page):
        vitals = Vitals(stand.vitals.body, helm, states=states)
        stands.append(Stand(stand.place, stand.fighter, vitals, taken.binds))
    return stands


@lru_cache(_MOST_STATES_KEPT)
def _limiting_states_after(fighter: Fighter, states: StateIds, page: int) -> list[StateIds]:
    """Returns the sets of states that this picture may leave. Only those that limit moves count."""
    booklet = fighter.booklet
    limiting = {
        id
        for id, state in booklet.all_states.items()
        if state.only or state.never or id == DISARMED
    }
    results = [booklet.states_after(states, [(page, False)])]
    # Whether a score hurts depends on raises, so both cases count.
    if booklet.pictures[page].score is not None:
        results.append(booklet.states_after(states, [(page, True)]))
    kept = [tuple(sorted(limiting.intersection(result))) for result in results]
    return list(dict.fromkeys(kept))
