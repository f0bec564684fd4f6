from collections import Counter

import pytest

from tests.support import ROOT, hero_card, monster, read, snapshot, write

HEROES = [path.stem for path in (ROOT / "characters" / "heroes").glob("*.toml")]


def actions(fight):
    return [action for each in fight["rounds"] for action in each["actions"]]


def test_twice_the_time_factor_strikes_twice_as_often(kubik):
    monster("quick", 940), monster("slow", 470)
    counts = Counter(
        action["fighter"] for action in actions(kubik.json("duel quick slow --max-rounds 50"))
    )
    assert counts == {"quick": 94, "slow": 47}


def test_blows_at_the_same_instant_both_land(kubik):
    monster("a", damage=5, life=10), monster("b", damage=5, life=10)
    fight = kubik.json("duel a b")
    assert (fight["result"], [each["status"] for each in fight["fighters"]]) == (
        "draw",
        ["dead", "dead"],
    )


def test_strength_adds_to_weapons_and_not_to_spells_and_accuracy_to_both(kubik):
    hero_card(
        role="mage",
        top='spells = ["spark"]',
        more="[skills]\nfire-magic = 1\nstaff = 1",
        strength=18,
        accuracy=12,
    )
    kubik("hero buy bo staff --equip")
    staff, spark = (
        kubik.json(f"attack bo orc --with {what} --dice 6,6,1") for what in ("staff", "искра")
    )
    assert (staff["damage"], staff["attack"], staff["armor_class"]) == (7 + 15, 1 + 1, 5)
    assert (spark["damage"], spark["attack"], spark["armor_class"]) == (10, 1 + 1 + 1, 6)


def test_damage_is_uniform_and_never_below_0(kubik):
    hero_card(strength=6)
    assert [kubik.json(f"attack bo rat --dice 6,6,{face}")["damage"] for face in range(1, 8)] == [
        0,
        0,
        0,
        0,
        1,
        2,
        3,
    ]


def test_apply_takes_life_and_crystals_and_a_spell_needs_them(kubik):
    kubik("hero copy elwin"), kubik("hero copy orc Grish")
    before = snapshot()
    kubik("attack elwin grish --with spark --dice 6,6,1")
    assert "ready-made" in kubik.error("attack elwin orc --with spark --dice 6,6,1 --apply")
    assert snapshot() == before
    changes = kubik.json("attack elwin grish --with spark --dice 6,6,1 --apply")["changes"]
    assert {(c["field"], c["from"] - c["to"]) for c in changes} == {
        ("crystals.current", 4),
        ("life.current", 10),
    }
    kubik("hero set elwin crystals=3")
    assert "4 needed, 3 left" in kubik.error("attack elwin grish --with spark")


def test_a_hero_heals_herself(kubik):
    kubik("hero copy isolde"), kubik("hero damage isolde 30")
    assert kubik.json("attack isolde isolde --with healing --dice 1 --apply")["healed"] == 12


def test_scripted_moves_targets_and_a_stun(kubik):
    monster("a"), monster("b")
    fight = kubik.json("duel elwin a b --moves 'stun > b,pass,attack > a,pass' --seed 1")
    mine = [
        (action["with"], action["against"])
        for action in actions(fight)
        if action["fighter"] == "Elwin"
    ]
    assert (mine[0], mine[1][1], fight["result"]) == (("stun", "b"), "a", "unfinished")
    blows = Counter(action["fighter"] for action in actions(fight))
    assert blows["a"] == blows["b"] + 1
    assert "Round 1, Elwin" in kubik.error("duel elwin a --moves fireball")


@pytest.mark.parametrize("seed", range(6))
def test_a_record_replays(kubik, seed):
    line = "duel elwin isolde pip orc adept wolf --player random --player random"
    played = kubik.json(f"{line} --seed {seed} --record fight.toml")
    assert kubik.json("duel --script fight") == played | {"record": None}


def test_cards_of_different_games_do_not_fight(kubik):
    assert "different games" in kubik.error("duel ragna samurai")


