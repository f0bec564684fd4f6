"""What the terminal says when the screen starts."""

import io
import sys
from collections.abc import Sequence

import segno

from kubik.core.i18n import _
from kubik.views.plain import paragraph, say

_QR_BORDER = 2


def openness_text(is_on_network: bool) -> str:
    if is_on_network:
        return _("Anybody on this network who has the address can see the page.")
    return _("Anybody at this computer who has the address can see the page.")


def show_addresses(urls: Sequence[str]) -> None:
    """Prints each address on a line of its own, which is never wrapped."""
    first, *others = urls
    say(_("The players' screen:"))
    say("  ", (first, "bold"))
    if others:
        paragraph(_("If that does not open, try:"), "dim")
    for url in others:
        say("  ", (url, "dim"))


def show_qr_code(url: str) -> None:
    """Draws the code light on dark, whatever the terminal's colours, if it has the blocks."""
    if not "▀".encode(sys.stdout.encoding, "ignore"):
        return
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, border=_QR_BORDER, compact=True)
    for row in drawing.getvalue().splitlines():
        say("  ", (row, "bright_white on_black"))
