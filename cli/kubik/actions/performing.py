"""Applying an action: all of it or none, in one transaction that `undo` takes back whole."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, Protocol

from kubik.actions.events import Died, Revived
from kubik.actions.workspace import Draft, Workspace
from kubik.dice.source import Dice
from kubik.errors import KubikError
from kubik.storage.history import Logged
from kubik.storage.library import Library
from kubik.storage.text import check_size, real
from kubik.storage.transaction import Transaction, Write


class Action(Protocol):
    def apply_to(self, work: Workspace) -> None:
        """Changes drafts, writes files and tells events. It may run again on fresher files."""


class Occasion(NamedTuple):
    """All that an action depends on besides its files. `line` is what the history will call it."""

    library: Library
    dice: Callable[[], Dice]
    warn: Callable[[KubikError], None] = lambda warning: None
    line: str = ""
    dry_run: bool = False


class Result(NamedTuple):
    cards: list[Draft]
    events: list[tuple[Draft | None, object]]
    dry_run: bool


def perform(action: Action, occasion: Occasion) -> Result:
    """The action is worked out without a lock, so a refusal leaves no trace.

    If another writer then turns out to have got in first, it is worked out again.
    """
    while True:
        work = Workspace(occasion.library, occasion.dice(), occasion.warn)
        action.apply_to(work)
        work.dice.finish()
        for draft in work.drafts:
            if draft.card != draft.before:
                _finish(draft, work)
        result, writes = Result(work.drafts, work.events, occasion.dry_run), _writes(work)
        if occasion.dry_run or not writes:
            return result
        command = Logged(occasion.line, int(time.time()), real(Path()))
        if work.reversed:
            redoing = work.reversed.state == "undone"
            command = work.reversed._replace(state="redone" if redoing else "undone")
        if Transaction(command, writes, work.seen, {}).commit():
            return result


def _finish(draft: Draft, work: Workspace) -> None:
    """Draws what follows from any change to a card, and patches it into the card's file."""
    if draft.card.game == draft.before.game == "el5":
        from kubik.el5 import pools
        from kubik.el5.card import as_creature

        before, rules = as_creature(draft.before), work.library.el5
        was_dead, is_dead = (pools.is_dead(card, rules) for card in (before, draft.creature))
        if draft.loaded:
            draft.card = pools.settled(draft.creature, rules, before)
    else:
        was_dead, is_dead = (getattr(card, "dead", False) for card in (draft.before, draft.card))
    if was_dead != is_dead:
        work.tell(draft, Died() if is_dead else Revived())
    if draft.loaded:
        from kubik.storage.card_patching import edited

        work.write(draft.own_path(), edited(draft.loaded, draft.card, work.library))


def _writes(work: Workspace) -> list[Write]:
    for path, content in work.written.items():
        check_size(content or b"", path)
    return [
        Write(path, work.contents(path), content, work.asides.get(path))
        for path, content in work.written.items()
        if content != work.contents(path) or work.reversed
    ]
