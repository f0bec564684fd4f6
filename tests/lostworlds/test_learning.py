"""What teaches the game: the tutorial, `why`, `? FIGHTER`, the sheet, and the apprentice."""

import re
from dataclasses import replace

import pytest

from kubik.lostworlds import pairing
from kubik.lostworlds.referee import Round
from kubik.views.lostworlds.why import why_text
from tests.support import LIBRARY, SAMURAI, Screen, fighter, opening, read, write

ASKED = "for help):"


def why(*rounds, fight=None, me=0):
    """What `why` says after these pairs of maneuvers, on one line."""
    fight = fight or opening()
    for maneuvers in rounds:
        after, blows = fight.step(dict(enumerate(maneuvers)))
        played, fight = Round(fight, blows, after), after
    return " ".join(why_text(played, me).split())


def test_why_gives_the_picture_the_redirect_the_sum_and_the_restriction():
    """The worked case of 2 against 36, which turns from 13 to 53."""
    said = why((56, 56), (2, 36))
    assert "picture 13, “leg wound”. But A1 is “swinging low”, which turns it into 53" in said
    assert "That is a hit for 6: score 4 + modifier 2." in said
    assert "Next, for B1: only green or yellow maneuvers." in said
    assert "picture 5, “swinging low”. It has no score, so there is no hit." in said


@pytest.mark.parametrize("blow", [2, 10, 14, 28, 36])
def test_each_answer_that_why_names_would_have_met_the_blow(blow):
    close, _blows = opening().step({0: 56, 1: 56})

    def harm(answer):
        return 12 - close.step({0: blow, 1: answer})[0].vitals[1].body

    mistake = max(close.legal_maneuvers(1), key=harm)
    sentence = why((blow, mistake), fight=close).partition("B1 could have met it with")[2]
    answers = re.findall(r"(\d+) “", sentence.partition("B1 →")[0])
    assert answers and [harm(int(answer)) for answer in answers] == [0] * len(answers)


def test_why_names_a_bonus_height_a_state_and_a_helm():
    fencer = fighter("A1", 0, LIBRARY.booklets["fencer"], height=5)
    fight = pairing.begin_fight([fencer, fighter("B1", 1)], 200, {})
    said = why((56, 56), (8, 36), (32, 36), fight=fight)
    assert "The bonus is from the round before: “dodging”." in said
    assert "Height counts for this colour: 5 against 4." in said
    assert "has the measure: +3 on thrusts" in said
    assert "the helm splits: no damage; A1 earns 1 On" in why((56, 56), (24, 20))
    assert "With no whole helm to split, it turns into 53" in why((56, 56), (24, 20), (24, 20))


def test_why_names_an_x_and_a_hit_that_was_spared():
    assert "the attack went to another" in why((50, 58, 56), fight=opening(1, 2))
    assert "stands in for 2 “side swing: body”" in why(
        (56, 56, 62), (2, 8, 62), fight=opening(1, 2)
    )


def test_why_says_when_nothing_would_have_helped():
    pinned = replace(
        SAMURAI, pictures={**SAMURAI.pictures, 41: replace(SAMURAI.pictures[41], only=(20,))}
    )
    said = why((50, 58), (36, 20), fight=opening(booklet=pinned))
    assert "Nothing open to B1 would have done better." in said


def test_the_range_is_announced(kubik):
    told = kubik("duel samurai samurai --moves 56,16 --moves 56,16")
    closing, opening_again = told.split("Round 2")
    assert "Samurai and Samurai 2 are now at close range." in closing
    assert "next: close range" in closing and "no restrictions" not in told
    assert "are now at extended range." in opening_again
    mixed = " ".join(kubik("duel samurai*3 --moves 56 --moves 56 --moves 62").split())
    assert "close range (Samurai 2); extended range (Samurai 3)" in mixed


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_a_sheet_explains_states_height_and_raises(kubik, format):
    sheet = " ".join(kubik(f"hero show fencer --format {format}").replace("\\", "").split())
    assert "has the measure" in sheet and "+3 on thrusts. Comes with: ducking, dodging" in sheet
    assert "added to the damage of orange and red maneuvers" in sheet
    assert "It costs 9 experience" in sheet


