import hashlib
from collections import Counter

import pytest

from kubik.lostworlds.positions import Positions
from tests.support import SAMURAI, opening

# Of the 640 number pairs in the printed booklet, each as `page:maneuver-picture`, sorted.
CELLS_SHA256 = "263aa9de0c23dc99cdc2931e515636e6a2eed49143e14095e8a8530be1b4001e"


def test_every_cell_is_the_booklets():
    cells = sorted(
        (page, against, picture)
        for grid in SAMURAI.movement.values()
        for page, row in grid.rows.items()
        for against, picture in zip(grid.against, row, strict=True)
    )
    assert (len(cells), len(SAMURAI.cells)) == (640, 472)
    text = " ".join("{}:{}-{}".format(*cell) for cell in cells)
    assert hashlib.sha256(text.encode()).hexdigest() == CELLS_SHA256


def test_scores_and_ranges_are_the_booklets():
    scores = {page: p.score for page, p in SAMURAI.pictures.items() if p.score is not None}
    assert scores == {
        7: 6,
        13: 3,
        17: -1,
        19: -1,
        21: 0,
        31: 2,
        35: 4,
        41: 0,
        45: -4,
        47: 3,
        49: -4,
        53: 4,
    }
    assert list(SAMURAI.pictures) == list(range(1, 64, 2))
    assert [page for page, p in SAMURAI.pictures.items() if p.range == "far"] == [
        35,
        47,
        51,
        57,
        61,
    ]


def test_the_sheet():
    assert Counter(SAMURAI.rows.values()) == {
        "orange": 4,
        "red": 5,
        "blue": 7,
        "yellow": 3,
        "green": 5,
        "white": 3,
        "black": 2,
        "brown": 3,
    }
    modifiers = [
        4,
        0,
        3,
        2,
        2,
        1,
        1,
        0,
        0,
        2,
        3,
        -4,
        -5,
        -6,
        -4,
        -5,
        -4,
        4,
        0,
        0,
        -1,
        -1,
        0,
        -4,
        -4,
    ]
    assert [maneuver.modifier for maneuver in SAMURAI.sheet.values()] == modifiers
    xs = [50, 50, 64, 64, 58, 54, 60, 64, 54, 56, 58, 58, 52, 52, 52, 52, 62]
    assert [maneuver.x for maneuver in SAMURAI.sheet.values() if maneuver.x] == xs


@pytest.mark.slow
def test_every_reachable_position_has_a_legal_move_and_one_range():
    """Walks raw states, and checks on the way that `Positions` merges only what is alike."""
    positions = Positions(opening())
    start = opening()

    def state(fight):
        return tuple(
            (fight.stances[me, 1 - me].told, vitals.helm, vitals.status, vitals.states)
            for me, vitals in enumerate(fight.vitals)
        )

    seen = {state(start)}
    waiting = [start]
    while waiting:
        fight = waiting.pop()._replace(round=0)
        fight = fight._replace(vitals=tuple(c._replace(body=99) for c in fight.vitals))
        ranges = {SAMURAI.pictures[fight.binding_pages(me)[0]].range for me in (0, 1)}
        legal = fight.legal_maneuvers(0), fight.legal_maneuvers(1)
        assert all(legal)
        assert {SAMURAI.sheet[page].range for side in legal for page in side} == ranges
        assert len(ranges) == 1
        position = positions.number_of(fight)
        for a in legal[0]:
            for b in legal[1]:
                after, blows = fight.step({0: a, 1: b})
                damage = tuple(blow.damage for blow in blows)
                transition = positions.transition(position, a, b)
                assert transition.position == positions.number_of(after)
                assert transition.damage == damage
                if state(after) not in seen:
                    seen.add(state(after))
                    waiting.append(after)
    assert {half[0] for each in seen for half in each} == set(SAMURAI.pictures)
