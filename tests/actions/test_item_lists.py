"""Lists in giving, buying, selling and dropping; the choice among like things; unfit members."""

import pytest

from tests.support import hero_card, monster, read, snapshot


def things(name="bo"):
    counts = {}
    for item in read(f"{name}.toml").get("items", []):
        key = item.get("id") or item["name"]
        counts[key] = counts.get(key, 0) + item.get("count", 1)
    return counts


def coins(name="bo"):
    return read(f"{name}.toml")["coins"]


def test_a_list_given_to_the_party_splits_the_coins_and_gives_each_the_things(kubik):
    hero_card(), hero_card("Jo")
    kubik.play("отряд bo jo", "дать отряд 12 экю, 2 граната, живая вода", flags="--lang ru")
    for name in ("bo", "jo"):
        assert (coins(name), things(name)) == (5600, {"garnet": 2, "living-water": 1})


@pytest.mark.parametrize(
    "line",
    [
        "buy bo 2 ropes, torch*3",
        "купить bo верёвка 2 факел 3",
        "купить 2 верёвки и 3 факела для bo",
        "hero buy bo 2 ropes and 3 torches",
        "give 2 ropes, 3 torches to bo",
        "дать 2 верёвки и 3 факела bo",
    ],
)
def test_each_thing_of_a_list_has_its_own_count(kubik, line):
    hero_card(), kubik.play(line)
    assert things() == {"rope": 2, "torch": 3}


def test_several_buyers_may_be_joined_by_and(kubik):
    hero_card(), hero_card("Jo"), kubik.play("buy bo and jo 2 ropes")
    assert [(coins(name), things(name)) for name in ("bo", "jo")] == [(4970, {"rope": 2})] * 2


def test_a_list_is_sold_dropped_and_passed_on(kubik):
    hero_card(), hero_card("Jo"), kubik("hero give bo 5 ropes, 4 garnets, 'Letter, sealed'")
    kubik("hero sell bo 2 ropes, garnet")  # Half of 2 × 15, and the whole of 500.
    kubik("hero drop bo 15 coins, rope")
    kubik("hero give jo Letter, sealed, 1 ecu, all garnets --from bo")
    assert (coins(), things()) == (5400, {"rope": 2})
    assert (coins("jo"), things("jo")) == (5100, {"Letter, sealed": 1, "garnet": 3})


def test_flags_that_describe_a_thing_make_all_the_words_its_name(kubik):
    hero_card(), kubik("hero give bo 2 Rope and torch, mark 2 --damage 1-6")
    assert things() == {"Rope and torch, mark 2": 2}


def test_one_unknown_thing_stops_a_purchase_and_is_named(kubik):
    hero_card()
    before = snapshot()
    assert "“torhc”" in kubik.error("hero buy bo rope torhc", 2)
    assert snapshot() == before


def daggers(name="bo"):
    """Each dagger's attack, and whether it is in hand."""
    items = read(f"{name}.toml").get("items", [])
    return sorted((item.get("attack", 0), item.get("equipped", False)) for item in items)


@pytest.mark.parametrize(
    ("held", "line", "left", "said"),
    [
        (1, "equip bo dagger", [(1, False), (5, True)], "the better one"),
        (None, "equip bo dagger", [(1, False), (5, True)], "the better one"),
        (5, "equip bo plain dagger", [(1, True), (5, False)], "the plainer one"),
        (1, "sell bo dagger", [(5, False)], "the plainer one"),
        (5, "sell bo dagger", [(5, True)], "the plainer one"),
        (1, "sell bo better dagger", [(1, True)], "the better one"),
        (None, "drop bo dagger", [(5, False)], "the plainer one"),
        (1, "drop bo 2 daggers", [], "dagger 2 → 0"),
        (5, "unequip bo dagger", [(1, False), (5, False)], "the better one"),
        (1, "give jo dagger --from bo", [(1, True)], "the better one"),
        (None, "give jo dagger --from bo", [(5, False)], "the plainer one"),
    ],
)
@pytest.mark.parametrize("order", [(1, 5), (5, 1)])
def test_of_two_daggers_the_one_that_a_player_means_is_taken(kubik, order, held, line, left, said):
    hero_card(more="[skills]\ndagger = 2"), hero_card("Jo")
    for attack in order:
        kubik(f"hero give bo dagger --attack {attack} {'--equip' if attack == held else ''}")
    answer = kubik(f"hero {line}")
    assert daggers() == left
    assert said in answer and "nothing changed" not in answer


def test_a_better_thing_with_a_name_of_its_own_replaces_the_plain_one_and_is_not_sold(kubik):
    hero_card(more="[skills]\ndagger = 2"), kubik("hero give bo dagger --attack 1 --equip")
    kubik("hero give bo Sting --like dagger --attack 5"), kubik("hero equip bo dagger")
    assert daggers() == [(1, False), (5, True)]
    kubik("hero sell bo dagger")
    assert daggers() == [(5, True)]


def test_of_two_equal_things_the_one_in_the_pack_is_sold_without_remark(kubik):
    hero_card(), kubik("hero give bo 2 helmets"), kubik("hero equip bo helmet")
    assert " one:" not in kubik("hero sell bo helmet")
    assert [item["equipped"] for item in read("bo.toml")["items"]] == [True]


def test_a_monster_in_the_party_is_left_out_of_a_gift_by_name(kubik):
    hero_card(), hero_card("Jo"), monster("wolfy"), kubik("party bo wolfy jo")
    result = kubik.run("hero give party 5 ecu, rope")
    assert "wolfy is a monster, and this is for heroes. Left out." in result.stderr
    assert (coins(), coins("jo"), things("jo")) == (5250, 5250, {"rope": 1})
    assert "wolfy" not in result.stdout


def test_a_member_who_cannot_pay_for_the_whole_list_buys_none_of_it(kubik):
    hero_card(), hero_card("Jo", top="coins = 20"), kubik("party bo jo")
    result = kubik.run("hero buy party rope, rope")
    assert "Jo has 5" in result.stderr and "Left out" in result.stderr
    assert (things(), things("jo"), coins("jo")) == ({"rope": 2}, {}, 20)


def test_a_thing_that_one_taker_cannot_wear_stays_with_the_giver(kubik):
    hero_card(), hero_card("Jo", more="[skills]\ndagger = 2"), hero_card("Al")
    kubik("hero give bo 2 daggers"), kubik("hero give al,jo dagger --from bo --equip")
    assert (things(), things("jo"), things("al")) == ({"dagger": 1}, {"dagger": 1}, {})


def test_a_command_that_fits_nobody_is_an_error_that_names_each(kubik):
    hero_card(), hero_card("Jo"), kubik("party bo jo")
    before = snapshot()
    error = kubik.error("hero sell party pelt")
    assert "Bo: The card has no" in error and "Jo: The card has no" in error
    assert snapshot() == before
