"""Paying the henchmen from the stash."""

from collections.abc import Mapping
from dataclasses import replace

from kubik.actions.stash import pay_from_stash
from kubik.core import limits
from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.el5.day_events import WagePaid
from kubik.el5.items import money
from kubik.storage.files import PARTY
from kubik.storage.files.party import Henchman
from kubik.workspace.draft import Draft
from kubik.workspace.henchmen import is_same_card
from kubik.workspace.workspace import Workspace


def pay_wages(days_served: Mapping[Draft, int], work: Workspace) -> None:
    """Pays each henchman among these cards for their days, and what was owed before.

    The first to be hired is the first to be paid. What the stash lacks becomes a debt.
    """
    party = work.party()
    henchmen = []
    for henchman in party.henchmen:
        for draft, days in days_served.items():
            if is_same_card(henchman.card, draft.reference, work):
                owed = min(henchman.owed + henchman.wage * days, limits.NUMBER)
                henchman = pay_debt(replace(henchman, owed=owed), draft, work)
                _warn_of_debt(henchman, draft, work)
        henchmen.append(henchman)
    if tuple(henchmen) != party.henchmen:
        work.save(PARTY, replace(party, henchmen=tuple(henchmen)))


def pay_debt(henchman: Henchman, draft: Draft, work: Workspace) -> Henchman:
    """Pays as much of what is owed as the stash holds, and returns the terms with the rest."""
    if not henchman.owed:
        return henchman
    paid = pay_from_stash(henchman.owed, work)
    owed = henchman.owed - paid
    work.emit(None, WagePaid(draft.card.name, draft.card.shown_name, paid, owed))
    return replace(henchman, owed=owed)


def _warn_of_debt(henchman: Henchman, draft: Draft, work: Workspace) -> None:
    if not henchman.owed:
        return
    cause = _(
        "The stash is short of wages: {name} is owed {coins}.",
        name=draft.card.shown_name,
        coins=money.format_coins(henchman.owed, work.library.el5),
    )
    fix = _("The debt is paid on the next day that the stash has coins.")
    work.warn(KubikError(cause, fix=fix))
