"""Wording the rules' refusals of some of the cards that one command names."""

from collections.abc import Mapping

from kubik.core.errors import KubikError, Problems, flatten_errors
from kubik.core.i18n import _
from kubik.workspace.draft import Draft


def describe_left_out(draft: Draft, refusal: KubikError) -> KubikError:
    """Returns the warning that names a card which is left out, and the cause."""
    return KubikError(_("{cause} Left out.", cause=_name_in_cause(draft, refusal)))


def join_refusals(refusals: Mapping[Draft, KubikError]) -> KubikError:
    """Returns the error for a command that fits none of its cards, with the cause for each."""
    first, *others = refusals.values()
    if not others:
        (draft,) = refusals
        if draft.shown not in first.message:
            first.message = first.message.replace(draft.card.shown_name, draft.shown, 1)
        return first
    errors = [KubikError(_name_in_cause(draft, each)) for draft, each in refusals.items()]
    errors[-1].fix = flatten_errors(others[-1])[-1].fix
    return Problems(errors)


def _name_in_cause(draft: Draft, refusal: KubikError) -> str:
    """Returns the cause with the card's name in it: for a fighter, the name in the battle."""
    cause = " ".join(error.message for error in flatten_errors(refusal))
    if draft.shown in cause:
        return cause
    if draft.card.shown_name in cause:
        return cause.replace(draft.card.shown_name, draft.shown, 1)
    return f"{draft.shown}: {cause}"
