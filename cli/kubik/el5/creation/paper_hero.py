"""A hero who already exists on paper: nothing is rolled, and what is written stands."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from kubik.core import limits
from kubik.core.advice import SuggestedFlag, advise
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _
from kubik.core.numerals import parse_whole
from kubik.el5.character import pools
from kubik.el5.character.card import Hero, Item, Mastery, complete_item, make_item
from kubik.el5.creation import eligibility, steps
from kubik.el5.creation.new_hero import Wishes
from kubik.el5.creation.typed_lists import count_without_dice
from kubik.el5.items import equipment, money
from kubik.el5.items.goods import CountedThing
from kubik.el5.items.lists import ListEntry
from kubik.el5.progression import advancement, skills
from kubik.el5.rulebook import Rulebook
from kubik.el5.terms import POOLS, STATS, SUNDRY_KINDS

_NAME_AND_NUMBER = re.compile(r"([^\W\d][^=:,;\d]*?)\s*[=:]?\s*([0-9]+)")
_MASTERY = re.compile(r"(?P<skill>\D+?)\s*[= ]\s*(?P<units>[0-9]{1,4})(?P<rest>(?:\s*/[^/]+){0,2})")
# A number with this many digits is already past every limit, so the rest need not be read.
_MOST_DIGITS = 9


class Paper(NamedTuple):
    """What a paper card has besides a new hero's wishes, as typed."""

    stats: str | None
    pools: Mapping[str, str | None]
    xp: int | None = None
    coins: str | None = None
    items: Sequence[ListEntry] = ()


def parse_stats(text: str, rules: Rulebook) -> dict[str, int]:
    """Reads the characteristics: twelve numbers in the rulebook's order, or each after its name."""
    if any(letter.isalpha() for letter in text):
        stats = _parse_named_stats(text, rules)
    else:
        stats = _parse_stats_in_order(text, rules)
    if not all(1 <= value <= limits.STAT for value in stats.values()):
        cause = _("A characteristic is a whole number from 1 to {n}.", n=limits.STAT)
        raise _stats_error(cause, rules)
    return {stat: stats[stat] for stat in STATS}


def _parse_named_stats(text: str, rules: Rulebook) -> dict[str, int]:
    stats = {}
    for name, digits in _NAME_AND_NUMBER.findall(text):
        stats[rules.find("stat", name)] = int(digits[:_MOST_DIGITS])
    missing = [stat for stat in STATS if stat not in stats]
    if missing:
        names = rules.join_names("stat", missing)
        raise _stats_error(_("These characteristics are missing: {names}.", names=names), rules)
    return stats


def _parse_stats_in_order(text: str, rules: Rulebook) -> dict[str, int]:
    """Reads bare numbers. A word that is not a number counts as 0, which is out of range."""
    values = [parse_whole(word) or 0 for word in re.split(r"[,;\s]+", text.strip(" ,;"))]
    if len(values) != len(STATS):
        cause = _("A card has 12 characteristics, and {n} are given.", n=len(values))
        raise _stats_error(cause, rules)
    return dict(zip(STATS, values, strict=True))


def _stats_error(cause: str, rules: Rulebook) -> UsageError:
    return UsageError(cause, fix=_("The order is: {names}.", names=rules.join_names("stat", STATS)))


def parse_mastery(text: str, rules: Rulebook) -> tuple[str, Mastery]:
    """Reads a skill such as `sword=6`, or `sword=6/2/expert` with knowledge and a status."""
    match = _MASTERY.fullmatch(text.strip())
    if not match:
        raise UsageError(
            _("“{text}” is not a skill and its units.", text=text),
            fix=_("Write it like this: {example}", example=_("sword=6/2/expert")),
        )
    mastery = Mastery(units=int(match["units"]))
    for part in map(str.strip, match["rest"].split("/")[1:]):
        if part.isascii() and part.isdigit():
            mastery = replace(mastery, knowledge=int(part[:_MOST_DIGITS]))
        else:
            mastery = replace(mastery, status=rules.find("status", part))
    return rules.find("skill", match["skill"]), mastery


