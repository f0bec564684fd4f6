"""A folder's commands, newest first."""

import time
from pathlib import Path
from typing import Any

from kubik.core.i18n import _
from kubik.storage.history.command_log import History, LoggedCommand, label_path
from kubik.views.plain import paragraph, print_json, show_wrapped


def show_history(history: History, last: int | None, as_json: bool) -> None:
    """Prints the `last` commands, or all of them, and the one that redo would do again."""
    done = list(reversed(history.done))[:last]
    undone = list(reversed(history.undone))
    if as_json:
        print_json(
            {
                "history": [_command_json(command, history.folder) for command in done],
                "undone": [_command_json(command, history.folder) for command in undone],
            }
        )
        return
    for command in done:
        _show_command(command, history.folder)
    if not done:
        paragraph(_("There is no command to take back in this folder."))
    if undone:
        paragraph(_("redo would do this again: {command}", command=undone[0].line or "—"), "dim")


def _changed_files(command: LoggedCommand, folder: Path) -> list[str]:
    return [label_path(version.path, folder) for version in command.versions]


def _command_json(command: LoggedCommand, folder: Path) -> dict[str, Any]:
    return {
        "command": command.line,
        "time": time.strftime("%Y-%m-%dT%H:%M:%S", time.localtime(command.time)),
        "files": _changed_files(command, folder),
    }


def _show_command(command: LoggedCommand, folder: Path) -> None:
    moment = time.strftime("%Y-%m-%d %H:%M", time.localtime(command.time))
    files = ", ".join(_changed_files(command, folder))
    show_wrapped((moment, "dim"), f"  {command.line or '—'}", (f" · {files}", "dim"))
