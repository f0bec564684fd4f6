"""This computer's addresses, and a port to listen on."""

import errno
import socket
from ipaddress import IPv4Address, IPv4Network

import ifaddr

from kubik.core.advice import Advice, SuggestedFlag, advise, suggest_command
from kubik.core.errors import KubikError
from kubik.core.i18n import _

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
USUAL_PORT = 8765
_PORTS_TRIED = 20
_HOME_NETWORKS = IPv4Network("192.168.0.0/16")


def _suggest_other_port() -> Advice:
    return advise(_("Choose another with {flag}."), flag=SuggestedFlag("--port"))


class BusyPort(KubikError):
    """Another program listens on the port."""

    def __init__(self, port: int) -> None:
        super().__init__(
            _("Port {port} is busy: another program or another screen has it.", port=port),
            fix=_suggest_other_port(),
        )


def list_network_addresses() -> list[str]:
    """Returns the addresses by which other devices may reach this one. Raises if there are none.

    A home router's come first, since the others are often a VPN's or a virtual machine's.
    """
    found: set[IPv4Address] = set()
    for adapter in ifaddr.get_adapters():
        found.update(IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4)
    usable = [address for address in found if not (address.is_loopback or address.is_link_local)]
    if not usable:
        raise KubikError(
            _("This computer is on no network, so no phone can reach it."),
            fix=advise(
                _("Join the players' Wi-Fi. For this computer alone, run: {command}"),
                command=suggest_command("screen"),
            ),
        )
    usable.sort(key=lambda address: (address not in _HOME_NETWORKS, address))
    return [str(address) for address in usable]


def listen_on(address: str, port: int) -> socket.socket:
    """Returns a listening socket. For port 0, the system chooses one."""
    try:
        return socket.create_server((address, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BusyPort(port) from None
        cause = _("The system does not let kubik listen on port {port}.", port=port)
        raise KubikError(cause, fix=_suggest_other_port()) from None


def listen_on_usual_port(address: str) -> socket.socket:
    """Returns a socket on the usual port, or else on the first free one after it."""
    for port in range(USUAL_PORT, USUAL_PORT + _PORTS_TRIED):
        try:
            return listen_on(address, port)
        except BusyPort:
            continue
    raise BusyPort(USUAL_PORT)
