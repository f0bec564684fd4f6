import subprocess

import pytest

from tests.support import KUBIK, hero_card, process


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ("--dice 3,2", "el: [3, 2: 6 + 2] = 8"),
        ("2d6+3 --need 9 --dice 4,2", "2d6+3: [4, 2] + 3 = 9 · need 9: success"),
        ("2d6+3 --need 9 --dice 4,1", "2d6+3: [4, 1] + 3 = 8 · need 9: failure"),
        ("1d20+6 dex save --dice 3", "1d20+6 dex save: [3] + 6 = 9"),
        ("d6+12 --dice 2", "d6+12: [2] + 12 = 14"),
        ("-1d4+6 --dice 3", "-1d4+6: −[3] + 6 = 3"),
        ("-4d6kh3 --dice 1,2,3,4", "-4d6kh3: −[(1), 2, 3, 4] = −9"),
        ("-d4 --dice 3", "-d4: −[3] = −3"),
        ("2d6!k1 --dice 6,4,5", "2d6!k1: [6!+4, (5)] = 10"),
        ("3d6ro1cs>=5 --dice 1,5,2,6", "3d6ro1cs>=5: [1→5*, 2, 6*] = 2"),
        ("stat --dice 6,6,6,6", "stat: [6, 6, 6, 6] = 19"),
        ("'(d4 + 1) * 2' --dice 2", "(d4 + 1) * 2: ([2] + 1) × 2 = 6"),
        ("d6 '[/b] :skull:' --dice 2", "d6 [/b] :skull:: [2] = 2"),
    ],
)
def test_one_clear_line(kubik, line, printed):
    assert kubik(f"roll {line}") == printed + "\n"


def test_need_tests_the_total_once(kubik):
    (roll,) = kubik.json("roll 1d20+5 --need 6 --dice 1")["rolls"]
    assert (roll["total"], roll["dice"], roll["success"]) == (6, [1], True)


def test_a_seed_repeats(kubik):
    first, again, other = (kubik(f"roll 10d20 --times 3 --seed {seed}") for seed in (1, 1, 2))
    assert first == again != other
    assert len(set(first.splitlines())) == 3


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("2d6 --dice 1", "Too few"),
        ("2d6 --dice 1,2,3", "Too many"),
        ("2d6 --dice 1,7", "shows 7"),
        ("d6 --times 2 --dice 1", "Too few"),
        ("d6 --dice x", "whole numbers"),
        ("--times 1000001", "1,000,000"),
        ("11d6 --times 1000000", "10,000,000"),
        ("6/(d2-1) --times 50 --seed 1", "zero"),
        ("d6 --ned 3", "--need"),
        ("--stat luck", "--hero"),
    ],
)
def test_bad_rolls_print_nothing_but_the_error(kubik, line, words):
    result = kubik.run(f"roll {line} --json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


def test_a_syntax_error_points_at_its_place(kubik):
    assert "  4d6r1\n     ^\n" in kubik.error("roll 4d6r1", 2)


def test_a_characteristic_and_a_skill_lower_the_need(kubik):
    """The rulebook's thief needs 16, and 13 with his dexterity and skill."""
    hero_card(more="[skills]\nthievery = 1", dexterity=16)
    rolled = kubik.json("roll --need 16 --hero bo --stat ловкость --skill thievery --dice 5,1")
    assert (rolled["need"], rolled["chance"], rolled["rolls"][0]["success"]) == (13, "1/3", True)


def test_times_streams_and_a_closed_pipe_is_no_traceback():
    line = [*KUBIK, "roll", "--times", "1000000"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        assert child.stdout.readline().startswith(b"el:")
        child.stdout.close()
        assert child.stderr.read() == b""


def test_odds_as_json(kubik):
    odds = kubik.json("odds 4d6kh3 --need 18")
    assert (odds["outcomes"]["3"], odds["mean"], odds["chance"]) == (
        "1/1296",
        "15869/1296",
        "7/432",
    )
    assert list(kubik.json("odds 2d6-3")["outcomes"]) == [str(total) for total in range(-1, 10)]


def test_fractions_longer_than_python_prints_by_default(kubik):
    assert len(kubik.json("odds 10000d6kl1")["outcomes"]["6"]) > 7000


@pytest.mark.parametrize(
    "text", ["d6", "100d100", "10d6!", "d20*d20*d20", "d100*" + "9" * 300, "7", "d1000"]
)
def test_the_chart_fits_the_screen(kubik, text):
    lines = kubik(f"odds {text} --need 40").splitlines()
    assert len(lines) <= 24
    assert max(map(len, lines[1:])) <= 80
    assert "at least" in "".join(lines)
    assert ("9 deep" in "".join(lines)) == ("!" in text)


def test_version_and_completion(kubik):
    assert kubik("--version").startswith("kubik 0.")
    asked = {"_KUBIK_COMPLETE": "complete_bash", "COMP_WORDS": "kubik hero un", "COMP_CWORD": "2"}
    assert process(env=asked).stdout.split() == [b"undo", b"unequip"]


def test_a_mistyped_command_gets_a_suggestion(kubik):
    assert "“advance”" in kubik.error("advanse", 2)
    assert "before the command" in kubik.error("money 1 --lang en", 2)
