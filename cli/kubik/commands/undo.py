"""`kubik undo`, `redo`, `history` and `hero undo`."""

from typing import Annotated

from kubik.actions.undo import Redo, Undo
from kubik.commands.framework import command
from kubik.commands.options import CardArgument, Json, flag, integer
from kubik.commands.session import Session
from kubik.core.i18n import N_
from kubik.storage.paths import TOP_FOLDER
from kubik.views.history import show_history
from kubik.workspace.files import read_history

OverEdits = Annotated[
    bool, flag("--force", N_("Go on even if a file was edited by hand, and keep a copy of it."))
]


@command(
    N_("Take back the last command in this folder."),
    "kubik undo",
    details=N_(
        "Every file that it changed goes back, and a file that it made is removed. Run it again to "
        "go further back, up to 200 commands."
    ),
    acts=True,
)
def undo(force: OverEdits = False) -> Undo:
    return Undo(force=force)


@command(N_("Do again the command that was last taken back."), "kubik redo", acts=True)
def redo(force: OverEdits = False) -> Redo:
    return Redo(force)


@command(
    N_("Take back the last change to a card."),
    "kubik hero undo borin",
    details=N_(
        "A command that changed other cards too is taken back on all of them. Run it again to go "
        "further back: 20 changes or more are kept."
    ),
    acts=True,
)
def undo_card(card: CardArgument, force: OverEdits = False) -> Undo:
    return Undo(card, force)


@command(N_("List the commands that undo can take back, newest first."), "kubik history --last 5")
def history(
    session: Session,
    last: Annotated[int | None, integer("--last", N_("Only the last N."), 1)] = None,
    as_json: Json = False,
) -> None:
    show_history(read_history(TOP_FOLDER, session.root), last, as_json)
