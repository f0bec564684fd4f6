"""`find`."""

import pytest

from tests.support import hero_card, write

CAMPAIGN = """
[stash]
items = [{ name = "медный ключ", count = 2 }]

[[people]]
name = "Прохор"
notes = ["староста", "носит связку ключей"]

[[quests]]
name = "Колокол"
status = "done"
notes = ["дверь отперли ключом"]
"""


@pytest.fixture(autouse=True)
def party(kubik, empty_folder):
    hero_card("Ann"), hero_card("Bo")
    kubik("party ann")


def found(kubik, words):
    return [(each["where"], each["text"]) for each in kubik.json(f"find {words}")["found"]]


@pytest.mark.parametrize("word", ["ключ", "КЛЮЧА", "ключом", "ключи", "ключей"])
def test_every_source_is_searched_in_any_case(kubik, word):
    hero_card("Ann", more='[[items]]\nname = "ржавый ключ"')
    hero_card("Bo", more='[[items]]\nname = "ключ от склепа"')
    write("campaign.toml", CAMPAIGN)
    kubik("note Мельник спросил о ключе"), kubik("note Заключили сделку")
    assert found(kubik, word) == [
        ("Ann", "ржавый ключ"),
        ("Bo", "ключ от склепа"),
        ("stash", "медный ключ"),
        ("people", "Прохор: староста; носит связку ключей"),
        ("quests", "Колокол: дверь отперли ключом"),
        ("journal", "Мельник спросил о ключе"),
    ]
    assert "  Bo (not in the party): ключ от склепа\n  The stash: медный ключ ×2\n" in kubik(
        f"find {word}"
    )


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("замок", "У замка стража"),
        ("замка", "Замок пуст"),
        ("верёвка", "Спустились по веревке"),
        ("пайков", "Остался паёк"),
        ("медного ключа", "Ключ оказался медным"),
        ("wolves", "A wolf howls"),
        ("key", "Two keys"),
    ],
)
def test_a_word_is_found_in_another_form(kubik, query, text):
    kubik(["note", text]), kubik("note Медный таз, monkey")
    assert found(kubik, query) == [("journal", text)]


def test_a_ware_is_found_by_its_name_in_either_language(kubik):
    kubik.play("give ann torch")
    assert found(kubik, "факелом") == [("Ann", "факел")]
    assert found(kubik, "torches")[0] == ("Ann", "torch")


def test_what_was_undone_is_found_only_once_it_is_redone(kubik):
    kubik("loot sceptre"), kubik("undo")
    assert found(kubik, "sceptre") == []
    assert "Nothing has “sceptre” in it." in kubik("find sceptre")
    kubik("redo")
    assert {where for where, _text in found(kubik, "sceptre")} == {"stash", "journal"}


def test_the_marks_are_not_searched(kubik):
    kubik("day +1")
    assert found(kubik, "dawn") == []


def test_many_findings_keep_to_a_screen_and_say_how_to_see_all(kubik):
    write("journal.md", "## 2020-01-01\n" + "".join(f"- 20:00 key {n}\n" for n in range(60)))
    lines = kubik("find key").splitlines()
    assert len(lines) <= 20
    assert lines[1] == "  2020-01-01 key 59"
    assert lines[-1].endswith("kubik find key --all")
    assert kubik.play("find key all").count("2020-01-01") == len(found(kubik, "key")) == 60


def test_a_damaged_file_gets_a_warning_and_the_rest_is_searched(kubik):
    kubik("note The key")
    write("campaign.toml", "day = [")
    result = kubik.run("find key")
    assert (result.exit_code, "campaign.toml" in result.stderr) == (0, True)
    assert "The key" in result.stdout


@pytest.mark.parametrize(("words", "cause"), [("'.*'", "no word"), ("' '", "no word")])
def test_a_query_needs_a_word(kubik, words, cause):
    assert cause in kubik.error(f"find {words}", 2)
