"""Teaching a monster a spell."""

import pytest

from tests.support import RULES, hero_card, monster, visible

FIREBALL = RULES.spells["fireball"]


def test_a_monster_gets_the_spell_and_the_crystals_for_it(kubik):
    monster("imp")
    assert "learns “fireball”" in kubik("hero learn imp fireball")
    card = kubik.json("hero show imp")
    spell = card["strikes"][-1]
    assert (spell["reach"], tuple(spell["damage"])) == ("magic", FIREBALL.damage)
    assert card["crystals"]["current"] == FIREBALL.crystals * RULES.training.monster_casts
    hero_card()
    kubik("hero cast imp fireball bo 18 40")
    assert kubik.json("hero show bo")["life"]["current"] == 60


def test_every_spell_can_be_taught():
    from kubik.el5.character.card import Beast, Monster, Pool
    from kubik.el5.character.strikes import is_for_friends, strikes
    from kubik.el5.progression.monster_spells import teach_spell

    imp = Monster(name="imp", monster=Beast((5, 5, 5), 500), life=Pool(maximum=9))
    for id, spell in RULES.spells.items():
        (strike,) = strikes(teach_spell(imp, id, RULES), RULES)
        assert strike.for_friends == is_for_friends(spell), id
        assert (strike.traits.targets, strike.traits.inflicts) == (spell.targets, spell.inflicts)


def test_a_battles_copy_learns_and_casts_by_itself(kubik):
    hero_card()
    monster("imp")
    kubik("hero set bo life.base=5000")
    kubik("battle start bo vs 2 imp --seed 1")
    kubik.play("учить i1 огненный шар")
    blows = []
    for _turn in range(6):
        blows += [each for each in kubik.json("battle do pass")["events"] if each.get("with")]
    assert {blow["fighter"] for blow in blows if blow["with"] == "fireball"} == {"imp 1"}


def test_a_taught_spell_has_its_russian_name(kubik):
    monster("imp")
    told = kubik.play("учить imp целебная вода", "колдовать imp целебная вода", flags="--lang ru")
    assert told.count("«целебная вода»") == 2


@pytest.mark.parametrize(
    ("lesson", "cause"),
    [("sword", "only spells"), ("spark", "already"), ("gust --cost 5", "no purse")],
)
def test_what_a_monster_cannot_learn_is_refused(kubik, lesson, cause):
    monster("imp")
    kubik("hero learn imp spark")
    before = visible()
    assert cause in kubik.error(f"hero learn imp {lesson}")
    assert visible() == before


def test_a_lesson_is_named_in_any_case(kubik):
    monster("Грызь")
    assert "learns “fire arrow”" in kubik.play("учить грызя огненной стреле")
