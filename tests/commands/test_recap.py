"""`recap` and `place`."""

import random
import re
import shutil
import time
from pathlib import Path

import pytest

from tests.support import hero_card, monster, read, write

JOURNAL = Path("journal.md")
TODAY = time.strftime("%Y-%m-%d")


@pytest.fixture(autouse=True)
def party(kubik, empty_folder):
    hero_card("Ann"), hero_card("Bo")
    kubik("party ann bo")


def told(kubik, words=""):
    """The lines under the heading."""
    return kubik.json(f"recap {words}")["lines"][1:]


def append(text):
    write(JOURNAL, JOURNAL.read_bytes() + text.encode())


def move_today_to(date):
    write(JOURNAL, JOURNAL.read_text("utf-8").replace(TODAY, date))


def test_an_evening_is_told_by_topics(kubik):
    monster("imp", life=1)
    kubik.play(
        "place The mill",
        "battle 2 imp",
        "auto",
        "end",
        "loot 12 ecu, 2 garnets",
        "day +2",
        "place The crypt",
        "trap bo dexterity 12 1 damage 1",
        "damage bo 1000",
        "heal bo !",
        "hire mercenary 1 ecu",
        "note The miller lies",
    )
    heading, places, battle, *rest = kubik.json("recap")["lines"]
    assert heading == f"Evening 1 · {TODAY} · days 1–3"
    assert places == "Places: The mill; The crypt."
    assert re.fullmatch(r"A battle: imp ×2 — won in \d+ rounds?\.", battle)
    assert rest == [
        "A trap. Caught: Bo.",
        "Bo dies and comes back to life.",
        "Treasure: 12 ecus, garnet ×2.",
        "Mercenary enters the party's service.",
        "Note: The miller lies",
    ]


def test_a_lost_battle_has_its_dead_and_an_open_one_says_so(kubik):
    monster("giant", damage=1000, life=100_000)
    monster("snail")
    kubik("battle start snail")
    assert told(kubik) == ["A battle: snail — not over yet."]
    kubik.play("undo", "battle giant", "auto", "end")
    battle, deaths = told(kubik)
    assert battle == "A battle: giant — a defeat."
    assert deaths in ("Ann dies. Bo dies.", "Bo dies. Ann dies.")


def test_experience_and_levels_are_those_on_the_card(kubik):
    kubik("advance ann --xp 5000")
    card = read("ann.toml")
    assert told(kubik) == [f"Experience: Ann {card['xp']}.", f"New levels: Ann {card['level']}."]


def test_what_only_changes_hands_is_no_treasure(kubik):
    kubik.play("loot 7 coins", "give ann torch", "hand ann bo torch", "hand bo ann 1 ecu", "share")
    assert told(kubik) == ["Treasure: 7 coins, torch."]


def test_the_treasure_is_what_the_stash_holds_after_any_undoing_and_redoing(kubik):
    generator = random.Random(1)
    kubik("loot 1 coin")
    done = undone = 0
    for _step in range(40):
        line = generator.choice(["loot", *["undo"] * min(done, 2), *["redo"] * min(undone, 2)])
        if line == "loot":
            kubik(f"loot {2 * generator.randrange(1, 500)} coins")
            done, undone = done + 1, 0
        elif line == "undo":
            kubik(line)
            done, undone = done - 1, undone + 1
        else:
            kubik(line)
            done, undone = done + 1, undone - 1
        coins = read("campaign.toml")["stash"]["coins"]
        assert re.fullmatch(rf"Treasure: {coins} coins?\.", *told(kubik))


def test_the_journal_only_grows_and_is_all_that_a_recap_needs(kubik):
    for line in ("note One", "loot 5 coins", "hero damage bo 1000", "undo", "place Here", "undo"):
        before = JOURNAL.read_bytes()
        kubik(line)
        assert JOURNAL.read_bytes().startswith(before)
    shutil.rmtree(".kubik")
    assert told(kubik) == ["Treasure: 5 coins.", "Note: One"]


def test_an_undo_on_a_later_evening_reaches_back(kubik):
    kubik("loot 5 coins"), kubik("loot 2 coins")
    move_today_to("2020-01-01")
    kubik("undo")
    assert kubik.json("recap")["evening"] == 1
    assert told(kubik) == ["Treasure: 5 coins."]


def test_an_evening_begins_on_the_day_and_in_the_place_where_the_last_one_ended(kubik):
    kubik("day +4"), kubik("place The mill"), kubik("note First")
    move_today_to("2020-01-01")
    kubik("note Second")
    assert kubik.json("recap")["lines"] == [
        f"Evening 2 · {TODAY} · day 5",
        "Place: The mill.",
        "Note: Second",
    ]
    assert told(kubik, "1") == ["Place: The mill.", "Note: First"]
    assert "The journal has 2 evenings." in kubik.error("recap 3", 2)
    kubik.error("recap 0", 2)


