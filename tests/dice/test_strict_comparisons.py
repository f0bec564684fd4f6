"""Roll20 reads `<` and `>` as `<=` and `>=`, and kubik does not."""

import pytest

from kubik.dice.misreadings import find_misreadings
from kubik.dice.notation import parse_expression


@pytest.mark.parametrize(
    ("text", "count", "inclusive"),
    [
        ("2d6ro<2", 1, "2d6ro<=2"),
        ("2К6RO>5+1", 1, "2К6RO>=5+1"),
        ("2d6rr<3", 1, "2d6rr<=3"),
        ("3d6!>5", 1, "3d6!>=5"),
        ("3d6!!<2", 1, "3d6!!<=2"),
        ("5d10cs>7", 1, "5d10cs>=7"),
        ("4dFcs>-1", 1, "4dFcs>=-1"),
        ("{d6,d8}cs<3", 1, "{d6,d8}cs<=3"),
        ("(1d4)d6ro<2cs>4[ro<3]", 2, "(1d4)d6ro<=2cs>=4[ro<3]"),
    ],
)
def test_each_strict_comparison_gets_a_warning_with_the_inclusive_roll(text, count, inclusive):
    fixes = [warning.fix for warning in find_misreadings(parse_expression(text))]
    assert fixes == [f"To take it in, write {inclusive}"] * count


@pytest.mark.parametrize("text", ["2d6ro<=2", "2d6ro1", "3d6!>=5", "d6[cs>4]", "d6rr<6", "d6!>1"])
def test_no_other_roll_does(text):
    assert find_misreadings(parse_expression(text)) == []


@pytest.mark.parametrize("command", ["roll 2d6ro<2 --dice 2,2", "odds 2d6ro<2", "roll 2d6ro<2"])
def test_the_roll_is_made_as_written(kubik, command):
    result = kubik.run(command)
    assert "“ro<2” leaves out 2 here" in result.stderr and result.exit_code == 0
    assert kubik("roll 2d6ro<2 --dice 2,1,5") == "2d6ro<2: [2, 1→5] = 7\n"
