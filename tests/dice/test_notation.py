import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kubik.dice.notation import parse
from kubik.dice.odds import expected_seconds, odds
from kubik.dice.rolling import roll
from kubik.dice.source import ListedDice, RandomDice
from kubik.errors import UsageError


def total(text, *faces):
    dice = ListedDice(faces)
    result = roll(parse(text), dice)
    dice.finish()
    assert result.faces() == list(faces)
    return result.total


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        # The rulebook's examples of both rolls.
        ("el", (3, 2), 8),
        ("el", (2, 5), 5),
        ("EL", (5, 4), 16),
        ("stat", (6, 3, 2, 5), 14),
        ("stat", (2, 2, 4, 3), 9),
        ("stat", (5, 5, 5, 6), 16),
        ("stat", (6, 6, 6, 6), 19),
        ("2d6-3", (1, 1), -1),
        ("2d6-3", (6, 6), 9),
        ("2d6!k1", (6, 4, 5), 10),
        ("d6+12", (2,), 14),
        ("к6", (4,), 4),
        ("2д20 + К4 − Д6 × 2", (20, 1, 3, 5), 14),
        ("-1d4+6", (3,), 3),
        ("d%", (100,), 100),
        ("4dF", (-1, 0, 1, 1), 1),
        ("3dFkh2", (-1, 0, 1), 1),
        ("2d6ro1", (1, 1, 4), 5),
        ("2d6rr<3", (1, 2, 1, 5, 4), 9),
        ("d6rr1!", (1, 6, 1), 7),
        ("4d6dl", (3, 1, 4, 2), 9),
        ("4d6dh2", (3, 1, 4, 2), 3),
        ("2d20kl", (17, 4), 4),
        ("2d6kh5", (2, 3), 5),
        ("5d6cs>=5", (5, 6, 1, 4, 5), 3),
        ("4d6ro1!kh3cs>4", (1, 5, 6, 2, 3, 2), 2),
        ("2+3*4", (), 14),
        ("(2+3)*4", (), 20),
        ("-7/2", (), -4),
        ("10-2-3", (), 5),
        ("24/4/2", (), 3),
        ("2*-3", (), -6),
        ("1--1", (), 2),
        ("-(-(1+2))", (), 3),
        ("+".join("1" * 500), (), 500),
        ("(" * 50 + "1" + ")" * 50, (), 1),
    ],
)
def test_totals(text, faces, expected):
    assert total(text, *faces) == expected


@pytest.mark.parametrize(
    "label",
    ["dex save", "damage", "к бою", "дракон", "elf", "statue", "2nd attack", "(fire)", "hit!"],
)
def test_words_after_the_expression_are_its_label(label):
    expression = parse(f"1d20+6 {label}")
    assert (expression.text, expression.label) == ("1d20+6", label)


@pytest.mark.parametrize(
    ("text", "position", "words"),
    [
        ("d1!", 2, "for ever"),
        ("d6rr<7", 2, "for ever"),
        ("2d6 3", 4, "label"),
        ("1d20 save d6", 10, "label"),
        ("1d20 dex+3", 9, "label"),
        ("1d20 2к6", 5, "label"),
        ("4d6 kh3", 4, "label"),
        ("4d6r1", 3, "ro1"),
        ("4d6e6", 3, "!"),
        ("4d6>4", 3, "cs>=5"),
        ("4d6 >= 4", 4, "cs>=5"),
        ("4d6kh3!", 6, "order"),
        ("4d6ro", 5, "comparison"),
        ("2d", 2, "sides"),
        ("d0", 1, "sides"),
        ("0d6", 0, "at least"),
        ("d1000001", 1, "1,000,000"),
        ("2d6+", 4, "should stand"),
        ("", 0, "should stand"),
        ("(2d6", 0, "never closed"),
        ("2d6)", 3, "never opened"),
        ("2d6x2", 3, "* to multiply"),
        ("4d6d1", 3, "dl1"),
        ("1.5", 1, "not part"),
        ("(" * 51 + "1" + ")" * 51, 50, "50 levels"),
    ],
)
def test_an_error_points_at_its_place(text, position, words):
    with pytest.raises(UsageError) as caught:
        parse(text)
    assert caught.value.position == position
    assert words in caught.value.message + caught.value.fix


@pytest.mark.parametrize(
    ("text", "limit"),
    [("1" * 1001, "1,000"), ("5000d6+5001d6", "10,000"), ("d1000000rr<1000000", "100,000")],
)
def test_limits_are_named(text, limit):
    with pytest.raises(UsageError, match=limit):
        parse(text)


PIECES = ["d", "к", "F", "%", "el", "stat", "ro", "rr", "!", "kh", "dl", "cs", "<", ">=", " ", "x"]


@given(
    st.text(max_size=20)
    | st.lists(st.sampled_from([*PIECES, *"01236+-*/()"]), max_size=9).map("".join)
)
@settings(max_examples=1500)
def test_any_string_gives_a_possible_total_or_our_own_error(text):
    try:
        expression = parse(text)
        result = roll(expression, RandomDice(random.Random(1)))
        if expected_seconds(expression) < 0.02 and "!" not in text:
            assert result.total in odds(expression).weights
    except UsageError as error:
        assert error.message
