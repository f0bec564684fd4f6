"""A folder's commands, newest first."""

import time
from typing import Any

from kubik.core.i18n import _
from kubik.storage.history.command_log import History, Logged, label
from kubik.views.plain import flow, paragraph, print_json


def _entry(command: Logged) -> dict[str, Any]:
    return {
        "command": command.line,
        "time": time.strftime("%Y-%m-%dT%H:%M:%S", time.localtime(command.time)),
        "files": [label(version.path) for version in command.versions],
    }


def show_history(history: History, last: int | None, as_json: bool) -> None:
    done = [_entry(command) for command in history.done[::-1][:last]]
    undone = [_entry(command) for command in history.undone[::-1]]
    if as_json:
        print_json({"history": done, "undone": undone})
        return
    for entry in done:
        moment, files = entry["time"][:16].replace("T", " "), ", ".join(entry["files"])
        flow((moment, "dim"), f"  {entry['command'] or '—'}", (f" · {files}", "dim"))
    if not done:
        paragraph(_("There is no command to take back in this folder."))
    if undone:
        paragraph(
            _("redo would do this again: {command}", command=undone[0]["command"] or "—"), "dim"
        )
