"""What one blow outside a battle does to the cards. The dice 6,6 hit, and 1,1 miss."""

import pytest

from tests.creatures import list_events, write_caster, write_idler
from tests.support import hero_card, monster, read, snapshot


@pytest.mark.parametrize(("victims_life", "gain"), [(100, 9), (6, 3)])
def test_a_drain_gives_its_share_of_the_life_that_was_taken(kubik, victims_life, gain):
    write_caster("Bo", "leech"), write_idler("ant", life=victims_life), kubik("hero damage bo 50")
    # Leech deals 18 at the least, and gives back half.
    kubik("attack bo ant --with leech --dice 6,6,1 --apply")
    assert read("bo.toml")["life"]["current"] == 50 + gain


def test_a_miss_costs_its_crystals_and_leaves_no_condition(kubik):
    write_caster("Bo", "scorch"), monster("ant", armor=5)
    kubik("attack bo ant --with scorch --dice 1,1 --apply")
    assert read("bo.toml")["crystals"]["current"] == 50 - 8
    assert "conditions" not in read("ant.toml")


def test_a_hit_does_not_shorten_a_condition_that_stays_until_removed(kubik):
    write_caster("Bo", "scorch"), write_idler("ant"), kubik("hero condition ant burning")
    kubik("attack bo ant --with scorch --dice 6,6,1 --apply")
    assert read("ant.toml")["conditions"] == [{"name": "burning"}]


def test_several_targets_share_the_rolls_and_each_has_its_own_armour_class(kubik):
    write_caster("Bo", "fan-of-flames")
    monster("ant", armor=8), monster("bee", armor=0), monster("cat", armor=5)
    # The roll is 10, with attack 2. The third face makes 15 of the spell's 13–21.
    result = kubik.json("attack bo ant bee cat --with fan-of-flames --dice 3,4,3")
    blows = [(blow["need"], blow["damage"]) for blow in list_events(result, "attacked")]
    assert blows == [(17 - 8 - 2, 15), (17 - 0 - 2, 0), (17 - 5 - 2, 15)]


def test_a_spell_for_oneself_is_refused_on_another(kubik):
    write_caster("Bo", "blood-pact"), hero_card("Jo")
    before = snapshot()
    assert "does not work on Jo" in kubik.error("hero cast bo blood-pact --on jo")
    assert snapshot() == before
