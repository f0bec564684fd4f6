"""A whole campaign through the public commands, with no --force."""

import pytest

from tests.support import read

HEROES = ("oleg", "mira")


def find_worthy_foe(kubik, monsters, level):
    """Returns the strongest monster up to a little above the level that is safe to fight."""
    near = (name for name, its_level in monsters if its_level <= level + 2)
    return next(m for m in near if kubik.json(f"encounter {m} --times 10")["death"] == 0)


def find_best_buy(kubik, hero):
    """Returns whether the shop has anything better for the hero, and the best they can afford."""
    wares = [each for each in kubik.json(f"shop --for {hero}")["items"] if each["for"]]
    better = [each for each in wares if each["for"]["usable"] and each["for"]["worth"] > 1.02]
    affordable = [each for each in better if each["for"]["affordable"]]
    return bool(better), max(affordable, key=lambda each: each["for"]["worth"], default=None)


@pytest.mark.slow
def test_from_level_0_to_15_there_is_always_more_to_fight_to_learn_and_to_buy(kubik):
    kubik("hero new Oleg --role warrior --auto --seed 1")
    kubik("hero new Mira --role mage --auto --seed 1")
    kubik("party oleg mira")
    cards = [each["card"] for each in kubik.json("hero list --ready-made")["cards"]]
    monsters = [(f"'{c['name']}'", c["monster"]["level"]) for c in cards if "monster" in c]
    monsters.sort(key=lambda monster: -monster[1])
    fought = set()
    bought = set()
    statuses = {3: "expert", 9: "master"}

    for level in range(15):
        assert kubik.json(f"encounter 2 {monsters[0][0]} --times 5")["verdict"] == "deadly"
        foe = find_worthy_foe(kubik, monsters, level)
        fought.add(foe)
        kubik(f"battle start {foe} --seed 1")
        assert "Oleg" in kubik.json("battle auto --seed 1")["winners"]
        kubik("battle end --seed 1")
        kubik("hero rest party --fed --rate 100")

        for hero, skill in zip(HEROES, ("sword", "fire"), strict=True):
            # A quest is worth the rest of the level, and pays by the level.
            (card,) = kubik.json(f"advance {hero}")["options"]
            missing = card["xp_to_next_level"] if card["level"] == level else 0
            kubik(f"advance {hero} --xp {missing} --for quest --skill {skill}")
            kubik(f"hero give {hero} --coins {400 * (level + 2)}")
            if level in statuses:
                kubik(f"hero learn {hero} {skill} --status {statuses[level]}")

        school = ("air", "water", "earth")[level % 3]
        kubik(f"hero learn mira {school}")
        lesson, *_more = kubik.json("shop spells --for mira")["items"]
        kubik(f"hero learn mira {lesson['id']}")

        is_shopping_level = level % 3 == 1 or level == 14
        if not is_shopping_level:
            continue
        for hero in HEROES:
            has_better, ware = find_best_buy(kubik, hero)
            assert has_better, (hero, level)
            if ware and level + 2 not in statuses:
                kubik(f"hero buy {hero} {ware['id']} --equip")
                bought.add(ware["id"])

    oleg, mira = (read(f"{hero}.toml") for hero in HEROES)
    assert (oleg["level"], mira["level"], oleg["skills"]["sword"]["status"]) == (15, 15, "master")
    assert len(fought) >= 6 and len(bought) >= 5
    assert len(mira["spells"]) > 40
    assert kubik.run("hero check oleg mira").stderr == ""
