"""Sizing encounters, and making heroes and monsters for them."""

from pathlib import Path

import pytest

from tests.support import RULES, Screen, hero_card, monster, read, snapshot, write

STATS = "15,16,9,16,13,13,11,6,14,9,9,12"


def write_killer(name, need):
    """Writes a monster that strikes a bare hero once, to kill, and falls to their first blow."""
    monster(name, time_factor=1000, damage=100, life=1)
    write(f"{name}.toml", Path(f"{name}.toml").read_text() + f"\nattack = {7 - need}")


@pytest.mark.parametrize(("need", "verdict"), [(17, "fair"), (12, "hard"), (4, "deadly")])
def test_a_verdict_is_the_chance_of_a_death(kubik, need, verdict):
    hero_card(), write_killer("asp", need)
    kubik("party bo")
    before = snapshot()
    chance = (19 - need) / 18
    result = kubik.json("encounter asp")
    assert result["death"] == pytest.approx(chance, abs=3 * (0.25 / result["battles"]) ** 0.5)
    assert (result["verdict"], result["win"]) == (verdict, pytest.approx(1 - result["death"]))
    assert result["turns"] == result["win"]
    assert snapshot() == before


def test_a_death_counts_though_the_party_wins(kubik):
    hero_card(), hero_card("Jo"), write_killer("asp", 1)
    kubik("party bo jo")
    result = kubik.json("encounter asp --times 20")
    assert (result["death"], result["win"], result["verdict"]) == (1, 1, "deadly")


def test_the_party_is_taken_as_it_is_now(kubik):
    hero_card(), monster("asp", time_factor=1000, damage=30, life=1, more="")
    kubik("party bo")
    assert kubik.json("encounter 2 asps --times 50")["verdict"] == "easy"
    kubik("hero damage bo 80")
    assert kubik.json("encounter 2 asps --times 50")["verdict"] == "deadly"


@pytest.mark.slow
def test_three_different_suggestions_get_the_same_verdict_when_asked_about(kubik):
    hero_card(), hero_card("Jo"), write_killer("asp", 17), write_killer("eel", 18)
    kubik("party bo jo")
    offers = kubik.json("encounter --difficulty hard --from asp --from eel")["suggestions"]
    assert len({tuple(sorted(offer["monsters"])) for offer in offers}) == 3
    for offer in offers:
        assert (offer["verdict"], set(offer["monsters"]) <= {"asp", "eel"}) == ("hard", True)
        assert kubik.json(f"encounter {' '.join(offer['monsters'])}") == offer


def test_with_no_group_that_fits_the_nearest_is_offered(kubik):
    hero_card(), write_killer("asp", 10)
    kubik("party bo")
    said = " ".join(kubik.run("encounter --difficulty easy --from asp").output.split())
    assert "No group was found that is easy" in said
    first, *_more = kubik.json("encounter --difficulty easy --from asp")["suggestions"]
    assert (first["monsters"], first["verdict"]) == (["asp"], "hard")


def test_with_no_party_the_heroes_at_hand_are_offered(kubik):
    hero_card()
    assert "kubik party bo" in kubik.error("encounter goblin")
    assert "no difficulty" in kubik.error("encounter --difficulty eesy", 2)


@pytest.mark.slow
@pytest.mark.parametrize("role", RULES.roles)
def test_a_hero_made_ready_is_within_the_rules_and_has_paid_for_everything(kubik, role):
    level = (5, 15, 10)[list(RULES.roles).index(role) % 3]
    made = kubik.run(f"hero new Bo --role {role} --level {level} --auto --seed 1")
    shown = kubik.json("hero show bo")
    card = shown["card"]
    assert (made.exit_code, made.stderr, kubik.run("hero check bo").stderr) == (0, "", "")
    assert (card["level"], card["choices"]) == (level, 0)
    assert shown["life"]["current"] == shown["life"]["maximum"]
    worth = card["coins"] + sum(item["price"] * item["count"] for item in card["items"])
    assert worth < RULES.preparing.hero.purse[level] + 1400
    assert any(item["equipped"] and item["slot"] == "body" for item in card["items"])


def test_the_shop_shows_what_buying_would_give(kubik):
    hero_card(speed=14, strength=16, more="[skills]\nsword = 3")
    kubik("hero buy bo short sword --equip")
    items = {item["id"]: item["for"] for item in kubik.json("shop --for bo")["items"]}
    assert (items["battle-axe"]["usable"], items["wyrmscale"]["affordable"]) == (False, False)
    for ware, time_factor in (("leather-armor", 1400 - 300 - 250), ("steel-sabre", 1400 - 320)):
        kubik(f"hero buy bo {ware} --equip")
        assert items[ware]["armor_class"] == kubik.json("hero show bo")["armor_class"]
        assert items[ware]["time_factor"] == time_factor
        kubik("undo")
    assert items["steel-sabre"]["damage"] == [16 + 10, 26 + 10]


