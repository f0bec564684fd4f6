"""One blow of Enchanted Land, with all its arithmetic."""

from typing import Any, NamedTuple

from kubik.el5.rulebook import Rulebook
from kubik.el5.strikes import Hit, Strike, chance_to_hit
from kubik.el5.sums import Line
from kubik.i18n import _
from kubik.views.el5.arithmetic import inline
from kubik.views.el5.fight import amount_text, hit_json, outcome_word
from kubik.views.el5.sheet import span_text
from kubik.views.plain import number, paragraph, percent, say


class Outcome(NamedTuple):
    """`strike` is None when the attack came from a flag."""

    title: str
    strike: Strike | None
    armor_class: int
    attack: int
    hit: Hit
    rolled: int = 0
    amount: int = 0


def _show_need(armor_class: int, attack: int, base: int, need: int | None) -> None:
    line = _(
        "need: {base} − (armour class {ac} + attack {attack}) = {raw}",
        base=base,
        ac=number(armor_class),
        attack=number(attack),
        raw=number(base - armor_class - attack),
    )
    if need is None:
        line += "; " + _("too low to hit, by a house rule")
    elif need != base - armor_class - attack:
        line += " → " + str(need)
    say(line)
    chance = chance_to_hit(need)
    say(_("chance: {chance}", chance=f"{percent(chance)} ({chance})"))


def _show_roll(hit: Hit) -> None:
    say(
        _("roll: {faces} = {roll}", faces=list(hit.faces), roll=hit.roll) + " — ", outcome_word(hit)
    )


def show_attack(outcome: Outcome, situation: int, rules: Rulebook) -> None:
    strike, hit = outcome.strike, outcome.hit
    if strike:
        paragraph(outcome.title, "bold")
    if strike and hit.faces:
        parts = inline(strike.attack.plus(Line("--attack", situation)))
        paragraph(
            _("attack: {attack}", attack=number(outcome.attack)) + f" = {parts}" * bool(parts)
        )
    if hit.faces:
        _show_need(outcome.armor_class, outcome.attack, rules.combat.to_hit.base, hit.need)
        _show_roll(hit)
    if strike and hit.hit:
        parts = ", ".join(filter(None, (span_text(strike.damage), inline(strike.bonus))))
        line = amount_text(strike, outcome.rolled, outcome.amount)
        paragraph(line + ("; " + _("from {parts}", parts=parts)) * any(strike.damage), "bold")
    if strike and strike.crystals:
        say(_("cost in crystals: {n}", n=strike.crystals))


def attack_json(outcome: Outcome) -> dict[str, Any]:
    strike = outcome.strike
    heals = bool(strike and strike.heals)
    return {
        **hit_json(outcome.hit),
        "chance": "1" if heals else chance_to_hit(outcome.hit.need),
        "armor_class": outcome.armor_class,
        "attack": outcome.attack,
        "with": strike.id if strike else None,
        "damage": outcome.amount * (not heals) if strike else None,
        "healed": outcome.amount * heals,
        "crystals": strike.crystals if strike else 0,
    }
