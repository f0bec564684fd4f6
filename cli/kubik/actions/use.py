"""Using a thing, on oneself or on somebody else."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from kubik.actions.call_words import parse_call
from kubik.actions.stash import take_from_stash
from kubik.core import limits
from kubik.core.errors import KubikError, UsageError, enforce_rules
from kubik.core.i18n import _
from kubik.core.numerals import parse_whole
from kubik.dice.source import Dice
from kubik.el5.character import pools
from kubik.el5.character.card import Item, item_name
from kubik.el5.items import consumables, equipment
from kubik.el5.items.holders import Holder
from kubik.el5.rulebook import Rulebook
from kubik.storage.files import CAMPAIGN
from kubik.workspace.draft import Draft
from kubik.workspace.workspace import Workspace


class Use(NamedTuple):
    """Uses up a potion, a meal or a book of the card's own, on themselves or `on` another.

    Out of a battle, a member of the party who lacks the thing takes it from the stash.
    The `words` are the thing, and may go on with whom it is for and the amount that was rolled.
    """

    card: str
    words: Sequence[str]
    on: str | None = None
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        work.open_fit([self.card], partial(self._use_own_thing, work), living=not self.force)

    def _use_own_thing(self, work: Workspace, user: Draft) -> None:
        rules = work.library.el5
        pools.require_alive(user.creature, rules, self.force)
        on = [] if self.on is None else [self.on]
        call = parse_call(self.words, on, partial(_is_at_hand, user, work), work)
        if not _has_thing(user.hero, rules, call.name) and _is_at_hand(user, work, call.name):
            _fetch_from_stash(user, call.name, work)
        item = user.hero.items[equipment.find_item(user.hero, call.name, rules)]
        amount = _parse_amount(call.numbers, item, rules)
        patient = user
        if call.targets:
            patient = work.find(work.expand_one_name(",".join(call.targets)), own=True)
        patient.require_own()
        use_thing(user, call.name, patient, work, self.force, amount)
        if patient not in work.named:
            work.named.append(patient)


def _is_at_hand(user: Draft, work: Workspace, text: str) -> bool:
    """Whether the user has the thing, or can take it from the stash."""
    rules = work.library.el5
    if _has_thing(user.hero, rules, text):
        return True
    is_member = work.member(work.party(), user.reference) is not None
    if not is_member or work.battle() or work.is_foreign(CAMPAIGN):
        return False
    return _has_thing(work.stash.holder, rules, text)


def _fetch_from_stash(user: Draft, text: str, work: Workspace) -> None:
    rules = work.library.el5
    stashed = work.stash.holder.items[equipment.find_item(work.stash.holder, text, rules)]
    taken = take_from_stash(lambda item: item is stashed, work)
    if taken:
        user.card, _at = equipment.add_item(user.hero, taken, rules)


def _has_thing(holder: Holder, rules: Rulebook, text: str) -> bool:
    try:
        equipment.find_item(holder, text, rules)
    except KubikError:
        return False
    return True


def _parse_amount(numbers: Sequence[str], item: Item, rules: Rulebook) -> int | None:
    """Returns the amount that was called for a thing, if one was."""
    if not numbers:
        return None
    if not consumables.list_spans(item):
        cause = _("Nothing is rolled for “{thing}”.", thing=item_name(item, rules))
        raise UsageError(cause, fix=_("Leave the number out."))
    amount = parse_whole(numbers[0])
    if len(numbers) > 1 or amount is None or not 0 <= amount <= limits.NUMBER:
        raise UsageError(
            _("These numbers do not fit: {numbers}.", numbers=" ".join(numbers)),
            fix=_("A potion takes one number, the amount that it gives."),
        )
    return amount


def use_thing(
    user: Draft,
    thing: str,
    patient: Draft,
    work: Workspace,
    force: bool = False,
    amount: int | None = None,
    dice: Dice | None = None,
) -> None:
    """Takes the thing from the user, and applies it to the patient.

    An `amount` of healing was called from real dice. A remedy that would do nothing is refused.
    The `dice` are by default the action's.
    """
    rules = work.library.el5
    at = equipment.find_item(user.hero, thing, rules)
    item = user.hero.items[at]
    if consumables.is_remedy(item, item.kind):
        pools.require_valid_target(patient.creature, item.revives, rules, force)
        objections = consumables.waste_objections(patient.creature, patient.shown, item, rules)
        enforce_rules(objections, force)
    user.card = consumables.consume_item(user.hero, at, rules)
    if item.teaches:
        patient.card = consumables.read_book(patient.hero, item, rules, force)
    patient.card, used, begun = consumables.apply_item(
        patient.creature, item, dice or work.dice, rules, amount
    )
    patient.renewed += begun
    work.emit(user, replace(used, on=None if patient is user else patient.shown))
    if amount is not None:
        for warning in consumables.list_amount_warnings(item, amount, rules):
            work.warn(KubikError(warning))
