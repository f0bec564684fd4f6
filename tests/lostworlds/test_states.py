"""States, healing, kinds, lists of redirects and `base`, on changed copies of the Samurai."""

import random
import shutil
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from kubik.lostworlds import pairing
from kubik.lostworlds.card import Card
from kubik.lostworlds.fighter import Fighter
from kubik.lostworlds.opponents import Uniform
from kubik.lostworlds.players import Computer
from kubik.lostworlds.referee import Referee
from kubik.storage.tables.library import Library
from tests.support import EXAMPLE_RULES, read, samurai_card, write


def write_booklet(text, id="monk", base="samurai"):
    if base:
        text = f'base = "{base}"\n{text}'
    write(f"house-rules/lost-worlds/{id}.toml", text)


def duel(kubik, mine, theirs, cards="monk samurai"):
    return kubik.json(f"duel {cards} --moves {mine} --moves {theirs}")


def damage_dealt(fight, me=0):
    return [each["actions"][me]["damage"] for each in fight["rounds"]]


def test_a_state_limits_its_bearer_until_it_is_lost(kubik):
    write_booklet(
        '[states.winded]\nname = "winded"\nnever = ["orange", 62]\nexcept = [24]\n'
        '[pictures.45]\ngains = ["winded"]\n[pictures.29]\nloses = ["winded"]'
    )
    monk = duel(kubik, "56,8", "56,8")["fighters"][0]
    assert (monk["states"], {24, 28, 36} & {*monk["legal"]}) == ({"winded": 1}, {24})
    assert duel(kubik, "56,16", "56,16")["fighters"][0]["legal"] == [50, 52, 54, 56, 58, 60, 64]
    assert duel(kubik, "56,20,8", "56,8,8")["fighters"][0]["states"] == {}
    assert "winded: no orange maneuvers" in kubik.error(
        "duel monk samurai --moves 56,36 --moves 56,8"
    )
    told = " ".join(kubik("duel monk samurai --moves 56,20 --moves 56,8").split())
    assert "12/12 winded" in told and "“winded” is over" in told


@pytest.mark.parametrize(("stacks", "damage"), [("true", 10 + 3 * 2), ("false", 10 + 2)])
def test_a_bonus_counts_from_the_next_round_and_once_for_each_gain(kubik, stacks, damage):
    write_booklet(
        f'[states.zeal]\nname = "zeal"\nstacks = {stacks}\n'
        "bonus = { amount = 2, except = [34] }\n"
        '[pictures.45]\ngains = ["zeal"]\n[pictures.37]\ngains = ["zeal"]\nbonus.amount = 0'
    )
    assert damage_dealt(duel(kubik, "56,18,18,36", "56,8,8,20")) == [0, 0, 0, damage]
    assert duel(kubik, "56,34", "56,8")["rounds"][1]["actions"][0]["modifiers"]["states"] == 0


def test_only_a_wound_brings_what_needs_one(kubik):
    write_booklet('[states.ire]\nname = "ire"\n[pictures.45]\ngains_if_hurt = ["ire"]')
    samurai_card("Kenji", "[raised]\n56 = 5")
    assert duel(kubik, "56", "56")["fighters"][0]["states"] == {}
    assert duel(kubik, "56", "56", "monk kenji")["fighters"][0]["states"] == {"ire": 1}


@pytest.mark.parametrize(
    ("heals", "top", "body", "xp"),
    [(3, 12, 11, 0), (9, 12, 12, 0), (9, 4, 0, 4), (-2, 12, 6, 0), (-8, 12, 0, 12)],
)
def test_healing_follows_the_damage_for_one_who_stands(kubik, heals, top, body, xp):
    write_booklet(f"body_points = {top}\n[pictures.41]\nheals = {heals}")
    monk, samurai = duel(kubik, "58", "50")["fighters"]
    assert (monk["body"], samurai["xp"]) == (body, xp)


@pytest.mark.parametrize(
    ("redirects", "pages"),
    [
        ('{ from = "score", to = 7 }, { from = 45, to = 13 }', [45, 7]),
        ('{ from = "dodge", to = 7 }, { from = 45, to = 13 }', [45, 13]),
        (
            '{ from = 45, to = "no-such" }, { from = 45, to = 99 }, { from = 45, to = "dodge" }',
            [45, 33],
        ),
        ("{ from = 53, to = 7 }", [45]),
    ],
)
def test_the_first_redirect_that_fits_applies(kubik, redirects, pages):
    write_booklet(f"[pictures.45]\nredirects = [{redirects}]")
    assert duel(kubik, "56", "56")["rounds"][0]["actions"][0]["pages"] == pages


@pytest.mark.slow
def test_a_redirect_can_bring_both_to_close_range(kubik):
    write_booklet('[pictures.51]\nredirects = [{ from = 57, to = 19, range = "close" }]')
    monk, samurai = duel(kubik, "58", "62")["fighters"]
    assert (len(monk["legal"]), max(monk["legal"]), samurai["legal"]) == (
        16,
        40,
        [8, 16, 18, 20, 40],
    )
    assert damage_dealt(duel(kubik, "58,36", "62,20"))[1] == 10
    assert kubik.json("rules check")["ok"]


