"""What a strike, a spell, a skill, a thing or a condition does, in a few words."""

from collections.abc import Mapping, Sequence

from kubik.core.i18n import _, ngettext
from kubik.el5.character.card import NO_STATUS, Condition, Hero, Item, item_name
from kubik.el5.character.conditions import condition_name
from kubik.el5.character.strikes import Strike
from kubik.el5.progression.skills import feats
from kubik.el5.rulebook import ItemNumbers, Rulebook, Traits
from kubik.views.el5.arithmetic import span_text
from kubik.views.number_text import format_number, format_signed

# Life is low below one such part of its maximum.
_LOW_LIFE_PARTS = 3


def is_life_low(life: int, maximum: int) -> bool:
    """Whether a status line shows this life in red, and the players' screen as badly hurt."""
    return life * _LOW_LIFE_PARTS < maximum


def _add_details(name: str, details: list[str], separator: str = ", ") -> str:
    """Returns the name, with the details in brackets after it if there are any."""
    if not details:
        return name
    return f"{name} ({separator.join(details)})"


def triple_text(values: Sequence[int]) -> str:
    """Returns the three armour classes as the rulebook writes them, such as 7,6,3."""
    return ",".join(map(format_number, values))


def list_stat_changes(changes: Mapping[str, int], rules: Rulebook) -> list[str]:
    return [
        f"{rules.name('stat', stat)} {format_signed(change)}"
        for stat, change in changes.items()
        if change
    ]


def condition_text(condition: Condition, rules: Rulebook) -> str:
    """Returns a condition's name, and the rounds or the days left if it ever ends."""
    name = condition_name(condition.name, rules)
    if condition.days:
        return f"{name} {days_text(condition.days)}"
    return f"{name} {condition.rounds}" if condition.rounds else name


def days_text(days: int) -> str:
    return ngettext("{n} day", "{n} days", days)


def list_hit_effects(traits: Traits, rules: Rulebook) -> list[str]:
    """Returns the conditions that a hit inflicts and cures, a stun aside."""
    effects = []
    if traits.inflicts:
        effects.append(condition_text(Condition(traits.inflicts, traits.rounds), rules))
    cured = "/".join(condition_name(name, rules) for name in traits.cures)
    if cured:
        effects.append(_("ends: {conditions}", conditions=cured))
    return effects


def list_traits(traits: Traits, rules: Rulebook) -> list[str]:
    """Returns all that a hit does besides its damage or its healing."""
    words = []
    if traits.targets > 1:
        words.append(ngettext("{n} target", "{n} targets", traits.targets))
    if traits.revives:
        words.append(_("raises the dead"))
    if traits.from_behind:
        words.append(_("from behind"))
    if traits.stuns:
        words.append(_("stuns"))
    words += list_hit_effects(traits, rules)
    if traits.drains:
        words.append(_("drains {percent}%", percent=traits.drains))
    return words


def amounts_text(span: tuple[int, int], for_friends: bool) -> str:
    """Returns the range of damage, or of healing after a plus; nothing for what does neither."""
    if not any(span):
        return ""
    return f"+{span_text(span)}" if for_friends else span_text(span)


def damage_text(strike: Strike) -> str:
    return amounts_text(strike.damage_range, strike.for_friends)


def strike_text(strike: Strike, rules: Rulebook) -> str:
    """Returns a strike's damage and its traits."""
    return ", ".join(filter(None, (damage_text(strike), *list_traits(strike.traits, rules))))


def feat_text(id: str, rules: Rulebook) -> str:
    """Returns a spell's or a technique's name, with what a row of strikes would not show."""
    feat = feats(rules)[id]
    return _add_details(str(feat.name), list_traits(feat, rules))


def skill_text(hero: Hero, id: str, rules: Rulebook) -> str:
    """Returns a skill's name and units, with the hero's status and knowledge in it."""
    mastery = hero.mastery(id)
    details = []
    if mastery.status != NO_STATUS:
        details.append(rules.name("status", mastery.status))
    if mastery.knowledge:
        details.append(_("knowledge {n}", n=mastery.knowledge))
    return _add_details(f"{rules.name('skill', id)} {mastery.units}", details)


def list_powers(thing: ItemNumbers, rules: Rulebook) -> list[str]:
    """Returns what a thing does besides striking and protecting."""
    powers = list_stat_changes(thing.bonus, rules)
    if any(thing.heals):
        powers.append(f"{rules.name('pool', 'life')} +{span_text(thing.heals)}")
    if any(thing.restores):
        powers.append(f"{rules.name('pool', 'crystals')} +{span_text(thing.restores)}")
    powers += list_traits(thing, rules)
    if thing.teaches:
        lessons = ", ".join(_lesson_name(written, rules) for written in thing.teaches)
        powers.append(_("teaches {feats}", feats=lessons))
    return powers


def _lesson_name(written: str, rules: Rulebook) -> str:
    """Returns the name of the feat that a book teaches. An unknown one stays as it is written."""
    vocabulary = rules.vocabularies["feat"]
    id = vocabulary.get(written)
    return str(vocabulary.names[id]) if id else written


def item_text(item: Item, rules: Rulebook) -> str:
    """Returns a thing's name and count, with its numbers and powers."""
    name = item_name(item, rules)
    if item.count > 1:
        name += f" ×{item.count}"
    details = []
    if any(item.damage):
        details.append(span_text(item.damage))
    if any(item.armor):
        details.append(triple_text(item.armor))
    details += list_powers(item, rules)
    return _add_details(name, details, separator="; ")
