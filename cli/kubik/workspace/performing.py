"""Applying an action: all of it or none, in one transaction that `undo` takes back whole."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from kubik.core.errors import KubikError
from kubik.core.events import Event
from kubik.dice.source import Dice
from kubik.storage.history.command_log import Logged
from kubik.storage.history.transaction import Transaction, Write
from kubik.storage.identity import real
from kubik.storage.locating import JOURNAL_FILE
from kubik.storage.tables.library import Library
from kubik.storage.text import check_size
from kubik.workspace.drafts import Draft
from kubik.workspace.events import Died, Noted, Revived
from kubik.workspace.workspace import Workspace

if TYPE_CHECKING:
    from kubik.workspace.open_battle import OpenBattle


class Action(Protocol):
    def apply_to(self, work: Workspace) -> None:
        """Changes drafts, writes files and tells events. It may run again on fresher files."""


class Result(NamedTuple):
    """`cards` are those that the action was asked about, and `others` the rest of its battle's."""

    cards: list[Draft]
    others: list[Draft]
    events: list[tuple[Draft | None, Event]]
    battle: "OpenBattle | None"
    dry_run: bool


class Occasion(NamedTuple):
    """All that an action depends on besides its files.

    `line` is what the history will call it, and `narrate` words its result for the journal.
    """

    library: Library
    dice: Callable[[], Dice]
    warn: Callable[[KubikError], None] = lambda warning: None
    line: str = ""
    dry_run: bool = False
    seed: int | None = None
    narrate: Callable[[Result], list[str]] = lambda result: []


def perform(action: Action, occasion: Occasion) -> Result:
    """The action is worked out without a lock, so a refusal leaves no trace.

    If another writer then turns out to have got in first, it is worked out again.
    """
    while True:
        work = Workspace(occasion.library, occasion.dice(), occasion.warn, occasion.seed)
        action.apply_to(work)
        result = _concluded(work, occasion.dry_run)
        work.dice.finish()
        writes = _writes(work)
        journal = {} if occasion.dry_run else _journal(result, writes, work, occasion)
        if occasion.dry_run or not (writes or journal):
            return result
        command = Logged(occasion.line, int(time.time()), real(Path()))
        if work.reversed:
            redoing = work.reversed.state == "undone"
            command = work.reversed._replace(state="redone" if redoing else "undone")
        if Transaction(command, writes, work.seen, journal).commit():
            return result


def _concluded(work: Workspace, dry_run: bool) -> Result:
    """Draws what follows from any change to a card, in the battle too, and patches the files."""
    library, changed = work.library, [d for d in work.named if d.card != d.before or d.renewed]
    for draft in changed:
        if (dead := draft.is_dead(library)) != draft.is_dead(library, before=True):
            work.tell(draft, Died() if dead else Revived())
    if work.reversed:
        return Result(work.named, [], work.events, None, dry_run)
    for draft in (each for each in changed if each.card.game == "el5"):
        _settle(draft, work)
    if battle := work.battle() if changed or work.concerns_battle else None:
        battle.play_on_and_store()
    for draft in dict.fromkeys((*work.named, *work.drafts.values())):
        if draft.card != draft.before and draft.loaded and (battle or draft in work.named):
            from kubik.storage.files.card_patching import edited

            work.write(draft.own_path(), edited(draft.loaded, draft.card, library, draft.carried))
    others = [s.draft for s in battle.seats if s.draft not in work.named] if battle else []
    return Result(work.named, others, work.events, battle, dry_run)


def _settle(draft: Draft, work: Workspace) -> None:
    from kubik.el5.character import pools
    from kubik.el5.character.card import Hero, as_creature
    from kubik.el5.character.cautions import cautions

    rules, before = work.library.el5, as_creature(draft.before)
    draft.card = pools.settled(draft.creature, rules, before)
    for caution in cautions(before, draft.hero, rules) if isinstance(before, Hero) else ():
        work.warn(caution)


def _journal(
    result: Result, writes: list[Write], work: Workspace, occasion: Occasion
) -> dict[Path, bytes]:
    """Returns what to append to the journal, which is kept if the folder has a party.

    A note is written even with no party. A journal that cannot be written stops only a note.
    """
    events = [event for _card, event in result.events]
    is_note = any(isinstance(event, Noted) for event in events)
    is_worth_telling = bool(writes) or any(event.is_always_journalled for event in events)
    if not is_note and not (is_worth_telling and work.has_party()):
        return {}
    from kubik.storage.files import journal
    from kubik.storage.files.party import ForeignFile

    try:
        if not is_note:
            work.party(strict=True)
    except KubikError as error:
        if isinstance(error, ForeignFile):
            return {}
        work.warn(error)
    try:
        lines = occasion.narrate(result)
        return {JOURNAL_FILE: journal.bytes_to_append(lines)} if lines else {}
    except KubikError as error:
        if is_note:
            raise
        work.warn(error)
        return {}


def _writes(work: Workspace) -> list[Write]:
    for path, content in work.written.items():
        check_size(content or b"", path)
    return [
        Write(path, work.contents(path), content, work.asides.get(path))
        for path, content in work.written.items()
        if content != work.contents(path) or work.reversed
    ]
