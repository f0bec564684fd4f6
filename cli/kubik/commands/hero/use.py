"""`kubik hero use`."""

from typing import Annotated

from kubik.actions.use import Use
from kubik.commands.framework import command
from kubik.commands.options import CardArgument, Overrule, argument, option
from kubik.core.i18n import N_


@command(
    N_("Use a thing: drink a potion, read a book, or eat."),
    "kubik hero use borin healing potion",
    "kubik hero use borin living water --on mira",
    "kubik hero use borin healing potion mira 28",
    details=N_(
        "A number is the amount that the player has rolled. A remedy that would do nothing is not "
        "spent. A book teaches whoever has a unit in its skill, and stays for the next reader."
    ),
    acts=True,
    rolls=True,
    signed_arguments=True,
)
def use(
    card: CardArgument,
    words: Annotated[
        list[str], argument(N_("ITEM"), N_("The thing's name; then a target and a number, if any."))
    ],
    on: Annotated[str | None, option("--on", N_("CARD"), N_("Use it on somebody else."))] = None,
    force: Overrule = False,
) -> Use:
    return Use(card, tuple(words), on, force)
