import random
from collections import Counter
from fractions import Fraction
from math import ceil, floor

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kubik.core.errors import UsageError
from kubik.dice import polynomials
from kubik.dice.effort import estimate_node
from kubik.dice.notation import parse_expression
from kubik.dice.odds import compute_odds, estimate_seconds
from kubik.dice.rolling import roll_expression
from kubik.dice.source import RandomDice


def compute_chances(text):
    found = compute_odds(parse_expression(text))
    return {total: Fraction(weight, found.denominator) for total, weight in found.weights.items()}


class OutOfFaces(Exception):
    pass


class ScriptedDice:
    """Throws the given faces, and then raises `OutOfFaces` with the sides of the next die."""

    def __init__(self, faces):
        self.faces = iter(faces)

    def throw_many(self, count, sides, lowest=1):
        return [self.throw(sides) + lowest - 1 for _ in range(count)]

    def throw(self, sides):
        face = next(self.faces, None)
        if face is None:
            raise OutOfFaces(sides)
        return face


def roll_every_way(text):
    """Rolls the expression with every possible sequence of faces."""
    expression = parse_expression(text)
    found = Counter()
    waiting = [((), Fraction(1))]
    while waiting:
        faces, chance = waiting.pop()
        try:
            found[roll_expression(expression, ScriptedDice(faces)).total] += chance
        except OutOfFaces as stop:
            sides = stop.args[0]
            waiting += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return dict(found)


comparisons = st.tuples(st.sampled_from(["", "=", "<", "<=", ">", ">="]), st.integers(-1, 5)).map(
    lambda pair: f"{pair[0]}{pair[1]}"
)
keeps = st.just("") | st.from_regex(r"(k|kh|kl|dh|dl)[0-4]?", fullmatch=True)
counts = st.just("") | comparisons.map("cs{}".format)
small_pools = st.builds(
    "{}d{}{}{}{}{}".format,
    st.integers(0, 3) | st.sampled_from(["(d3)", "(dF+1)", "(2*d2-1)"]),
    st.sampled_from("1234F"),
    st.just("") | comparisons.map("ro{}".format),
    st.sampled_from(["", "", "min2", "max2", "min0max3", "min7", "max-2"]),
    keeps,
    counts,
)


@pytest.mark.slow
@given(small_pools)
@settings(max_examples=200)
def test_a_pool_equals_brute_force(text):
    assert_like_brute_force(text)


@given(
    st.recursive(
        st.sampled_from(["2", "3", "d3", "2d2kl1", "dF", "d2ro1", "2d3cs>1"]),
        lambda part: st.builds(
            "({}{}{}{})".format, part, st.sampled_from("+-*/"), st.sampled_from(["", "-"]), part
        ),
        max_leaves=4,
    )
)
def test_arithmetic_equals_brute_force(text):
    assert_like_brute_force(text)


members = st.lists(
    st.sampled_from(["2", "d3", "dF", "2d2", "d2*2", "-d2", "d4/2"]), min_size=2, max_size=4
)


@pytest.mark.slow
@given(members.map(",".join), keeps, counts)
@settings(max_examples=200)
def test_a_group_equals_brute_force(members, keep, count):
    assert_like_brute_force(f"{{{members}}}{keep}{count}")


@pytest.mark.slow
@given(
    st.sampled_from(["floor", "ceil", "round", "abs"]),
    st.recursive(
        st.sampled_from(["2", "3", "d3", "dF", "d2/3", "(d3/2)d2"]),
        lambda part: (
            st.builds("({}{}{})".format, part, st.sampled_from("+-*/"), part)
            | st.builds("{{{},{}}}{}".format, part, part, keeps)
            | part.map("abs({})".format)
        ),
        max_leaves=4,
    ),
)
@settings(max_examples=200)
def test_a_function_equals_brute_force(function, inside):
    assert_like_brute_force(f"{function}({inside})")


def assert_like_brute_force(text):
    """Compares the odds with brute force, and the estimate's bounds too: limits rest on them."""
    try:
        expected = roll_every_way(text)
    except UsageError:
        with pytest.raises(UsageError, match="zero"):
            compute_chances(text)
    else:
        assert compute_chances(text) == expected
        shape = estimate_node(parse_expression(text).root).shape
        assert shape.low <= min(expected) and max(expected) <= shape.high
        assert len(expected) <= shape.outcomes


@pytest.mark.parametrize("text", ["el", "stat", "el-d4"])
def test_named_rolls_equal_brute_force(text):
    assert compute_chances(text) == roll_every_way(text)


def test_el_gives_each_of_1_to_18_one_chance_in_18():
    assert compute_chances("el") == dict.fromkeys(range(1, 19), Fraction(1, 18))


d = icepool.d
FUDGE = icepool.Die([-1, 0, 1])


def explode_die(die):
    return die.explode(depth=9)