def test_a_state_belongs_to_the_fighter_in_a_group(kubik):
    write_booklet('[states.zeal]\nname = "zeal"\nstacks = true\n[pictures.45]\ngains = ["zeal"]')
    fight = kubik.json("duel monk samurai samurai --moves 56 --moves 56 --moves 56")
    assert fight["fighters"][0]["states"] == {"zeal": 2}


def test_a_base_is_merged_under_a_booklet_and_keeps_its_sources(kubik):
    write_booklet("body_points = 9\n[sheet.36]\nmodifier = 1")
    write_booklet("height = 6", "abbot", "monk")
    fight = duel(kubik, "50,36", "58,20", "abbot samurai")
    assert (fight["fighters"][0]["body"], damage_dealt(fight)) == (9, [4, 6 + 1 + 2])
    sources = {row["key"]: row["source"] for row in kubik.json("rules show abbot")["values"]}
    assert [sources[f"sheet.36.{key}"] for key in ("modifier", "x", "group")] == [
        "house",
        "fan",
        "printed",
    ]
    kubik("hero new Kenji --booklet самурай")
    assert read("kenji.toml")["booklet"] == "samurai"


def test_an_older_house_booklet_replaces_ours_of_its_name(kubik):
    Path("house-rules/lost-worlds").mkdir(parents=True)
    shutil.copy(EXAMPLE_RULES / "lost-worlds/brute.toml", "house-rules/lost-worlds/berserker.toml")
    kubik("hero new Ugg --booklet berserker")
    assert len(kubik.json("hero show ugg")["sheet"]) == 11


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "base", "said"),
    [
        (
            '[pictures.7]\ngains = ["zeel"]',
            "samurai",
            "pictures.7.gains[1]: “zeel” is not in [states]",
        ),
        ('[states.x]\nname = "x"\nnever = [4]', "samurai", "states.x: There is no maneuver “4”"),
        ("", "samuria", "base: There is no booklet “samuria”"),
        ("", "abbot", "base: These booklets are built on each other in a circle"),
    ],
)
def test_a_broken_booklet_names_its_key(kubik, text, base, said):
    write_booklet(text, base=base)
    write_booklet("", "abbot", "monk")
    for line in ("rules check", "duel monk samurai"):
        assert said in " ".join(kubik.error(line).split())
    kubik("duel samurai fencer --moves 50 --moves 50")


@pytest.mark.slow
def test_a_kind_that_nothing_has_is_a_warning_and_a_dead_end_an_error(kubik):
    write_booklet('[pictures.9]\nredirects = [{ from = "doge", to = 7 }]')
    result = kubik.run("rules check")
    assert (result.exit_code, "pictures.9.redirects[1].from" in result.stderr) == (0, True)
    write_booklet(
        '[states.lame]\nname = "lame"\nnever = ["jump"]\n[pictures.13]\ngains_if_hurt = ["lame"]'
    )
    assert "Picture 7 leaves no legal move. The states: lame." in kubik.error("rules check")


def test_a_booklet_fights_under_its_name_and_the_other_fighter_decides_the_game(kubik):
    write_booklet("", "skeleton")
    write_booklet("")
    games = {
        "skeleton samurai": "lost-worlds",
        "monk skeleton": "lost-worlds",
        "skeleton orc": "el5",
        "skeleton skeleton": "el5",
    }
    for cards, game in games.items():
        assert kubik.json(f"duel {cards} --max-rounds 1")["game"] == game
    assert "different games" in kubik.error("duel monk orc")
    samurai_card("Monk", "height = 9")
    assert damage_dealt(duel(kubik, "50,36", "58,20"))[1] == 10 + 5


def test_a_split_range_is_reported_in_its_own_round(kubik):
    write_booklet('[pictures.45]\nrange = "far"')
    for flags in ("--moves 56,50 --moves 56,8", "--times 50 --seed 1"):
        said = " ".join(kubik.error(f"duel monk samurai {flags}").split())
        assert "splits the range: pages 45 and" in said
    assert "Round 1: " in kubik.error("duel monk samurai --moves 56,50 --moves 56,8")


@pytest.mark.slow
def test_a_wrong_x_matters_only_in_a_group_and_is_named(kubik):
    write_booklet("[sheet.36]\nx = 51")
    assert damage_dealt(duel(kubik, "50,36", "58,20")) == [4, 10]
    for line in ("duel monk samurai samurai", "rules check"):
        assert "sheet.36.x: X is 51 for maneuver 36" in " ".join(kubik.error(line).split())


