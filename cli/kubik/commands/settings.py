"""Which folder of house rules this run uses."""

import os
from typing import TYPE_CHECKING

from kubik.errors import KubikError
from kubik.i18n import _

if TYPE_CHECKING:
    from kubik.storage.library import Library

DEFAULT_FOLDER = "house-rules"

_chosen: str | None = None


def choose_house_rules(folder: str | None) -> None:
    global _chosen
    _chosen = folder


def named_house_rules() -> str | None:
    """The folder that `--rules` or `KUBIK_RULES` names, if either does."""
    return _chosen or os.environ.get("KUBIK_RULES") or None


def open_library(folder: str | None = None) -> "Library":
    # Imported here, since every run loads this module and a roll needs no tables.
    from kubik.storage.library import Library
    from kubik.storage.text import is_folder, os_path

    named = folder or named_house_rules()
    path = os_path(named or DEFAULT_FOLDER)
    if is_folder(path):
        return Library(path)
    if named:
        raise KubikError(
            _("There is no such folder of house rules."),
            fix=_("Start one with kubik rules copy, or leave out --rules and KUBIK_RULES."),
            file=named,
        )
    return Library()
