"""`kubik party`, `note` and `journal`."""

from typing import Annotated

from kubik.actions.party import SetParty, describe_members
from kubik.commands.framework import command
from kubik.commands.options import DryRun, Json, argument, flag, option, refuse_together
from kubik.commands.session import Session
from kubik.core.errors import UsageError
from kubik.core.i18n import N_, _
from kubik.views.narrator import Narrator
from kubik.views.plain import paragraph, print_json
from kubik.workspace.events import PartySet


@command(
    N_("Set or show the party."),
    "kubik party borin mira pip --back mira",
    "kubik party --add tarn",
    "kubik party",
    details=N_(
        "Wherever a command takes a card, the word party then stands for all of them, and all that "
        "happens is written in journal.md. While anybody stands in front, the back row can neither "
        "strike nor be struck in melee.\n"
        "A ready-made hero who joins gets a card of their own in this folder."
    ),
)
def party(
    session: Session,
    cards: Annotated[list[str] | None, argument(N_("CARD"), N_("The heroes of the party."))] = None,
    add: Annotated[bool, flag("--add", N_("Add these to the party."))] = False,
    remove: Annotated[bool, flag("--remove", N_("Take these out of the party."))] = False,
    back: Annotated[
        list[str] | None, option("--back", N_("CARD"), N_("Move to the back row. May be repeated."))
    ] = None,
    front: Annotated[
        list[str] | None, option("--front", N_("CARD"), N_("Move to the front row."))
    ] = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    refuse_together({"--add": add, "--remove": remove})
    if (add or remove) and not cards:
        raise UsageError(_("{name} is missing.", name=_("CARD")))
    if cards or back or front:
        action = SetParty(tuple(cards or ()), add, remove, tuple(back or ()), tuple(front or ()))
        session.show(session.perform(action, dry_run), as_json)
    else:
        _show_party(session, as_json)


def _show_party(session: Session, as_json: bool) -> None:
    work = session.workspace()
    narrator = Narrator(session.library)
    present = PartySet(describe_members(work.party(strict=True), work))
    if as_json:
        print_json(narrator.json(present))
        return
    narrator.show(present)
    if not present.party:
        paragraph(session.word_advice(work.no_party_error().fix))