@pytest.mark.parametrize("hero", HEROES)
def test_every_ready_made_hero_can_strike_and_beats_the_weakest_monster(kubik, hero):
    assert all(strike["usable"] for strike in kubik.json(f"hero show {hero}")["strikes"])
    assert kubik.json(f"duel {hero} rat --times 200 --seed 1")["intervals"]["wins"][0][0] > 0.5


def test_the_ready_made_cards_are_in_order(kubik):
    cards = kubik.json("hero list --ready-made")["cards"]
    assert len(HEROES) >= 4 and sum("monster" in each["card"] for each in cards) >= 6
    names = [path.stem for path in (ROOT / "characters").glob("[hm]*/*.toml")]
    assert kubik.json(["hero", "check", *names])["warnings"] == []


def test_a_short_campaign(kubik):
    kubik("hero new Борин --race карлик --role воин --alignment убийство --seed 1")
    kubik("hero new Мира --race эльф --role маг --seed 2")
    kubik("hero give борин --coins '2 дуката'")
    kubik("hero buy борин паёк --count 3")
    fresh = {each["name"]: each for each in kubik.json("hero list")["cards"]}

    fight = kubik.json("duel борин мира goblin wolf --seed 3 --record бой.toml")
    assert fight["winners"] == ["Борин", "Мира"]
    kubik("advance борин мира --fight бой")
    assert "already counted" in kubik.error("advance мира --fight бой")
    for fighter, share in zip(fight["fighters"][:2], (2, 1), strict=True):
        hero = kubik.json(f"hero show {fighter['name']}")
        assert (hero["life"]["current"], hero["crystals"]["current"]) == (
            fighter["life"],
            fighter["crystals"],
        )
        assert hero["card"]["xp"] == fighter["xp"] * share
    assert sum(fighter["xp"] for fighter in fight["fighters"]) == 70 + 80

    kubik("hero heal мира 5")
    kubik("hero drop борин паёк")
    kubik("hero rest борин мира --nights 40")
    assert all(
        each["life"] == fresh[each["name"]]["life"] for each in kubik.json("hero list")["cards"]
    )

    kubik("advance мира --xp 500 --for задание --skill 'магия огня'")
    mira = read("мира.toml")
    assert (mira["level"], mira["skills"]["fire-magic"], mira["spells"][-2:]) == (
        1,
        {"units": 3, "knowledge": 3},
        ["fireball", "fan-of-flames"],
    )
    assert kubik.json("hero check")["warnings"] == []


def healer(top=""):
    """Her touch heals 12–22 at time factor 700, and she cannot miss a monster of class 20."""
    return hero_card(
        role="paladin", top=f'spells = ["healing-touch"]\n{top}', more="[skills]\nlight-magic = 1"
    )


def test_healing_stops_at_the_maximum(kubik):
    healer(), monster("slow", time_factor=1)
    kubik("hero damage bo 5")
    fight = kubik.json("duel bo slow --moves 'healing touch' --dice 11")
    assert (actions(fight)[0]["healed"], fight["fighters"][0]["life"]) == (22, 100)


def test_those_who_fell_a_monster_together_divide_its_experience(kubik):
    hero_card(), hero_card("Jo"), hero_card("Slow", speed=6)
    write("house-rules/el5/combat.toml", "share_experience = false")
    monster("rat", time_factor=1, life=2, reward=101)
    fight = kubik.json("duel bo jo slow rat")
    assert [each["xp"] for each in fight["fighters"]] == [50, 50, 0, 0]


def test_a_stun_holds_when_its_target_struck_at_the_same_instant(kubik):
    hero_card(role="mage", top='spells = ["stun"]', more="[skills]\nair-magic = 1")
    monster("twin", time_factor=750)
    fight = kubik.json("duel bo twin --moves stun,pass,pass,pass,pass,pass --max-rounds 4")
    # At 750 it strikes every 2/3 of a round, six times in four rounds, and the second is lost.
    rounds = [each["round"] for each in fight["rounds"] for _action in each["actions"]]
    assert rounds == [1, 1, 2, 3, 4, 4]
