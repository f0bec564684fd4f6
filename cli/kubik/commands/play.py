"""`kubik play`."""

import typer

from kubik.commands.framework import command
from kubik.commands.options import Seed
from kubik.commands.session import Session
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import N_, _
from kubik.prompt.loop import Prompt


@command(
    N_("Run an evening at a prompt, with short words in either language."),
    "kubik play",
    details=N_(
        "The prompt takes any command without the word kubik, a roll such as 2d6+3, and short "
        "forms that its help lists. In a battle any other line is a turn. Everything is saved as "
        "it happens. In a folder with no cards it offers ready-made heroes and an adventure.\n"
        "Lines from a pipe are run in order, and the exit code is 1 if any of them failed."
    ),
)
def play(session: Session, seed: Seed = None) -> None:
    if session.parent:
        raise UsageError(_("This is the prompt already."))
    prompt = Prompt(session, seed)
    if prompt.has_person:
        _open_evening(session)
    try:
        raise typer.Exit(prompt.run())
    finally:
        session.stop_screen()


def _open_evening(session: Session) -> None:
    """Shows where the campaign stands. No file's fault keeps the prompt from opening."""
    from kubik.views.opening import show_opening

    try:
        show_opening(session.workspace())
    except KubikError as error:
        session.warn(error)
