"""A word means the same card, and the same fighter, in every command."""

from pathlib import Path

import pytest

MONSTER = """format = 1
game = "el5"
name = "{name}"
[monster]
armor_class = [0, 0, 0]
time_factor = 1
reward = 1
[life]
maximum = 900
[[attacks]]
name = "poke"
damage = [1, 1]
"""
FOES = "goblin wolf dragon slime"


def write_monster(file, name):
    Path(f"{file}.toml").write_text(MONSTER.format(name=name), "utf-8")


@pytest.fixture(autouse=True)
def own_monsters(empty_folder):
    write_monster("slime", "Blob")
    write_monster("mud-crab", "Mud crab")
    write_monster("жаба", "Жаба")
    write_monster("orc", "My orc")


def list_names(document):
    return [fighter["name"] for fighter in document["fighters"]]


def find_ragnas_target(duel):
    actions = [action for each in duel["rounds"] for action in each["actions"]]
    return next(action["against"] for action in actions if action["fighter"] == "Ragna")


def test_a_written_move_takes_the_start_of_a_name(kubik):
    duel = kubik.json("duel ragna wolf goblin --moves 'attack>gob' --seed 1")
    assert find_ragnas_target(duel) == "Goblin"


def test_a_duel_finds_a_file_by_its_plural(kubik):
    assert list_names(kubik.json("duel ragna slimes --max-rounds 1")) == ["Ragna", "Blob"]


@pytest.mark.parametrize(
    ("word", "name", "file"),
    [
        ("slimes", "Blob", "slime"),
        ("SLIME.toml", "Blob", "slime"),
        ("жабу", "Жаба", "жаба"),
        ("mud-crabs", "Mud crab", "mud-crab"),
        ("orc", "My orc", "orc"),
        ("wolves", "Wolf", "wolf"),
        ("волка", "Wolf", "wolf"),
        ("giant", "Giant rat", "rat"),
        ("young-dragon", "Young dragon", "dragon"),
        ("gob", None, None),
    ],
)
def test_a_word_is_the_same_card_in_every_command(kubik, word, name, file):
    lines = ["hero show", "duel --max-rounds 1 ragna", "attack ragna", "encounter ragna vs"]
    if name is None:
        for line in [*lines, "battle start ragna vs"]:
            assert "no such card" in kubik.error(f"{line} {word}")
        return
    assert kubik.json(f"hero show {word}")["card"]["name"] == name
    assert list_names(kubik.json(f"duel ragna {word} --max-rounds 1")) == ["Ragna", name]
    assert f"→ {name}" in kubik(f"attack ragna {word}")
    assert kubik.json(f"encounter ragna vs {word} --times 1")["monsters"] == [file]
    assert list_names(kubik.json(f"battle start ragna vs {word} --manual")) == ["Ragna", name]


def test_two_words_of_one_name_are_one_card(kubik):
    assert list_names(kubik.json("duel ragna mud crab --max-rounds 1")) == ["Ragna", "Mud crab"]
    assert "Mud crab → Ragna" in kubik("attack mud crab ragna")
    assert list_names(kubik.json("battle start ragna vs mud crab")) == ["Ragna", "Mud crab"]


def test_two_words_that_each_find_a_card_stay_two_in_a_duel(kubik):
    result = kubik.run("duel ragna young dragon --seed 1")
    assert "Ragna against Young dragon, Young dragon 2" in result.stdout
    assert "For one, write young-dragon." in result.stderr
    assert list_names(kubik.json("battle start ragna vs young dragon --manual"))[1:] == [
        "Young dragon"
    ]


def test_vs_is_never_part_of_a_name(kubik):
    write_monster("vs-wolf", "Wrong")
    assert list_names(kubik.json("duel ragna vs wolf")) == ["Ragna", "Wolf"]


def test_a_file_hides_a_ready_made_plural_only_from_newcomers(kubik):
    assert list_names(kubik.json("duel ragna orcs")) == ["Ragna", "Orc"]
    assert list_names(kubik.json("battle start ragna vs orcs")) == ["Ragna", "My orc"]


