"""Starting and stopping the players' screen, in a shell and at the prompt."""

import gc
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from kubik.commands.session import Session
from kubik.core.advice import advise, suggest_command
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _
from kubik.prompt.paging import pause_paging
from kubik.screen import network
from kubik.screen.announcement import openness_text, show_addresses, show_qr_code
from kubik.screen.live import LiveDocument
from kubik.screen.server import ScreenServer
from kubik.storage.files.screen_tokens import load_token, make_token, save_token
from kubik.views.plain import paragraph, print_json

_ALLOCATIONS_BETWEEN_COLLECTIONS = 2_000


class ScreenRequest(NamedTuple):
    """The flags of `kubik screen`."""

    lan: bool
    port: int | None
    new_address: bool
    as_json: bool

    def is_met_by(self, server: ScreenServer) -> bool:
        lacks_network = self.lan and not server.network_addresses
        return not self.new_address and not lacks_network and self.port in (None, server.port)


def serve_until_interrupted(request: ScreenRequest, session: Session) -> None:
    """Serves in the foreground, where a damaged file gets a warning as it is met."""
    # A short command hardly collects its garbage, but this one may run for days.
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    server = _start_server(request, session, session.warn, running=None)
    try:
        with suppress(KeyboardInterrupt):
            _announce(server, request, session)
            server.wait()
    finally:
        server.stop()


def serve_at_prompt(request: ScreenRequest, session: Session, prompt: Session) -> None:
    """Serves in the background and in silence. Asked again, it only repeats the address."""
    running = prompt.screen
    if running is None or not request.is_met_by(running):
        if running and running.network_addresses:
            request = request._replace(lan=True)
        running = _start_server(request, session, lambda warning: None, running)
        prompt.screen = running
    with pause_paging():
        _announce(running, request, session)


def stop_at_prompt(prompt: Session | None, as_json: bool) -> None:
    if not prompt or not prompt.screen:
        fix = _("One in another terminal stops with Ctrl-C.")
        raise UsageError(_("No screen is running here."), fix=fix)
    prompt.stop_screen()
    if as_json:
        print_json({"url": None})
    else:
        paragraph(_("The players' screen is off."))


def _start_server(
    request: ScreenRequest,
    session: Session,
    warn_later: Callable[[KubikError], None],
    running: ScreenServer | None,
) -> ScreenServer:
    """Starts a server, in place of the `running` one if there is one."""
    addresses = network.list_network_addresses() if request.lan else []
    document = LiveDocument(lambda: session.for_line("").workspace(quiet=True), warn_later)
    for trouble in document.troubles:
        session.warn(trouble)
    address = network.EVERY_ADDRESS if request.lan else network.LOOPBACK
    if running and request.port in (None, running.port):
        _stop_running(session)
        listener = network.listen_on(address, running.port)
    elif request.port is None:
        listener = network.listen_on_usual_port(address)
        if listener.getsockname()[1] != network.USUAL_PORT:
            cause = _("Port {port} is busy, so the screen takes another.", port=network.USUAL_PORT)
            session.warn(KubikError(cause))
    else:
        listener = network.listen_on(address, request.port)
        _stop_running(session)
    return ScreenServer(document, listener, _find_token(request, session), addresses)


def _stop_running(session: Session) -> None:
    if session.parent:
        session.parent.stop_screen()


def _find_token(request: ScreenRequest, session: Session) -> str:
    """Returns the token that this folder had last time, or else a new one."""
    token = None if request.new_address else load_token(session.root)
    if token is None:
        token = make_token()
        if not save_token(session.root, token):
            cause = _("The address cannot be saved, and will be different next time.")
            session.warn(
                KubikError(cause, fix=_("Set KUBIK_CACHE to a folder that you can write."))
            )
    return token


def _announce(server: ScreenServer, request: ScreenRequest, session: Session) -> None:
    """Prints the address. The QR code comes last, so that it does not scroll off."""
    is_on_network = bool(server.network_addresses)
    if request.as_json:
        paragraph(openness_text(is_on_network), stream=sys.stderr)
        print_json({"url": server.urls[0]})
    else:
        show_addresses(server.urls)
        paragraph(openness_text(is_on_network), "yellow")
        paragraph(_list_next_steps(is_on_network, session), "dim")
        if is_on_network:
            show_qr_code(server.urls[0])
    sys.stdout.flush()


def _list_next_steps(is_on_network: bool, session: Session) -> str:
    steps = []
    if not is_on_network:
        steps.append(
            advise(_("For phones: {command}."), command=suggest_command("screen", "--lan"))
        )
    if session.parent:
        steps.append(advise(_("To stop: {command}."), command=suggest_command("screen", "--stop")))
    else:
        steps.append(advise(_("To stop: {command}."), command="Ctrl-C"))
    return " ".join(session.word_advice(step) for step in steps)
