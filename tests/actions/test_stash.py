"""The stash: loot, trading through it as through a card, and sharing it."""

import json
from pathlib import Path

import pytest

from tests.support import hero_card, monster, read, snapshot, write


@pytest.fixture(autouse=True)
def party(kubik, empty_folder):
    for name in ("Ann", "Bo", "Cy"):
        hero_card(name, top="coins = 0")
    kubik("party ann bo cy")


def stash(kubik):
    held = kubik.json("stash")["stash"]
    return held["coins"], {item["name"]: item["count"] for item in held["items"]}


def purses():
    return [read(f"{name}.toml")["coins"] for name in ("ann", "bo", "cy")]


def test_an_empty_stash_is_shown_and_writes_no_file(kubik):
    assert "empty" in kubik("stash")
    assert stash(kubik) == (0, {})
    assert not Path("campaign.toml").exists()


@pytest.mark.parametrize(
    "line",
    [
        "loot 12 ecu, 2 garnets, living water",
        "loot '12 ecu, 2 garnets, living water'",
        "--lang ru loot 12 экю, 2 граната, живая вода",
        "hero give stash 12 ecu, 2 garnets, living water",
        "hero give казне 2d6 ecu and 2 garnets and living water --dice 6,6",
    ],
)
def test_a_list_goes_to_the_stash_and_the_json_holds_it(kubik, line):
    answer = kubik.json(line)
    assert answer["stash"] == kubik.json("stash")["stash"]
    assert stash(kubik) == (1200, {"garnet": 2, "living water": 1})
    assert {"card": "Stash", "field": "coins", "from": 0, "to": 1200} in answer["changes"]


def test_what_the_shop_lacks_is_kept_under_its_name_and_said_to_be(kubik):
    assert "“old key” is not in the shop" in kubik.run("loot old key, rope").stderr
    kubik("loot 3 стрелы"), kubik("loot 5 стрел")
    assert stash(kubik) == (0, {"old key": 1, "rope": 1, "стрелы": 8})


def test_quotes_at_the_prompt_keep_a_name_whole(kubik):
    kubik.play('loot "Rope, frayed"')
    assert stash(kubik) == (0, {"Rope, frayed": 1})


def test_loot_is_journalled_undone_and_tried_dry(kubik):
    before = snapshot()
    kubik("loot 5 ecu --dry-run")
    assert snapshot() == before
    kubik("loot 5 ecu, pelt, pelt, pelt")
    assert "Loot: 500 coins, pelt ×3." in Path("journal.md").read_text("utf-8")
    kubik("undo")
    assert stash(kubik) == (0, {})


@pytest.mark.parametrize(
    ("line", "held", "coins"),
    [
        ("hand stash bo 2 ecu, garnet", (800, {"garnet": 1, "rope": 1}), [0, 200, 0]),
        ("передать казна верёвку bo", (1000, {"garnet": 2}), [0, 0, 0]),
        ("give party 3 ecu from stash", (700, {"garnet": 2, "rope": 1}), [100, 100, 100]),
        ("купить казне 2 верёвки", (970, {"garnet": 2, "rope": 3}), [0, 0, 0]),
        ("продать казну гранат", (1500, {"garnet": 1, "rope": 1}), [0, 0, 0]),
        ("sell stash valuables", (2000, {"rope": 1}), [0, 0, 0]),
        ("spend stash 1 ecu and all garnets", (900, {"rope": 1}), [0, 0, 0]),
        ("hand stash all coins to cy", (0, {"garnet": 2, "rope": 1}), [0, 0, 1000]),
    ],
)
def test_the_stash_stands_for_a_card(kubik, line, held, coins):
    """A rope costs 15, and a garnet sells for all of its 500."""
    kubik("loot 10 ecu, 2 garnets, rope")
    kubik.play(line)
    assert (stash(kubik), purses()) == (held, coins)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hero give bo 6 ecu --from stash", "100 short"),
        ("hero give bo torch --from stash", "The stash has no “torch”"),
        ("hero sell stash 2 ropes", "The stash has only 1 × rope"),
        ("hero buy stash helmet --equip", "only holds coins and things"),
        ("hero equip stash rope", "only holds coins and things"),
        ("hero damage stash 5", "only holds coins and things"),
        ("share 6 ecu", "only 500 coins"),
        ("share 2", "Too little"),
    ],
)
def test_a_refusal_changes_nothing(kubik, line, cause):
    kubik("loot 5 ecu, rope")
    before = snapshot()
    assert cause in kubik.error(line)
    assert snapshot() == before


@pytest.mark.parametrize("name", ["Stash", "Stashko"])
def test_a_card_that_the_word_finds_comes_before_the_stash(kubik, name):
    hero_card(name), kubik(f"party --add {name}"), kubik("hero give stash 5")
    assert (read(f"{name.lower()}.toml")["coins"], stash(kubik)) == (5005, (0, {}))


def test_a_thing_keeps_its_numbers_comments_and_keys_through_the_stash(kubik):
    item = '# From the king.\n[[items]]\nname = "Sting"\ndamage = [14, 24] # Sharp.\nglows = true'
    hero_card("Ann", more=item)
    write("campaign.toml", "# Our tale.\nday = 3\n")
    kubik("hero give stash sting --from ann")
    assert "# Sharp." in Path("campaign.toml").read_text("utf-8")
    kubik("hero give bo sting --from stash")
    text = Path("bo.toml").read_text("utf-8")
    assert "# From the king." in text and "# Sharp." in text
    (sting,) = read("bo.toml")["items"]
    assert (sting["damage"], sting["glows"]) == ([14, 24], True)
    assert Path("campaign.toml").read_text("utf-8").startswith("# Our tale.\nday = 3\n")


