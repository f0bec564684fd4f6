"""`kubik screen`. Only the command itself loads the server's libraries, and its help does not."""

from typing import Annotated

from kubik.commands.framework import command
from kubik.commands.options import Json, flag, integer
from kubik.commands.session import Session
from kubik.core.i18n import N_

_HIGHEST_PORT = 65_535


@command(
    N_("Show the players their heroes and the battle, on a television or phones."),
    "kubik screen",
    "kubik screen --lan",
    details=N_(
        "It serves a page that follows this folder's files, and changes nothing. Monsters' numbers "
        "and your notes are never sent. Anybody who has the address can see the page.\n"
        "At the prompt it runs in the background, and ends with the prompt."
    ),
)
def screen(
    session: Session,
    lan: Annotated[
        bool, flag("--lan", N_("Serve the whole local network, and print a QR code."))
    ] = False,
    port: Annotated[
        int | None,
        integer("--port", N_("The port; by default 8765, and 0 for any."), 0, _HIGHEST_PORT),
    ] = None,
    new_address: Annotated[
        bool, flag("--new-address", N_("Change the address, so that the old one stops working."))
    ] = False,
    stop: Annotated[bool, flag("--stop", N_("At the prompt, stop the screen."))] = False,
    as_json: Json = False,
) -> None:
    from kubik.commands import screen_running

    request = screen_running.ScreenRequest(lan, port, new_address, as_json)
    if stop:
        screen_running.stop_at_prompt(session.parent, as_json)
    elif session.parent:
        screen_running.serve_at_prompt(request, session, session.parent)
    else:
        screen_running.serve_until_interrupted(request, session)
