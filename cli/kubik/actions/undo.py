"""Taking back a whole command, and doing it again."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from kubik.core.advice import FORCE, advise, suggest_command
from kubik.core.errors import KubikError
from kubik.core.fields import BaseCard
from kubik.core.i18n import _
from kubik.storage.files import STORED_FILES
from kubik.storage.files.cards import read_card
from kubik.storage.games import game_of
from kubik.storage.history.command_log import (
    History,
    LoggedCommand,
    Version,
    find_free_aside,
    fingerprint,
    label_path,
)
from kubik.storage.locating import Source
from kubik.storage.paths import path_text, read_if_present
from kubik.storage.text import Text
from kubik.workspace.draft import Draft
from kubik.workspace.events import Redone, Removed, Restored, Undone
from kubik.workspace.workspace import Workspace


class Undo(NamedTuple):
    """Takes back the last command here or, with a `card`, the last one that changed it."""

    card: str | None = None
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        if self.card is None:
            done = work.read_history().done
            if not done:
                raise KubikError(_("There is no command to take back in this folder."))
            command = done[-1]
        else:
            files = [_find_card_file(name, work) for name in work.expand_names([self.card])]
            command = _find_last_change(files, work)
        if command.is_unlogged:
            cause = _(
                "An earlier kubik made this change, and kept no list of the cards that it touched."
            )
            fix = _("If it changed another card too, take that back as well.")
            work.warn(KubikError(cause, fix=fix))
        work.emit(None, Undone(command.line))
        _reverse_command(command, work, self.force)


class Redo(NamedTuple):
    """Does again the command that was last taken back, if none has changed anything since."""

    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        undone = work.read_history().undone
        if not undone:
            raise KubikError(
                _("There is no command to do again in this folder."),
                fix=_("redo follows an undo, until another command changes something."),
            )
        work.emit(None, Redone(undone[-1].line))
        _reverse_command(undone[-1], work, self.force)


def _find_card_file(typed: str, work: Workspace) -> Path:
    """Returns a card's file, even if it no longer opens. Raises for a battle's copy."""
    battle = work.battle()
    is_fighter = battle is not None and battle.find(typed) is not None
    path = work.find_file(typed)
    if path and not is_fighter:
        return path
    draft = work.find(work.expand_one_name(typed), own=True)
    if not draft.loaded:
        raise KubikError(
            _("{name} is a copy in the battle, with no file.", name=draft.card.shown_name),
            fix=advise(
                _("{command} takes back the last command."), command=suggest_command("undo")
            ),
        )
    return draft.own_path()


class _PastChange(NamedTuple):
    """A command, with its place in its folder's history for telling two of one second apart."""

    command: LoggedCommand
    place: int


def _find_last_change(files: list[Path], work: Workspace) -> LoggedCommand:
    """Returns the last command that changed one of the files.

    The command that made a card is no change to it: only `undo` removes it.
    """
    history_in = cache(work.read_history)
    changes = []
    for file in files:
        path = work.real_path(file)
        history = history_in(path.parent)
        command = history.last_on(path)
        if command and all(each.existed for each in command.versions if each.path == path):
            changes.append(_PastChange(command, (history.older + history.done).index(command)))
    if not changes:
        names = ", ".join(path_text(file) for file in files)
        raise KubikError(_("There is no change to take back."), file=names)
    return max(changes, key=lambda change: (change.command.time, change.place)).command


def _reverse_command(command: LoggedCommand, work: Workspace, force: bool) -> None:
    """Writes each of the command's files as it was before. With `force`, hand edits give way."""
    work.reversed_command = command
    history_in: Callable[[Path], History] = cache(work.read_history)
    has_other_files = len(command.versions) > 1
    for version in command.versions:
        path = version.path
        current = work.contents(path)
        earlier = read_if_present(version.backup) if version.existed else None
        if (version.existed and earlier is None) or not path.parent.is_dir():
            if force and has_other_files:
                continue
            raise _lost_version_error(label_path(path, work.root), has_other_files)
        _require_latest(command, version, history_in(path.parent), work)
        if fingerprint(current) != version.left:
            if not force:
                raise _hand_edit_error(path, current is not None, work)
            if current is not None:
                work.set_aside(path)
        work.write(path, earlier)
        _report_file(command, path, current, earlier, work)


def _report_file(
    command: LoggedCommand,
    path: Path,
    current: bytes | None,
    earlier: bytes | None,
    work: Workspace,
) -> None:
    """Puts a card's change in the result. Any other file gets an event, if undo mentions it."""
    file = label_path(path, work.root)
    before = _try_reading_card(current, path, work)
    after = _try_reading_card(earlier, path, work)
    if before and after:
        draft = Draft(file, before)
        draft.card = after
        work.named.append(draft)
        if command.is_unlogged:
            _require_no_heir(before, after, path, work)
    elif _is_mentioned(path, work):
        work.emit(None, Removed(file) if earlier is None else Restored(file))


def _is_mentioned(path: Path, work: Workspace) -> bool:
    for stored in STORED_FILES:
        if not stored.is_mentioned_by_undo and path == work.real_path(stored.path):
            return False
    return True


def _lost_version_error(file: str, has_other_files: bool) -> KubikError:
    error = KubikError(_("The earlier version of this file is no longer kept."), file=file)
    if has_other_files:
        error.fix = advise(_("{flag} takes back the command's other files."), flag=FORCE)
    return error


def _hand_edit_error(path: Path, exists: bool, work: Workspace) -> KubikError:
    if exists:
        cause = _("The file was edited by hand after kubik last changed it.")
        fix = advise(
            _("{flag} takes back those edits too, and keeps them as {file}."),
            flag=FORCE,
            file=label_path(find_free_aside(path), work.root),
        )
    else:
        cause = _("The file was removed after kubik last changed it.")
        fix = advise(_("{flag} brings it back."), flag=FORCE)
    return KubikError(cause, fix=fix, file=label_path(path, work.root))


def _require_latest(
    command: LoggedCommand, version: Version, history: History, work: Workspace
) -> None:
    """Raises if a later command has changed the file.

    Not even --force splits that command, which may have moved coins on to a third card.
    """
    last = history.last_on(version.path)
    is_undoing = command.state != "undone"
    if is_undoing and last and last.id != command.id and last.time >= command.time:
        file = label_path(version.path, work.root)
        undo = suggest_command("hero", "undo", file)
        raise KubikError(
            _("A later command has changed this file: {command}", command=last.line),
            fix=advise(_("Take that one back first: {command}"), command=undo),
            file=file,
        )


def _require_no_heir(before: BaseCard, after: BaseCard, path: Path, work: Workspace) -> None:
    """Raises if a card would lose its heir while the heir's file is still there.

    An unlogged history does not tie a dead card to the heir that was made with it.
    """
    heir = game_of(before).heir_name(before, work.library)
    if not heir or game_of(after).heir_name(after, work.library):
        return
    for file in work.list_cards(path.parent):
        card = _try_reading_card(read_if_present(file), file, work)
        if card and game_of(card).ancestor_name(card, work.library) == before.name:
            raise KubikError(
                _("{name} already has an heir, {heir}.", name=before.shown_name, heir=heir),
                fix=_("Remove this file first."),
                file=label_path(file, work.root),
            )


def _try_reading_card(raw: bytes | None, path: Path, work: Workspace) -> BaseCard | None:
    """Returns the card in these bytes, if any. Even one that no longer opens can be taken back."""
    if raw is None:
        return None
    label = path_text(path)
    try:
        return read_card(Source(label, path, Text(raw, label)), work.library).card
    except KubikError:
        return None
