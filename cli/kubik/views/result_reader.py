"""What the terminal, JSON and the journal all read from the result of an action."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeGuard

from kubik.core.events import Event
from kubik.core.fields import BaseCard
from kubik.storage.tables.library import Library
from kubik.views.changes import Difference, Facts, change_parts, find_differences
from kubik.views.narrator import Narrator
from kubik.views.plain import unstyled_text
from kubik.views.presenter import battle_view, make_presenter
from kubik.workspace.draft import Draft
from kubik.workspace.performing import Result

if TYPE_CHECKING:
    from kubik.el5.combat.battle_events import BattleEvent
    from kubik.views.el5.battle import BattleView


class ResultReader:
    """Sorts a result's events by card, and finds what changed on each card."""

    def __init__(self, result: Result, library: Library) -> None:
        self.result = result
        self.library = library
        self.narrator = Narrator(library)

    def has_event(self, event_type: type[Event]) -> bool:
        return any(isinstance(event, event_type) for _draft, event in self.result.events)

    def is_battle_event(self, event: Event) -> "TypeGuard[BattleEvent]":
        """Whether the battle's own view tells the event. Only a battle loads those modules."""
        if not self.result.battle:
            return False
        from kubik.el5.combat.battle_events import BattleEvent

        return isinstance(event, BattleEvent)

    def make_battle_view(self) -> "BattleView | None":
        return battle_view(self.result.battle) if self.result.battle else None

    def events_about(self, draft: Draft) -> list[Event]:
        return [event for subject, event in self.result.events if subject is draft]

    def find_changes(self, draft: Draft) -> list[Difference]:
        """Compares the card's facts before and after the action."""
        if draft.before is draft.card:
            return []
        before = self._list_facts(draft, draft.before)
        after = self._list_facts(draft, draft.card)
        return find_differences(before, after)

    def _list_facts(self, draft: Draft, card: BaseCard) -> Facts:
        if not draft.is_stash:
            return make_presenter(card, self.library).facts()
        from kubik.el5.items.holders import as_holder
        from kubik.views.el5.stash import list_stash_facts

        return list_stash_facts(as_holder(card), self.library.el5)

    def format_notes(self, draft: Draft, events: Iterable[Event]) -> list[str]:
        """Returns a note for each of these events of a card, if the event has any words."""
        notes = [self.narrator.words(event, draft.card) for event in events]
        return [note for note in notes if note]

    def new_card_notes(self, draft: Draft) -> list[str]:
        """Returns notes on how a new card was made, and on what it has inherited."""
        notes = self.format_notes(draft, self.events_about(draft))
        return notes + make_presenter(draft.card, self.library).inheritance_notes(draft.file)

    def summarize_card(self, draft: Draft, notes: Iterable[str]) -> list[str]:
        """Returns the clauses of one line about a card: each note once, and then its changes."""
        clauses = list(dict.fromkeys(note.removesuffix(".") for note in notes if note))
        for change in self.find_changes(draft):
            clauses.append(unstyled_text(change_parts(change)))
        return clauses

    def format_event_line(self, draft: Draft, event: Event) -> str:
        """Returns one event of a card, after the card's name."""
        return format_card_line(draft, [self.narrator.words(event, draft.card)])


def format_card_line(draft: Draft, clauses: list[str]) -> str:
    """Returns the clauses after the card's name, or nothing if they are all empty."""
    if not any(clauses):
        return ""
    return f"{draft.shown}: {'; '.join(clauses)}"
