"""One blow or one spell, outside the turns of a fight."""

from collections.abc import Sequence
from typing import NamedTuple

from kubik.core.errors import UsageError, enforce
from kubik.core.i18n import _
from kubik.el5.character import conditions, derived, pools
from kubik.el5.character.strikes import Strike, too_many_targets
from kubik.el5.combat import blows
from kubik.el5.events import CastSpell
from kubik.el5.terms import REACHES
from kubik.workspace.drafts import Draft
from kubik.workspace.workspace import Workspace


class StrikeOnce(NamedTuple):
    """`cards` are the attacker and the targets; an `armor_class` may stand for a target."""

    cards: Sequence[str]
    weapon: str | None = None
    armor_class: int | None = None
    bonus: int = 0
    changes_cards: bool = False
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        rules = work.library.el5
        attacker = work.find(work.one(self.cards[0])) if self.cards else None
        targets = [work.find(typed) for typed in work.spread(self.cards[1:])]
        strike = None
        if attacker:
            strike = blows.chosen_strike(attacker.creature, self.weapon, rules, self.force)
        classes = [self.armor_class or 0]
        if attacker and targets and strike:
            _check_targets(attacker, strike, targets, work, self.force)
            column = REACHES.index(strike.reach)
            classes = [derived.armor_class(t.creature, rules).total[column] for t in targets]
        attack = self.bonus + (strike.attack.total if strike else 0)
        needs = [blows.need_to_hit(each, attack, rules.combat.to_hit) for each in classes]
        impacts = blows.resolve_all(strike, needs, work.dice)
        for at, impact in enumerate(impacts):
            cards = attacker.card if attacker else None, targets[at].card if targets else None
            work.tell(None, blows.Attacked(*cards, strike, classes[at], attack, impact, at > 0))
        if self.changes_cards and attacker and strike:
            _land(attacker, strike, list(zip(targets, impacts, strict=False)), work)


class Cast(NamedTuple):
    """With nobody to cast it `on`, a spell for friends is for the caster.

    One for enemies then only costs its crystals, and the game master tells what comes of it.
    """

    card: str
    spell: str
    on: Sequence[str] = ()
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        rules, caster = work.library.el5, work.find(work.one(self.card), own=True)
        strike = blows.chosen_strike(caster.creature, self.spell, rules, self.force, magic=True)
        if self.on and not strike.for_friends:
            StrikeOnce((self.card, *self.on), strike.id, None, 0, True, self.force).apply_to(work)
            return
        targets = [work.find(each, own=True) for each in work.spread(self.on)]
        if strike.traits.revives and not targets:
            raise UsageError(_("Name whom to raise: --on CARD"))
        targets = targets or [caster] * strike.for_friends
        if not strike.does_nothing:
            _check_targets(caster, strike, targets, work, self.force)
        impacts = blows.resolve_all(strike, [None] * len(targets), work.dice) if targets else []
        others = [target.shown for target in targets if target is not caster]
        work.tell(caster, CastSpell(strike.id, others, impacts[0].amount if impacts else 0))
        _land(caster, strike, list(zip(targets, impacts, strict=True)), work)


def _check_targets(
    attacker: Draft, strike: Strike, targets: list[Draft], work: Workspace, force: bool
) -> None:
    if len(targets) > strike.traits.targets or len({*targets}) < len(targets):
        raise UsageError(too_many_targets(strike))
    if strike.reach == "melee" and (battle := work.battle()):
        places = (battle.place_of(draft) for draft in (attacker, *targets))
        enforce(battle.state.out_of_melee(me for me in places if me is not None), force)
    for target in targets:
        pools.require_fitting(target.creature, strike.traits.revives, work.library.el5, force)
        if strike.on_self and target is not attacker:
            cause = _("{strike} does not work on {name}.", strike=strike.name, name=target.shown)
            enforce([cause], force)


def _land(
    attacker: Draft, strike: Strike, hits: list[tuple[Draft, blows.Impact]], work: Workspace
) -> None:
    rules, gain = work.library.el5, 0
    attacker.card = pools.shifted(attacker.creature, "crystals", -strike.crystals, rules)
    for target, impact in (hit for hit in hits if hit[1].hit):
        gain += blows.drained(strike, impact, pools.gauge(target.creature, "life", rules).current)
        card = pools.shifted(target.creature, "life", blows.life_change(strike, impact), rules)
        target.card, begun = conditions.marked(card, strike.traits, rules)
        target.renewed += begun
    attacker.card = pools.shifted(attacker.creature, "life", gain, rules)
    for draft in dict.fromkeys((attacker, *(target for target, _impact in hits))):
        if draft.card != draft.before or draft.renewed:
            draft.require_own()
            work.named.append(draft)
