from pathlib import Path

import pytest

from tests.support import hero_card, monster, read, visible, write


def fight_and_list_experience(kubik):
    monster("rat", 1, life=1, reward=100)
    kubik("party bo jo"), kubik.play("battle rat", "18 5", "auto", "end")
    return sorted(read(f"{name}.toml").get("xp", 0) for name in ("bo", "jo"))


def test_one_key_is_written_and_counts_at_once(kubik):
    hero_card(), hero_card("Jo", speed=3)
    kubik.play("правило делить опыт нет")
    (file,) = Path("house-rules").rglob("*.toml")
    assert {key: value for key, value in read(file).items() if key != "format"} == {
        "share_experience": False
    }
    assert fight_and_list_experience(kubik) == [0, 100]


def test_a_reset_or_an_undo_brings_back_kubiks_own_value(kubik):
    hero_card(), hero_card("Jo", speed=3)
    kubik("rules set share_experience off"), kubik("undo")
    assert list(Path().glob("house-rules/**/*.toml")) == []
    kubik("rules set share_experience off"), kubik("rules set share_experience --reset")
    assert fight_and_list_experience(kubik) == [50, 50]


def test_a_file_of_house_rules_keeps_its_comments_and_other_keys(kubik):
    write("house-rules/el5/races.toml", "# ours\n[dwarf]\nlife = [50, 60] # short\n")
    kubik("rules set races.elf.life 40-90")
    assert (
        "# ours\n[dwarf]\nlife = [50, 60] # short\n"
        in Path("house-rules/el5/races.toml").read_text()
    )
    assert read("house-rules/el5/races.toml")["elf"] == {"life": [40, 90]}


@pytest.mark.parametrize(
    "words",
    ["share_experience maybe", "no_such_rule 1", "races.elf.life 90-40", "life 5", "../x.y 1"],
)
def test_a_bad_key_or_value_writes_nothing(kubik, words):
    result = kubik.run(f"rules set {words}")
    assert result.exit_code in (1, 2) and result.stderr.startswith("Error: ")
    assert visible() == {}
