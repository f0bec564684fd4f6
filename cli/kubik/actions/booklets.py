"""Starting a booklet that is to be typed in from paper."""

from pathlib import Path
from typing import NamedTuple

from kubik.core import limits
from kubik.core.advice import advise, suggest_command
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _
from kubik.storage.locating import make_file_name
from kubik.storage.paths import os_path, path_text
from kubik.storage.tables.booklet_skeleton import format_skeleton
from kubik.storage.tables.library import Library
from kubik.storage.tables.table_files import BOOKLET_FOLDER
from kubik.workspace.events import Saved
from kubik.workspace.workspace import Workspace

_MODEL = "samurai"


class StartBooklet(NamedTuple):
    """Writes the skeleton of a booklet with this `name` into a `folder` of house rules."""

    name: str
    folder: Path
    force: bool = False

    @property
    def id(self) -> str:
        return make_file_name(self.name.removesuffix(".toml")).removesuffix(".toml")

    @property
    def path(self) -> Path:
        return self.folder / os_path(f"{BOOKLET_FOLDER}{self.id}.toml")

    def apply_to(self, work: Workspace) -> None:
        name = self.name.removesuffix(".toml").encode("utf-8", "replace").decode().strip()
        if not any(sign.isalnum() for sign in name) or len(name) > limits.NAME_LENGTH:
            raise UsageError(_("A name has from 1 to {n} characters.", n=limits.NAME_LENGTH))
        built_in = Library.built_in()
        if BOOKLET_FOLDER + self.id in built_in.tables.built_in:
            copying = suggest_command("rules", "copy", self.id)
            raise KubikError(
                _("kubik has a table named “{name}” already.", name=self.id),
                fix=advise(
                    _("Choose another name, or change that one: {command}"), command=copying
                ),
            )
        if work.contents(self.path) is not None:
            work.check_free(self.path, self.force)
        work.write(self.path, format_skeleton(name, self.id, built_in.booklets[_MODEL]).encode())
        work.emit(None, Saved(path_text(self.path)))
