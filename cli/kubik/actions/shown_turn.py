"""Holding a line to the turn that its prompt showed, while other terminals use the same folder."""

from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from kubik.core.errors import IllegalMove, KubikError
from kubik.core.i18n import _
from kubik.storage.files import BATTLE
from kubik.storage.history.command_log import LoggedCommand, parse_log, read_log, replay_commands
from kubik.storage.paths import TOP_FOLDER
from kubik.workspace.files import Files
from kubik.workspace.open_battle import OpenBattle
from kubik.workspace.performing import Action
from kubik.workspace.workspace import Workspace


class ShownTurn(NamedTuple):
    """A point of a battle: the `time` in rounds, and the `tag` of whoever acts, if anybody does.

    With no battle, there is no time. Two battles can have the very same file, and so can one turn
    played twice, so the folder's `log` of commands tells them apart.
    """

    time: Fraction | None = None
    tag: str | None = None
    log: bytes = b""


def note_turn(battle: OpenBattle | None) -> ShownTurn:
    """Returns the point at which the battle stands now."""
    if battle is None:
        return ShownTurn()
    # The ticks of a round grow finer as fighters change, so a count of ticks would not do.
    time = Fraction(battle.state.now, battle.state.round_ticks)
    tag = None if battle.turn is None else battle.seats[battle.turn].entry.tag
    try:
        log = read_log(battle.files.root)
    except OSError:
        log = b""  # A battle can be played without its history. Its clock then has to do alone.
    return ShownTurn(time, tag, log)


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
    if shown.time is None:
        return _("Meanwhile a new battle has begun.")
    now = note_turn(battle)
    # Nearly always no command has been logged since, and the log need not be parsed.
    later = [] if now.log == shown.log else _list_later_commands(shown.log, now.log, battle.files)
    path = battle.files.real_path(BATTLE.path)
    if later and any(_makes_file(command, path) for command in later):
        return _("Meanwhile a new battle has begun.")
    if later is None or (now.time, now.tag) != (shown.time, shown.tag):
        return _("Meanwhile the battle has changed, and that turn is no longer waiting.")
    return ""


def _list_later_commands(then: bytes, now: bytes, files: Files) -> list[LoggedCommand] | None:
    """Returns the commands that have written the battle's file between two states of the log.

    Returns None if the last one that had written it `then` has been undone.
    """
    earlier = _list_battle_commands(then, files)
    commands = _list_battle_commands(now, files)
    if not earlier:
        return commands
    ids = [command.id for command in commands]
    if earlier[-1].id not in ids:
        return None
    return commands[ids.index(earlier[-1].id) + 1 :]


def _list_battle_commands(log: bytes, files: Files) -> list[LoggedCommand]:
    """Returns the commands that wrote the battle's file and are not undone, oldest first."""
    folder = files.real_path(TOP_FOLDER)
    history = replay_commands(parse_log(log, folder), folder)
    path = files.real_path(BATTLE.path)
    return [command for command in history.older + history.done if command.touches(path)]


def _makes_file(command: LoggedCommand, path: Path) -> bool:
    return any(version.path == path and not version.existed for version in command.versions)
