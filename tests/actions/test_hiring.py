"""Henchmen: their cards, wages, meals and battles. An ecu is 100 coins."""

from pathlib import Path

import pytest

from tests.support import hero_card, monster, read, visible, write


@pytest.fixture(autouse=True)
def party(kubik, empty_folder):
    hero_card("Al")
    hero_card("Bo")
    kubik("party al bo")


def fill_stash(coins, more=""):
    write("campaign.toml", f"day = 1\n[stash]\ncoins = {coins}\n{more}")


def stash():
    return read("campaign.toml")["stash"]


def members(kubik, key):
    return {member["name"]: member.get(key) for member in kubik.json("party")["party"]}


def test_a_ready_made_monster_is_hired_as_a_card_of_its_own(kubik):
    party = kubik.json("hire mercenary 2 ecu")["party"]
    assert [member["wage"] for member in party] == [None, None, 200]
    kubik("hero damage mercenary 10")
    life = read(party[2]["path"])["life"]
    assert life["current"] == life["maximum"] - 10


def test_undo_takes_back_the_hiring_and_the_card(kubik):
    before = set(visible())
    kubik("hire mercenary 200")
    kubik("undo")
    assert set(visible()) == before
    assert list(members(kubik, "wage")) == ["Al", "Bo"]


def test_more_of_one_kind_get_numbers_or_names(kubik):
    kubik("hire mercenary 1")
    kubik("hire 2 mercenaries 2")
    kubik("hire mercenary 3 --name Boris")
    kubik("hire mercenary Big Gleb 4")
    hired = list(members(kubik, "wage").items())[2:]
    assert hired == [
        ("Mercenary", 1),
        ("Mercenary 2", 2),
        ("Mercenary 3", 2),
        ("Boris", 3),
        ("Big Gleb", 4),
    ]
    kubik("dismiss mercenary 2")
    kubik("dismiss mercenary boris")
    assert list(members(kubik, "wage"))[2:] == ["Mercenary 3", "Big Gleb"]


def test_hiring_again_changes_the_terms_and_keeps_the_debt(kubik):
    kubik("hire wolf 10 --name Fang")
    kubik("day +2")
    kubik("hire fang 30 --manual")
    terms = {"card": "fang.toml", "wage": 30, "owed": 20, "manual": True}
    assert read("party.toml")["henchmen"] == [terms]


@pytest.mark.parametrize("wage", ["lots", "-5", "2d6", "1.5 ecu", "2 apples", "9" * 14, ""])
def test_a_wage_that_is_no_sum_is_refused(kubik, wage):
    before = visible()
    result = kubik.run(f"hire mercenary {wage}")
    assert result.exit_code in (1, 2)
    assert visible() == before


def test_a_name_that_is_taken_overwrites_no_card(kubik):
    before = visible()
    assert "already" in kubik.error("hire wolf 1 --name Al")
    assert visible() == before


def test_wages_leave_the_stash_each_day_and_each_night(kubik):
    fill_stash(1000)
    kubik("hire mercenary 2 ecu")
    kubik("day +2")
    kubik("hero rest party")
    kubik("hero rest al")
    assert stash()["coins"] == 1000 - 3 * 200


def test_what_the_stash_lacks_is_a_debt_that_later_coins_pay(kubik):
    fill_stash(300)
    kubik("hire mercenary 2 ecu")
    assert "owed 300 coins" in kubik.run("day +3").stderr
    assert members(kubik, "owed")["Mercenary"] == 300
    fill_stash(1000)
    kubik("day +1")
    assert (stash()["coins"], members(kubik, "owed")["Mercenary"]) == (1000 - 300 - 200, 0)


def test_dismissal_pays_what_it_can_and_names_the_rest(kubik):
    kubik("hire mercenary 2 ecu")
    kubik("day +3")
    fill_stash(100)
    assert "still owed 5 ecus" in kubik("dismiss mercenary")
    assert list(members(kubik, "wage")) == ["Al", "Bo"]
    assert Path("mercenary-1.toml").exists()


def test_only_a_henchman_can_be_dismissed_even_one_whose_card_is_gone(kubik):
    kubik("hire wolf 1 --name Fang")
    assert "Al is not hired" in kubik.error("dismiss al")
    Path("fang.toml").unlink()
    kubik("dismiss fang")
    assert list(members(kubik, "wage")) == ["Al", "Bo"]


