"""How one blow fell, in words and as JSON: the same in a battle, in a duel and for `attack`."""

from typing import Any

from kubik.core.i18n import _
from kubik.el5.character.strikes import Strike
from kubik.el5.combat.blows import Impact
from kubik.el5.rulebook import Rulebook
from kubik.views.el5.descriptions import list_hit_effects
from kubik.views.number_text import format_number, format_signed
from kubik.views.plain import Part


def outcome_word(impact: Impact) -> Part:
    return (_("hit"), "bold green") if impact.hit else (_("miss"), "dim")


def roll_text(roll: int | None, bonus: int) -> str:
    """Returns a roll, with the sum if the game master has given it a bonus."""
    if roll is None or not bonus:
        return str(roll)
    return f"{roll} {format_signed(bonus)[0]} {abs(bonus)} = {format_number(roll + bonus)}"


def effect_words(strike: Strike, rules: Rulebook) -> list[str]:
    """Returns a few words for each thing that a hit does besides changing life."""
    words = list_hit_effects(strike.traits, rules)
    if strike.traits.stuns:
        return [_("stunned for one blow"), *words]
    return words


def amount_text(strike: Strike, impact: Impact, rules: Rulebook) -> str:
    """Returns what a hit did: its damage or healing with the arithmetic, and its other effects."""
    effects = effect_words(strike, rules)
    if effects and not impact.amount:
        return ", ".join(effects)
    if strike.for_friends:
        change = _("heals {amount}", amount=impact.amount)
    else:
        change = _("damage {damage}", damage=impact.amount)
    bonus = strike.bonus.total
    if bonus:
        sign = format_signed(bonus)[0]
        change += f" ({impact.rolled} {sign} {abs(bonus)})"
    return ", ".join([change, *effects])


def impact_json(strike: Strike | None, impact: Impact) -> dict[str, Any]:
    damage = None
    healed = 0
    if strike and strike.for_friends:
        damage = 0
        healed = impact.amount
    elif strike:
        damage = impact.amount
    return {
        "with": strike.id if strike else None,
        "need": impact.need,
        "dice": impact.faces,
        "roll": impact.roll,
        "bonus": impact.bonus,
        "hit": impact.hit,
        "damage": damage,
        "healed": healed,
        "inflicts": strike.traits.inflicts if strike and impact.hit else None,
    }
