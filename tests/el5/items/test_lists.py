"""The parser of lists. Each expected value is what a game master would mean by the line."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kubik.core.errors import UsageError
from kubik.core.names import Name, Vocabulary
from kubik.dice.source import ListedDice
from kubik.el5.items.goods import count_goods, make_listed_item
from kubik.el5.items.list_tokens import split_words
from kubik.el5.items.lists import parse_list
from tests.support import RULES


def read_list(text, faces=(), **options):
    """The coins, and the count of each thing by the shop's id or else by its name."""
    goods = count_goods(parse_list(split_words(text), RULES, **options), ListedDice(faces), RULES)
    items = [make_listed_item(thing, RULES) for thing in goods.things]
    return goods.coins, {item.id or item.name: item.count for item in items}


@pytest.mark.parametrize(
    ("text", "coins", "things"),
    [
        ("12 ecu, 2 garnets, living water", 1200, {"garnet": 2, "living-water": 1}),
        ("12 экю, 2 граната, живая вода", 1200, {"garnet": 2, "living-water": 1}),
        ("12 экю 2 граната живая вода", 1200, {"garnet": 2, "living-water": 1}),
        ("12экю,2 граната;живую воду", 1200, {"garnet": 2, "living-water": 1}),
        ('"12 ecu, 2 garnets, living water"', 1200, {"garnet": 2, "living-water": 1}),
        ("2 экю 5 рейнджеров", 250, {}),
        ("2 экю и 3 монеты", 203, {}),
        ("верёвка 5 экю", 500, {"rope": 1}),
        ("5 экю верёвка", 500, {"rope": 1}),
        ("экю*5", 500, {}),
        ("520", 520, {}),
        ("3 old gold pieces, rope", 60, {"rope": 1}),
        ("2 золотых кольца", 0, {"золотых кольца": 2}),
        ("2 золотых шлема", 0, {"золотых шлема": 2}),
        *[
            (text, 0, {"rations": 5})
            for text in (
                "rations*5", "rations * 5", "5*rations", "rations ×5", "паёк х5", "5x rations",
                "5 пайков", "паёк 5", "паёк (5)", "паёк 5 шт.", '"5 пайков"',
            )
        ],
        ("меч 5 лук 1", 0, {"меч": 5, "лук": 1}),
        ("факел 5 верёвка 1", 0, {"torch": 5, "rope": 1}),
        ("5 факелов 2 верёвки", 0, {"torch": 5, "rope": 2}),
        ("шлем 3 факела", 0, {"helmet": 1, "torch": 3}),
        ("rope torch*3 chain mail", 0, {"rope": 1, "torch": 3, "chain-mail": 1}),
        ("2 rope torch", 0, {"rope": 2, "torch": 2}),
        ("2 факела и верёвку", 0, {"torch": 2, "rope": 1}),
        ("ключ и карта", 0, {"ключ": 1, "карта": 1}),
        ("rope, torch, and a map", 0, {"rope": 1, "torch": 1, "a map": 1}),
        ("Sword of Fire and Ice", 0, {"Sword of Fire and Ice": 1}),
        ('"salt and pepper", rope', 0, {"salt and pepper": 1, "rope": 1}),
        ('2 "Rope, frayed", torch', 0, {"Rope, frayed": 2, "torch": 1}),
        ("«7 league boots»", 0, {"7 league boots": 1}),
        ("key to room 12", 0, {"key to room 12": 1}),
        ("2 keys to room 12", 0, {"keys to room 12": 2}),
        ("ring of 3 wishes", 0, {"ring of 3 wishes": 1}),
        ("dagger +1", 0, {"dagger +1": 1}),
        ("rope of climbing", 0, {"rope of climbing": 1}),
    ],
)  # fmt: skip
def test_a_list_is_read_as_it_is_meant(text, coins, things):
    assert read_list(text) == (coins, things)


@pytest.mark.parametrize(
    ("text", "faces", "coins", "things"),
    [
        ("3d6*10 coins", [1, 2, 3], 60, {}),
        ("3к6 * 10 монет, 2 граната", [6, 6, 6], 180, {"garnet": 2}),
        ("2d6 + 1 ecu and 1d4 torches", [1, 2, 4], 400, {"torch": 4}),
        ("rations*1d4", [3], 0, {"rations": 3}),
        ("1d4-1 pearls, rope", [1], 0, {"rope": 1}),
    ],
)
def test_an_amount_may_be_rolled(text, faces, coins, things):
    assert read_list(text, faces) == (coins, things)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("паёк 5 верёвка", "two ways"),
        ("2 rope 3", "two ways"),
        ("2 rope*3", "two ways"),
        ("5 экю ключ", "two ways"),
        ("1 000 coins", "counts nothing"),
        ("rope, 5", "counts nothing"),
        ("1,5 экю", "not a count"),
        ("2.5 rations", "not a count"),
        ("0 ropes", "not a count"),
        ("-3 ecu", "not a count"),
        ("rope*0", "not a count"),
        ("9" * 40 + " ropes", "not a count"),
        ("999999999999 talents", "above the limit"),
        ("rope " * 1000, "at most"),
    ],
)
def test_what_is_unclear_is_refused(text, cause):
    with pytest.raises(UsageError, match=cause):
        read_list(text)


def test_a_known_name_may_hold_a_comma_or_a_number_without_quotes():
    names = ["Letter, sealed", "7 league boots", "salt and pepper", "pebble 150"]
    known = Vocabulary("", {name: Name(name) for name in names})
    _coins, things = read_list(", ".join(names), known=known, loosely=True)
    assert things == dict.fromkeys(names, 1)


def test_every_ware_is_read_whole_by_each_of_its_names():
    for id, ware in RULES.shop.items():
        for name in ware.name.spellings:
            assert read_list(f"1 ecu, 2 {name}") == (100, {id: 2})


@given(
    st.lists(st.sampled_from(split_words("2 0 1d4 * , and ecu gold rope x3 Key + - (2) шт «a b»")))
)
def test_any_words_give_entries_or_a_usage_error(words):
    try:
        entries = parse_list(words, RULES)
    except UsageError:
        return
    assert all(entry.name or entry.coin for entry in entries)
