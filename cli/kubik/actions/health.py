"""Harm, healing, conditions and rest."""

from collections.abc import Sequence
from typing import NamedTuple

from kubik.core import limits
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _
from kubik.core.names import fold_name, suggest_name
from kubik.core.numerals import parse_whole
from kubik.dice import notation, rolling
from kubik.dice.misreadings import find_misreadings
from kubik.el5.character import conditions, pools
from kubik.el5.character.card import condition_id
from kubik.el5.character.resting import rest_one_night
from kubik.el5.events import Afflicted
from kubik.el5.rulebook import Rulebook
from kubik.workspace.draft import Draft
from kubik.workspace.events import Rolled
from kubik.workspace.workspace import Workspace

# More than any pool can lack.
_IN_FULL = 2 * limits.NUMBER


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
        may_be_dead = self.force or self.sign < 0
        drafts = work.open_all([self.card], living=not self.force)
        for draft in drafts:
            pools.require_alive(draft.creature, rules, may_be_dead)
        amount = _IN_FULL if self.amount is None else _roll_amount(self.amount, drafts, work)
        if amount < 0:
            raise UsageError(_("{value} is below the limit of {low}.", value=amount, low=0))
        pool = rules.find("pool", self.pool)
        for draft in drafts:
            draft.card = pools.change_pool(draft.creature, pool, self.sign * amount, rules)


def _roll_amount(text: str, drafts: list[Draft], work: Workspace) -> int:
    """Reads a number, or makes one roll for all the cards. A roll never gives less than 0."""
    number = parse_whole(text)
    if number is not None:
        return number
    expression = notation.parse_expression(text)
    for warning in find_misreadings(expression):
        work.warn(warning)
    roll = rolling.roll_expression(expression, work.dice)
    amount = max(roll.total, 0)
    work.emit(drafts[0] if len(drafts) == 1 else None, Rolled(text, roll.faces(), amount))
    return amount


class SetCondition(NamedTuple):
    """Puts a condition on, or takes it off. Putting it on again restarts its rounds.

    A name that is not in the table of conditions is only a reminder.
    """

    card: str
    name: str
    rounds: int | None = None
    remove: bool = False

    def apply_to(self, work: Workspace) -> None:
        text = " ".join(self.name.encode("utf-8", "replace").decode().split())
        name = condition_id(text, work.library.el5)
        if not 0 < len(name) <= limits.NAME_LENGTH:
            raise UsageError(_("A name has from 1 to {n} characters.", n=limits.NAME_LENGTH))
        drafts = work.open_all([self.card], living=not self.remove)
        if self.remove:
            _remove_condition(name, drafts, work.library.el5)
        else:
            _add_condition(name, self.rounds, drafts, work)


def _remove_condition(name: str, drafts: list[Draft], rules: Rulebook) -> None:
    """Takes the condition off those who bear it. If nobody does, the rules refuse."""
    bearers = [draft for draft in drafts if _has_condition(draft, name)]
    for draft in bearers or drafts:
        draft.card = conditions.remove_condition(draft.creature, name, rules)


def _has_condition(draft: Draft, name: str) -> bool:
    return any(
        fold_name(condition.name) == fold_name(name) for condition in draft.creature.conditions
    )


def _add_condition(name: str, rounds: int | None, drafts: list[Draft], work: Workspace) -> None:
    rules = work.library.el5
    for draft in drafts:
        draft.card = conditions.add_condition(draft.creature, name, rounds, rules)
        draft.renewed.append(name)
        work.emit(draft, Afflicted(name, rounds))
    if name in rules.conditions:
        return
    near = suggest_name(name, map(str, rules.vocabularies["condition"].names.values()))
    if near:
        cause = _(
            "“{name}” is not in the table of conditions, so it is only a reminder.", name=name
        )
        work.warn(KubikError(cause, fix=near))


class Rest(NamedTuple):
    """Passes some nights. Heroes who are `fed` keep their own food.

    Each of the `rates` is a percentage for every pool, or for one: `life=50`.
    """

    cards: Sequence[str]
    nights: int = 1
    force: bool = False
    rates: Sequence[str] = ()
    fed: bool = False

    def apply_to(self, work: Workspace) -> None:
        rules = work.library.el5
        battle = work.battle()
        rates = _parse_rates(self.rates, rules)
        for draft in work.open_all(self.cards, living=not self.force):
            pools.require_alive(draft.creature, rules, self.force)
            if battle and battle.turn is not None and battle.place_of(draft) is not None:
                work.warn(KubikError(_("A battle is under way, and the night passes even so.")))
            draft.card = conditions.remove_timed_conditions(draft.creature)
            for _night in range(self.nights):
                draft.card, events = rest_one_night(
                    draft.creature, work.dice, rules, rates, self.fed
                )
                work.emit(draft, *events)


def _parse_rates(texts: Sequence[str], rules: Rulebook) -> dict[str, int]:
    """Returns the percentage for each pool. A rate for one pool overrides a rate for all."""
    for_all = [text for text in texts if "=" not in text]
    for_one = [text for text in texts if "=" in text]
    rates: dict[str, int] = {}
    for text in for_all + for_one:
        pool, _equals, number = text.rpartition("=")
        percent = parse_whole(number.strip().removesuffix("%"))
        if percent is None or not 0 <= percent <= 100:
            raise UsageError(
                _("“{text}” is not a percentage from 0 to 100.", text=number),
                fix=_("Write it like this: {example}", example="--rate 50, --rate life=5"),
            )
        if pool:
            rates[rules.find("pool", pool)] = percent
        else:
            rates.update(dict.fromkeys(rules.pools, percent))
    return rates
