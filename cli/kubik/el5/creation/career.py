"""A hero ready to play at some level: the choices made, the teachers paid and the gear bought."""

from collections.abc import Callable, Iterator
from functools import partial

from kubik.core.errors import KubikError
from kubik.dice.source import Dice
from kubik.el5.character import pools
from kubik.el5.character.card import Hero
from kubik.el5.creation import kit
from kubik.el5.events import Trained
from kubik.el5.items import trade
from kubik.el5.preparing_table import value_at_level
from kubik.el5.progression import advancement, skills, teachers
from kubik.el5.rulebook import Rulebook
from kubik.el5.sums import Line
from kubik.el5.terms import POOLS

# A lesson takes a hero, and returns them as it leaves them, with the fees still to be paid.
Lesson = Callable[[Hero], tuple[Hero, list[Line]]]


def main_skill(role: str, rules: Rulebook) -> str | None:
    """Returns the weapon or the school that the role fights with, if it has one."""
    if rules.roles[role].main:
        return rules.roles[role].main
    for skill in rules.roles[role].skills:
        if not rules.skills[skill].parent and rules.skills[skill].has_knowledge:
            return skill
    return None


def least_stats(role: str, rules: Rulebook) -> dict[str, int]:
    """Returns the characteristics that the role and the teachers of its main skill ask for."""
    least = dict(rules.roles[role].minimums)
    main = main_skill(role, rules)
    if main:
        for teacher in rules.skills[main].teachers.values():
            for stat, value in teacher.stats.items():
                least[stat] = max(value, least.get(stat, 0))
    return least


def starting_units(role: str, rules: Rulebook) -> dict[str, int]:
    """Returns the units that go to the main skill at level 0, if the role starts with it."""
    main = main_skill(role, rules)
    if main is None or main not in rules.roles[role].skills:
        return {}
    wanted = value_at_level(rules.preparing.hero.main_units, 0)
    return {main: min(wanted, rules.roles[role].units)}


def play_out_career(hero: Hero, dice: Dice, rules: Rulebook, shops: bool) -> tuple[Hero, Trained]:
    """Makes a hero ready to play: spends their levels, pays teachers and, if asked, buys gear.

    The hero comes with all their levels still to spend, and with no things yet.
    """
    main = main_skill(hero.role, rules)
    purse = value_at_level(rules.preparing.hero.purse, hero.level)
    hero = trade.receive_coins(hero, purse)
    hero = _make_level_choices(hero, main, dice, rules)
    coins_before_lessons = hero.coins
    # At level 0 the hero is like any other new one: untaught, and with the kit of their role.
    is_new = hero.level == 0
    if main and not is_new:
        hero = _take_lessons(hero, main, rules)
    coins_before_shop = hero.coins
    if shops:
        hero = kit.buy_kit(hero, rules, None if is_new else rules.shop)
        hero = _buy_potions(hero, rules)
    for pool in POOLS:
        hero = pools.fill_pool(hero, pool, rules)
    return hero, Trained(
        purse,
        teachers=coins_before_lessons - coins_before_shop,
        gear=coins_before_shop - hero.coins,
    )


def _make_level_choices(hero: Hero, main: str | None, dice: Dice, rules: Rulebook) -> Hero:
    """Spends each waiting level on the first of its ranked choices that the rules allow."""
    for level in range(hero.level - hero.choices + 1, hero.level + 1):
        for choice in _rank_choices(hero, main, level, rules):
            try:
                hero, _events = advancement.make_level_choice(
                    hero, choice, dice, rules, wishes=[], force=False
                )
            except KubikError:
                continue
            break
    return hero


def _rank_choices(
    hero: Hero, main: str | None, level: int, rules: Rulebook
) -> list[advancement.Choice]:
    """Returns a level's choices, the best first.

    The main skill keeps pace with the table. Other levels go to life, or to the weakest skill.
    """
    choices = []
    if main and hero.mastery(main).units < value_at_level(rules.preparing.hero.main_units, level):
        choices.append(("skill", main))
    if advancement.next_pool_level(hero, rules) <= level:
        choices.append(("life", ""))
    side_skills = [skill for skill in hero.skills if skill != main]
    for skill in sorted(side_skills, key=lambda skill: hero.mastery(skill).units):
        choices.append(("skill", skill))
    if main and main in hero.skills:
        choices.append(("skill", main))
    return choices


def _take_lessons(hero: Hero, main: str, rules: Rulebook) -> Hero:
    """Takes each lesson that the hero is ready for, within the teachers' share of the purse."""
    reserve = hero.coins * (100 - rules.preparing.hero.teachers_percent) // 100
    for lesson in _plan_lessons(hero, main, rules):
        try:
            taught, fees = lesson(hero)
            taught = trade.pay_coins(taught, sum(fee.value for fee in fees), rules)
        except KubikError:
            continue  # The hero is not ready for it, or cannot pay.
        if taught.coins >= reserve:
            hero = taught
    return hero


def _plan_lessons(hero: Hero, main: str, rules: Rulebook) -> Iterator[Lesson]:
    """Yields lessons in the order of their worth: statuses, then knowledge, then side skills."""
    career = rules.preparing.hero
    highest_rank = skills.status_rank(career.highest_status, rules)
    for status in list(rules.training.statuses)[1 : highest_rank + 1]:
        yield partial(teachers.raise_status, skill=main, status=status, rules=rules)

    schools = [skill for skill in hero.skills if rules.skills[skill].group == "magic"]
    for skill in dict.fromkeys((main, *schools)):
        mastery = hero.mastery(skill)
        for level in range(mastery.knowledge + 1, mastery.units + 1):
            if skills.feats_at_level(skill, level, rules):
                yield partial(_learn_knowledge, skill=skill, rules=rules)

    side_skills = career.studies.get(
        "magic" if rules.skills[main].group == "magic" else "combat", ()
    )
    for _unit in range(value_at_level(career.side_units, hero.level)):
        for skill in side_skills:
            yield partial(_learn_unit, skill=skill, rules=rules)


def _learn_unit(hero: Hero, skill: str, rules: Rulebook) -> tuple[Hero, list[Line]]:
    return teachers.learn_skill(
        hero, skill, units=1, knowledge=0, wishes=[], rules=rules, force=False
    )


def _learn_knowledge(hero: Hero, skill: str, rules: Rulebook) -> tuple[Hero, list[Line]]:
    """Learns a point of knowledge, unless it brings techniques that the status doesn't allow."""
    status = rules.training.statuses[hero.mastery(skill).status]
    if rules.skills[skill].group != "magic" and not status.techniques:
        return hero, []
    return teachers.learn_skill(
        hero, skill, units=0, knowledge=1, wishes=[], rules=rules, force=False
    )


def _buy_potions(hero: Hero, rules: Rulebook) -> Hero:
    """Buys the level's number of healing potions: the strongest that the purse still pays for."""
    count = value_at_level(rules.preparing.hero.potions, hero.level)
    affordable = [
        (sum(ware.heals), id)
        for id, ware in rules.shop.items()
        if any(ware.heals) and not ware.revives and ware.price * count <= hero.coins
    ]
    if count and affordable:
        _strength, strongest = max(affordable)
        hero, _index = trade.buy_ware(hero, strongest, rules, count)
    return hero
