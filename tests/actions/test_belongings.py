"""Buying, selling, giving and holding things. A hero has 5,000 coins, and a rope costs 15."""

from tests.support import hero_card, read


def list_items(path):
    """Each thing's id, its number, and whether it is equipped."""
    items = read(path).get("items", [])
    return [(item["id"], item.get("count", 1), item.get("equipped", False)) for item in items]


def test_a_purchase_shows_and_costs_its_total(kubik):
    hero_card()
    assert "rope: 3 × 15 = 45 coins" in kubik("hero buy bo rope --count 3")
    assert read("bo.toml")["coins"] == 5000 - 45


def test_a_forced_purchase_empties_the_purse_and_leaves_no_debt(kubik):
    hero_card(top="coins = 10")
    kubik("hero buy bo rope --force")
    assert (read("bo.toml")["coins"], list_items("bo.toml")) == (0, [("rope", 1, False)])


def test_a_price_named_for_a_sale_is_for_each_thing(kubik):
    hero_card(), kubik("hero give bo rope --count 3")
    assert "rope: 3 × 10 = 30 coins" in kubik("hero sell bo rope --count 3 --price 10")
    assert read("bo.toml")["coins"] == 5000 + 30


def test_a_shop_never_pays_more_than_it_asks(kubik):
    # A pearl costs 200 and sells for 80%, and each unit of trade adds 4%.
    hero_card(more="[skills]\ntrade = 6"), kubik("hero give bo pearl")
    kubik("hero sell bo pearl")
    assert read("bo.toml")["coins"] == 5000 + 200


def test_a_gift_goes_into_the_pack_even_if_its_giver_wore_it(kubik):
    hero_card(), hero_card("Jo"), kubik("hero buy bo helmet --equip")
    kubik("hero give jo helmet --from bo")
    assert (list_items("bo.toml"), list_items("jo.toml")) == ([], [("helmet", 1, False)])


def test_one_of_a_stack_is_equipped_and_the_spare_ones_are_dropped_first(kubik):
    hero_card(), kubik("hero give bo helmet --count 4"), kubik("hero equip bo helmet")
    assert list_items("bo.toml") == [("helmet", 1, True), ("helmet", 3, False)]
    kubik("hero drop bo helmet --count 2")
    assert list_items("bo.toml") == [("helmet", 1, True), ("helmet", 1, False)]


def test_a_weapon_for_both_hands_puts_the_shield_away(kubik):
    hero_card(more='[skills]\nshield = 1\nsword = { units = 4, status = "advanced" }')
    kubik("hero buy bo shield --equip"), kubik("hero buy bo two-handed-sword --equip")
    assert list_items("bo.toml") == [("shield", 1, False), ("two-handed-sword", 1, True)]
