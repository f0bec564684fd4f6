import os
from collections import Counter
from pathlib import Path

import pytest

from tests.support import hero_card, monster, read, visible, write


def table(name, *rows, file="notes.md"):
    """Adds a table with a row for each face of its die to a file."""
    lines = [f"| {number} | {text} |" for number, text in enumerate(rows, 1)]
    text = "\n".join([f"## {name}\n", f"| d{len(rows)} | Result |", "|---|---|", *lines, "\n"])
    write(file, (Path(file).read_text("utf-8") if Path(file).exists() else "") + text)


def roll(kubik, words):
    return kubik.json(f"table {words}")["results"][0]


def steps(result):
    return [step["line"] for step in result["steps"]]


def test_the_list_has_the_folders_tables_before_kubiks_and_a_file_only_its_own(kubik):
    table("Smells", "tar", "roses"), table("Sounds", "a", "b", "c", file="deep/down/more.md")
    table("Hidden", "a", "b", file=".obsidian/x.md")
    listed = kubik.json("table")["tables"]
    assert [(each["name"], each["file"], each["die"], each["rows"]) for each in listed[:2]] == [
        ("Smells", "notes.md", "d2", 2),
        ("Sounds", "deep/down/more.md", "d3", 3),
    ]
    assert all(each["ready_made"] for each in listed[2:])
    assert len({each["id"] for each in listed}) == len(listed)
    assert [each["name"] for each in kubik.json("table --file notes.md")["tables"]] == ["Smells"]


@pytest.mark.parametrize(
    "name", ["notes.md:городские-слухи", "Городские слухи", "горо", "городских слухов", "СЛУХИ ГОР"]
)
def test_a_table_is_found_by_id_name_start_or_words(kubik, name):
    table("Городские слухи", "раз", "два")
    assert roll(kubik, f"{name} --roll 2")["text"] == "два"


def test_a_name_that_fits_several_or_none_is_refused(kubik):
    table("Day omens", "a", "b"), table("Night omens", "c", "d")
    assert "“Day omens” or “Night omens”" in kubik.error("table omens", code=2)
    assert "Did you mean “Night omens”" in kubik.error("table 'nigth omens'")


def test_a_last_number_is_the_roll_unless_it_is_part_of_the_name(kubik):
    table("Level", "a", "b"), table("Room 2", "c", "d"), table("Room 1", "e", "f")
    assert roll(kubik, "level 2")["text"] == "b"
    assert roll(kubik, "room 2")["table"] == "Room 2"
    assert "2 → d" in kubik.play("таблица room 2 2")
    assert "has no row for 3" in kubik.error("table level 3", code=2)


def test_rows_come_up_as_often_as_their_die_says_and_a_gap_never(kubik):
    write("a.md", "# Mood\n\n| 2d6 | Mood |\n|-|-|\n| 2-6 | low |\n| 7 | even |\n| 9-12 | high |\n")
    result = kubik.run("table mood --times 3100 --seed 1 --json")
    counts = Counter(each["text"] for each in kubik.json("table mood --times 3100")["results"])
    assert "line 7: No row has 8" in result.stderr
    # Of the 31 throws of two dice that are not 8, 15 are under 7, 6 are 7, and 10 are over 8.
    for text, throws in (("low", 15), ("even", 6), ("high", 10)):
        assert counts[text] == pytest.approx(100 * throws, abs=150)


def test_a_die_far_too_large_still_gives_a_row(kubik):
    write("a.md", "# Rare\n\n| d100000 | What |\n|-|-|\n| 1 | a |\n| 2 | b |\n")
    results = kubik.json("table rare --times 20 --seed 1")["results"]
    assert {each["text"] for each in results} == {"a", "b"}


