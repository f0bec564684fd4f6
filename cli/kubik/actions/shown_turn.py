"""Holding a line to the turn that its prompt showed, while other terminals use the same folder."""

from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from kubik.core.errors import IllegalMove, KubikError
from kubik.core.i18n import _
from kubik.storage.files import BATTLE
from kubik.storage.history.command_log import LoggedCommand
from kubik.workspace.files import Files
from kubik.workspace.open_battle import OpenBattle
from kubik.workspace.performing import Action
from kubik.workspace.workspace import Workspace


class ShownTurn(NamedTuple):
    """A point of a battle: the `time` in rounds, and the `tag` of whoever acts, if anybody does.

    With no battle, there is no time. Two battles can have the very same file, and so can one turn
    played twice, so the id of the `last_command` that wrote the file tells them apart.
    """

    time: Fraction | None = None
    tag: str | None = None
    last_command: str | None = None


def note_turn(battle: OpenBattle | None) -> ShownTurn:
    """Returns the point at which the battle stands now."""
    if battle is None:
        return ShownTurn()
    # The ticks of a round grow finer as fighters change, so a count of ticks would not do.
    time = Fraction(battle.state.now, battle.state.round_ticks)
    tag = None if battle.turn is None else battle.seats[battle.turn].entry.tag
    commands = _list_battle_commands(battle.files)
    return ShownTurn(time, tag, commands[-1].id if commands else None)


class AtShownTurn(NamedTuple):
    """Applies the `action` only if the battle still waits at the turn that was `shown`."""

    action: Action
    shown: ShownTurn

    def apply_to(self, work: Workspace) -> None:
        try:
            battle = work.battle(strict=True)
        except KubikError:
            pass  # What to do about a damaged file is up to the action.
        else:
            change = _describe_change(self.shown, battle)
            if change:
                raise IllegalMove(change, fix=_("This line has changed nothing."))
        self.action.apply_to(work)


def _describe_change(shown: ShownTurn, battle: OpenBattle | None) -> str:
    """Returns how the battle has left the turn that was shown; nothing if it has not."""
    if battle is None:
        return "" if shown.time is None else _("Meanwhile the battle has ended.")
    later = []
    is_undone = shown.last_command is not None
    for command in reversed(_list_battle_commands(battle.files)):
        if command.id == shown.last_command:
            is_undone = False
            break
        later.append(command)
    path = battle.files.real_path(BATTLE.path)
    has_begun_anew = not is_undone and any(_makes_file(command, path) for command in later)
    if shown.time is None or has_begun_anew:
        return _("Meanwhile a new battle has begun.")
    now = note_turn(battle)
    if is_undone or (now.time, now.tag) != (shown.time, shown.tag):
        return _("Meanwhile the battle has changed, and that turn is no longer waiting.")
    return ""


def _list_battle_commands(files: Files) -> list[LoggedCommand]:
    """Returns the commands that wrote the battle's file and are not undone, oldest first."""
    try:
        history = files.read_history()
    except (KubikError, OSError):
        # A battle can be played without its history. Its clock then has to do alone.
        return []
    path = files.real_path(BATTLE.path)
    return [command for command in history.older + history.done if command.touches(path)]


def _makes_file(command: LoggedCommand, path: Path) -> bool:
    return any(version.path == path and not version.existed for version in command.versions)
