"""One blow of Enchanted Land, with all its arithmetic."""

from fractions import Fraction
from typing import Any

from kubik.core.i18n import _
from kubik.el5.combat.blows import Attacked, Impact, chance_to_hit
from kubik.el5.sums import Line
from kubik.views.el5.arithmetic import span_text, sum_text
from kubik.views.el5.impacts import amount_text, impact_json, outcome_word, roll_text
from kubik.views.narration import EventContext, Narration
from kubik.views.number_text import format_number, format_percent
from kubik.views.plain import paragraph, say, unstyled_text


def _chance_with_bonus(impact: Impact) -> Fraction:
    return chance_to_hit(None if impact.need is None else impact.need - impact.bonus)


def _show_need(armor_class: int, attack: int, base: int, impact: Impact) -> None:
    need = impact.need
    raw_need = base - armor_class - attack
    line = _(
        "need: {base} − (armour class {ac} + attack {attack}) = {raw}",
        base=base,
        ac=format_number(armor_class),
        attack=format_number(attack),
        raw=format_number(raw_need),
    )
    if need is None:
        line += "; " + _("too low to hit, by a house rule")
    elif need != raw_need:
        line += " → " + str(need)
    say(line)
    chance = _chance_with_bonus(impact)
    say(_("chance: {chance}", chance=f"{format_percent(chance)} ({chance})"))


def _title(blow: Attacked) -> str:
    """Returns who struck whom with what; nothing if flags stood for the strike."""
    names = (card.shown_name for card in (blow.attacker, blow.target) if card)
    return f"{' → '.join(names)}, {blow.strike.name}" if blow.strike else ""


def show_attack(blow: Attacked, context: EventContext) -> None:
    rules = context.library.el5
    strike = blow.strike
    impact = blow.impact
    if strike:
        paragraph(_title(blow), "bold")
    if strike and impact.roll is not None and not blow.further:
        bonus = Line(_("game master's bonus"), blow.attack - strike.attack.total)
        parts = sum_text(strike.attack.plus(bonus))
        total = _("attack: {attack}", attack=format_number(blow.attack))
        paragraph(f"{total} = {parts}" if parts else total)
    if impact.roll is not None:
        _show_need(blow.armor_class, blow.attack, rules.combat.to_hit.base, impact)
        total = roll_text(impact.roll, impact.bonus)
        if impact.faces:
            roll = _("roll: {faces} = {roll}", faces=list(impact.faces), roll=total)
        else:
            roll = _("roll: {roll}", roll=total)
        say(f"{roll} — ", outcome_word(impact))
    if strike and impact.hit:
        amount = amount_text(strike, impact, rules)
        if any(strike.damage):
            parts = ", ".join(filter(None, (span_text(strike.damage), sum_text(strike.bonus))))
            amount += "; " + _("from {parts}", parts=parts)
        paragraph(amount, "bold")
    if strike and strike.crystals and not blow.further:
        say(_("cost in crystals: {n}", n=strike.crystals))


def attack_words(blow: Attacked, context: EventContext) -> str:
    """Returns the blow in one line, for the journal."""
    parts = []
    if blow.impact.roll is not None:
        parts += [
            roll_text(blow.impact.roll, blow.impact.bonus),
            unstyled_text([outcome_word(blow.impact)]),
        ]
    if blow.strike and blow.impact.hit:
        parts.append(amount_text(blow.strike, blow.impact, context.library.el5))
    return f"{_title(blow)}: {', '.join(parts)}"


def attack_json(blow: Attacked, context: EventContext) -> dict[str, Any]:
    strike = blow.strike
    return {
        "fighter": blow.attacker.name if blow.attacker else None,
        "against": blow.target.name if blow.target else None,
        **impact_json(strike, blow.impact),
        "chance": "1" if strike and strike.for_friends else _chance_with_bonus(blow.impact),
        "armor_class": blow.armor_class,
        "attack": blow.attack,
        "crystals": strike.crystals if strike and not blow.further else 0,
    }


ATTACK_NARRATION = Narration(attack_words, json=attack_json, show=show_attack, heads_json=True)