@pytest.mark.parametrize(
    ("text", "faces", "rolled"),
    [
        ("2d6 days", "3,4", "2d6 [7] days"),
        ("`1d4+1` hours", "2", "1d4+1 [3] hours"),
        ("1к10 × 10 часов", "4", "1к10 × 10 [40] часов"),
        ("2d6 x 1,000 gp", "1,2", "2d6 x 1,000 [3000] gp"),
        ("3d6*10 and 2d4*5", "1,1,1,2,2", "3d6*10 [30] and 2d4*5 [20]"),
        ("`dice: 1d6` rats of Mod20 in room D4", "5", "1d6 [5] rats of Mod20 in room D4"),
    ],
)
def test_dice_are_thrown_in_place(kubik, text, faces, rolled):
    table("Odd", text, "b")
    assert roll(kubik, f"odd --roll 1 --dice {faces}")["rolled"] == rolled


@pytest.mark.parametrize(
    "link",
    [
        "[[Hats]]",
        "[[#Hats]]",
        "[a hat](#hats)",
        "[[other#Caps]]",
        "[[Caps]]",
        "[x](sub/other.md#caps)",
        "`dice: [[other#Caps]]`",
    ],
)
def test_a_link_to_a_table_is_rolled(kubik, link):
    table("Dress", f"Wears {link}.", "b"), table("Hats", "felt", "1d4 furs")
    table("Caps", "wool", "1d4 furs", file="sub/other.md")
    result = roll(kubik, "dress --roll 1 --dice 2,3")
    assert result["rolled"] == "Wears 1d4 [3] furs."


def test_no_link_leads_out_of_the_folder(kubik, tmp_path):
    table("Secret", "gold", "gold", file="secret.md")
    links = ["[x](../secret.md#secret)", "[[../secret]]", f"[x]({tmp_path.as_posix()}/secret.md)"]
    table("Probe", *links, file="game/notes.md")
    os.chdir("game")
    for number in (1, 2, 3):
        assert "gold" not in roll(kubik, f"probe {number}")["rolled"]


def test_a_file_elsewhere_may_link_to_its_neighbours(kubik, tmp_path):
    (
        table("Start", "[[next]]", "b", file="shelf/a.md"),
        table("Next", "x", "x", file="shelf/next.md"),
    )
    Path("game").mkdir(), os.chdir("game")
    assert roll(kubik, "start 1 --file ../shelf/a.md")["rolled"] == "x"


def test_a_table_may_refer_to_itself_and_a_circle_is_named(kubik):
    table("Tail", "wag [[Tail]]", "stop")
    assert roll(kubik, "tail --dice 1,1,2")["rolled"] == "wag wag stop"
    table("Ping", "[[Pong]]", "[[Pong]]"), table("Pong", "[[Ping]]", "[[Ping]]")
    assert "Ping → Pong → Ping" in kubik.error("table ping")


def test_a_result_that_takes_too_many_rolls_is_refused(kubik):
    for depth in range(4):
        table(f"Fan {depth}", *[f"[[Fan {depth + 1}]] " * 10] * 2)
    table("Fan 4", "a", "b")
    assert "at most 1,000 rolls" in kubik.error("table 'Fan 0'").replace("\u202f", ",")


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("1d4 Wolves", "battle 3 wolves"),
        ("A bear, two giant rats and 1d4 zombies.", "battle bear 2 giant rats 3 zombies"),
        ("1d4 goblins (asleep), a chief", "battle 3 goblins chief"),
        ("A goblin chief with 1d4 rats", "battle goblin-chief 3 rats"),
        ("Goblin (1d4)", "battle 3 goblin"),
        ("1к4 волка и вожак", "battle 3 волка вожак"),
        ("1d4 [[Wolf\\|wolves]]", "battle 3 wolves"),
        ("1d4 gnashes", "battle 3 gnashes"),
        ("Howls. `battle 1d4 wolves ambush`", "battle 3 wolves ambush"),
        ("`trap dexterity 9 damage 1d4` 1d4", "trap dexterity 9 damage 1d4"),
        ("1d4 wolves and a lost miller", None),
        ("Tracks of 1d4 wolves", None),
        ("1d4 Ragna", None),
        ("`undo` 1d4", None),
    ],
)
def test_a_result_that_names_only_monsters_is_offered_as_a_battle(kubik, text, step):
    monster("Gnash"), table("Foes", text, "b")
    assert steps(roll(kubik, "foes --roll 1 --dice 3")) == ([step] if step else [])