def parse_gauge(text: str) -> pools.Gauge:
    """Reads a pool: its maximum, as in `90`, or what is left of that, as in `70/90`."""
    current_text, slash, maximum_text = text.partition("/")
    current = parse_whole(current_text.strip())
    maximum = parse_whole(maximum_text.strip()) if slash else current
    if current is None or maximum is None or not 0 <= current <= maximum <= limits.NUMBER:
        raise UsageError(
            _("“{text}” is not a maximum, or what is left of one.", text=text),
            fix=_("Write it like this: {example}", example="90, 70/90"),
        )
    return pools.Gauge(current, maximum)


def make_paper_hero(name: str, wishes: Wishes, paper: Paper, rules: Rulebook) -> Hero:
    """Returns the hero that a paper card describes. The choices of their levels count as made."""
    if wishes.role is None or paper.stats is None:
        raise UsageError(
            _("{name} is missing.", name="--stats" if wishes.role else "--role"),
            fix=advise(
                _("A hero from paper needs {role} and {stats}, and a monster {monster}."),
                role=SuggestedFlag("--role"),
                stats=SuggestedFlag("--stats"),
                monster=SuggestedFlag("--monster"),
            ),
        )
    race = rules.find("race", wishes.race or "human")
    role = rules.find("role", wishes.role)
    if wishes.alignment:
        alignment = rules.find("alignment", wishes.alignment)
    else:
        alignment = eligibility.alignments_to_offer(race, role, rules)[0]
    hero = Hero(
        name=name,
        race=race,
        role=role,
        alignment=alignment,
        stats=parse_stats(paper.stats, rules),
        skills=dict(parse_mastery(text, rules) for text in wishes.skills),
        coins=money.parse_coins(paper.coins, rules) if paper.coins else 0,
    )
    hero = steps.set_starting_level(hero, wishes.level, rules)
    if paper.xp is not None:
        hero = advancement.gain_xp(replace(hero, xp=0), paper.xp, rules)
    for id in dict.fromkeys(rules.find("feat", text) for text in wishes.spells):
        hero = skills.add_feat(hero, id, rules)
    goods = count_without_dice(paper.items, rules)
    hero = replace(hero, coins=hero.coins + goods.coins)
    for thing in goods.things:
        hero = _add_paper_item(hero, _make_paper_item(thing, rules), rules)
    for pool in POOLS:
        gauge_text = paper.pools.get(pool)
        if gauge_text:
            hero = _set_paper_pool(hero, pool, parse_gauge(gauge_text), rules)
    return replace(hero, choices=0)


def _add_paper_item(hero: Hero, item: Item, rules: Rulebook) -> Hero:
    """Adds an item. Arms and armour are put on where their place is free."""
    hero, at = equipment.add_item(hero, item, rules)
    if item.kind in SUNDRY_KINDS:
        return hero
    try:
        dressed = equipment.equip(hero, at, rules)
    except KubikError:
        return hero
    was_place_free = len(dressed.equipped_items()) > len(hero.equipped_items())
    return dressed if was_place_free else hero


def _make_paper_item(thing: CountedThing, rules: Rulebook) -> Item:
    """Returns a listed thing as an item. Words that fit one ware of the shop alone mean that."""
    wares = rules.vocabularies["ware"]
    id = wares.get_inflected(thing.name)
    alike = wares.find_with_words(thing.name)
    if not id and len(alike) == 1:
        id = alike[0]
    item = make_item(rules.shop[id], id) if id else complete_item(Item(name=thing.name), rules)
    return replace(item, count=thing.number)


def _set_paper_pool(hero: Hero, pool: str, gauge: pools.Gauge, rules: Rulebook) -> Hero:
    """Sets a pool. Its roll is worked back from the maximum, so that it goes on following the hero.

    A maximum too low for any roll is fixed on the card instead.
    """
    base = gauge.maximum - pools.maximum_modifier(hero, pool, rules)
    if base < 0:
        return pools.set_pool(hero, pool, maximum=gauge.maximum, current=gauge.current)
    return pools.set_pool(hero, pool, base=base, current=gauge.current)
