"""A rest of some nights."""

from collections.abc import Sequence
from typing import NamedTuple

from kubik.actions.camp import Camp
from kubik.actions.days import pass_days
from kubik.actions.health import open_living
from kubik.core.advice import SuggestedFlag, advise
from kubik.core.errors import UsageError
from kubik.core.i18n import _
from kubik.core.numerals import parse_whole
from kubik.el5.rulebook import Rulebook
from kubik.workspace.workspace import Workspace


class Rest(NamedTuple):
    """Passes some nights, which are days of the campaign if the party's heroes all rest.

    Those who are `fed` keep their own food. Each of the `rates` is a percentage for every pool, or
    for one: `life=50`.
    """

    cards: Sequence[str]
    nights: int = 1
    force: bool = False
    rates: Sequence[str] = ()
    fed: bool = False

    def apply_to(self, work: Workspace) -> None:
        rates = _parse_rates(self.rates, work.library.el5)
        sleepers = open_living(self.cards, work, self.force)
        pass_days(self.nights, work, Camp(sleepers, work, rates, hosted=self.fed))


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
                fix=advise(_("Write it like this: {flag} 50"), flag=SuggestedFlag("--rate")),
            )
        if pool:
            rates[rules.find("pool", pool)] = percent
        else:
            rates.update(dict.fromkeys(rules.pools, percent))
    return rates
