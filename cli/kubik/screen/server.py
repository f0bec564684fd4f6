"""The screen's server, which runs in a thread of its own and prints nothing."""

import logging
import socket
import threading
from collections.abc import Sequence
from typing import Any

from waitress import wasyncore
from waitress.server import create_server

from kubik.screen.live import LiveDocument
from kubik.screen.network import LOOPBACK
from kubik.screen.site import WAITING_PAGES, make_site

# No route takes a body, so none is worth storing.
_LARGEST_BODY = 1024
# A browser opens up to six for each page.
_CONNECTIONS = 300
_SPARE_THREADS = 4
_SECONDS_BETWEEN_WAKINGS = 0.5


class ScreenServer:
    """Serves from the moment that it is made. `network_addresses` is empty on the loopback."""

    def __init__(
        self,
        document: LiveDocument,
        listener: socket.socket,
        token: str,
        network_addresses: Sequence[str],
    ) -> None:
        self.network_addresses = network_addresses
        self.port: int = listener.getsockname()[1]
        self._token = token
        self._document = document
        document.start()
        site = make_site(document, token, ["localhost", LOOPBACK, *network_addresses])
        for logger in (logging.getLogger("waitress"), logging.getLogger(site.name)):
            logger.handlers = [logging.NullHandler()]
            logger.propagate = False
        self._connections: dict[int, Any] = {}
        self._server: Any = create_server(
            site,
            map=self._connections,
            sockets=[listener],
            ident="kubik",
            threads=WAITING_PAGES + _SPARE_THREADS,
            connection_limit=_CONNECTIONS,
            max_request_body_size=_LARGEST_BODY,
        )
        self._thread = threading.Thread(target=self._server.run, daemon=True)
        self._thread.start()

    @property
    def urls(self) -> list[str]:
        """The page's addresses, the likeliest first."""
        hosts = self.network_addresses or [LOOPBACK]
        return [f"http://{host}:{self.port}/{self._token}/" for host in hosts]

    def wait(self) -> None:
        """Waits for Ctrl-C, which on Windows cannot interrupt an endless wait."""
        while self._thread.is_alive():
            self._thread.join(_SECONDS_BETWEEN_WAKINGS)

    def stop(self) -> None:
        """Frees the port. The server's loop ends once it has closed all that it watches."""
        self._document.stop()
        self._server.task_dispatcher.shutdown()
        self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._connections))
        self._thread.join()
