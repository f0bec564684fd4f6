"""One blow outside a fight."""

from collections.abc import Sequence
from typing import NamedTuple

from kubik.actions.workspace import Workspace
from kubik.el5 import blows, conditions, derived, pools
from kubik.el5.terms import REACHES
from kubik.errors import enforce


class StrikeOnce(NamedTuple):
    """`cards` are the attacker and the target; an `armor_class` may stand for the target."""

    cards: Sequence[str]
    weapon: str | None = None
    armor_class: int | None = None
    bonus: int = 0
    changes_cards: bool = False
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        rules = work.library.el5
        opened = [work.find(work.one(typed)) for typed in self.cards]
        attacker, target, *_others = (*opened, None, None)
        strike = None
        if attacker:
            strike = blows.chosen_strike(attacker.creature, self.weapon, rules, self.force)
        armor_class, attack = (
            self.armor_class or 0,
            self.bonus + (strike.attack.total if strike else 0),
        )
        if attacker and target and strike:
            if strike.reach == "melee" and (battle := work.battle()):
                places = (battle.place_of(draft) for draft in (attacker, target))
                enforce(
                    battle.state.out_of_melee(me for me in places if me is not None), self.force
                )
            pools.require_alive(target.creature, rules, self.force)
            armor_class = derived.armor_class(target.creature, rules).total[
                REACHES.index(strike.reach)
            ]
        need = blows.need_to_hit(armor_class, attack, rules.combat.to_hit)
        impact = blows.resolve(strike, need, work.dice)
        cards = (draft.card if draft else None for draft in (attacker, target))
        work.tell(
            None, blows.Attacked(next(cards), next(cards), strike, armor_class, attack, impact)
        )
        if self.changes_cards and attacker and strike:
            attacker.card = pools.shifted(attacker.creature, "crystals", -strike.crystals, rules)
            if target:
                change = blows.life_change(strike, impact)
                target.card = pools.shifted(target.creature, "life", change, rules)
            if target and strike.stuns and impact.hit:
                target.card = conditions.with_condition(
                    target.creature, conditions.STUNNED, None, rules
                )
                target.renewed.append(conditions.STUNNED)
            for draft in dict.fromkeys(d for d in opened if d.card != d.before or d.renewed):
                draft.require_own()
                work.named.append(draft)