def test_a_monster_from_flags(kubik):
    flags = "--life 90 --ac 8,7,4 --attack 3 --damage 10-20 --inflicts poisoned --time-factor 300"
    kubik(f"hero new Slime --monster {flags} --reward 55")
    card = read("slime.toml")
    (strike,), beast = card["attacks"], card["monster"]
    assert (strike["attack"], strike["damage"], strike["inflicts"]) == (3, [10, 20], "poisoned")
    assert (beast["armor_class"], beast["time_factor"], beast["reward"]) == ([8, 7, 4], 300, 55)
    assert card["life"]["maximum"] == 90
    assert "damage" in kubik.error("hero new Ooze --monster --damage 20-10", 2)
    assert "is a hero" in kubik.error("hero new Ooze --monster --like ragna")


def test_a_scaled_monster_keeps_its_ways_and_its_standing(kubik):
    usual = RULES.preparing.monster
    troll = kubik.json("hero show troll")["card"]
    kubik("hero new Elder --monster --like troll --level 10")
    kubik("hero new Again --monster --like elder --level 5")
    elder, again = (kubik.json(f"hero show {name}")["card"] for name in ("elder", "again"))
    assert elder["life"]["maximum"] == round(380 * usual.life[10] / usual.life[5])
    assert elder["monster"]["regeneration"] > troll["monster"]["regeneration"]
    assert (again["attacks"], again["monster"]["armor_class"]) == (
        troll["attacks"],
        troll["monster"]["armor_class"],
    )


def test_a_hero_from_paper_has_what_is_written_and_nothing_is_rolled(kubik):
    line = (
        f"hero new Olga --paper --race dwarf --role warrior --stats {STATS} --xp 1300 --coins 50 "
        "--life 70/90 --crystals 11 --character 75 --skill sword=6/2/expert --spell lunge "
        "--item 'long sword' --item torch*3 --item \"aunt's ring\""
    )
    kubik(f"{line} --seed 1")
    kubik(f"{line} --seed 2 --out twin.toml")
    assert read("olga.toml") == read("twin.toml")
    shown = kubik.json("hero show olga")
    card = shown["card"]
    assert ",".join(map(str, card["stats"].values())) == STATS
    assert (card["level"], card["choices"], card["coins"], card["techniques"]) == (
        3,
        0,
        50,
        ["lunge"],
    )
    assert (shown["life"]["current"], shown["life"]["maximum"]) == (70, 90)
    assert card["skills"] == {"sword": {"units": 6, "knowledge": 2, "status": "expert"}}
    assert [(item["name"], item["count"], item["equipped"]) for item in card["items"]] == [
        ("long bronze sword", 1, True),
        ("torch", 3, False),
        ("aunt's ring", 1, False),
    ]
    kubik("hero learn olga bodybuilding --cost 0")
    assert kubik.json("hero show olga")["life"]["maximum"] == 93


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--stats 1,2,3", "3 are given"),
        ("--stats strength=10", "missing: dexterity"),
        (f"--stats {STATS} --life 90/70", "90/70"),
        (f"--stats {STATS} --skill sword", "not a skill and its units"),
        ("", "--stats"),
    ],
)
def test_a_slip_on_paper_writes_nothing(kubik, flags, cause):
    assert cause in kubik.error(f"hero new Olga --paper --role warrior {flags}", 2)
    assert snapshot() == {}


@pytest.mark.slow
def test_a_hero_from_paper_is_asked_for_on_a_terminal():
    screen = Screen("hero new Olga --paper --race dwarf --role warrior --alignment good")
    screen.answer("strength", "много")
    for stat, value in zip(RULES.stats.names, STATS.split(","), strict=True):
        screen.answer(stat, value)
    answers = {
        "life": "70/90",
        "crystals": "",
        "character": "",
        "xp": "400",
        "skills": "sword 6/2/expert, bow 2",
        "spells": "",
        "things": "dagger, torch*2",
        "money": "2 ecus",
    }
    for question, reply in answers.items():
        screen.answer(question, reply)
    assert screen.finish()[1] == 0
    card = read("olga.toml")
    assert (card["stats"]["strength"], card["life"]["current"], card["coins"]) == (15, 70, 200)
    assert (list(card["skills"]), len(card["items"]), card["level"]) == (["sword", "bow"], 2, 1)


def test_a_plural_finds_the_game_masters_own_monster_first(kubik):
    hero_card(), monster("goblin", life=7), monster("слизень", life=9)
    battle = kubik.json("battle start bo vs 2 goblins 2 слизень --manual")
    assert [each["life"] for each in battle["fighters"]] == [100, 7, 7, 9, 9]


@pytest.mark.slow
def test_of_groups_that_are_all_harmless_the_largest_are_the_nearest_to_deadly(kubik):
    hero_card(), monster("gnat", time_factor=1, life=1)
    offers = kubik.json("encounter bo --difficulty deadly --from gnat")["suggestions"]
    assert max(len(offer["monsters"]) for offer in offers) == 31
