"""A hero who already exists on paper: nothing is rolled, and what is written stands."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from kubik.core import limits
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _
from kubik.core.numerals import parse_whole
from kubik.el5.character import pools
from kubik.el5.character.card import Hero, Item, Mastery, completed_item, item_from
from kubik.el5.creation import eligibility, steps
from kubik.el5.creation.new_hero import Wishes
from kubik.el5.items import equipment, money
from kubik.el5.progression import advancement, skills
from kubik.el5.rulebook import Rulebook
from kubik.el5.terms import POOLS, STATS

_PAIR = re.compile(r"([^\W\d][^=:,;\d]*?)\s*[=:]?\s*([0-9]+)")
_COUNTED = re.compile(r"(.*\S)\s*[*×]\s*([0-9]{1,6})")


class Paper(NamedTuple):
    """What a paper card has besides a new hero's wishes, as typed."""

    stats: str | None
    pools: Mapping[str, str | None]
    xp: int | None = None
    coins: str | None = None
    items: Sequence[str] = ()


def parse_stats(text: str, rules: Rulebook) -> dict[str, int]:
    """Twelve numbers in the rulebook's order, or each after its name."""
    if any(map(str.isalpha, text)):
        stats = {rules.find("stat", name): int(value[:9]) for name, value in _PAIR.findall(text)}
        missing = rules.listed("stat", [stat for stat in STATS if stat not in stats])
        cause = _("These characteristics are missing: {names}.", names=missing) * bool(missing)
    else:
        values = [parse_whole(word) or 0 for word in re.split(r"[,;\s]+", text.strip(" ,;"))]
        stats = dict(zip(STATS, values, strict=False))
        cause = _("A card has 12 characteristics, and {n} are given.", n=len(values))
        cause *= len(values) != len(STATS)
    if not cause and not all(1 <= value <= limits.STAT for value in stats.values()):
        cause = _("A characteristic is a whole number from 1 to {n}.", n=limits.STAT)
    if cause:
        raise UsageError(cause, fix=_("The order is: {names}.", names=rules.listed("stat", STATS)))
    return {stat: stats[stat] for stat in STATS}


def parse_mastery(text: str, rules: Rulebook) -> tuple[str, Mastery]:
    """`sword=6`, with knowledge and a status after slashes: `sword=6/2/expert`."""
    match = re.fullmatch(r"(\D+?)\s*[= ]\s*([0-9]{1,4})((?:\s*/[^/]+){0,2})", text.strip())
    if not match:
        raise UsageError(
            _("“{text}” is not a skill and its units.", text=text),
            fix=_("Write it like this: {example}", example=_("sword=6/2/expert")),
        )
    mastery = Mastery(int(match[2]))
    for part in map(str.strip, match[3].split("/")[1:]):
        if part.isascii() and part.isdigit():
            mastery = replace(mastery, knowledge=int(part[:9]))
        else:
            mastery = replace(mastery, status=rules.find("status", part))
    return rules.find("skill", match[1]), mastery


def parse_gauge(text: str) -> pools.Gauge:
    """The maximum, or what is left of it: `90`, `70/90`."""
    numbers = [parse_whole(part.strip()) for part in text.split("/")]
    sound = [number for number in numbers if number is not None and 0 <= number <= limits.NUMBER]
    if len(sound) != len(numbers) or len(sound) > 2 or sound[0] > sound[-1]:
        raise UsageError(
            _("“{text}” is not a maximum, or what is left of one.", text=text),
            fix=_("Write it like this: {example}", example="90, 70/90"),
        )
    return pools.Gauge(sound[0], sound[-1])


def typed_in(name: str, wishes: Wishes, paper: Paper, rules: Rulebook) -> Hero:
    """The levels count as spent."""
    if wishes.role is None or paper.stats is None:
        raise UsageError(
            _("{name} is missing.", name="--stats" if wishes.role else "--role"),
            fix=_("A hero from paper needs --role and --stats, and a monster --monster."),
        )
    race, role = rules.find("race", wishes.race or "human"), rules.find("role", wishes.role)
    allowed = eligibility.allowed_alignments(race, role, rules) or list(rules.alignments)
    hero = Hero(
        name=name,
        race=race,
        role=role,
        alignment=rules.find("alignment", wishes.alignment) if wishes.alignment else allowed[0],
        stats=parse_stats(paper.stats, rules),
        skills=dict(parse_mastery(text, rules) for text in wishes.skills),
        coins=money.coins_in(paper.coins, rules) if paper.coins else 0,
    )
    hero = steps.starting_at(hero, wishes.level, rules)
    if paper.xp is not None:
        hero = advancement.gain(replace(hero, xp=0), paper.xp, rules)
    for id in dict.fromkeys(rules.find("feat", text) for text in wishes.spells):
        hero = skills.knowing(hero, id, rules)
    for text in paper.items:
        hero = _with_item(hero, text.strip(), rules)
    for pool in POOLS:
        hero = _with_pool(hero, pool, paper.pools.get(pool), rules)
    return replace(hero, choices=0)


def _with_item(hero: Hero, text: str, rules: Rulebook) -> Hero:
    """Words that fit one ware mean it. Arms and armour are put on where their place is free."""
    counted = _COUNTED.fullmatch(text)
    name, count = (counted[1], int(counted[2])) if counted else (text, 1)
    if not count:
        raise UsageError(_("Give a number from {low} to {high}.", low=1, high=999_999), key=text)
    wares = rules.vocabularies["ware"]
    alike = wares.with_words(name)
    if id := wares.get_inflected(name) or (alike[0] if len(alike) == 1 else None):
        item = item_from(rules.shop[id], id)
    else:
        item = completed_item(Item(name=name), rules)
    hero, at = equipment.add(hero, replace(item, count=count), rules)
    if item.kind not in ("gear", "food"):
        with suppress(KubikError):
            dressed = equipment.equip(hero, at, rules)
            return dressed if len(dressed.equipped()) > len(hero.equipped()) else hero
    return hero


def _with_pool(hero: Hero, pool: str, text: str | None, rules: Rulebook) -> Hero:
    """The roll is worked back from the maximum, so that it goes on following the hero."""
    if not text:
        return hero
    current, top = parse_gauge(text)
    added = pools.maximum(pools.with_pool(hero, pool, base=limits.NUMBER), pool, rules).total
    if (base := top - (added - limits.NUMBER)) < 0:
        return pools.with_pool(hero, pool, maximum=top, current=current)
    return pools.with_pool(hero, pool, base=base, current=current)
