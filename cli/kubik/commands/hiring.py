"""`kubik hire` and `dismiss`."""

from typing import Annotated

from kubik.actions.hiring import Dismiss, Hire
from kubik.commands.framework import command
from kubik.commands.options import argument, flag, option
from kubik.core.advice import advise, suggest_command
from kubik.core.errors import UsageError
from kubik.core.i18n import N_, _

_FREE_WORDS = ("free", "food", "даром", "бесплатно", "еду")


@command(
    N_("Take a henchman into the party."),
    "kubik hire mercenary 2 ecu",
    "kubik hire wolf 0 --name Fang --manual",
    details=N_(
        "A henchman fights on the party's side, eats, and takes no share of coins or experience. "
        "The wage leaves the stash each day, and what the stash lacks becomes a debt.\n"
        "A ready-made card is copied into this folder. To change the terms, hire the henchman "
        "again by their own name or file."
    ),
    signed_arguments=True,
    acts=True,
    rolls=True,
)
def hire(
    card: Annotated[str, argument(N_("CARD"), N_("A hero's or a monster's card."))],
    words: Annotated[
        list[str] | None, argument(N_("WAGE"), N_("A sum of money for each day."))
    ] = None,
    name: Annotated[
        str | None, option("--name", N_("NAME"), N_("Hire a copy of the card under this name."))
    ] = None,
    manual: Annotated[
        bool, flag("--manual", N_("Ask for their turns in a battle, as for a hero's."))
    ] = False,
) -> Hire:
    if not words:
        example = suggest_command("hire", card, "200")
        fix = advise(_("Name a sum for each day: {command}"), command=example)
        raise UsageError(_("{name} is missing.", name=_("WAGE")), fix=fix)
    if words[-1].lower() in _FREE_WORDS:
        return Hire((card, *words[:-1]), "0", manual, name)
    # The wage begins at its first number, and the words before that still name the card.
    start = next((at for at, word in enumerate(words) if any(map(str.isdigit, word))), 0)
    return Hire((card, *words[:start]), " ".join(words[start:]), manual, name)


@command(
    N_("Let a henchman go."),
    "kubik dismiss mercenary",
    details=N_("What they are owed is paid from the stash, as far as it goes. Their card stays."),
    acts=True,
)
def dismiss(words: Annotated[list[str], argument(N_("NAME"), N_("The henchman."))]) -> Dismiss:
    return Dismiss(tuple(words))