ORACLE = {
    "100d6": lambda: 100 @ d(6),
    "20d10kh10": lambda: d(10).highest(20, 10),
    "30d12kl7": lambda: d(12).lowest(30, 7),
    "25d8dh3": lambda: d(8).lowest(25, 22),
    "10d6!": lambda: 10 @ explode_die(d(6)),
    "5d4!kh2": lambda: explode_die(d(4)).highest(5, 2),
    "5d4!kl3": lambda: explode_die(d(4)).lowest(5, 3),
    "3dF!": lambda: 3 @ explode_die(FUDGE),
    "12d6rr<3": lambda: 12 @ d(6).reroll([1, 2], depth="inf"),
    "9d6rr3kh4": lambda: d(6).reroll([3], depth="inf").highest(9, 4),
    "9d6rr>4dl2": lambda: d(6).reroll([5, 6], depth="inf").highest(9, 7),
    "14d8ro<=2": lambda: 14 @ d(8).reroll([1, 2], depth=1),
    "2d6rr1!": lambda: 2 @ icepool.Die([2, 3, 4, 5, 6 + d(6).explode(depth=8)]),
    "40d10cs>=8": lambda: 40 @ d(10).map(lambda face: int(face >= 8)),
    "6d6!cs>6": lambda: 6 @ explode_die(d(6)).map(lambda value: int(value > 6)),
    "12d6kh5cs=4": lambda: d(6).pool(12).highest(5).keep_outcomes([4]).size(),
    "30d20-25d12+7": lambda: 30 @ d(20) - 25 @ d(12) + 7,
    "20d20+d100": lambda: 20 @ d(20) + d(100),
    "d100+20d20": lambda: 20 @ d(20) + d(100),
    "10d10*5d6/d4": lambda: (10 @ d(10)) * (5 @ d(6)) // d(4),
    "3d6!!": lambda: 3 @ explode_die(d(6)),
    "3d6!>=5": lambda: 3 @ d(6).explode([5, 6], depth=9),
    "3d6!<3kh2": lambda: d(6).explode([1, 2], depth=9).highest(3, 2),
    "4d8!3": lambda: 4 @ d(8).explode([3], depth=9),
    "2dF!<1": lambda: 2 @ FUDGE.explode([-1, 0], depth=9),
    "d4rr4!>2": lambda: icepool.Die([1, 2, 3 + d(4).explode([3, 4], depth=8)]),
    "5d6!min3max10d2": lambda: explode_die(d(6)).clip(3, 10).highest(5, 3),
    "(2d6)d8": lambda: (2 @ d(6)) @ d(8),
    "(d4!)d6": lambda: explode_die(d(4)) @ d(6),
    "(d8)d6kh3": lambda: d(8).map(lambda n: d(6).highest(n, min(n, 3))),
    "{2d6,1d12}kh1": lambda: icepool.highest(2 @ d(6), d(12)),
    "{3d6,d20,2d10+1,d12,4d4}kh3": lambda: icepool.highest(
        3 @ d(6), d(20), 2 @ d(10) + 1, d(12), 4 @ d(4), keep=3
    ),
    "{3d6,d20,2d10+1,d12}kl2": lambda: icepool.lowest(
        3 @ d(6), d(20), 2 @ d(10) + 1, d(12), keep=2
    ),
    "abs(10d6-d60)": lambda: abs(10 @ d(6) - d(60)),
    "ceil(d60/7+d50)": lambda: icepool.map(lambda a, b: ceil(Fraction(a, 7) + b), d(60), d(50)),
    "floor(d60/d50*3)": lambda: icepool.map(lambda a, b: floor(Fraction(3 * a, b)), d(60), d(50)),
    "round(d30/4)": lambda: d(30).map(lambda a: floor(a / 4 + 0.5)),
    "d100*1000+d100": lambda: d(100) * 1000 + d(100),
}


@pytest.mark.slow
@pytest.mark.parametrize("text", ORACLE)
def test_large_expressions_equal_icepool(text):
    die = ORACLE[text]()
    assert compute_chances(text) == {
        int(total): Fraction(weight, die.denominator()) for total, weight in die.items() if weight
    }
    assert compute_odds(parse_expression(text)).mean() == die.mean()
    assert compute_odds(parse_expression(text)).variance() == die.variance()


weights = st.lists(st.integers(0, 10**20), max_size=8).map(lambda middle: [3, *middle, 1])


@given(weights, weights)
def test_every_way_of_multiplying_equals_the_schoolbook(left, right):
    expected = [0] * (len(left) + len(right) - 1)
    for i, a in enumerate(left):
        for j, b in enumerate(right):
            expected[i + j] += a * b
    assert polynomials.multiply_packed(left, right) == expected
    assert polynomials.multiply_by_runs(left, right, polynomials.ignore_progress) == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    "text", ["el", "stat", "4d6kh3", "2d6!", "3d6rr1", "5d10cs>=8", "4dF", "2d6ro1!>=5max9"]
)
def test_seeded_rolls_fit_the_odds(text):
    """Kolmogorov's test: a fair roller exceeds 1.95/√n once in a thousand seeds."""
    expression = parse_expression(text)
    dice = RandomDice(random.Random(7))
    times = 10_000
    seen = Counter(roll_expression(expression, dice).total for _ in range(times))
    gap = 0
    for total, chance in compute_chances(text).items():
        gap += seen[total] / times - chance
        assert abs(gap) < 1.95 / times**0.5


@pytest.mark.parametrize(
    "text",
    [
        *("10000d1000000", "10000d100kh5000", "d1000000*d1000000", "9000d1000!", "5000d1000"),
        *("(d5000)d100", "{d99999,d99999,d99999}kh2", "floor(d9999/d9999)", "500d100!>50"),
    ],
)
def test_hopeless_odds_are_refused_by_the_estimate(text):
    with pytest.raises(UsageError, match="limit"):
        estimate_seconds(parse_expression(text))
