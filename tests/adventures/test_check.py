"""`adventure check`: the problems of a file, and the party's way through it."""

import json
import re
from pathlib import Path

import pytest

from kubik.storage.adventure_files import list_shipped
from tests.support import hero_card, monster, snapshot, write


@pytest.fixture
def check(kubik):
    """Checks scenes of one step each with Bo, who has 100 life."""
    hero_card(), kubik("party bo")

    def check(*steps, times=20):
        scenes = (f"## Room {at}\n\n{step}\n" for at, step in enumerate(steps))
        write("a.md", "\n".join(scenes))
        return json.loads(kubik.run(f"adventure check a.md --times {times} --json").stdout)

    return check


BAD = """## Gate

See [the hall](#hal).
`battle 2 gobblins`

`trap party dexterity` `battle ../rat` `heal party 5`

```toml
game = "el5"
name = "Warden"
life = = 3
```

## Hall

| d2 | Noise |
|---|---|
| 1 | `battle 2 wolves` |
| 2 | `rest 0` |
"""


def test_each_problem_has_its_line_and_nothing_is_changed(kubik):
    write("bad.md", BAD)
    before = snapshot()
    result = kubik.run("adventure check bad.md --json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["ok"]) == (1, False)
    assert [problem["line"] for problem in report["problems"]] == [3, 4, 6, 6, 11, 19]
    assert "Did you mean “Hall”?" in result.stderr and "gobblins" in result.stderr
    assert snapshot() == before


def test_a_sound_file_is_played_by_the_ready_made_party_where_there_is_none(kubik, crypt):
    report = kubik.json("adventure check --times 5")
    assert (report["ok"], report["party"]) == (True, ["Bo", "Jo"])
    assert [fight["scene"] for fight in report["fights"]] == ["1. Gate", "4. Well"]
    kubik("party --remove bo jo")
    assert "Ragna, Elwin, Pip, Tarn" in kubik.play("приключение проверить crypt --times 5")


def test_wounds_are_carried_over_and_the_steps_between_count(check):
    """The imp all but always lands 60 from its ambush, and then dies of the first blow."""
    monster("imp", time_factor=1, damage=60, life=1)
    write("imp.toml", Path("imp.toml").read_text() + "\nattack = 50")
    fight = "`battle imp ambush`"

    def deaths(*steps):
        return [round(each["death"]) for each in check(*steps)["fights"]]

    assert deaths(fight, fight) == [0, 1]
    assert deaths("`damage bo 50`", fight) == [1]
    for relief in (
        "heal party",
        "rest 30 fed",
        "loot 3 healing potions",
        "give bo 3 healing potions",
    ):
        assert deaths(fight, f"`{relief}`", fight) == [0, 0], relief


def test_a_trap_kills_as_often_as_its_roll_fails(check):
    """A roll from 1 to 18 is under 10 half the time."""
    report = check("`trap party dexterity 10 damage 100`", times=400)
    assert 0.42 < report["death"] < 0.58 and report["fights"] == []


def test_a_lone_fight_agrees_with_encounter(kubik, check):
    kubik("party ragna pip"), kubik("hero damage party 20")
    expected = kubik.json("encounter 4 goblins --times 400")
    fight = check("`battle 4 goblins`", times=400)["fights"][0]
    assert 0.1 < expected["death"] < 0.9
    assert fight["death"] == pytest.approx(expected["death"], abs=0.1)
    assert fight["win"] == pytest.approx(expected["win"], abs=0.1)


def test_rewards_count_a_quest_once_and_only_the_first_of_alternatives(check):
    monster("imp", life=1, reward=30, more='loot = { coins = "7" }')
    report = check(
        "`quest Bell 100 coins`",
        "`battle 2 imps` or `battle 9 imps`. `battle add imp`",
        "`loot 2d1*10 coins` `xp party 5` `give bo 3 coins`",
        "`quest Bell done`",
        "`quest Bell done`",
    )
    assert (report["ok"], len(report["fights"])) == (True, 1)
    assert (report["xp"], report["coins"]) == (3 * 30 + 5, 100 + 3 * 7 + 20 + 3)


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_shipped_adventure_is_sound_and_risks_a_death_in_10_to_25_percent(kubik, language):
    report = kubik.json(f"--lang {language} adventure check bell")
    assert report["ok"] and 10 <= len(report["scenes"]) <= 14
    assert 0.10 <= report["death"] <= 0.25


def test_the_shipped_adventure_has_the_same_numbers_in_both_languages():
    def list_numbers(language):
        text = list_shipped(language)[f"kubik:{language}/bell"].read_text("utf-8")
        return re.findall(r"[0-9]+", " ".join(re.findall(r"```.*?```|`.*?`", text, re.DOTALL)))

    assert list_numbers("en") == list_numbers("ru")
