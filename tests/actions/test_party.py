"""The party, lists of cards, group checks and the journal."""

import time
from pathlib import Path

import pytest

from tests.support import hero_card, read, samurai_card, snapshot, write

TODAY = time.strftime("%Y-%m-%d")


@pytest.fixture(autouse=True)
def heroes(empty_folder):
    hero_card("A", dexterity=16), hero_card("B"), hero_card("C", dexterity=4)


def values(key, names="abc"):
    return [read(f"{name}.toml").get(key) for name in names]


def rows(kubik, line="party"):
    return [(each["name"], each["row"]) for each in kubik.json(line)["party"]]


def test_the_party_is_set_changed_and_shown(kubik):
    assert kubik.json("party")["party"] == []
    assert kubik.json("party a b --back b")["party"][1] == {
        "name": "B",
        "path": "b.toml",
        "row": "back",
        "wage": None,
    }
    write("party.toml", "# since spring\n" + Path("party.toml").read_text())
    assert rows(kubik, "party --add c a") == [("A", "front"), ("B", "back"), ("C", "front")]
    Path("a.toml").unlink()
    assert "party --remove a.toml" in kubik.error("hero rest party")
    kubik("party --remove a --back c --front b")
    assert rows(kubik) == [("B", "front"), ("C", "back")]
    assert Path("party.toml").read_text().startswith("# since spring")
    hero_card("D"), samurai_card("Kenji")
    assert "not in the party" in kubik.error("party --back d")
    assert "Lost Worlds" in kubik.error("party --add kenji")


@pytest.mark.parametrize("takers", ["a b c", "party", "a,b,c", "отряд", "a,b c"])
def test_coins_given_to_several_are_split_with_the_odd_ones_to_the_first(kubik, takers):
    kubik("party a b c"), kubik(f"hero give {takers} --coins 401")
    assert (values("coins"), values("items")) == ([5135, 5133, 5133], [None] * 3)


def test_a_giver_in_the_party_pays_the_others(kubik):
    kubik("party a b c"), kubik("hero give party 3 ecu --from b")
    assert values("coins") == [5150, 4700, 5150]


@pytest.mark.parametrize(
    ("words", "items"),
    [
        ("rope torch", {"rope": 1, "torch": 1}),
        ("chain mail, rope", {"chain mail": 1, "rope": 1}),
        ("3 torches", {"torch": 3}),
        ("rope of climbing", {"rope of climbing": 1}),
        ("b letter", {"b letter": 1}),
    ],
)
def test_known_things_are_given_one_by_one_and_a_new_name_stays_whole(kubik, words, items):
    kubik(f"hero give a {words}")
    assert {item["name"]: item.get("count", 1) for item in read("a.toml")["items"]} == items


def test_damage_healing_and_experience_go_to_each_in_full_and_the_dead_are_left_out(kubik):
    kubik("party a b c"), kubik("hero damage party 2d6 --dice 3,4"), kubik("hero heal a,b 2")
    assert [life["current"] for life in values("life")] == [95, 95, 93]
    kubik("hero damage c 500")
    assert "C is dead" in kubik.run("advance party --xp 30").stderr
    assert values("xp") == [30, 30, None]
    assert "dead" in kubik.error("advance c --xp 1")


def test_hero_undo_of_several_takes_back_the_last_change_to_any_of_them(kubik):
    kubik("hero damage a 1"), kubik("hero damage b 2"), kubik("hero damage c 3"), kubik("party a b")
    kubik("hero undo party")
    assert [life.get("current") for life in values("life")] == [99, None, 97]


def test_reading_commands_take_lists_too(kubik):
    kubik("party a b")
    assert [each["melee"] for each in kubik.json("ac party")["cards"]] == [8, 10]
    for line in ("hero show party", "hero list party", "hero check party", "tf a,b"):
        assert len(kubik.json(line)["cards"]) == 2
    assert kubik("hero show party --format html").count("</article>") == 2
    assert "several cards" in kubik.error("attack party goblin", 2)


@pytest.mark.parametrize(
    "six", ["6 goblin", "goblin*6", "6 goblins", "6 гоблинов", "'6 goblins'", "2 гоблина 4*goblin"]
)
def test_a_number_stands_for_that_many(kubik, six):
    assert len(kubik.json(f"duel a vs {six} --max-rounds 1")["fighters"]) == 7


