"""`kubik loot`, `stash` and `share`."""

from typing import Annotated

from kubik.actions.stash import Share, StoreLoot
from kubik.commands.framework import command
from kubik.commands.options import Json, argument, option
from kubik.commands.session import Session
from kubik.core.advice import advise, suggest_command
from kubik.core.i18n import N_, _
from kubik.el5.items.list_tokens import split_words
from kubik.views.el5.stash import show_stash, stash_json
from kubik.views.plain import paragraph, print_json


@command(
    N_("Put coins and things in the party's stash."),
    "kubik loot 12 ecu, 2 garnets, living water",
    'kubik loot "3d6*10 coins, rations*5"',
    details=N_(
        "Commas part the things. A count or a roll stands before a thing, or after it with a star. "
        "What the shop lacks is kept under its name."
    ),
    signed_arguments=True,
    acts=True,
    rolls=True,
)
def loot(
    session: Session,
    words: Annotated[list[str], argument(N_("LIST"), N_("Coins and things."))],
) -> StoreLoot:
    # A shell needs quotes around a whole list. At the prompt they are only ever around a name.
    if len(words) == 1 and session.typed_line is None:
        words = split_words(words[0])
    return StoreLoot(tuple(words))


@command(
    N_("Show the party's stash."),
    "kubik stash",
    "kubik hero give mira living water --from stash",
    "kubik hero sell stash valuables",
    details=N_("The word stash stands for it wherever a card gives, takes, buys, sells or drops."),
)
def stash(session: Session, as_json: Json = False) -> None:
    held = session.workspace().stash.holder
    if as_json:
        print_json({"stash": stash_json(held, session.library.el5)})
    elif held.coins or held.items:
        show_stash(held, session.library.el5)
    else:
        example = suggest_command("loot", *_("12 ecu, 2 garnets").split())
        advice = advise(_("The stash is empty. Fill it: {command}"), command=example)
        paragraph(session.word_advice(advice))


@command(
    N_("Share the stash's coins among the heroes."),
    "kubik share",
    "kubik share 10 ecu --without mira",
    details=N_(
        "Each living hero of the party gets as much, and the odd coins stay. Henchmen and monsters "
        "get nothing. Name a sum to share only that, or heroes to share among them alone."
    ),
    signed_arguments=True,
    acts=True,
)
def share(
    words: Annotated[
        list[str] | None, argument(N_("AMOUNT"), N_("The sum, if not all; the heroes, if not all."))
    ] = None,
    without: Annotated[
        list[str] | None, option("--without", N_("CARD"), N_("Leave this hero out."))
    ] = None,
) -> Share:
    return Share(tuple(words or ()), tuple(without or ()))