def begin_at_ragnas_turn(kubik, foes):
    turn = kubik.json(f"battle start ragna vs {foes} --manual")["turn"]
    while turn != "Ragna":
        turn = kubik.json("battle do pass")["turn"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("word", "name"),
    [
        ("w", "Wolf"),
        ("w1", "Wolf"),
        ("WOLF", "Wolf"),
        ("wolves", "Wolf"),
        ("gob", "Goblin"),
        ("drag", "Young dragon"),
        ("young-dragon", "Young dragon"),
        ("slime", "Blob"),
        ("волк", "Wolf"),
        ("волка", "Wolf"),
        ("драк", "Young dragon"),
    ],
)
def test_a_word_is_the_same_fighter_in_every_command(kubik, word, name):
    duel = f"duel ragna {FOES} --seed 3"
    kubik("hero copy ragna Ragna")
    kubik("hero set ragna life.maximum=900")
    assert find_ragnas_target(kubik.json(f"{duel} --moves 'attack>{word}'")) == name
    kubik(f"{duel} --against {word} --max-rounds 1 --record fight.toml")
    assert f'against = "{name}"' in Path("fight.toml").read_text("utf-8")
    begin_at_ragnas_turn(kubik, FOES)
    events = kubik.json(f"battle do {word} 1")["events"]
    assert next(event["against"] for event in events if event["type"] == "struck") == name
    left = list_names(kubik.json(f"battle remove {word}"))
    assert {"Goblin", "Wolf", "Young dragon", "Blob"} - set(left) == {name}


@pytest.mark.parametrize(
    ("word", "cause"),
    [
        ("gob", "“gob” can mean Goblin (g) or Goblin chief (c)."),
        ("goblim", "Did you mean “Goblin”?"),
    ],
)
def test_a_word_that_fails_gets_the_same_answer_in_every_command(kubik, word, cause):
    def read_error(line, code):
        return " ".join(kubik.error(line, code).split())

    assert cause in read_error(f"duel ragna goblin chief --moves 'attack>{word}'", 1)
    assert cause in read_error(f"duel ragna goblin chief --against {word}", 1)
    begin_at_ragnas_turn(kubik, "goblin chief")
    assert cause in read_error(f"battle do {word}", 1)
    assert cause in read_error(f"battle remove {word}", 2)


def test_a_whole_name_in_another_number_comes_before_a_start(kubik):
    begin_at_ragnas_turn(kubik, "goblin chief")
    assert "→ Goblin," in kubik("battle do goblins 1")
    assert list_names(kubik.json("battle remove goblins")) == ["Ragna", "Goblin chief"]


@pytest.mark.parametrize(("word", "name"), [("2", "Wolf"), ("3", "3"), ("w", "W"), ("4", "W")])
def test_in_a_duel_a_name_comes_before_a_place_and_a_tag(kubik, word, name):
    write_monster("letter", "W")
    write_monster("digit", "3")
    duel = kubik.json(f"duel ragna wolf slime letter digit --moves 'attack>{word}' --seed 1")
    assert find_ragnas_target(duel) == name


def test_a_start_and_a_number_are_one_fighter(kubik):
    begin_at_ragnas_turn(kubik, "2 goblins")
    assert "→ Goblin 2," in kubik("battle do gob 2 1")
    assert list_names(kubik.json("battle remove gob 2")) == ["Ragna", "Goblin 1"]


def test_a_tag_in_the_wrong_layout_is_no_start_in_the_other_language(kubik):
    begin_at_ragnas_turn(kubik, "wolf dragon")
    # «в» begins «Волк», but is on the key of `d`.
    assert "neither a fighter nor a strike" in kubik.error("battle do в 1")


def test_a_card_at_the_table_is_found_in_the_other_language(kubik):
    kubik("party ragna")
    assert kubik.json("hero show раг")["card"]["name"] == "Ragna"
    kubik("battle start 2 goblins --manual")
    assert "can mean Goblin 1 or Goblin 2" in kubik.error("hero show гоб")


def test_join_takes_the_start_of_a_name(kubik):
    line = "duel samurai fencer spearman --seed 1 --moves"
    assert "Nobody in this fight is called “zork”" in kubik.error(f"{line} '56,join zork'")
    whole = kubik.run(f"{line} '56,join spearman'")
    assert kubik.run(f"{line} '56,join spe'").stdout == whole.stdout
    assert whole.exit_code == 0


def test_only_a_typed_name_may_be_partial_in_a_record(kubik):
    kubik("hero copy ragna Rag")
    kubik("duel ragna rat --seed 1 --record fight.toml")
    assert "Nobody in this fight is called “Rag”" in kubik.error("advance rag --fight fight")
    line = "advance rag --fight fight --dry-run --as"
    assert kubik(f"{line} rag") == kubik(f"{line} Ragna")
