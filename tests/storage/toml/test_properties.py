"""Any valid card survives save and load; any mutated file gives a result or our own error."""

import shutil
import tomllib
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from kubik.el5.character.card import Hero, Item, Mastery, Pool
from kubik.lostworlds.card import Card
from kubik.storage.files.card_patching import patch_card
from kubik.storage.files.cards import read_card
from kubik.storage.tables.library import Library
from kubik.storage.toml.writer import format_toml
from kubik.workspace.sources import require_source
from tests.support import EXAMPLE_RULES, ROOT, RULES, SAMURAI, write

LIBRARY = Library()
FROZEN = ROOT / "tests" / "formats" / "1"

names = (
    st.text(st.characters(exclude_categories=["Cs"]), min_size=1, max_size=8)
    .map(str.strip)
    .filter(bool)
)
counts = st.integers(0, 50)


def tables_of(ids, values):
    return st.dictionaries(st.sampled_from(list(ids)), values, max_size=3)


def tuples_of(values):
    return st.lists(values, max_size=3).map(tuple)


samurai = st.builds(
    Card,
    name=names,
    booklet=st.just("samurai"),
    height=st.none() | counts,
    xp=counts,
    dead=st.booleans(),
    raised=tables_of(SAMURAI.rows, counts),
    fights=tuples_of(names),
)
items = st.builds(
    Item,
    name=st.sampled_from(["a", "b"]) | names,
    kind=st.sampled_from(["melee", "gear"]),
    equipped=st.booleans(),
    armor=st.tuples(counts, counts, counts),
    bonus=tables_of(RULES.stats.names, counts),
)
heroes = st.builds(
    Hero,
    name=names,
    race=st.sampled_from(list(RULES.races)),
    role=st.sampled_from(list(RULES.roles)),
    xp=counts,
    stats=st.fixed_dictionaries(dict.fromkeys(RULES.stats.names, st.integers(1, 20))),
    life=st.builds(Pool, base=st.none() | counts, current=st.none() | counts),
    items=tuples_of(items),
    skills=tables_of(RULES.skills, st.builds(Mastery, units=counts)),
    spells=tuples_of(st.sampled_from(list(RULES.spells))),
)


@pytest.mark.slow
@given(st.tuples(samurai, samurai) | st.tuples(heroes, heroes))
@settings(max_examples=150)
def test_any_card_survives_saving_and_being_edited_into_any_other(cards):
    first, second = cards
    write("card.toml", format_toml(first))
    loaded = read_card(require_source("card", (), Path()), LIBRARY)
    assert loaded.card == first
    write("card.toml", patch_card(loaded, second, LIBRARY))
    assert read_card(require_source("card", (), Path()), LIBRARY).card == second


odd_values = st.sampled_from(
    [
        0,
        1,
        -1,
        7,
        999,
        10**12,
        10**30,
        1.5,
        float("inf"),
        True,
        "",
        "x",
        "57",
        "escape",
        "join 2",
        "far",
        [],
        [0],
        [0, 0],
        ["x"],
        [[1]],
        [{}],
        {},
        {"x": 1},
    ]
)


def list_places(data):
    """Yields each table or list within the data, once with each of its keys or indexes."""
    keys = data if isinstance(data, dict) else range(len(data))
    for key in keys:
        yield data, key
        if isinstance(data[key], dict | list):
            yield from list_places(data[key])


def mutate_text(text, draw):
    if draw(st.integers(0, 5)) == 0:
        start = draw(st.integers(0, len(text)))
        return (
            text[:start]
            + draw(st.text("[]=\"'\n.#я\0", max_size=2))
            + text[start + draw(st.integers(0, 9)) :]
        )
    data = tomllib.loads(text)
    parent, key = draw(st.sampled_from(list(list_places(data))))
    if draw(st.integers(0, 4)):
        parent[key] = draw(odd_values)
    else:
        del parent[key]
    return tomli_w.dumps(data)


EL5 = [
    "hero new New --role berserker --force --seed 1",
    "duel elwin ragna orc --seed 1",
    "levels --xp 999",
    "shop",
    "hero show elwin",
]
TARGETS = {
    "hero.toml": [
        "hero show hero",
        "hero check hero",
        "advance hero --xp 900 --life",
        "duel hero rat --max-rounds 9",
        "hero rest hero",
    ],
    "monster.toml": [
        "hero show monster --format html",
        "duel pip monster --max-rounds 9",
        "tf monster",
        "attack pip monster --apply",
    ],
    "samurai.toml": [
        "hero show samurai",
        "advance samurai --raise 2",
        "duel samurai samurai --max-rounds 3",
    ],
    "duel.toml": ["duel --script duel --json", "advance samurai --fight duel"],
    "battle.toml": ["duel --script battle", "advance hero --fight battle"],
    "house-rules/lost-worlds/brute.toml": [
        "rules check",
        "hero new Og --booklet brute --force",
        "duel og og --max-rounds 9",
    ],
    **{
        f"house-rules/el5/{path.name}": EL5
        for path in sorted((ROOT / "tables" / "el5").glob("*.toml"))
    },
}


@pytest.mark.slow
@pytest.mark.parametrize("name", TARGETS)
def test_a_mutated_file_gives_a_result_or_our_own_error(kubik, name):
    shutil.copytree(FROZEN, ".", dirs_exist_ok=True, ignore=shutil.ignore_patterns("house-rules"))
    shutil.copytree(EXAMPLE_RULES, "house-rules")
    source = Path(name) if Path(name).exists() else ROOT / name.replace("house-rules", "tables")
    text = source.read_text("utf-8")

    @given(st.data())
    @settings(max_examples=8 if "el5/" in name else 25)
    def check_mutation(data):
        write(name, mutate_text(text, data.draw))
        for line in TARGETS[name]:
            result = kubik.run(line)
            assert result.exit_code == 0 or (
                result.exit_code in (1, 2) and "Error: " in result.stderr
            )

    check_mutation()
