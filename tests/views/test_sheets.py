from html.parser import HTMLParser
from pathlib import Path

import pytest

from tests.support import hero_card, read

NAMES = [
    "../../etc/x",
    "a/b\\c",
    "[/b] [bold]:skull:",
    "<script>alert(1)</script>",
    "\x1b[2J\x07evil\nname\u202e",
    "CON",
    "..",
    "*|`#",
]


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags = set()
        self.attributes = set()
        self.text = ""
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes |= {name for name, _value in attrs}

    def handle_data(self, data):
        self.text += data


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("flags", [["--booklet", "samurai"], ["--role", "warrior"]])
def test_a_name_stays_text_and_the_card_stays_here(kubik, name, flags):
    screens = [kubik(["hero", "new", name, *flags])]
    (path,) = Path().glob("*.toml")
    assert read(path)["name"] == name
    assert path.stem != "con"
    foe = "samurai" if "samurai" in flags else "rat"
    for line in (
        ["hero", "show", path],
        ["hero", "list"],
        ["advance", path, "--xp", "1"],
        ["duel", path, foe, "--record", "f"],
    ):
        screens.append(kubik(line))
    kubik(["advance", path, "--fight", "f"])
    for screen in screens:
        assert not set(screen) & set("\x1b\x07\u202e")
        assert name in screen or not name.isprintable() or screen is screens[2]
    page = Page(kubik(["hero", "show", path, "--format", "html"]))
    assert "script" not in page.tags
    assert name in page.text or not name.isprintable()
    assert "<" not in kubik(["hero", "show", path, "--format", "markdown"])


@pytest.mark.parametrize(
    ("card", "words"), [("ragna", "leather armour"), ("samurai", "wild swing"), ("troll", "club")]
)
def test_a_page_is_self_contained_and_markdown_is_square(kubik, card, words):
    kubik(f"hero show {card} --out sheet.html")
    html = Path("sheet.html").read_text("utf-8")
    assert not Page(html).attributes & {"src", "href"}
    assert "size: A4" in html and words in Page(html).text
    markdown = kubik(f"hero show {card} --format markdown")
    assert words in markdown
    for block in markdown.split("\n\n"):
        if block.startswith("|"):
            assert len({line.count("|") for line in block.splitlines()}) == 1


def test_a_heros_sheet_is_compact(kubik):
    sheet = kubik("hero show ragna")
    assert len(sheet.splitlines()) <= 40
    assert all(
        words in sheet for words in ("own  now", "█", "melee  ranged  magic", "short bow", "ecus")
    )


def test_the_samurais_sheet_has_its_plus_column(kubik):
    kubik("hero copy samurai Kenji")
    kubik("advance kenji --xp 12 --raise bash")
    (row,) = (line for line in kubik("hero show kenji").splitlines() if "bash" in line)
    assert row.split()[-5:] == ["orange", "36", "50", "+4", "+1"]


def test_the_list_shows_the_party_and_survives_a_broken_card(kubik):
    kubik("hero copy pip")
    kubik("hero copy samurai")
    kubik("duel pip rat --record fight.toml")
    Path("broken.toml").write_text("game = ")
    result = kubik.run("hero list")
    assert "Pip" in result.stdout
    assert "Samurai" in result.stdout
    assert "fight" not in result.stdout
    assert "broken.toml" in result.stderr


def test_the_card_has_tables_6_and_7_item_by_item(kubik):
    """The rulebook's two examples on one hero, but for the speed of the first."""
    hero_card(dexterity=15, speed=17, logic=8, more="[skills]\nsword = 1\nbow = 1")
    for ware in ("chain mail", "cloak", "long bronze sword", "hunting bow"):
        kubik(f"hero buy bo {ware} --equip")
    rows = [" ".join(line.split()) for line in kubik("hero show bo").splitlines()]
    assert {
        "start 10 10 10 1700 1700",
        "dexterity 15 −1",
        "logic 8 +1",
        "chain mail −7 −6 −3 −600 −600",
        "long bronze sword −550",
        "hunting bow −800",
        "total 2 1 7 470 220",
    } <= {*rows}


@pytest.mark.slow
def test_the_party_prints_a_page_each_with_all_that_play_needs(kubik):
    kubik("hero new Zed --role mage --level 15 --auto --seed 1")
    kubik("hero copy pip")
    kubik("party zed pip")
    _head, long, short = kubik("hero show party --format html").split("<article ")
    for sheet in (long, short):
        assert (sheet.count('class="pencil"'), sheet.count('class="notes"')) == (3, 1)
        assert "roll to hit" + "".join(map(str, range(1, 19))) in Page(sheet).text
    assert "font-size:10" in short and "font-size:10" not in long
