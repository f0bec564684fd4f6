"""Files that kubik puts out besides cards: fight records and sheets. They never replace a card."""

from contextlib import suppress
from pathlib import Path

from kubik.errors import KubikError
from kubik.i18n import _
from kubik.storage.cards import is_card
from kubik.storage.locating import read_file
from kubik.storage.saving import Write, new_file, transact
from kubik.storage.syntax import parse_toml
from kubik.storage.text import shown


def output_file(path: Path, text: str, force: bool) -> Write:
    holds_a_card = False
    with suppress(KubikError):
        holds_a_card = is_card(parse_toml(read_file(path).text.content, ""))
    if holds_a_card:
        raise KubikError(_("This file is a card."), fix=_("Choose another name."), file=shown(path))
    return new_file(path, text.encode("utf-8", "replace"), force)


def save_output(path: Path, text: str, force: bool) -> None:
    transact(lambda: (None, [output_file(path, text, force)]))
