"""A hero ready to play at some level: the choices made, the teachers paid and the gear bought."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from kubik.core.errors import KubikError
from kubik.dice.source import Dice
from kubik.el5.character import pools
from kubik.el5.character.card import Hero
from kubik.el5.creation import kit
from kubik.el5.events import Trained
from kubik.el5.items import trade
from kubik.el5.progression import advancement, skills, teachers
from kubik.el5.rulebook import Rulebook, at_level
from kubik.el5.sums import Line
from kubik.el5.terms import POOLS

Lesson = Callable[[Hero], tuple[Hero, list[Line]]]


def main_skill(role: str, rules: Rulebook) -> str | None:
    """The weapon or the school that the role fights with."""
    own = rules.roles[role]
    primary = (id for id in own.skills if not rules.skills[id].parent)
    return own.main or next((id for id in primary if rules.skills[id].has_knowledge), None)


def least_stats(role: str, rules: Rulebook) -> dict[str, int]:
    """What the role asks for, and what the teachers of its main skill will."""
    least, main = dict(rules.roles[role].minimums), main_skill(role, rules)
    for teacher in rules.skills[main].teachers.values() if main else ():
        least |= {stat: max(value, least.get(stat, 0)) for stat, value in teacher.stats.items()}
    return least


def starting_units(role: str, rules: Rulebook) -> dict[str, int]:
    main, own = main_skill(role, rules), rules.roles[role]
    return {main: min(rules.preparing.hero.main_units[0], own.units)} if main in own.skills else {}


def matured(hero: Hero, dice: Dice, rules: Rulebook, shops: bool) -> tuple[Hero, Trained]:
    """From a hero with all their levels still to spend, and no things yet."""
    career, main = rules.preparing.hero, main_skill(hero.role, rules)
    purse = at_level(career.purse, hero.level)
    hero = _with_choices(trade.receive(hero, purse), main, dice, rules)
    coins, reserve = hero.coins, hero.coins * (100 - career.teachers_percent) // 100
    for lesson in _lessons(hero, main, rules) if main else ():
        with suppress(KubikError):  # The hero is not ready for it, or cannot pay.
            taught, fees = lesson(hero)
            taught = trade.pay(taught, sum(fee.value for fee in fees), rules)
            hero = taught if taught.coins >= reserve else hero
    tuition = coins - hero.coins
    if shops:
        hero = _with_potions(kit.buy_kit(hero, rules, rules.shop), rules)
    for pool in POOLS:
        hero = pools.with_pool(hero, pool, current=pools.maximum(hero, pool, rules).total)
    return hero, Trained(purse, tuition, coins - tuition - hero.coins)


def _with_choices(hero: Hero, main: str | None, dice: Dice, rules: Rulebook) -> Hero:
    """The main skill keeps pace with the table. Other levels go to life, or the weakest skill."""
    for level in range(hero.level - hero.choices + 1, hero.level + 1):
        behind = hero.mastery(main).units < at_level(rules.preparing.hero.main_units, level)
        others = sorted(hero.skills, key=lambda id: (id == main, hero.mastery(id).units))
        wanted = [("skill", main or "")] * bool(main and behind)
        wanted += [("life", "")] * (advancement.next_pool_level(hero, rules) <= level)
        for choice in (*wanted, *(("skill", id) for id in others)):
            with suppress(KubikError):
                hero, _raised = advancement.choose(hero, choice, dice, rules, [], False)
                break
    return hero


def _lessons(hero: Hero, main: str, rules: Rulebook) -> Iterator[Lesson]:
    """In the order of their worth."""
    career, statuses = rules.preparing.hero, list(rules.training.statuses)
    step = partial(teachers.learn_skill, wishes=[], rules=rules, force=False)
    for status in statuses[1 : statuses.index(career.highest_status) + 1]:
        yield partial(teachers.raise_status, skill=main, status=status, rules=rules)
    for skill in dict.fromkeys((main, *hero.skills)):
        for level in range(hero.mastery(skill).knowledge + 1, hero.mastery(skill).units + 1):
            if skills.on_offer(skill, level, rules) and (
                skill == main or rules.skills[skill].group == "magic"
            ):
                yield partial(_knowledge, step, skill, rules)
    group = rules.skills[main].group
    for _unit in range(at_level(career.side_units, hero.level)):
        for skill in career.studies.get("magic" if group == "magic" else "combat", ()):
            yield partial(step, skill=skill, units=1, knowledge=0)


def _knowledge(
    step: Callable[..., tuple[Hero, list[Line]]], skill: str, rules: Rulebook, hero: Hero
) -> tuple[Hero, list[Line]]:
    """No technique is learnt before the status that allows it."""
    status = rules.training.statuses[hero.mastery(skill).status]
    usable = rules.skills[skill].group == "magic" or status.techniques
    return step(hero, skill=skill, units=0, knowledge=int(usable))


def _with_potions(hero: Hero, rules: Rulebook) -> Hero:
    """The strongest that the rest of the purse pays for."""
    count = at_level(rules.preparing.hero.potions, hero.level)
    offered = [
        (sum(ware.heals), id)
        for id, ware in rules.shop.items()
        if any(ware.heals) and not ware.revives and ware.price * count <= hero.coins
    ]
    return trade.buy(hero, max(offered)[1], rules, count)[0] if count and offered else hero
