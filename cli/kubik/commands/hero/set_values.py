"""`kubik hero set`."""

from typing import Annotated

from kubik.actions.set_values import SetValues
from kubik.commands.framework import command
from kubik.commands.options import CardArgument, Overrule, argument
from kubik.core.i18n import N_


@command(
    N_("Set values on a card directly."),
    "kubik hero set borin coins=500 strength=+1",
    "kubik hero set borin effects.speed=+4",
    "kubik hero set borin sword.knowledge=1",
    details=N_(
        "Keys are those of the card's file; a characteristic, a skill or a pool needs only its "
        "name. A number with + or - is added. effects.STAT is for spells in force: =0 ends one."
    ),
    signed_arguments=True,
    acts=True,
)
def set_values(
    card: CardArgument,
    words: Annotated[list[str], argument(N_("KEY=VALUE"), N_("One change or several."))],
    force: Overrule = False,
) -> SetValues:
    return SetValues(card, tuple(words), force)
