"""Taking back a whole command, and doing it again."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from kubik.core.errors import KubikError
from kubik.core.fields import BaseCard
from kubik.core.i18n import _
from kubik.storage.files.cards import cards_in, read_card
from kubik.storage.history import command_log
from kubik.storage.history.command_log import History, Logged, Version, label
from kubik.storage.identity import real
from kubik.storage.locating import BATTLE_FILE, Source, catch_up, find_file
from kubik.storage.text import Text, contents, shown
from kubik.workspace.drafts import Draft
from kubik.workspace.events import Redone, Removed, Restored, SetAside, Undone
from kubik.workspace.workspace import Workspace


def history_of(folder: Path) -> History:
    """The folder's commands, once any that was stopped halfway is dealt with."""
    catch_up(folder)
    return History.of(real(folder))


class Undo(NamedTuple):
    """The last command in this folder or, with a `card`, the last one that changed it."""

    card: str | None = None
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        if self.card is None:
            if not (done := history_of(Path()).done):
                raise KubikError(_("There is no command to take back in this folder."))
            command = done[-1]
        else:
            command = _last_on([_file_of(each, work) for each in work.spread([self.card])])
        if command.is_of_first_release:
            cause = _(
                "An earlier kubik made this change, and kept no list of the cards that it touched."
            )
            work.warn(
                KubikError(cause, fix=_("If it changed another card too, take that back as well."))
            )
        work.tell(None, Undone(command.line))
        _reverse(command, work, self.force)


class Redo(NamedTuple):
    """The command that was last taken back, if none has changed anything since."""

    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        if not (undone := history_of(Path()).undone):
            raise KubikError(
                _("There is no command to do again in this folder."),
                fix=_("redo follows an undo, until another command changes something."),
            )
        work.tell(None, Redone(undone[-1].line))
        _reverse(undone[-1], work, self.force)


def _file_of(typed: str, work: Workspace) -> Path:
    """A card that no longer opens is found too. A battle's monster lives in the battle's file."""
    battle, path = work.battle(), find_file(typed)
    if path and not (battle and battle.find(typed) is not None):
        return path
    draft = work.find(work.one(typed), own=True)
    if not draft.loaded:
        raise KubikError(
            _("{name} is a copy in the battle, with no file.", name=draft.card.shown_name),
            fix=_("kubik undo takes back the last command."),
        )
    return draft.own_path()


def _last_on(files: list[Path]) -> Logged:
    """The command that made a card is no change to it: only `undo` removes it."""
    histories, changes = cache(history_of), []
    for path in map(real, files):
        command = (log := histories(path.parent)).last_on(path)
        if command and all(v.existed for v in command.versions if v.path == path):
            changes.append((command.time, (log.older + log.done).index(command), command))
    if not changes:
        raise KubikError(_("There is no change to take back."), file=", ".join(map(shown, files)))
    return max(changes, key=lambda change: change[:2])[2]


def _reverse(command: Logged, work: Workspace, force: bool) -> None:
    work.reversed, histories = command, cache(history_of)
    for version in command.versions:
        path, file = version.path, label(version.path)
        current = work.contents(path)
        earlier = contents(version.backup) if version.existed else None
        if (version.existed and earlier is None) or not path.parent.is_dir():
            if force and len(command.versions) > 1:
                continue
            raise KubikError(
                _("The earlier version of this file is no longer kept."),
                fix=_("--force takes back the command's other files.")
                * (len(command.versions) > 1),
                file=file,
            )
        _require_latest(command, version, histories(path.parent))
        if command_log.fingerprint(current) != version.left:
            _set_aside(path, current is not None, work, force)
        work.write(path, earlier)
        before, after = (_card(raw, path, work) for raw in (current, earlier))
        if before and after:
            work.named.append(draft := Draft(file, before))
            draft.card = after
            if command.is_of_first_release:
                _require_no_heir(before, after, path, work)
        elif path != real(BATTLE_FILE):
            work.tell(None, Removed(file) if earlier is None else Restored(file))


def _require_latest(command: Logged, version: Version, log: History) -> None:
    """Not even --force splits a later command, which may have moved coins on to a third card."""
    last = log.last_on(version.path)
    undoing = command.state != "undone"
    if undoing and last and last.id != command.id and last.time >= command.time:
        raise KubikError(
            _("A later command has changed this file: {command}", command=last.line),
            fix=_("Take that one back first: kubik hero undo {card}", card=label(version.path)),
            file=label(version.path),
        )


def _set_aside(path: Path, exists: bool, work: Workspace, force: bool) -> None:
    aside = command_log.free_aside(path)
    if not force:
        keeps = _(
            "--force takes back those edits too, and keeps them as {file}.", file=label(aside)
        )
        raise KubikError(
            _("The file was edited by hand after kubik last changed it.")
            if exists
            else _("The file was removed after kubik last changed it."),
            fix=keeps if exists else _("--force brings it back."),
            file=label(path),
        )
    if exists:
        work.asides[path] = aside
        work.tell(None, SetAside(label(path), label(aside)))


def _require_no_heir(before: BaseCard, after: BaseCard, path: Path, work: Workspace) -> None:
    """The first release's history does not tie a dead card to the heir that was made with it."""
    heir = getattr(before, "heir", "")
    for file in cards_in(path.parent) if heir and not getattr(after, "heir", "") else ():
        if getattr(_card(contents(file), file, work), "heir_of", "") == before.name:
            raise KubikError(
                _("{name} already has an heir, {heir}.", name=before.shown_name, heir=heir),
                fix=_("Remove this file first."),
                file=label(file),
            )


def _card(raw: bytes | None, path: Path, work: Workspace) -> BaseCard | None:
    """Any file can be taken back, even a card that no longer opens."""
    with suppress(KubikError):
        if raw is not None:
            return read_card(Source(shown(path), path, Text(raw, shown(path))), work.library).card
    return None