def test_an_evening_runs_past_midnight_and_the_next_may_have_the_same_date(kubik):
    write(JOURNAL, "## 2020-01-01\n- 23:40 a\n## 2020-01-02\n- 01:10 b\n- 19:00 c\n")
    assert kubik.json("recap 1")["notes"] == ["a", "b"]
    assert kubik.json("recap 2")["notes"] == ["c"]
    assert [entry["text"] for entry in kubik.json("journal")["entries"]] == ["c"]


def test_a_recap_is_in_the_readers_language(kubik):
    kubik.play("party pip", "damage pip 1000", "loot 2 garnets")
    assert kubik.play("итоги 1", flags="--lang ru").splitlines()[1:] == [
        "Пип погибает.",
        "Добыча: гранат ×2.",
    ]


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize(("battles", "notes"), [(3, 4), (40, 4), (12, 30), (0, 90), (40, 400)])
def test_a_long_evening_fits_twenty_rows_and_accounts_for_every_note(
    kubik, language, battles, notes
):
    append('- 20:00 Won <!-- abcdef [["battle","Goblin ×3, Orc",4,"won"]] -->\n' * battles)
    append("".join(f"- 20:00 n{n}x is what the miller said at the door\n" for n in range(notes)))
    move_today_to("2020-01-01")
    write(JOURNAL, re.sub(r"- \d\d:\d\d", "- 20:00", JOURNAL.read_text("utf-8")))
    recap = kubik.json(f"--lang {language} recap")
    assert sum(-(-len(line) // 80) for line in recap["lines"]) <= 20
    assert len(recap["notes"]) == notes
    shown = re.findall(r"n\d+x", " ".join(recap["lines"]))
    counted = re.search(r"(\d+) (earlier|более)", recap["lines"][-1])
    assert shown[-1] == f"n{notes - 1}x"
    assert len(shown) + (int(counted[1]) if counted else 0) == notes


def test_a_line_by_hand_is_a_note_and_pages_of_them_crowd_nothing_out(kubik):
    kubik("loot 5 coins"), kubik("note Mine")
    append("\n---\n> Bo's song\n")
    assert told(kubik) == ["Treasure: 5 coins.", "Notes:", "• Mine", "• Bo's song"]
    append("And on it went.\n" * 99)
    assert told(kubik) == [
        "Treasure: 5 coins.",
        "Note: Mine",
        "The journal also has 100 lines written by hand.",
    ]


@pytest.mark.parametrize(
    "memories",
    ['[["coins","",', "[7]", '[["coins",7,"x"]]', '[["omen","x"]]', "[" * 5_000, '[["xp",[],1]]'],
    ids=range(6),
)
def test_a_spoilt_or_unknown_mark_is_passed_over(kubik, memories):
    kubik("loot 5 coins")
    append(f"- {time.strftime('%H:%M')} Something <!-- abcdef {memories} -->\n")
    assert told(kubik) == ["Treasure: 5 coins."]


@pytest.mark.parametrize("word", ["note", "place"])
@pytest.mark.parametrize(
    "text",
    [
        "x\n## 2020-01-01",
        "x <!-- undo {mark} -->",
        'x --> <!-- abcdef [["coins","",9]] -->',
        "Taken back: loot 5 coins",
        "Loot: 9 coins.",
        "[b]x[/] :skull: &lt; \\ *x*",
    ],
)
def test_a_users_text_forges_no_heading_and_no_mark(kubik, word, text):
    kubik("loot 5 coins")
    text = text.format(mark=re.findall(r"<!-- (\w+)", JOURNAL.read_text("utf-8"))[-1])
    kubik([word, "--", text])
    recap = kubik.json("recap")
    assert recap["evenings"] == 1
    assert len(recap["lines"]) == 3
    assert "Treasure: 5 coins." in recap["lines"]
    assert text.replace("\n", " ") in kubik("recap")


def test_control_characters_never_reach_the_terminal(kubik):
    append('- \x1b[2Jkey\n- 20:00 x <!-- abcdef [["place","\\u001b[2Jkey"]] -->\n')
    assert "\x1b" not in kubik("recap") + kubik("find 2Jkey")


def test_with_nothing_to_tell(kubik):
    assert kubik("recap") == "There is nothing to retell yet.\n"
    JOURNAL.unlink()
    assert kubik.json("recap")["evening"] is None
    assert "The journal is empty." in kubik.error("recap 1", 2)


def test_the_place_is_set_shown_cleared_and_undone(kubik):
    kubik.play("место Склеп: решётка")
    assert read("campaign.toml")["place"] == kubik.json("place")["place"] == "Склеп: решётка"
    kubik("place Elsewhere --dry-run"), kubik.play("place -")
    assert kubik("place") == "The party's place is not set.\n"
    kubik("undo")
    assert "at most" in kubik.error(f"place {'x' * 500}", 2)
    assert kubik("place") == "Place: Склеп: решётка\n"
