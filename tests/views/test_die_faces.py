"""What a sheet tells a player who throws one die, and what stands on its first screen."""

from pathlib import Path

import pytest

from kubik.el5.character.die_faces import spread_over_faces
from tests.support import RULES, hero_card

# The rulebook's table 8: an elf's life of 50–100, for the faces 1 to 6.
ELF_LIFE = [50, 60, 70, 80, 90, 100]
MAUL = '[[items]]\nname = "maul"\nkind = "melee"\nequipped = true\ndamage = [50, 100]'


def rows_of(text):
    return [" ".join(line.replace("|", " ").split()) for line in text.splitlines()]


def test_a_range_is_spread_as_an_elfs_life():
    assert spread_over_faces((50, 100)) == ELF_LIFE


def test_each_face_gives_the_nearest_whole_number_to_its_fifth():
    for low in range(4):
        for high in range(low, 40):
            for step, value in enumerate(spread_over_faces((low, high))):
                assert abs(5 * (value - low) - step * (high - low)) <= 2


def test_every_kind_of_sheet_has_the_faces(kubik):
    hero_card(more=MAUL)
    assert kubik.json("hero show bo")["strikes"][0]["damage_by_face"] == ELF_LIFE
    for format in ("text", "markdown"):
        rows = rows_of(kubik(f"hero show bo --format {format}"))
        assert "attack TF damage d6: 1 2 3 4 5 6" in rows
        assert "maul 0 1000 50–100 50 60 70 80 90 100" in rows
    cells = "".join(f'<td class="number shaded">{value}</td>' for value in ELF_LIFE)
    assert cells in kubik("hero show bo --format html")


def test_the_bonus_is_added_after_the_die_and_leaves_no_less_than_nothing(kubik):
    hero_card(strength=3, more=MAUL.replace("[50, 100]", "[1, 26]"))
    (strike,) = kubik.json("hero show bo")["strikes"]
    bonus = sum(line["value"] for line in strike["arithmetic"]["damage"])
    assert bonus < -1
    assert strike["damage_by_face"] == [max(own + bonus, 0) for own in (1, 6, 11, 16, 21, 26)]


def test_a_potion_has_its_faces(kubik):
    hero_card(more='[[items]]\nname = "brew"\nkind = "gear"\nheals = [50, 100]')
    assert "potions, d6 brew: 50 60 70 80 90 100" in rows_of(kubik("hero show bo"))


def test_a_narrow_terminal_cuts_no_number(kubik, monkeypatch):
    hero_card(more=MAUL)
    monkeypatch.setenv("COLUMNS", "40")
    rows = rows_of(kubik("hero show bo"))
    assert {"maul 0 1000 50–100", "maul 50 60 70 80 90 100"} <= {*rows}


def test_the_first_screen_has_what_a_game_master_needs(kubik):
    kubik("hero copy ragna")
    kubik("hero condition ragna poisoned")
    screen = "\n".join(kubik("hero show ragna").splitlines()[:22])
    for words in ("poisoned", "life", "armour class", "d6: 1", "strength", "luck", "skills"):
        assert words in screen


def test_a_new_heros_report_says_first_that_it_is_saved_only_at_the_prompt(kubik):
    assert kubik.play("new Ann warrior").splitlines()[0] == "Saved to ann.toml."
    assert kubik("hero new Bea --role warrior").splitlines()[-1] == "Saved to bea.toml."
    assert Path("ann.toml").exists()


@pytest.mark.parametrize("name", ["plate", "start"])
def test_two_things_of_one_name_have_a_row_each(kubik, name):
    """The skill lightens only one of them, so their arithmetic differs."""
    thing = f'[[items]]\nname = "{name}"\nkind = "armor"\nequipped = true\n'
    hero_card(
        more='[skills.shield]\nunits = 5\nstatus = "master"\n'
        f'{thing}armor = [1, 1, 1]\ntime_factor = 300\nskill = "shield"\n'
        f"{thing}armor = [2, 2, 2]\ntime_factor = 70\n"
    )
    *_above, start, first, second, _fists, total = rows_of(kubik("hero show bo"))
    assert start == "start 10 10 10 1000"
    assert second == f"{name} −2 −2 −2 −70"
    lightened = int(first.split("−")[-1])
    assert lightened < 300
    assert total == f"total 7 7 7 {1000 - RULES.combat.fists.time_factor - 70 - lightened}"
