"""One blow or one spell, outside the turns of a fight."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from kubik.actions.call_words import Call, parse_call
from kubik.core.advice import advise, suggest_command
from kubik.core.errors import KubikError, UsageError, enforce_rules
from kubik.core.i18n import _
from kubik.dice.el import EL_TOP
from kubik.el5.character import derived, pools
from kubik.el5.character.strikes import Strike, find_strike, strikes, too_many_targets_message
from kubik.el5.combat import blows
from kubik.el5.combat.called_numbers import add_numbers, describe_unusual_amount
from kubik.el5.combat.hits import CardTarget, land_on_cards
from kubik.el5.combat.turns import Turn
from kubik.el5.events import CastSpell
from kubik.el5.rulebook import Rulebook
from kubik.el5.terms import REACHES
from kubik.workspace.draft import Draft
from kubik.workspace.workspace import Workspace


class StrikeOnce(NamedTuple):
    """Strikes one blow. `cards` are the attacker and the targets.

    An `armor_class` may stand for a target. `numbers` were called from real dice, as in a turn.
    """

    cards: Sequence[str]
    weapon: str | None = None
    armor_class: int | None = None
    bonus: int = 0
    changes_cards: bool = False
    force: bool = False
    numbers: Sequence[str] = ()

    def apply_to(self, work: Workspace) -> None:
        rules = work.library.el5
        cards = work.join_split_names(self.cards)
        attacker = work.find(work.expand_one_name(cards[0])) if cards else None
        targets = [work.find(typed) for typed in work.expand_names(cards[1:])]
        strike = None
        if attacker:
            strike = blows.choose_strike(attacker.creature, self.weapon, rules, self.force)
        classes = [self.armor_class or 0]
        if attacker and targets and strike:
            _check_targets(attacker, strike, targets, work, self.force)
            column = REACHES.index(strike.reach)
            classes = [derived.armor_class(t.creature, rules).total[column] for t in targets]
        called = _read_numbers(strike, self.numbers, work)
        attack = self.bonus + (strike.attack.total if strike else 0)
        needs = [blows.need_to_hit(each, attack, rules.combat.to_hit) for each in classes]
        impacts = blows.roll_impacts(
            strike, needs, work.dice, called.roll, called.amount, called.faces, called.bonus
        )
        for at, impact in enumerate(impacts):
            event = blows.Attacked(
                attacker=attacker.card if attacker else None,
                target=targets[at].card if targets else None,
                strike=strike,
                armor_class=classes[at],
                attack=attack,
                impact=impact,
                further=at > 0,
            )
            work.emit(None, event)
        if self.changes_cards and attacker and strike:
            _change_cards(attacker, strike, targets, impacts, work)


class Cast(NamedTuple):
    """Casts a spell. With nobody to cast it `on`, a spell for friends is for the caster.

    One for enemies then only costs its crystals, and the game master tells what comes of it. The
    `words` are the spell, and may go on with its targets and with the numbers of real dice.
    """

    card: str
    words: Sequence[str]
    on: Sequence[str] = ()
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        rules = work.library.el5
        caster = work.find(work.expand_one_name(self.card), own=True)
        call = parse_call(self.words, self.on, partial(_knows_spell, caster, rules), work)
        strike = blows.choose_strike(caster.creature, call.name, rules, self.force, magic=True)
        if call.targets and not strike.for_friends:
            cards = (self.card, *call.targets)
            StrikeOnce(
                cards, strike.id, changes_cards=True, force=self.force, numbers=call.numbers
            ).apply_to(work)
            return
        targets = [work.find(each, own=True) for each in work.expand_names(call.targets)]
        needs_target = strike.traits.revives or (call.numbers and not strike.for_friends)
        if needs_target and not targets:
            raise _no_target_error(strike, self.card, call)
        if strike.for_friends and not targets:
            targets = [caster]
        if not strike.does_nothing:
            _check_targets(caster, strike, targets, work, self.force)
        amount = _read_numbers(strike, call.numbers, work).amount
        impacts = []
        if targets:
            impacts = blows.roll_impacts(strike, [None] * len(targets), work.dice, amount=amount)
        others = [target.shown for target in targets if target is not caster]
        work.emit(caster, CastSpell(strike.id, others, impacts[0].amount if impacts else 0))
        _change_cards(caster, strike, targets, impacts, work)


def _knows_spell(caster: Draft, rules: Rulebook, text: str) -> bool:
    spells = [strike for strike in strikes(caster.creature, rules) if strike.reach == "magic"]
    return find_strike(spells, text) is not None


def _no_target_error(strike: Strike, caster: str, call: Call) -> UsageError:
    command = suggest_command("hero", "cast", caster, *call.name.split(), _("CARD"), *call.numbers)
    return UsageError(
        _("“{spell}” needs a target.", spell=strike.name),
        fix=advise(_("Say whom it is for: {command}"), command=command),
    )


def _read_numbers(strike: Strike | None, numbers: Sequence[str], work: Workspace) -> Turn:
    """Returns the strike as a turn with the numbers that were called for it."""
    if not strike or not numbers:
        return Turn(strike)
    if strike.for_friends and not any(strike.damage):
        cause = _("Nothing is rolled for “{thing}”.", thing=strike.name)
        raise UsageError(cause, fix=_("Leave the number out."))
    turn = add_numbers(Turn(strike), numbers)
    if turn.roll is not None and not 1 <= turn.roll <= EL_TOP:
        raise UsageError(
            _("{roll} cannot be the roll, which is from 1 to 18.", roll=turn.roll),
            fix=_("Give the roll first, and then the damage."),
        )
    warning = describe_unusual_amount(turn)
    if warning:
        work.warn(KubikError(warning))
    return turn


def _check_targets(
    attacker: Draft, strike: Strike, targets: list[Draft], work: Workspace, force: bool
) -> None:
    if len(targets) > strike.traits.targets or len(set(targets)) < len(targets):
        raise UsageError(too_many_targets_message(strike))
    battle = work.battle() if strike.reach == "melee" else None
    if battle:
        places = (battle.place_of(draft) for draft in (attacker, *targets))
        enforce_rules(battle.state.melee_objections(me for me in places if me is not None), force)
    for target in targets:
        pools.require_valid_target(target.creature, strike.traits.revives, work.library.el5, force)
        if strike.on_self and target is not attacker:
            cause = _("{strike} does not work on {name}.", strike=strike.name, name=target.shown)
            enforce_rules([cause], force)


def _change_cards(
    attacker: Draft,
    strike: Strike,
    targets: Sequence[Draft],
    impacts: Sequence[blows.Impact],
    work: Workspace,
) -> None:
    """Puts on the drafts what the strike has cost and done. The attacker may be a target too."""
    cards = {draft: CardTarget(draft.creature, work.library.el5) for draft in (attacker, *targets)}
    struck = [(cards[target], impact) for target, impact in zip(targets, impacts, strict=False)]
    land_on_cards(cards[attacker], strike, struck)
    for draft, changed in cards.items():
        draft.card = changed.card
        draft.renewed += changed.begun
        if draft.card != draft.before or draft.renewed:
            draft.require_own()
            work.named.append(draft)
