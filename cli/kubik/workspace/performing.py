"""Applying an action: all of it or none, in one transaction that `undo` takes back whole."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from kubik.core.errors import KubikError
from kubik.core.events import Event
from kubik.dice.source import Dice
from kubik.storage.files import JOURNAL, PARTY
from kubik.storage.history.command_log import LoggedCommand
from kubik.storage.history.transaction import Transaction, Write, make_id
from kubik.storage.identity import real_path
from kubik.storage.paths import ForeignFile, check_size
from kubik.storage.tables.library import Library
from kubik.workspace.draft import Draft
from kubik.workspace.events import Died, Noted, Revived
from kubik.workspace.workspace import Workspace

if TYPE_CHECKING:
    from kubik.storage.files.journal_marks import JournalLine
    from kubik.workspace.open_battle import OpenBattle


class Action(Protocol):
    def apply_to(self, work: Workspace) -> None:
        """Changes drafts, writes files and emits events. It may run again on fresher files."""


class Result(NamedTuple):
    """What an action did.

    `cards` are those that it was asked about, and `others` the rest of its battle's.
    """

    cards: list[Draft]
    others: list[Draft]
    events: list[tuple[Draft | None, Event]]
    battle: "OpenBattle | None"
    dry_run: bool


class ActionContext(NamedTuple):
    """All that an action depends on besides the files under its `root`.

    `line` is what the history will call it, and `narrate` words its result for the journal.
    """

    root: Path
    library: Library
    dice: Callable[[], Dice]
    warn: Callable[[KubikError], None] = lambda warning: None
    line: str = ""
    dry_run: bool = False
    seed: int | None = None
    narrate: Callable[[Result], Sequence["JournalLine"]] = lambda result: []
    are_dice_named: bool = False


def perform(action: Action, context: ActionContext) -> Result:
    """Applies the action and saves all that it has changed.

    It is worked out without a lock, so a refusal leaves no trace. If another writer then turns
    out to have got in first, it is worked out again.
    """
    while True:
        work = Workspace(
            context.root,
            context.library,
            context.dice(),
            context.warn,
            context.seed,
            context.are_dice_named,
        )
        action.apply_to(work)
        result = _conclude_action(work, context.dry_run)
        work.dice.finish()
        writes = _list_writes(work)
        if context.dry_run:
            return result
        command = _describe_command(work, context.line)
        appended = _prepare_journal(result, command, bool(writes), work, context)
        if not writes and not appended:
            return result
        if Transaction(command, writes, work.seen, appended, work.root).commit():
            return result


def _describe_command(work: Workspace, line: str) -> LoggedCommand:
    """Returns the history's entry: a new command, or an earlier one that is now reversed."""
    earlier = work.reversed_command
    if earlier is None:
        return LoggedCommand(line, int(time.time()), real_path(work.root), id=make_id())
    return earlier._replace(state="redone" if earlier.state == "undone" else "undone")


def _conclude_action(work: Workspace, dry_run: bool) -> Result:
    """Draws what follows from any change to a card, in the battle too, and patches the files."""
    changed = [draft for draft in work.named if draft.card != draft.before or draft.renewed]
    for draft in changed:
        _emit_death_or_revival(draft, work)
    if work.reversed_command:
        return Result(work.named, [], work.events, None, dry_run)
    for draft in changed:
        for caution in draft.settle(work.library):
            work.warn(caution)
    battle = work.battle() if changed or work.concerns_battle else None
    if battle is None:
        _write_changed_cards(work.named, work)
        return Result(work.named, [], work.events, None, dry_run)
    battle.play_on_and_store()
    _write_changed_cards([*work.named, *work.drafts.values()], work)
    others = [seat.draft for seat in battle.seats if seat.draft not in work.named]
    return Result(work.named, others, work.events, battle, dry_run)


def _emit_death_or_revival(draft: Draft, work: Workspace) -> None:
    is_dead = draft.is_dead(work.library)
    if is_dead != draft.was_dead(work.library):
        work.emit(draft, Died() if is_dead else Revived())


def _write_changed_cards(drafts: list[Draft], work: Workspace) -> None:
    for draft in dict.fromkeys(drafts):
        if draft.loaded and draft.card != draft.before:
            from kubik.storage.files.card_patching import patch_card

            path = draft.own_path()
            work.write(path, patch_card(draft.loaded, draft.card, work.library, draft.carried))


def _prepare_journal(
    result: Result,
    command: LoggedCommand,
    has_writes: bool,
    work: Workspace,
    context: ActionContext,
) -> dict[Path, bytes]:
    """Returns what to append to the journal, which is kept if the folder has a party.

    A note is written even with no party. A journal that cannot be written stops only a note.
    """
    events = [event for _card, event in result.events]
    is_note = any(isinstance(event, Noted) for event in events)
    is_worth_telling = has_writes or any(event.is_always_journalled for event in events)
    if not is_note and not (is_worth_telling and _keeps_journal(work)):
        return {}
    from kubik.storage.files.journal import encode_entries

    try:
        lines = context.narrate(result)
        return {JOURNAL.path: encode_entries(lines, command, work.root)} if lines else {}
    except KubikError as error:
        if is_note:
            raise
        work.warn(error)
        return {}


def _keeps_journal(work: Workspace) -> bool:
    """Whether the folder has a party. One whose file is damaged counts, with a warning."""
    if not work.has_file(PARTY):
        return False
    try:
        work.load(PARTY)
    except ForeignFile:
        return False
    except KubikError as error:
        work.warn(error)
    return True


def _list_writes(work: Workspace) -> list[Write]:
    """Returns the files that really change; for an undo, all of its command's."""
    writes = []
    for path, content in work.written.items():
        check_size(content or b"", path)
        before = work.contents(path)
        if content != before or work.reversed_command:
            writes.append(Write(path, before, content, work.asides.get(path)))
    return writes
