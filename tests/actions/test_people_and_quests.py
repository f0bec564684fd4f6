from pathlib import Path

import pytest

from tests.support import hero_card, read, visible, write


@pytest.fixture(autouse=True)
def party(kubik):
    hero_card(), hero_card("Jo"), kubik("party bo jo")


def people(kubik):
    return {each["name"]: each["notes"] for each in kubik.json("people")["people"]}


def statuses(kubik):
    return {each["name"]: each["status"] for each in kubik.json("quest")["quests"]}


def test_notes_add_up_under_one_name_in_any_case(kubik):
    kubik.play(
        "кто Прохор староста, хромой", "кто Прохора видели у мельницы", "кто Старый Ян: глух"
    )
    assert people(kubik) == {
        "Прохор": ["староста, хромой", "видели у мельницы"],
        "Старый Ян": ["глух"],
    }


def test_a_name_alone_shows_the_notes_and_the_journals_mentions(kubik):
    kubik("person Прохор староста"), kubik("note Спросить Прохора про ключ"), kubik("note Дождь")
    before = visible()
    shown = kubik("person прохор")
    assert "староста" in shown and "Спросить Прохора про ключ" in shown and "Дождь" not in shown
    assert "Прохор" in kubik.error("person Прахор", code=2) and visible() == before


def test_somebody_is_invented_by_the_seed_and_never_under_a_known_name(kubik):
    first = kubik.json("person --seed 1 --dry-run")["people"][0]
    assert kubik.json("person --seed 1")["people"][0] == first and first["notes"][0].count(",") >= 2
    write("a.md", "# Names\n\n| d2 | Name |\n|-|-|\n| 1-2 | Ygg |\n")
    kubik("person"), kubik("person")
    assert list(people(kubik)) == [first["name"], "Ygg", "Ygg 2"]


def test_a_person_is_corrected_forgotten_and_brought_back_by_undo(kubik):
    kubik.play("person Ann a smith", "person Ann lies", "person Ann erase lies")
    kubik.play("person Ann rename Anna")
    assert people(kubik) == {"Anna": ["a smith"]}
    kubik.play("person Anna forget")
    assert people(kubik) == {}
    kubik("undo")
    assert people(kubik) == {"Anna": ["a smith"]}


def test_a_persons_text_stays_text(kubik):
    text = '[bold]x[/] "y" -- z ! <b>'
    kubik.play(f"person Ann {text}")
    assert people(kubik) == {"Ann": [text]} and text in kubik("people")
    kubik(["person", "Eve\x1b[2J", "a\x1b]0;x\x07\n# b"])
    journal = Path("journal.md").read_text("utf-8")
    assert "\x1b" not in kubik("people") + journal and "\n# b" not in journal


def test_a_quest_pays_once_and_as_advance_would(kubik):
    kubik("hire wolf 1"), kubik.play("задание Колокол 10 экю 200 опыта")
    assert statuses(kubik) == {"Колокол": "open"} and read("bo.toml").get("xp", 0) == 0
    earned = kubik.json("advance bo --xp 200 --for quest --dry-run")["changes"][0]["to"]
    kubik.play("задание колокол выполнено")
    assert read("campaign.toml")["stash"]["coins"] == 1000
    assert read("bo.toml")["xp"] == read("jo.toml")["xp"] == earned > 0
    before = visible()
    kubik.error("quest Колокол --done"), kubik.error("quest Колокол --failed")
    assert visible() == before
    kubik("undo")
    assert statuses(kubik) == {"Колокол": "open"} and read("bo.toml").get("xp", 0) == 0


def test_a_failed_quest_pays_nothing_and_the_dead_earn_nothing(kubik):
    kubik("quest Rats --coins 50 --xp 10"), kubik("quest Bats --xp 10"), kubik("hero damage jo 500")
    kubik("quest rats --failed"), kubik("quest bats --done")
    assert statuses(kubik) == {"Rats": "failed", "Bats": "done"}
    assert read("campaign.toml")["stash"]["coins"] == 0
    assert read("bo.toml")["xp"] > 0 == read("jo.toml").get("xp", 0)


@pytest.mark.parametrize(
    "line",
    [
        "quest Rats --coins soon",
        "quest Rats --coins=-5",
        "quest Rats --xp=-5",
        "quest Rats --done --failed",
        "quest Nothing --done",
        "quest --xp 5",
        "person '' tall",
    ],
)
def test_bad_input_changes_nothing(kubik, line):
    kubik("quest Rats")
    before = visible()
    result = kubik.run(line)
    assert result.exit_code in (1, 2) and result.stderr.startswith("Error: ")
    assert visible() == before


def test_a_hand_edit_and_its_comments_outlive_a_change(kubik):
    write("campaign.toml", '# ours\nday = 4\n\n[[people]]\nname = "Ann" # the smith\nhat = "red"\n')
    kubik("person Ann owes us"), kubik("quest Rats")
    text = Path("campaign.toml").read_text("utf-8")
    assert "# ours" in text and '"Ann" # the smith' in text and 'hat = "red"' in text
    assert people(kubik) == {"Ann": ["owes us"]}


def test_a_member_drinks_from_the_stash_but_not_in_a_battle(kubik):
    kubik("loot 2 healing potions"), kubik("hero damage bo 60")
    kubik.play("use bo healing potion 25")
    assert read("bo.toml")["life"]["current"] == 65 and not read("bo.toml").get("items")
    assert read("campaign.toml")["stash"]["items"][0].get("count", 1) == 1
    kubik("battle start rat --manual")
    assert "healing potion" in kubik.error("hero use bo healing potion")
