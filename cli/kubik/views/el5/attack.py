"""One blow of Enchanted Land, with all its arithmetic."""

from typing import Any

from kubik.el5.blows import Attacked, chance_to_hit
from kubik.el5.sums import Line
from kubik.i18n import _
from kubik.views.el5.arithmetic import inline, span_text
from kubik.views.el5.battle_events import impact_json, outcome_word
from kubik.views.el5.fight import amount_text
from kubik.views.events import Narrator
from kubik.views.plain import bare, number, paragraph, percent, say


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


def _title(blow: Attacked) -> str:
    names = (card.shown_name for card in (blow.attacker, blow.target) if card)
    return f"{' → '.join(names)}, {blow.strike.name}" if blow.strike else ""


class AttackNarrator(Narrator):
    def show(self, event: Any) -> None:
        _attacker, _target, strike, armor_class, attack, impact, further = event
        if strike:
            paragraph(_title(event), "bold")
        if strike and impact.faces and not further:
            parts = inline(
                strike.attack.plus(Line(_("game master's bonus"), attack - strike.attack.total))
            )
            paragraph(_("attack: {attack}", attack=number(attack)) + f" = {parts}" * bool(parts))
        if impact.faces:
            _show_need(armor_class, attack, self.library.el5.combat.to_hit.base, impact.need)
            roll = _("roll: {faces} = {roll}", faces=list(impact.faces), roll=impact.roll)
            say(f"{roll} — ", outcome_word(impact))
        if strike and impact.hit:
            parts = ", ".join(filter(None, (span_text(strike.damage), inline(strike.bonus))))
            source = ("; " + _("from {parts}", parts=parts)) * any(strike.damage)
            paragraph(amount_text(strike, impact, self.library.el5) + source, "bold")
        if strike and strike.crystals and not further:
            say(_("cost in crystals: {n}", n=strike.crystals))

    def words(self, event: Any, card: object) -> str:
        strike, impact = event.strike, event.impact
        parts = [] if impact.roll is None else [str(impact.roll), bare([outcome_word(impact)])]
        parts += [amount_text(strike, impact, self.library.el5)] if strike and impact.hit else []
        return f"{_title(event)}: {', '.join(parts)}"

    def json(self, event: Any) -> dict[str, Any]:
        attacker, target, strike, armor_class, attack, impact, further = event
        return {
            "fighter": attacker and attacker.name,
            "against": target and target.name,
            **impact_json(strike, impact),
            "chance": "1" if strike and strike.for_friends else chance_to_hit(impact.need),
            "armor_class": armor_class,
            "attack": attack,
            "crystals": strike.crystals if strike and not further else 0,
        }
