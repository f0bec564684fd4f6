"""Harm, healing and conditions."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from kubik.core import limits
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _
from kubik.core.names import fold_name, suggest_name
from kubik.core.numerals import parse_whole
from kubik.dice import notation, rolling
from kubik.dice.misreadings import find_misreadings
from kubik.el5.character import conditions, pools
from kubik.el5.character.card import Condition, as_creature, condition_id
from kubik.el5.events import Afflicted
from kubik.el5.rulebook import Rulebook
from kubik.workspace.draft import Draft
from kubik.workspace.events import Rolled
from kubik.workspace.workspace import Workspace

# More than any pool can lack.
_IN_FULL = 2 * limits.NUMBER
# The lengths that are said with no number, as in "poisoned for a day".
_DAYS_IN_WORDS = {"a day": 1, "день": 1, "сутки": 1, "a week": 7, "неделю": 7}


class ChangePool(NamedTuple):
    """Deals damage, with a `sign` of -1, or heals, with 1.

    `amount` is a number or a roll, and None heals in full.
    """

    card: str
    sign: int
    amount: str | None
    pool: str = "life"
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        rules = work.library.el5
        if self.sign < 0:
            drafts = leave_out_dead(_open_creatures(self.card, work, living=True), work)
        else:
            drafts = open_living([self.card], work, self.force)
        amount = _IN_FULL if self.amount is None else roll_amount(self.amount, drafts, work)
        pool = rules.find("pool", self.pool)
        for draft in drafts:
            draft.card = pools.change_pool(draft.creature, pool, self.sign * amount, rules)


def open_living(words: Sequence[str], work: Workspace, force: bool = False) -> list[Draft]:
    """Returns the cards to change. Unless by `force`, the dead are left out, or else refused."""

    def require_alive(draft: Draft) -> None:
        pools.require_alive(draft.creature, work.library.el5, force)

    return work.open_fit(words, require_alive, living=not force)


def _open_creatures(word: str, work: Workspace, living: bool) -> list[Draft]:
    """Returns the cards to change, without any of Lost Worlds and any ready-made one."""
    return work.open_fit([word], lambda draft: as_creature(draft.card), living=living)


def leave_out_dead(drafts: list[Draft], work: Workspace) -> list[Draft]:
    """Returns the living, with a warning for each of the dead. If all are dead, it returns them."""
    dead = [draft for draft in drafts if draft.is_dead(work.library)]
    if len(dead) in (0, len(drafts)):
        return drafts
    rules = work.library.el5
    return work.keep_fit(drafts, lambda draft: pools.require_alive(draft.creature, rules))


def check_amount(text: str) -> None:
    """Refuses an amount that is neither a roll nor a number from 0 up."""
    number = parse_whole(text)
    if number is None:
        notation.parse_expression(text)
    elif number < 0:
        raise UsageError(_("{value} is below the limit of {low}.", value=number, low=0))


def roll_amount(text: str, drafts: list[Draft], work: Workspace) -> int:
    """Reads a number, or makes one roll for all the cards. A roll never gives less than 0."""
    number = parse_whole(text)
    if number is not None:
        check_amount(text)
        return number
    expression = notation.parse_expression(text)
    for warning in find_misreadings(expression):
        work.warn(warning)
    roll = rolling.roll_expression(expression, work.dice)
    amount = max(roll.total, 0)
    work.emit(drafts[0] if len(drafts) == 1 else None, Rolled(text, roll.faces(), amount))
    return amount


class SetCondition(NamedTuple):
    """Puts a condition on the living, or takes it off. Putting it on again restarts it.

    The `condition` is named as it was typed. One that is not in the table is only a reminder.
    With `force` the dead get it too.
    """

    card: str
    condition: Condition
    remove: bool = False
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        condition = read_condition(self.condition, work)
        if self.remove:
            drafts = _open_creatures(self.card, work, living=False)
            _remove_condition(condition.name, drafts, work.library.el5)
            return
        for draft in open_living([self.card], work, self.force):
            afflict(draft, condition, work)
        warn_if_misspelt(condition.name, work)


def read_condition(typed: Condition, work: Workspace) -> Condition:
    """Returns the condition under the table's id, or as a reminder that can be stored."""
    text = " ".join(typed.name.encode("utf-8", "replace").decode().split())
    rules = work.library.el5
    name = condition_id(text, rules)
    if name not in rules.conditions and not typed.rounds and not typed.days:
        for ending, days in _DAYS_IN_WORDS.items():
            shorter = condition_id(text.lower().removesuffix(f" {ending}"), rules)
            if shorter in rules.conditions:
                return Condition(shorter, days=days)
    if not 0 < len(name) <= limits.NAME_LENGTH:
        raise UsageError(_("A name has from 1 to {n} characters.", n=limits.NAME_LENGTH))
    return replace(typed, name=name)


def _remove_condition(name: str, drafts: list[Draft], rules: Rulebook) -> None:
    """Takes the condition off those who bear it. If nobody does, the rules refuse."""
    bearers = [draft for draft in drafts if _has_condition(draft, name)]
    for draft in bearers or drafts:
        draft.card = conditions.remove_condition(draft.creature, name, rules)


def _has_condition(draft: Draft, name: str) -> bool:
    return any(
        fold_name(condition.name) == fold_name(name) for condition in draft.creature.conditions
    )


def afflict(draft: Draft, condition: Condition, work: Workspace) -> None:
    """Begins the condition on a card, in place of one of the same name."""
    draft.card = conditions.add_condition(
        draft.creature, condition.name, condition.rounds, work.library.el5, condition.days
    )
    draft.renewed.append(condition.name)
    work.emit(draft, Afflicted(condition.name, condition.rounds, condition.days))


def warn_if_misspelt(name: str, work: Workspace) -> None:
    """Warns of a reminder whose name is close to that of a condition in the table."""
    rules = work.library.el5
    if name in rules.conditions:
        return
    near = suggest_name(name, map(str, rules.vocabularies["condition"].names.values()))
    if near:
        cause = _(
            "“{name}” is not in the table of conditions, so it is only a reminder.", name=name
        )
        work.warn(KubikError(cause, fix=near))
