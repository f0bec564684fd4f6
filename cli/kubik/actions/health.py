"""Harm, healing, conditions and rest."""

from collections.abc import Sequence
from typing import NamedTuple

from kubik.core import limits
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _
from kubik.core.names import fold, suggestion
from kubik.core.numerals import parse_whole
from kubik.dice import notation, rolling
from kubik.dice.misreadings import misreadings
from kubik.el5.character import conditions, pools
from kubik.el5.character.card import condition_id
from kubik.el5.character.resting import night
from kubik.el5.events import Afflicted
from kubik.el5.rulebook import Rulebook
from kubik.workspace.events import Rolled
from kubik.workspace.workspace import Workspace


class Shift(NamedTuple):
    """Damage, with a `sign` of -1, or healing. `amount` is a number or a roll; None is in full."""

    card: str
    sign: int
    amount: str | None
    pool: str = "life"
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        rules, allowed = work.library.el5, self.force or self.sign < 0
        drafts = work.open_all([self.card], living=not self.force)
        for draft in drafts:
            pools.require_alive(draft.creature, rules, allowed)
        amount = 2 * limits.NUMBER if self.amount is None else parse_whole(self.amount)
        if amount is None:
            expression = notation.parse(self.amount or "")
            for warning in misreadings(expression):
                work.warn(warning)
            roll = rolling.roll(expression, work.dice)
            amount = max(roll.total, 0)
            work.tell(
                None if drafts[1:] else drafts[0], Rolled(self.amount or "", roll.faces(), amount)
            )
        if amount < 0:
            raise UsageError(_("{value} is below the limit of {low}.", value=amount, low=0))
        pool = rules.find("pool", self.pool)
        for draft in drafts:
            draft.card = pools.shifted(draft.creature, pool, self.sign * amount, rules)


class SetCondition(NamedTuple):
    """A name that is not in the table is a reminder. Setting one again restarts its rounds."""

    card: str
    name: str
    rounds: int | None = None
    remove: bool = False

    def apply_to(self, work: Workspace) -> None:
        rules, text = (
            work.library.el5,
            " ".join(self.name.encode("utf-8", "replace").decode().split()),
        )
        name, known = condition_id(text, rules), rules.vocabularies["condition"]
        if not 0 < len(name) <= limits.NAME_LENGTH:
            raise UsageError(_("A name has from 1 to {n} characters.", n=limits.NAME_LENGTH))
        drafts = work.open_all([self.card], living=not self.remove)
        bearers = [
            d for d in drafts if any(fold(c.name) == fold(name) for c in d.creature.conditions)
        ]
        for draft in (bearers or drafts) if self.remove else drafts:
            if self.remove:
                draft.card = conditions.without_condition(draft.creature, name, rules)
            else:
                draft.card = conditions.with_condition(draft.creature, name, self.rounds, rules)
                draft.renewed.append(name)
                work.tell(draft, Afflicted(name, self.rounds))
        near = suggestion(name, map(str, known.names.values()))
        if near and name not in rules.conditions and not self.remove:
            cause = _(
                "“{name}” is not in the table of conditions, so it is only a reminder.", name=name
            )
            work.warn(KubikError(cause, fix=near))


class Rest(NamedTuple):
    """A rate is a percentage for every pool, or for one: `life=50`. The `fed` keep their food."""

    cards: Sequence[str]
    nights: int = 1
    force: bool = False
    rates: Sequence[str] = ()
    fed: bool = False

    def apply_to(self, work: Workspace) -> None:
        rules, battle = work.library.el5, work.battle()
        rates = _rates(self.rates, rules)
        for draft in work.open_all(self.cards, living=not self.force):
            pools.require_alive(draft.creature, rules, self.force)
            if battle and battle.turn is not None and battle.place_of(draft) is not None:
                work.warn(KubikError(_("A battle is under way, and the night passes even so.")))
            draft.card = conditions.without_timed(draft.creature)
            for _night in range(self.nights):
                draft.card, events = night(draft.creature, work.dice, rules, rates, self.fed)
                work.tell(draft, *events)


def _rates(texts: Sequence[str], rules: Rulebook) -> dict[str, int]:
    rates: dict[str, int] = {}
    for text in sorted(texts, key=lambda text: "=" in text):
        pool, _sign, number = text.rpartition("=")
        percent = parse_whole(number.strip().removesuffix("%"))
        if percent is None or not 0 <= percent <= 100:
            raise UsageError(
                _("“{text}” is not a percentage from 0 to 100.", text=number),
                fix=_("Write it like this: {example}", example="--rate 50, --rate life=5"),
            )
        rates |= dict.fromkeys([rules.find("pool", pool)] if pool else rules.pools, percent)
    return rates