def test_a_booklet_does_not_inherit_the_words_about_its_base(kubik):
    write("house-rules/lost-worlds/ronin.toml", 'base = "fencer"')
    kubik("hero new Jin --booklet ronin")
    assert "Quick and frail" not in kubik("hero show jin")


@pytest.mark.slow
@pytest.mark.parametrize("card", ["samurai", "fencer", "berserker", "spearman"])
def test_the_apprentice_lies_between_random_and_veteran(kubik, card):
    def score(other):
        line = f"duel {card} {card} --player apprentice --player {other} --times 2000 --seed 1"
        tally = kubik.json(line)
        return (tally["wins"][0] + tally["draws"] / 2) / 2000

    assert 0.6 < score("random") < 0.8
    assert score("veteran") < 0.4


def test_the_apprentice_plays_groups_but_not_enchanted_land(kubik):
    assert kubik.json("duel samurai*3 --player ученик --seed 1")["result"] != "unfinished"
    assert "Lost Worlds only" in kubik.error("duel ragna orc --player apprentice")


def test_the_lessons_say_what_then_happens_whatever_the_house_rules(kubik):
    write("house-rules/lost-worlds/samurai.toml", "[sheet.2]\nmodifier = -9")
    _welcome, ranges, colours, hit, limits = kubik("duel --tutorial").split("Lesson ")
    assert "are now at close range" in ranges
    assert "+3 on blue" in colours
    assert "damage 9: score 4 + modifier 2 + bonus 3" in hit and "only green or yellow" in hit
    assert "−3/16 unconscious" in " ".join(limits.split())


def test_a_bare_duel_names_the_tutorial_and_other_flags_are_refused_with_it(kubik):
    assert "kubik duel --tutorial" in kubik.error("duel", 2)
    for more in ("samurai", "--json", "--player master"):
        assert "--tutorial does not go with" in kubik.error(f"duel --tutorial {more}", 2)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "word", "asked", "suggests", "decided"),
    [
        ("en", "tutorial", ASKED, r"suggests one\s+of:\s+(\d+)", "The blows that decided it:"),
        ("ru", "урок", "помощь):", r"советует:\s+(\d+)", "Удары, которые всё решили:"),
    ],
)
def test_a_newcomer_gets_from_the_prompt_to_a_won_duel(
    kubik, language, word, asked, suggests, decided
):
    screen = Screen(f"--lang {language} play --seed 3")
    assert word in screen.answer(">", word)
    screen.answer(asked, "50")
    for lesson, move in enumerate(("56", "20", "2", "36"), 1):
        seen = " ".join(screen.visible().split())
        assert re.search(rf"{lesson} \w+ 4: .* {move}\b", seen)
        screen.answer(asked, move)
    screen.answer("?", "")
    while asked in screen.prompt():
        screen.answer(asked, re.findall(suggests, screen.visible())[-1])
    assert decided in screen.visible()
    [fight] = kubik.json("fights")["fights"]
    assert fight["winners"] == ["Kenji"]
    assert read(fight["file"])["fighters"][1]["player"] == "apprentice"


@pytest.mark.slow
def test_a_bare_duel_at_a_terminal_offers_the_tutorial():
    screen = Screen("duel")
    screen.answer("Learn it in five minutes?", "")
    assert "Lesson 1 of 4" in screen.visible()
    screen.answer(ASKED, "quit")
    assert screen.finish()[1] == 0


@pytest.mark.slow
def test_a_live_player_asks_why_and_how_a_fighter_plays():
    screen = Screen("duel samurai fencer --player human --moves - --moves 58,20")
    screen.answer(ASKED, "why")
    assert "No round has been played yet." in screen.visible()
    screen.answer(ASKED, "? fencer")
    assert "has the measure" in screen.visible()
    screen.answer(ASKED, "50"), screen.answer(ASKED, "почему")
    assert "That is a hit for 4" in " ".join(screen.visible().split())
