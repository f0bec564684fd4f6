import json
import re
import subprocess

import pytest

from kubik.commands.plain_roll import run_plain_roll
from tests.support import KUBIK, hero_card, monster, process, read, samurai_card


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
        ("3d6min2max5 --dice 1,6,3", "3d6min2max5: [1↑2, 6↓5, 3] = 10"),
        ("(d4)d6 --dice 2,5,6", "(d4)d6: ([2])d6 [5, 6] = 11"),
        ("0d6", "0d6: [] = 0"),
        ("ceil(d6/2) --dice 3", "ceil(d6/2): ceil([3] / 2) = 2"),
        ("{2d6,d12}kh1 --dice 3,4,9", "{2d6,d12}kh1: {([3, 4] = 7), [9]} = 9"),
        ("d6[fire]+2[огонь] --dice 3", "d6[fire]+2[огонь]: [3] fire + 2 огонь = 5"),
        ("'d20+5 hit; 2d6' --dice 9,1,2", "d20+5 hit: [9] + 5 = 14\n2d6: [1, 2] = 3"),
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
        ("'d6; d8' --times 500001", "1,000,000"),
        ("'d6; 2d'", "sides"),
        ("(d2!*500)d2 --dice " + "2," * 10 + "1", "10,000"),
        ("--hero pip", "--stat"),
        ("d6 --ned 3", "--need"),
        ("--stat luck", "--hero"),
    ],
)
def test_bad_rolls_print_nothing_but_the_error(kubik, line, words):
    result = kubik.run(f"roll {line} --json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


def test_several_rolls_take_turns_and_say_which_they_are(kubik):
    rolled = kubik.json("roll 'd20+5 hit; d6[fire]' --times 2 --dice 1,2,3,4")["rolls"]
    assert [(r["expression"], r["label"], r["total"]) for r in rolled] == [
        ("d20+5", "hit", 6), ("d6[fire]", "", 2), ("d20+5", "hit", 8), ("d6[fire]", "", 4),
    ]  # fmt: skip
    assert rolled[1]["terms"][0]["label"] == "fire"


@pytest.mark.parametrize("command", ["roll 1d20cs>19+5 --dice 20", "odds 1d20cs>19+5"])
def test_a_misread_roll_is_made_as_written_with_a_warning(kubik, command):
    result = kubik.run(f"{command} --json")
    document = json.loads(result.stdout)
    assert (document["rolls"][0]["total"] if "rolls" in document else document["max"]) == 6
    assert "write 1d20+5\n" in result.stderr


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize(
    "line",
    ["", "4d6kh3", "-1d4 + 6 удар", "-h", "d20+5 adv", "d6; 2к8!", "4d6r1", "d6; 1/0", "d6 \udcf3"],
)
def test_a_roll_is_the_same_without_the_option_parser(kubik, monkeypatch, capsys, line, language):
    monkeypatch.setenv("KUBIK_LANG", language)
    monkeypatch.setattr("random.getrandbits", lambda bits: 7)
    parsed = kubik.run(["roll", *line.split()])
    code = run_plain_roll(line.split())
    assert (code, *capsys.readouterr()) == (parsed.exit_code, parsed.stdout, parsed.stderr)
    assert parsed.output


ROLLS = '[rolls]\n"long sword" = "1d20+5 hit; 2d6"\n"топор" = "к8+1"\ninitiative = "d20"'


@pytest.mark.parametrize(
    ("name", "faces", "totals"),
    [
        ("Long Sword", "10,1,2", [15, 3]),
        ("long sword-2 goblin 2", "10,1,2", [13, 3]),
        ("топором", "4", [5]),
        ("топор*2", "4", [10]),
    ],
)
def test_a_roll_by_its_name_on_a_card(kubik, name, faces, totals):
    hero_card(more=ROLLS)
    rolled = kubik.json(f"roll {name} --hero bo --dice {faces}")["rolls"]
    assert [(each["hero"], each["total"]) for each in rolled] == [("Bo", n) for n in totals]


def test_each_card_makes_its_own_roll_of_that_name(kubik):
    hero_card(more=ROLLS, speed=16), hero_card("Al")
    samurai_card("Kenji", "['броски']\ninitiative = '2d4'")
    result = kubik.run("roll initiative --hero bo,al,kenji --dice 20,1,2")
    assert (
        result.stdout == "Bo · initiative · d20: [20] = 20\nKenji · initiative · 2d4: [1, 2] = 3\n"
    )
    assert "Al has no such roll" in result.stderr
    checked = kubik.json("roll initiative --hero bo --stat speed --need 13 --dice 11")
    assert (checked["need"], checked["chance"]) == (11, "1/2")
    assert "“initiative”?" in kubik.error("roll initiativ3 --hero bo", 2)


def test_named_rolls_at_the_prompt(kubik):
    hero_card(more=ROLLS), hero_card("Al", more="[rolls]\ninitiative = '7'"), monster("slug", 1)
    said = kubik.play("party bo al", "roll initiative", "бросок bo топор", "roll initiative al")
    assert re.findall(r"(\w+) · (\w+) ·", said) == [
        ("Bo", "initiative"), ("Al", "initiative"), ("Bo", "топор"), ("Al", "initiative"),
    ]  # fmt: skip
    said = kubik.play("battle bo vs slug", "roll топор slug", "{1,2}kh1", "(1 + 1)d1", "abs(-3)")
    assert "Bo · топор · к8+1 slug: " in said
    assert all(text in said for text in ("kh1: 2", "[1, 1] = 2", "abs(-3): 3"))


def test_named_rolls_are_set_shown_and_checked(kubik):
    card = hero_card(more="[rolls]\naxe = 'd8'  # from home\nbow = '2d'")
    assert "bo.toml, rolls.bow: A die needs" in kubik.error("roll bow --hero bo")
    assert [each["key"] for each in kubik.json("hero check bo")["warnings"]] == ["rolls.bow"]
    assert "sides" in kubik.error("hero set bo rolls.sling=d", 2)
    kubik("hero set bo rolls.Axe=-d10 rolls.bow= 'rolls.long sword=+2'")
    assert read(card)["rolls"] == {"axe": "-d10", "long sword": "+2"}
    assert "# from home" in card.read_text("utf-8")
    assert "axe -d10 · long sword +2" in kubik("hero show bo")


def test_a_card_with_notes_under_rolls_still_opens(kubik):
    card = hero_card(top="rolls = [14, 9]")
    kubik("hero damage bo 1")
    assert "Rename" in kubik.error("hero set bo rolls.axe=d8")
    assert read(card)["rolls"] == [14, 9]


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