def test_an_offered_battle_has_the_verdict_of_encounter_and_waits_to_be_picked(kubik):
    table("Foes", "2 ogres", "b"), kubik("party ragna pip")
    (step,) = roll(kubik, "foes 1")["steps"]
    sized = kubik.json("encounter 2 ogres")
    assert (step["verdict"], step["death"]) == (sized["verdict"], sized["death"])
    assert not Path("current-battle.toml").exists()
    assert len(kubik.json("step --seed 1")["fighters"]) == 4


def test_a_roll_changes_no_file_but_a_partys_journal(kubik):
    table("Smells", "tar \x1b[2J<b>x</b>", "roses")
    before = visible()
    assert "\x1b" not in kubik("table smells 1") and visible() == before
    hero_card(), kubik("party bo"), kubik("table smells 2")
    assert "Table “Smells”: roses" in Path("journal.md").read_text("utf-8")


def test_a_file_that_cannot_be_read_is_named_and_hides_no_other(kubik):
    table("Smells", "tar", "roses")
    write("bad.json", '{"formula": "1d6",\n"results": [}'), write("big.md", "x" * 2_100_000)
    result = kubik.run("table")
    assert result.exit_code == 0 and "Smells" in result.stdout
    assert "bad.json, line 2" in result.stderr and "big.md" in result.stderr
    assert roll(kubik, "smells 1")["text"] == "tar"
    assert "line 2" in kubik.error("table --file bad.json")
    assert "big.md" in kubik.error("table x --file big.md")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_a_file_as_windows_saves_it_gives_the_same_rows(kubik, encoding):
    text = (
        "# Погода в горах\n\n| к2 | Что |\n|---|---|\n| 1 | Метель и ветер |\n| 2 | Ясное небо |\n"
    )
    Path("a.md").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert roll(kubik, "горах 1")["text"] == "Метель и ветер"


def test_a_table_of_the_same_name_replaces_kubiks_own(kubik):
    table("Weather", "frogs", "frogs"), table("Names", "Ygg", "Ygg"), table("Forest", "elk", "elk")
    table("Treasure", "1d1+4 ecu, ruby", "1d1+4 ecu, ruby")
    names = [each["name"] for each in kubik.json("table")["tables"]]
    assert names.count("Weather") == 1 and "Forest, levels 0–1" not in names
    assert roll(kubik, "weather")["text"] == roll(kubik, "kubik:weather")["text"] == "frogs"
    assert kubik.json("person")["people"][0]["name"] == "Ygg"
    kubik("treasure"), kubik("step")
    assert read("campaign.toml")["stash"]["coins"] == 500


def test_of_tables_by_levels_the_partys_is_rolled(kubik):
    table("Crypt, levels 0–2", "rats", "rats"), table("Crypt (levels 3+)", "doom", "doom")
    assert roll(kubik, "crypt")["text"] == "rats"
    hero_card(top="level = 4\nxp = 9000"), kubik("party bo")
    assert roll(kubik, "crypt")["text"] == "doom"
    assert roll(kubik, "notes.md:crypt-levels-0-2")["text"] == "rats"


def test_kubiks_own_table_answers_in_the_users_language_to_either_name(kubik):
    assert kubik.json("--lang ru table weather 6")["results"][0]["text"] == "дождь"
    assert roll(kubik, "погода 6")["text"] == "rain"


def test_the_prompt_takes_a_count_and_shows_the_rows(kubik):
    table("Smells", "tar", "roses")
    assert kubik.play("таблица smells 3 раза").count("→") == 3
    assert "1  tar\n  2  roses" in kubik.play("table smells rows")