def test_wages_stop_on_the_day_of_death(kubik):
    fill_stash(1000)
    hero_card("Sam")
    kubik("hire sam 1 ecu")
    kubik("hero damage sam 85")
    kubik("hero condition sam poisoned --days 5")
    kubik("day +5")
    kubik("day +5")
    assert stash()["coins"] == 1000 - 2 * 100


def test_a_henchman_who_is_away_earns_nothing_and_returns_on_the_same_terms(kubik):
    kubik("hire wolf 10 --name Fang")
    kubik("party --remove fang")
    kubik("day +5")
    kubik("party --add fang")
    kubik("day +1")
    assert members(kubik, "owed")["Fang"] == 10


def test_naming_the_heroes_anew_keeps_the_henchmen(kubik):
    kubik("hire wolf 10 --name Fang")
    kubik("party bo")
    assert members(kubik, "wage") == {"Bo": None, "Fang": 10}


def test_a_henchman_eats_from_the_stash_then_from_a_pack_and_then_starves(kubik):
    hero_card("Al", top='items = [{name = "rations", count = 3}]')
    hero_card("Bo", top='items = [{name = "rations", count = 2}]')
    fill_stash(0, 'items = ["rations"]')
    kubik("hire wolf 0 --name Fang")
    kubik("hero rest party")
    assert (stash().get("items", []), read("al.toml")["items"][0]["count"]) == ([], 2)
    kubik("hero rest party")
    assert not read("al.toml").get("items")
    assert not read("fang.toml").get("hunger")
    kubik("hero rest party")
    assert read("fang.toml")["hunger"] == 1


def test_a_henchman_fights_unasked_keeps_the_wounds_and_takes_no_share(kubik):
    monster("post", damage=0, life=300, reward=100, more='loot = {coins = "100"}')
    hero_card("Sam")
    kubik("hire sam 1")
    kubik("hire wolf 1 --name Fang")
    battle = kubik.json("battle start post --seed 1")
    kubik("hero damage fang 3")
    kubik("hero condition fang blessed --rounds 900")
    asked = set()
    while not battle["over"]:
        asked.add(battle["turn"])
        battle = kubik.json("battle do --seed 1")
    kubik("battle end")
    assert asked == {"Al", "Bo"}
    cards = [read(f"{name}.toml") for name in ("al", "bo", "sam")]
    gains = [(card.get("xp", 0), card["coins"]) for card in cards]
    assert gains == [(50, 5050), (50, 5050), (0, 5000)]
    fang = read("fang.toml")
    assert (fang["life"]["maximum"] - fang["life"]["current"], fang.get("conditions", [])) == (
        3,
        [],
    )


def test_a_manual_henchman_is_asked(kubik):
    monster("post", damage=0)
    kubik("hire wolf 1 --name Fang --manual")
    kubik("battle start post")
    assert "Fang" in {kubik.json("battle do pass")["turn"] for _turn in range(6)}


def test_enemies_of_a_henchmans_kind_are_still_the_ready_made_ones(kubik):
    kubik("hire mercenary 1")
    fighters = kubik.json("battle start 2 mercenaries --manual")["fighters"]
    sides = [fighter["side"] for fighter in fighters]
    assert sides == [sides[0]] * 3 + [sides[-1]] * 2
    assert sides[0] != sides[-1]


def test_hiring_and_dismissing_in_mid_battle_count_at_once(kubik):
    monster("post", damage=0)
    kubik("battle start post")
    al, *_others, fang = kubik.json("hire wolf 1 --name Fang")["fighters"]
    assert (fang["name"], fang["side"]) == ("Fang", al["side"])
    fighters = kubik.json("dismiss fang")["fighters"]
    assert [fighter["name"] for fighter in fighters] == ["Al", "Bo", "post"]


def test_the_russian_prompt_hires_and_dismisses(kubik):
    lines = ["нанять наёмника за 2 экю в день", "нанять волк Клык 10 монет вручную"]
    kubik.play(*lines, flags="--lang ru")
    assert members(kubik, "wage") == {"Al": None, "Bo": None, "Mercenary": 200, "Клык": 10}
    kubik.play("уволить наёмника и клыка", flags="--lang ru")
    assert list(members(kubik, "wage")) == ["Al", "Bo"]


@pytest.mark.parametrize("line", ["hire wolf for food", "нанять волка даром"])
def test_a_henchman_may_serve_for_food(kubik, line):
    assert "Wolf (for food)" in kubik.play(line)
    assert members(kubik, "wage")["Wolf"] == 0


def test_a_rolled_wage_is_no_sum(kubik):
    assert "“1d6 ecu” is not a sum" in kubik.error("hire wolf 1d6 ecu", code=2)
