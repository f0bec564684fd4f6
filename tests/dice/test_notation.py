import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kubik.core.advice import SuggestedFlag, suggest_command
from kubik.core.errors import UsageError
from kubik.dice.misreadings import find_misreadings
from kubik.dice.notation import parse_expression, parse_expressions
from kubik.dice.odds import compute_odds, estimate_seconds
from kubik.dice.rolling import roll_expression
from kubik.dice.source import ListedDice, RandomDice


def roll_total(text, *faces):
    dice = ListedDice(faces)
    result = roll_expression(parse_expression(text), dice)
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
        ("2d6!!", (6, 6, 1, 2), 15),
        ("2d6!>=5", (5, 6, 1, 4), 16),
        ("2d6!1", (1, 6, 3), 10),
        ("2d6!-1", (1, 6, 3), 9),
        ("4d6d1", (3, 1, 4, 2), 9),
        ("3d6min2max5", (1, 6, 3), 10),
        ("2d6!max8", (6, 6, 1, 2), 10),
        ("3d6kl2min3", (1, 6, 4), 7),
        ("0d6+2", (), 2),
        ("(1+2)d6", (1, 2, 3), 6),
        ("(d4)d6dl1", (3, 1, 2, 5), 7),
        ("(stat-3)d6", (1, 1, 1, 1), 0),
        ("7/2*2", (), 6),
        ("floor(7/2*2)", (), 7),
        ("floor(-7/2)", (), -4),
        ("ceil(d6/4)", (5,), 2),
        ("round(5/2)", (), 3),
        ("round(-5/2)", (), -2),
        ("round(4/3)", (), 1),
        ("abs(-7/2)", (), 4),
        ("floor(abs(-7/2))", (), 3),
        ("ceil(1/2)+1/2", (), 1),
        ("ceil((7/2)d6/2)", (1, 1, 1), 2),
        ("{2d6,1d12}kh1", (3, 4, 9), 9),
        ("{2d6, 1d12, 5}dh", (3, 4, 9), 12),
        ("{d6,d8}", (3, 4), 7),
        ("{d6,d8,d10}cs>3", (3, 4, 9), 2),
        ("2d6[fire]+1d4[cold; ice]+3[d6]", (1, 2, 4), 10),
        ("2d6 [fire] + (1d4 [cold]) [all]", (1, 2, 4), 7),
        ("+".join("1" * 500), (), 500),
        ("(" * 50 + "1" + ")" * 50, (), 1),
    ],
)
def test_totals(text, faces, expected):
    assert roll_total(text, *faces) == expected


@pytest.mark.parametrize(
    "label",
    [
        *("dex save", "damage", "к бою", "дракон", "elf", "statue", "2nd attack", "(fire)", "hit!"),
        *("attack goblin 2", "[fire]", "[fire] bolt", "hit; run", "floor"),
    ],
)
def test_words_after_the_expression_are_its_label(label):
    (expression,) = parse_expressions(f"1d20+6 {label}")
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
        ("1d20 2 goblins", 5, "label"),
        ("1d20 save -2", 10, "label"),
        ("1d20 dc>=15", 9, "label"),
        ("1+(-3)d6", 2, "-3d6"),
        ("(d4-2)d6", 0, "can come out negative"),
        ("3d6!>=1", 3, "for ever"),
        ("d6min5max2", 2, "above"),
        ("d6min2min3", 6, "order"),
        ("d6min2!", 6, "order"),
        ("d6mi2", 2, "min2"),
        ("{4d6}kh3", 0, "4d6kh3"),
        ("{d6,d8", 0, "never closed"),
        ("{d6,d8)", 6, "never opened"),
        ("floor({d6/2,d4}cs>1)", 15, "out of place"),
        ("d6[fire", 2, "never closed"),
        ("d6; d8", 2, "Only one"),
        ("abs(" * 25 + "{1," * 26, 175, "50 levels"),
        ("d1000001", 1, "1,000,000"),
        ("2d6+", 4, "should stand"),
        ("", 0, "should stand"),
        ("(2d6", 0, "never closed"),
        ("2d6)", 3, "never opened"),
        ("2d6x2", 3, "* to multiply"),
        ("4к6к1", 3, "dl1"),
        ("1.5", 1, "not part"),
        ("(" * 51 + "1" + ")" * 51, 50, "50 levels"),
    ],
)
def test_an_error_points_at_its_place(text, position, words):
    with pytest.raises(UsageError) as caught:
        parse_expression(text)
    assert caught.value.position == position
    assert words in caught.value.message + str(caught.value.fix)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("1" * 1001, "1,000"),
        ("d6;" * 334, "1,000"),
        ("5000d6+5001d6", "10,000"),
        ("5000d6; 5001d6", "10,000"),
        ("{5000d6,abs(5001d6)[a]}", "10,000"),
        ("(d100*d100+1)d6", "10,000"),
        ("(d6000)d6+(d6000)d6", "10,000"),
        ("d1000000rr<1000000", "100,000"),
        ("d1000000!>1", "100,000"),
    ],
)
def test_limits_are_named(text, limit):
    with pytest.raises(UsageError, match=limit):
        parse_expressions(text)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("1d20+5 adv", "2d20kh1+5"),
        ("d4+к20 attack DIS", "d4+2к20kl1"),
        ("3d6 e", "3d6!"),
        ("6d6 t4", "6d6cs>=4"),
        ("6d6+1 h3", "6d6kh3+1"),
        ("4d6kh3 h2", "6d6kh2"),
        ("4d6 min2", "4d6min2"),
        ("1d20cs>19+5", "1d20+5"),
        ("2d20kh1cs>15+d4", "2d20kh1+d4"),
        ("1d20cs20", "1d20"),
        ("1d20d4", "1d20+d4"),
        *((text, None) for text in ("d6 advance", "d6 е", "5 adv", "d20cs>=11", "5d20cs>=19+1")),
        *((text, None) for text in ("d20cs>=10+d20cs>=10", "1d10!cs>=8", "0d6", "2d6dl2")),
    ],
)
def test_another_rollers_spelling_gets_ours(text, meant):
    warnings = find_misreadings(parse_expression(text))
    spellings = [str(warning.fix).split()[-1] for warning in warnings]
    assert spellings == ([meant] if meant else [])


@pytest.mark.parametrize(
    ("text", "part"), [("4d6>4", SuggestedFlag("--need")), ("d6; d8", suggest_command("roll"))]
)
def test_a_fix_carries_its_flag_or_command_as_data(text, part):
    with pytest.raises(UsageError) as caught:
        parse_expression(text)
    assert part in caught.value.fix.parts


PIECES = ["d", "к", "F", "%", "el", "stat", "ro", "rr", "!", "kh", "dl", "cs", "<", ">=", " ", "x"]
PIECES += ["d6", "d4", "min", "max", "floor(", "round(", "abs(", "[a]", *"{},;"]


@pytest.mark.slow
@given(
    st.text(max_size=20)
    | st.lists(st.sampled_from([*PIECES, *"01236+-*/()"]), max_size=9).map("".join)
)
@settings(max_examples=1500)
def test_any_string_gives_a_possible_total_or_our_own_error(text):
    try:
        expression = parse_expression(text)
        result = roll_expression(expression, RandomDice(random.Random(1)))
        if estimate_seconds(expression) < 0.02 and "!" not in text:
            assert result.total in compute_odds(expression).weights
    except UsageError as error:
        assert error.message
