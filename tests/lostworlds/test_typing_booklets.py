"""Typing a booklet in from paper: the skeleton, pages as printed, the check, and proofreading."""

import random
import re
from pathlib import Path

import pytest

from kubik.storage.files.letters import fingerprint_booklet
from kubik.storage.tables.library import Library
from tests.support import LIBRARY, ROOT, SAMURAI, read, write

FILE = "house-rules/lost-worlds/copy.toml"
# Movement page 2 of the printed Samurai, in the order of the paper.
PAGE_2 = """2-49 10-13 18-37 26-00 34-41 42-00
4-00 12-13 20-31 28-13 36-13 44-00
6-00 14-49 22-49 30-49 38-00 46-27
8-19 16-57 24-13 32-13 40-49 48-00"""


def type_samurai(pages, spell="{}-{}".format, joint=" "):
    """Writes the Samurai as `copy`, with only these movement pages, each in a shuffled order."""
    text = (ROOT / "tables/lost-worlds/samurai.toml").read_text("utf-8")
    lines = [text.partition("[movement.close]")[0], "[movement]"]
    for page in pages:
        pairs = [
            spell(own, cell) for (theirs, own), cell in SAMURAI.cells.items() if theirs == page
        ]
        random.Random(page).shuffle(pairs)
        lines.append(f'{page} = """{joint.join(pairs)}"""')
    return write(FILE, "\n".join(lines) + "\n")


def problems(kubik):
    return [line for line in kubik.error("rules check").splitlines() if line.startswith("Error")]


@pytest.mark.parametrize(
    ("spell", "joint"), [("{}-{}", " "), ("{} – {:02}", ", "), ("{}—{}", "\n\n"), ("{}−{}", ";\t")]
)
def test_pages_typed_as_printed_give_the_same_booklet(spell, joint):
    type_samurai(range(2, 65, 2), spell.format, joint)
    typed = Library.at(None, Path()).booklets["copy"]
    assert typed.cells == SAMURAI.cells
    rules = LIBRARY.booklets.rules
    assert fingerprint_booklet(typed, rules) == fingerprint_booklet(SAMURAI, rules)


@pytest.mark.parametrize(
    "header", ["[movement]\n2", "[movement.mine]\nrows.2", "[movement.x.rows]\n2"]
)
def test_a_typed_page_changes_the_cells_of_a_base(kubik, header):
    write(FILE, f'base = "samurai"\n{header} = "36-7 26-00"')
    booklet = Library.at(None, Path()).booklets["copy"]
    assert booklet.cells == SAMURAI.cells | {(2, 36): 7}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('2 = "2-49 10 13"', "movement.2: “10” is not a pair"),
        ('2 = "2-49 10-13-18"', "movement.2: “10-13-18” is not a pair"),
        ('2 = "2-49 2-13"', "movement.2: Maneuver 2 is typed twice, with pictures 49 and 13."),
        ('2 = "2-94"', "movement.2: There is no picture 94."),
        ('two = "2-49"', "movement.two: A movement page goes under its number."),
    ],
)
def test_a_slip_is_named_with_its_page(kubik, line, cause):
    write(FILE, f'base = "samurai"\n[movement]\n{line}')
    [problem] = problems(kubik)
    assert cause in problem


def test_a_half_typed_booklet_has_each_lack_named_once(kubik):
    path = type_samurai(range(2, 21, 2))
    text = path.read_text("utf-8").replace("36-13", "", 1)
    write(FILE, re.sub(r"(?s)\[pictures\.2\d\].*?\n\n", "", text))
    pictures, pages, cell = problems(kubik)
    assert pictures.endswith("These pictures are missing: 21, 23, 25, 27, 29.")
    assert "These movement pages are missing: 22, 24, 28, 30," in pages
    assert cell.endswith("Movement page 2 has no picture for maneuver 36.")
    assert "36-??" in kubik("rules show copy 2")
    assert kubik.json("duel samurai fencer --seed 1")["result"] != "unfinished"


def test_rules_show_prints_a_page_as_the_paper_has_it(kubik):
    heading, *rows = kubik("rules show samurai 2").splitlines()
    assert heading == "Movement page 2"
    assert [row.split() for row in rows] == [row.split() for row in PAGE_2.splitlines()]
    assert kubik("rules show samurai 50").split()[3:7] == ["50-45", "54-9", "58-41", "62-19"]
    assert kubik("rules show samurai 3").splitlines()[1:] == [
        "  no thrusts",
        "  if on 53, turn to 7",
    ]
    assert len(kubik.json("rules show samurai pages")["pages"]) == 64
    assert "nothing on page 66" in kubik.error("rules show samurai 66")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_skeleton_is_checked_and_its_examples_are_sound(kubik, language):
    path = kubik.json(f"--lang {language} rules new Dwarf King")["path"]
    assert Path(path) == Path("house-rules/lost-worlds/dwarf-king.toml")
    assert list(read(path)["movement"]) == [str(page) for page in range(2, 65, 2)]
    assert len(problems(kubik)) == 3
    examples = re.compile(r"(?m)^# (?=(\d+|blue|only|never) = )")
    write(path, examples.sub("", Path(path).read_text("utf-8")))
    assert len(Library.at(None, Path()).booklets.read_unchecked("dwarf-king").pictures) == 32


def test_the_skeleton_replaces_nothing_and_is_undone(kubik):
    kubik("rules new dwarf")
    assert "exists already" in kubik.error("rules new Dwarf")
    assert "rules copy samurai" in kubik.error("rules new samurai")
    assert "already" in kubik.error("rules new game")
    kubik("undo")
    kubik(["rules", "new", '../"x"'])
    assert [path.name for path in Path().rglob("*.toml") if path.is_file()] == ["x.toml"]
    assert read("house-rules/lost-worlds/x.toml")["name"] == '../"x"'