@pytest.mark.parametrize("text", ["day = [", 'game = "el5"\nname = "Campaign"'])
def test_a_damaged_or_foreign_file_is_left_alone_and_stops_only_the_stash(kubik, text):
    write("campaign.toml", text)
    assert "campaign.toml" in kubik.error("loot 5 ecu")
    kubik("hero give bo 5")
    assert Path("campaign.toml").read_text("utf-8").strip() == text


@pytest.mark.parametrize(
    ("line", "coins", "left"),
    [
        ("share", [333, 333, 333], 2),
        ("поделить 1 экю", [33, 33, 33], 902),
        ("share 1 ecu and 2 rangers", [40, 40, 40], 881),
        ("share without bo", [500, 0, 500], 1),
        ("поделить 3 экю без ann и bo", [0, 0, 300], 701),
        ("share 10 ann and cy", [5, 0, 5], 991),
    ],
)
def test_sharing_is_even_and_the_odd_coins_stay(kubik, line, coins, left):
    kubik("loot 1001"), kubik.play(line)
    assert (purses(), stash(kubik)[0]) == (coins, left)


def test_the_dead_the_hired_and_monsters_get_no_share(kubik):
    hero_card("Di", top="coins = 0"), monster("wolfy")
    kubik("party --add di wolfy"), kubik("hero damage cy 500"), kubik("loot 101")
    with Path("party.toml").open("a", encoding="utf-8") as file:
        file.write('\n[[henchmen]]\ncard = "di.toml"\nwage = 5\nowed = 15\n')
    result = kubik.run("share --json")
    assert json.loads(result.stdout)["stash"]["coins"] == 1
    assert (purses(), read("di.toml")["coins"]) == ([50, 50, 0], 0)
    assert "Cy is dead" in result.stderr and "still owed 15 coins" in result.stderr
    assert "Di is hired" in kubik.run("hero give party 10").stderr
    assert (purses(), read("di.toml")["coins"]) == ([55, 55, 0], 0)
    kubik("hero give di 7")
    assert read("di.toml")["coins"] == 7


def test_sharing_nothing_or_with_nobody_alive_is_an_error(kubik):
    assert "no coins" in kubik.error("share")
    kubik("loot 9"), kubik("hero damage party 500")
    assert "no living hero" in kubik.error("share")
    assert "not a sum" in kubik.error("share -3", 2)
    assert stash(kubik)[0] == 9


@pytest.mark.parametrize(
    "line",
    [
        "give bo rope from stash",
        "give bo rope from the stash",
        "hand stash bo rope",
        "hand bo rope from the stash",
        "take bo rope",
        "take rope to bo",
        "дать bo верёвку из казны",
        "передать из казны bo верёвку",
        "передать bo верёвку из казны",
        "взять из казны верёвку bo",
    ],
)
def test_a_thing_leaves_the_stash_whichever_way_that_is_said(kubik, line):
    kubik("loot 3 ropes")
    kubik("hero give bo rope")
    assert "Warning" not in kubik.play(line)
    assert stash(kubik) == (0, {"rope": 2})
    assert read("bo.toml")["items"][0]["count"] == 2


@pytest.mark.parametrize(
    ("line", "coins", "rubies"),
    [
        ("give 1 ecu to the stash", 600, 2),
        ("give to the stash 1 ecu", 600, 2),
        ("дать в казну 1 экю", 600, 2),
        ("spend 1 ecu from the stash", 400, 2),
        ("потратить из казны 1 экю", 400, 2),
        ("продать рубин из казны за 7", 507, 1),
        ("купить в казну рубин за 7", 493, 3),
    ],
)
def test_a_preposition_may_stand_before_the_stash(kubik, line, coins, rubies):
    kubik("loot 5 ecu, 2 rubies")
    kubik.play(line)
    assert stash(kubik) == (coins, {"ruby": rubies})


def test_a_preposition_before_nobody_or_after_both_cards_is_part_of_a_name(kubik):
    kubik.play("give bo key from the crypt", "hand bo cy key from the crypt")
    kubik('hero give bo "letter from Ann"')
    kubik.play("hand bo cy letter from Ann")
    names = [item["name"] for item in read("cy.toml")["items"]]
    assert names == ["key from the crypt", "letter from Ann"]


def test_the_stash_pays_for_what_heroes_buy_as_far_as_it_can(kubik):
    kubik("loot 25 coins")
    output = kubik.run("hero buy party rope --price 10 --from stash").stderr
    assert "Cy" in output and "the stash has 5" in output
    assert stash(kubik) == (5, {})
    assert [len(read(f"{name}.toml").get("items", [])) for name in ("ann", "bo", "cy")] == [1, 1, 0]
    assert purses() == [0, 0, 0]


def test_each_hero_who_can_chips_in(kubik):
    kubik("hero give ann,cy 6 ecu")
    assert "Bo" in kubik.play("hand party stash 1 ecu")
    assert purses() == [200, 0, 200]
    assert stash(kubik) == (200, {})
    kubik.play("hand party cy 2 ecu")
    assert purses() == [0, 0, 400]


def test_more_of_a_plain_thing_keep_its_name_and_bring_no_warning(kubik):
    kubik("loot ключ от склепа")
    output = kubik("loot 2 ключа от склепа")
    assert "ключ от склепа ×2" in output and "not in the shop" not in output


@pytest.mark.parametrize("goods", ["1000000000000 coins", "1000000000000 ropes"])
def test_loot_that_the_file_could_not_hold_changes_nothing(kubik, goods):
    kubik("loot 1 coin, rope")
    before = snapshot()
    kubik.error(f"loot {goods}")
    assert snapshot() == before
