import random
from pathlib import Path

import pytest

from kubik.dice.source import RandomDice
from kubik.el5.character.card_audit import audit_card
from kubik.el5.character.strikes import strikes
from kubik.el5.creation.new_hero import Chooser, Wishes, make_hero
from tests.el5.test_rulebook import faces
from tests.support import RULES, Screen, Terminal, read


def make_seeded_hero(wishes, seed):
    hero, _events = make_hero("Bo", wishes, Chooser(RULES), RandomDice(random.Random(seed)))
    return hero


@pytest.mark.slow
@pytest.mark.parametrize("role", RULES.roles)
def test_every_role_is_born_ready_to_play(role):
    races = [race for race in RULES.races if role not in RULES.races[race].barred_roles]
    for seed, race in enumerate(races * 2):
        wishes = Wishes(
            race, role, alignment=None, level=0, skills=[], spells=[], kit=True, force=False
        )
        hero = make_seeded_hero(wishes, seed)
        assert audit_card(hero, RULES) == []
        assert sum(mastery.units for mastery in hero.skills.values()) == RULES.roles[role].units
        assert bool(hero.spells) == RULES.roles[role].magical
        assert all(hero.stats[stat] >= least for stat, least in RULES.roles[role].minimums.items())
        assert any(not strike.objections and strike.mean_damage for strike in strikes(hero, RULES))
        bare = make_seeded_hero(wishes._replace(kit=False), seed)
        assert 0 <= hero.coins == bare.coins - sum(item.price for item in hero.items) < bare.coins


@pytest.mark.parametrize(
    "flags",
    [
        "--race орк --role работник",
        "--race карлик --role druid",
        "--race hobbit --role thief --alignment evil",
        "--role paladin --alignment chaos",
        "--role warrior --skill sword=7",
        "--role warrior --skill thievery=1",
        f"--role warrior --dice {faces(9)}",
    ],
)
def test_restrictions_refuse_unless_forced(kubik, flags):
    assert "--force" in kubik.error(f"hero new Bo {flags}")
    assert not Path("bo.toml").exists()
    kubik(f"hero new Bo {flags} --force")


def test_rerolls_are_told(kubik):
    assert any(
        "rerolled" in kubik(f"hero new Bo --role 'чёрный рыцарь' --seed {n} --dry-run")
        for n in range(4)
    )


def test_level_3_has_exactly_its_experience(kubik):
    card = kubik.json("hero new Bo --role mage --level 3")["card"]
    assert (card["level"], card["xp"], card["choices"]) == (3, 1900, 3)


def test_a_near_miss_gets_a_suggestion(kubik):
    assert "“warrior”" in kubik.error("hero new Bo --role warior", 2)


@pytest.mark.slow
def test_the_guide_offers_only_what_race_and_rolls_allow():
    terminal = Screen(f"hero new Bo --dice {faces(9, 12, 8, 12, 10, 10, 10, 12, 10, 12)}")
    terminal.answer("Race [human]:", "хоббит")
    roles = terminal.answer("Role [", "warrior").replace("\xa0", " ")
    assert "thief" in roles and "warrior" not in roles
    assert "not on offer" in terminal.answer("Role [", "thief")
    alignments = terminal.answer("Alignment [", "")
    assert "good" in alignments and "evil" not in alignments
    terminal.answer("Skills [", "thievery 4")
    terminal.answer("[Y/n]", "n")
    terminal.answer("finish)?", "plate armour")
    assert "short" in terminal.answer("finish)?", "dagger")
    terminal.answer("finish)?", "")
    assert terminal.finish()[1] == 0
    card = read("bo.toml")
    assert (card["race"], card["role"], card["skills"]["thievery"]) == (
        "hobbit",
        "thief",
        {"units": 4},
    )
    assert [(item["id"], item["equipped"]) for item in card["items"]] == [("dagger", True)]


@pytest.mark.slow
def test_flags_ask_nothing_and_an_abandoned_guide_writes_nothing():
    assert Terminal("hero new Bo --role warrior").finish()[1] == 0
    terminal = Screen("hero new Jo")
    terminal.until("Race [human]:")
    terminal.child.sendeof()
    assert terminal.finish()[1] == 130
    assert not Path("jo.toml").exists()


@pytest.mark.slow
def test_the_guide_describes_takes_real_dice_and_lists_and_names_a_missing_minimum():
    screen = Screen("hero new Bo")
    screen.answer("Race", "? elf")
    assert "elf: life 50–100; " in screen.until("Race")
    screen.complete("hum", "human")
    screen.answer("Race", "")
    screen.answer("[Y/n]", "n")
    screen.answer("strength, 4 dice:", "6 3 7 1")
    assert "each die's face" in screen.answer("strength, 4 dice:", "2, 2, 4, 3")
    for stat in list(RULES.stats.names)[1:]:
        screen.answer(f"{stat}, 4 dice:", "6325")
    screen.answer("Role [", "warrior")
    assert "needs strength 10, and the roll gave 9" in screen.answer("Role [", "?").replace(
        "\n", " "
    )
    assert "thief: needs dexterity" in screen.answer("Role [", "thief")
    screen.answer("Alignment [", ""), screen.answer("Skills [", "")
    screen.answer("money, 4 dice:", "5556"), screen.answer("[Y/n]", "n")
    screen.answer("finish)?", "rope, torch, dagger"), screen.answer("finish)?", "")
    screen.answer("character, 1 die:", ""), screen.answer("life, 1 die:", "6")
    screen.answer("crystals, 1 die:", "1")
    assert screen.finish()[1] == 0
    card = read("bo.toml")
    assert (card["stats"]["strength"], card["stats"]["luck"]) == (9, 14)
    assert card["life"]["base"] == RULES.races["human"].life[1]
    assert card["coins"] + sum(item["price"] for item in card["items"]) == 1600 + 50
    assert [item["id"] for item in card["items"]] == ["rope", "torch", "dagger"]