@pytest.mark.parametrize(
    ("words", "name"),
    [("2 wolves", "Wolf"), ("2 волка", "Wolf"), ("5 крыс", "Giant rat"), ("5 троллей", "Troll")],
)
def test_plurals(kubik, words, name):
    assert kubik.json(f"duel a vs {words} --max-rounds 1")["fighters"][1]["name"] == name


def test_a_card_file_of_that_very_name_comes_first_and_is_left_alone(kubik):
    hero_card("Party"), hero_card("6").rename("6.toml"), hero_card("Comma").rename("a,b.toml")
    kubik("hero damage party 1"), kubik("hero damage a,b 2")
    assert [life.get("current") for life in values("life", ["party", "a,b", "a"])] == [99, 98, None]
    assert len(kubik.json("duel 6 goblin --max-rounds 1")["fighters"]) == 2
    before = snapshot()
    assert "something else" in kubik.error("party a b")
    assert (snapshot(), Path("journal.md").exists()) == (before, False)


def test_a_group_check_rolls_for_each(kubik):
    kubik("party a b")
    line = "roll --need 14 --hero party --hero c --hero wolf --stat"
    rolls = kubik.json(f"{line} dexterity --dice 5,1,5,1,6,4,5,2")["rolls"]
    assert [(r["hero"], r["total"], r["need"], r["success"]) for r in rolls] == [
        ("A", 13, 12, True),
        ("B", 13, 14, False),
        ("C", 16, 16, True),
        ("Wolf", 14, 14, True),
    ]
    assert kubik.json(f"{line} speed --rolled 1,2,3,12")["rolls"][3]["need"] == 12
    assert "3 totals" in kubik.error(f"{line} speed --rolled 1,2,3", 2)
    assert "C: a check of dexterity, need 16: 16, success" in Path("journal.md").read_text()


def test_the_journal_is_kept_where_there_is_a_party_and_only_ever_grows(kubik):
    kubik("hero damage a 1")
    assert not Path("journal.md").exists()
    texts = [b""]
    for line in (
        "party a b",
        "hero damage a 5",
        "undo",
        "note by the mill",
        "redo",
        "undo",
        "undo",
    ):
        kubik(line)
        text = Path("journal.md").read_bytes()
        assert text.startswith(texts[-1]) and text != texts[-1]
        texts.append(text + b"Mira's own line")
        write("journal.md", texts[-1])
    kubik("hero damage a 5 --dry-run")
    entries = [entry["text"] for entry in kubik.json("journal")["entries"]]
    assert entries[:5] == [
        "The party: A, B.",
        "Mira's own line",
        "A: life 99 → 94",
        "Mira's own line",
        "Taken back: hero damage a 5",
    ]
    assert Path("journal.md").read_text().count(f"## {TODAY}") == 1


def test_users_text_stays_text_in_the_journal(kubik):
    text = "<script>x</script> *a* [b](c) `d` &amp; \\ \n## 1999-01-01 \x1b[2J"
    kubik(["note", text])
    written = Path("journal.md").read_text()
    assert not any(sign in written for sign in ("<", " *a", "b](c", " `d", "\n## 1999", "\x1b"))
    (entry,) = kubik.json("journal --all")["entries"]
    assert entry["text"] == "<script>x</script> *a* [b](c) `d` &amp; \\ ## 1999-01-01 [2J"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_a_journal_that_a_player_saved_keeps_its_encoding_and_line_ends(kubik, encoding):
    write("journal.md", "# Наш поход\r\n## 2020-01-01\r\nбыло дело".encode(encoding))
    kubik("party a"), kubik("note привет"), kubik("hero damage a 1")
    text = Path("journal.md").read_bytes().decode(encoding)
    assert (text.count("\n"), text.count("## ")) == (text.count("\r\n"), 2)
    assert [e["text"] for e in kubik.json("journal")["entries"]][1:] == [
        "привет",
        "A: life 100 → 99",
    ]
    assert kubik.json("journal --all")["entries"][1]["text"] == "было дело"


@pytest.mark.parametrize(("last", "count"), [("23:40", 2), ("12:00", 1)])
def test_an_evening_goes_on_past_midnight(kubik, last, count):
    write("journal.md", f"## 2020-01-01\n- {last} one\n## 2020-01-02\n- 00:10 two\n")
    assert len(kubik.json("journal")["entries"]) == count


def test_a_journal_that_is_something_else_is_left_alone_and_stops_only_a_note(kubik):
    Path("journal.md").mkdir()
    assert "something else" in kubik.run("party a").stderr
    assert rows(kubik) == [("A", "front")]
    assert "something else" in kubik.error("note hello")
