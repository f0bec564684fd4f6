"""`kubik hero retire`."""

from typing import Annotated

from kubik.actions.retiring import Retire, Unretire
from kubik.commands.framework import command
from kubik.commands.options import CardsArgument, flag
from kubik.core.i18n import N_


@command(
    N_("Put a card away, or bring it back."),
    "kubik hero retire borin",
    "kubik hero list --retired",
    "kubik hero retire borin --return",
    details=N_(
        "The card leaves the party, and its file moves unchanged to the folder “retired”. No file "
        "is ever overwritten. While a battle is open, no card can be put away."
    ),
    acts=True,
)
def retire(
    cards: CardsArgument,
    returns: Annotated[bool, flag("--return", N_("Bring back a card that was put away."))] = False,
) -> Retire | Unretire:
    return Unretire(tuple(cards)) if returns else Retire(tuple(cards))
