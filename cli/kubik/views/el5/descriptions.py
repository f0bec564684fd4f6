"""What a strike, a spell, a thing or a condition does, in a few words."""

from collections.abc import Mapping, Sequence

from kubik.core.i18n import _, ngettext
from kubik.el5.character.card import Condition, Item, item_name
from kubik.el5.character.conditions import shown_name
from kubik.el5.character.strikes import Strike
from kubik.el5.progression.skills import feats
from kubik.el5.rulebook import Numbers, Rulebook, Traits
from kubik.views.el5.arithmetic import span_text
from kubik.views.plain import number, signed


def triple_text(values: Sequence[int]) -> str:
    return ",".join(map(number, values))


def changes_text(changes: Mapping[str, int], rules: Rulebook) -> list[str]:
    return [f"{rules.name('stat', stat)} {signed(by)}" for stat, by in changes.items() if by]


def condition_text(condition: Condition, rules: Rulebook) -> str:
    return shown_name(condition.name, rules) + f" {condition.rounds}" * bool(condition.rounds)


def marks_text(traits: Traits, rules: Rulebook) -> list[str]:
    """What a hit leaves on its target, a stun aside."""
    words = (
        [condition_text(Condition(traits.inflicts, traits.rounds), rules)]
        if traits.inflicts
        else []
    )
    cured = "/".join(shown_name(name, rules) for name in traits.cures)
    return words + [_("ends: {conditions}", conditions=cured)] * bool(cured)


def traits_text(traits: Traits, rules: Rulebook) -> list[str]:
    return [
        *[ngettext("{n} target", "{n} targets", traits.targets)] * (traits.targets > 1),
        *[_("raises the dead")] * traits.revives,
        *[_("stuns")] * traits.stuns,
        *marks_text(traits, rules),
        *[_("drains {percent}%", percent=traits.drains)] * bool(traits.drains),
    ]


def amounts_text(span: tuple[int, int], for_friends: bool) -> str:
    """Nothing for what neither hurts nor heals."""
    return ("+" * for_friends + span_text(span)) * any(span)


def damage_text(strike: Strike) -> str:
    return amounts_text(strike.damage_range, strike.for_friends)


def strike_text(strike: Strike, rules: Rulebook) -> str:
    return ", ".join(filter(None, (damage_text(strike), *traits_text(strike.traits, rules))))


def feat_text(id: str, rules: Rulebook) -> str:
    """A spell's or a technique's name, with what a row of strikes would not show."""
    feat = feats(rules)[id]
    traits = ", ".join(traits_text(feat, rules))
    return f"{feat.name}" + f" ({traits})" * bool(traits)


def powers_text(thing: Numbers, rules: Rulebook) -> list[str]:
    """What a thing does besides striking and protecting."""
    known = rules.vocabularies["feat"] if thing.teaches else None
    lessons = [str(known.names.get(known.get(t) or "", t)) for t in thing.teaches if known]
    return [
        *changes_text(thing.bonus, rules),
        *[f"{rules.name('pool', 'life')} +{span_text(thing.heals)}"] * any(thing.heals),
        *[f"{rules.name('pool', 'crystals')} +{span_text(thing.restores)}"] * any(thing.restores),
        *traits_text(thing, rules),
        *[_("teaches {feats}", feats=", ".join(lessons))] * bool(lessons),
    ]


def item_text(item: Item, rules: Rulebook) -> str:
    numbers = [span_text(item.damage)] * any(item.damage) + [triple_text(item.armor)] * any(
        item.armor
    )
    numbers += powers_text(item, rules)
    count = f" ×{item.count}" * (item.count > 1)
    return item_name(item, rules) + count + f" ({'; '.join(numbers)})" * bool(numbers)