# A whole booklet, small enough for brute force: a blow, a feint that beats a guard, and a rest.
IMP = """
name = "imp"
height = 1
body_points = {body}
opening = 1
groups = {{ all = "all" }}
[states.ire]
name = "ire"
stacks = true
bonus = {{ amount = 1 }}
[sheet]
2 = {{ group = "all", name = "claw", colour = "red", range = "far" }}
4 = {{ group = "all", name = "feint", colour = "blue", range = "far", modifier = -1 }}
6 = {{ group = "all", name = "rest", colour = "green", range = "far" }}
[pictures]
1 = {{ name = "ready", range = "far", loses = ["ire"] }}
3 = {{ name = "hurt", range = "far", score = 2, {gains} = ["ire"], never = [4] }}
5 = {{ name = "resting", range = "far", heals = {heals} }}
7 = {{ name = "grazed", range = "far", score = 1 }}
[movement.all]
against = [2, 4, 6]
rows = {{ 2 = [7, 3, 5], 4 = [1, 7, 3], 6 = [7, 1, 5] }}
"""


def test_veterans_press_a_stalled_fight(kubik):
    """Here whoever attacks is hurt worse than one who rests, so careful play would never end."""
    imp = IMP.format(body=60, heals=1, gains="loses").partition("rows =")[0]
    write_booklet(imp + "rows = { 2 = [3, 3, 7], 4 = [3, 3, 7], 6 = [3, 3, 5] }", base="")
    assert kubik.json("duel monk monk --times 100 --seed 1")["timeouts"] < 3


def imps(heals, gains, bodies):
    for id, body in zip("ab", bodies, strict=True):
        write_booklet(IMP.format(body=body, heals=heals, gains=gains), id, base="")
    booklets = Library.at("house-rules", Path()).booklets
    fighters = [
        Fighter(id, id, side, Card(name=id, booklet=id), booklets[id], booklets.rules)
        for side, id in enumerate("ab")
    ]
    return pairing.begin_fight(fighters, 10**9, {})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("heals", "gains", "bodies"),
    [
        (1, "gains_if_hurt", (4, 3)),
        (2, "gains", (3, 3)),
        (0, "gains_if_hurt", (6, 4)),
        (-1, "gains", (4, 5)),
    ],
)
def test_every_solved_score_is_the_value_of_its_own_game_by_the_real_rules(heals, gains, bodies):
    """Only one set of scores has this property. Stacks are followed further than the solver's."""
    from kubik.lostworlds.solver.solution import Solution, solve_fight

    start = imps(heals, gains, bodies)
    solution = Solution(start, solve_fight(start))

    def score(fight):
        ending = fight.ending()
        if ending:
            return {0: 1, 1: 0, None: 0.5}[ending.winner]
        return solution.find_best_play(fight, 0).score

    fights = [start]
    seen = set()
    for fight in fights:
        moves = list(product(*map(fight.legal_maneuvers, (0, 1))))
        after = [fight.step({0: a, 1: b})[0] for a, b in moves]
        matrix = np.reshape([*map(score, after)], (len(fight.legal_maneuvers(0)), -1))
        rows, columns = (
            [
                solution.find_best_play(fight, me).mix.get(page, 0)
                for page in fight.legal_maneuvers(me)
            ]
            for me in (0, 1)
        )
        for bound in (min(rows @ matrix), max(matrix @ columns)):
            assert score(fight) == pytest.approx(0.0025 + 0.995 * bound, abs=5e-6)
        for each in (each for each in after if not each.ending()):
            key = each.vitals, each.stances[0, 1].told, each.stances[1, 0].told
            if key not in seen and max(len(vitals.states) for vitals in each.vitals) < 5:
                seen.add(key)
                fights.append(each)
    assert len(fights) > 10


def test_many_fights_are_counted_as_the_referee_would_play_them(kubik):
    start = imps(2, "gains", (6, 5))._replace(max_rounds=200)
    generator = random.Random(7)
    wins = rounds = 0
    for _fight in range(200):
        *_earlier, last = Referee(start, [Computer(Uniform(), generator)] * 2).play()
        if last.after.ending().winner == 0:
            wins += 1
        rounds += last.after.round
    tally = kubik.json("duel a b --player random --player random --times 200 --seed 7")
    assert (tally["wins"][0], tally["mean_rounds"]) == (wins, pytest.approx(rounds / 200))


def test_a_fight_with_too_many_states_is_refused_before_any_work(kubik, monkeypatch):
    monkeypatch.setattr("kubik.lostworlds.solver.solution.solve_values", None)
    states = "".join(
        f'[states.s{n}]\nname = "s"\n[pictures.{n}]\ngains = ["s{n}"]\n' for n in (3, 5, 9)
    )
    write_booklet(states)
    assert "states" in kubik.error("duel monk monk --odds")


def test_a_state_named_disarmed_keeps_the_limits_of_the_table(kubik):
    write_booklet('[states.disarmed]\nname = "empty hands"\nbonus = { amount = 3 }')
    assert duel(kubik, "56,32", "56,30")["fighters"][0]["legal"] == [8, 16, 18, 20, 34, 46]


def test_a_slip_in_the_base_is_blamed_once_and_on_its_own_file(kubik):
    write_booklet("hieght = 5", "samurai", base="")
    for line in ("rules check", "duel fencer fencer"):
        assert kubik.error(line).count("Error: house-rules/lost-worlds/samurai.toml, hieght") == 1
        assert "tables/" not in kubik.error(line)
