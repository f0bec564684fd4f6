"""Walking every position of two booklets, to find where their fight could not go on."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.lostworlds.booklet import (
    DISARMED,
    Booklet,
    Rules,
    StateIds,
)
from kubik.lostworlds.card import Card
from kubik.lostworlds.exchange import (
    Blow,
    Stand,
    describe_split_range,
    exchange_blows,
)
from kubik.lostworlds.fighter import Fighter, Vitals
from kubik.lostworlds.wording import state_names

# A position of the two fighters, as far as it decides what they may play.
_Stands = tuple[Stand, Stand]
_MOST_STATES_KEPT = 4096


def find_misfits(own: Booklet, other: Booklet, rules: Rules) -> Iterator[KubikError]:
    """Yields where `own` would stop a fight with `other`, gaps aside. Swap them for the rest."""
    if own.opening not in own.pictures or other.opening not in other.pictures:
        return
    if own.pictures[own.opening].range != other.pictures[other.opening].range:
        yield KubikError(_("The two booklets open at different ranges."), key="pictures")
        return
    for message in dict.fromkeys(_find_dead_ends(own, other, rules)):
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
