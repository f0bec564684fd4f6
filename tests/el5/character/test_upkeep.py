"""Between battles: books, recovery, food and the pack."""

import pytest

from tests.support import RULES, hero_card, read, snapshot


def life(name="bo"):
    return read(f"{name}.toml")["life"]["current"]


def run_for_warnings(kubik, line):
    result = kubik.run(line)
    assert result.exit_code == 0, result.output
    return " ".join(result.stderr.split())


def test_a_teacher_or_a_book_needs_a_unit_in_the_skill_and_no_knowledge(kubik):
    hero_card(role="druid", more="[skills]\nearth-magic = 1")
    kubik("hero learn bo meteor --cost 0")
    assert "fire magic" in kubik.error("hero learn bo spark --cost 0")
    kubik("hero buy bo miners-tablets")
    kubik("hero buy bo book-of-winds")
    kubik("hero use bo miners-tablets")
    assert "air magic" in kubik.error("hero use bo book-of-winds")
    assert "knows all" in kubik.error("hero use bo miners-tablets")
    card = read("bo.toml")
    assert (card["spells"], len(card["items"])) == (["meteor", "rockfall", "granite-skin"], 2)


def test_knowledge_that_brings_nothing_says_so(kubik):
    hero_card(role="druid", more="[skills]\nearth-magic = { units = 9, knowledge = 5 }")
    assert run_for_warnings(kubik, "hero learn bo earth --knowledge 1") == ""
    assert "knowledge 7 of earth magic has brought no" in run_for_warnings(
        kubik, "hero learn bo earth --knowledge 1"
    )


def test_a_status_never_outranks_the_parent_skills(kubik):
    hero_card(role="demon", more="[skills]\nfire-magic = 6\ndemonology = 6", intellect=18)
    assert "above that in fire magic" in kubik.error("hero learn bo demonology --status advanced")
    kubik("hero learn bo fire --status advanced")
    kubik("hero learn bo demonology --status advanced")


def test_a_skill_with_no_units_is_not_rolled(kubik):
    hero_card(more="[skills]\nsword = 1")
    kubik("roll --hero bo --skill sword --need 10")
    assert "no units in thievery" in kubik.error("roll --hero bo --skill thievery --need 10")
    kubik("roll --hero bo --skill thievery --need 10 --force")


@pytest.mark.parametrize(
    ("alignment", "deed"), [("order", "peace"), ("faith", "worship"), ("travel", "discovery")]
)
def test_the_promised_extra_is_half_as_much_again(kubik, alignment, deed):
    hero_card(top=f'alignment = "{alignment}"'), hero_card("Jo")
    kubik(f"advance bo jo --xp 100 --for {deed}")
    assert (read("bo.toml")["xp"], read("jo.toml")["xp"]) == (150, 100)


@pytest.mark.parametrize(
    ("stat", "pool", "percent"),
    [
        ("endurance", "life", 10 + 2 * 2),
        ("intellect", "crystals", 20 + 2 * 3),
        ("mind", "character", 40 + 2 * 4),
    ],
)
def test_a_characteristic_of_16_speeds_its_own_pool(kubik, stat, pool, percent):
    hero_card(**{stat: 16})
    kubik(f"hero set bo {pool}.maximum=200 {pool}.current=100")
    kubik("hero rest bo --dice 1")
    assert read("bo.toml")[pool]["current"] == 100 + percent


def test_the_game_master_sets_a_nights_rate(kubik):
    hero_card(endurance=18)
    kubik("hero damage bo 80")
    kubik("hero rest bo --rate 50")
    assert life() == 60
    before = snapshot()
    assert "percentage" in kubik.error("hero rest bo --rate 101", 2)
    assert snapshot() == before


def test_the_cheapest_food_is_eaten_unless_an_inn_feeds_the_hero(kubik):
    hero_card()
    for food in ("rations", "wine", "bread"):
        kubik(f"hero buy bo {food}")
    kubik("hero rest bo --fed")
    kubik("hero rest bo")
    assert [item["id"] for item in read("bo.toml")["items"]] == ["rations", "wine"]
    assert "no food for 1 day" in run_for_warnings(kubik, "hero rest bo --nights 2")
    kubik("hero buy bo bread")
    kubik("hero use bo bread")
    assert run_for_warnings(kubik, "hero rest bo") == ""


@pytest.mark.parametrize(("endurance", "healed"), [(9, 5), (11, 5), (12, 12)])
def test_the_third_day_without_food_tells_on_the_less_enduring(kubik, endurance, healed):
    hero_card(top="hunger = 2", endurance=endurance)
    kubik("hero set bo life.maximum=200 life.current=100")
    kubik("hero rest bo --dice 1")
    assert life() == 100 + healed


def test_sacks_and_endurance_bound_the_pack_with_a_warning(kubik):
    hero_card(endurance=9)
    assert run_for_warnings(kubik, "hero buy bo torch --count 10") == ""
    assert "carries 11, and has room for 10" in run_for_warnings(kubik, "hero buy bo torch")
    kubik("hero buy bo sack --count 2")
    assert run_for_warnings(kubik, "hero buy bo torch --count 25") == ""
    assert "carries 37, and has the endurance for 36" in run_for_warnings(
        kubik, "hero buy bo torch"
    )
    kubik("hero buy bo mule")
    assert run_for_warnings(kubik, "hero buy bo torch") == ""
    assert read("bo.toml")["items"][0]["count"] == 38


def test_a_fixed_maximum_says_that_it_does_not_follow(kubik):
    hero_card()
    assert run_for_warnings(kubik, "hero learn bo bodybuilding") == ""
    kubik("hero set bo life.maximum=100")
    assert "does not change by +3" in run_for_warnings(kubik, "hero learn bo bodybuilding")
    assert "is fixed" in run_for_warnings(kubik, "hero set bo constitution=18")
    assert run_for_warnings(kubik, "hero set bo wisdom=18") == ""


def test_armour_that_costs_more_than_it_gives_is_warned_of(kubik):
    hero_card(speed=12, more="[skills]\nsword = 4")
    kubik("hero buy bo short sword --equip")
    assert run_for_warnings(kubik, "hero buy bo helmet --equip") == ""
    assert "chain mail makes Bo worse" in run_for_warnings(kubik, "hero buy bo chain mail")
    assert "chain mail makes Bo worse" in run_for_warnings(kubik, "hero equip bo chain mail")


def test_a_gem_sells_at_its_worth(kubik):
    hero_card()
    kubik("hero give bo ruby")
    kubik("hero sell bo ruby")
    assert read("bo.toml")["coins"] == 5000 + RULES.shop["ruby"].price


def test_sources_say_what_the_rulebook_prints(kubik):
    def sources(table):
        return {row["key"]: row["source"] for row in kubik.json(f"rules show {table}")["values"]}

    shop, money = sources("shop"), sources("money")
    for ware in ("rope", "torch", "shovel", "sack", "dagger"):
        assert (shop[f"{ware}.name.ru"], shop[f"{ware}.price"]) == ("printed", "house")
    assert {source for key, source in money.items() if key.endswith("in_change")} == {"house"}
    assert {sources("skills")[f"{skill}.group"] for skill in ("bow", "hammer")} == {"printed"}
