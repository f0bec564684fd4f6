"""The one place where the result of an action is shown: as text, as JSON, or for the journal."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, TypeGuard

from kubik.core.events import Event
from kubik.core.i18n import _
from kubik.storage.tables.library import Library
from kubik.storage.toml.schema import dump
from kubik.views.changes import Difference, differences, told
from kubik.views.errors import warn
from kubik.views.narrator import Narrator, narration_of
from kubik.views.plain import bare, paragraph, print_json, say
from kubik.views.presenter import battle_view, presenter
from kubik.workspace import events as general
from kubik.workspace.drafts import Draft
from kubik.workspace.performing import Result

if TYPE_CHECKING:
    from kubik.el5.combat.battle_events import BattleEvent
    from kubik.views.el5.battle import BattleView


class ResultView(NamedTuple):
    result: Result
    library: Library

    def show(
        self, as_json: bool, advise: bool = False, at_prompt: bool = False, **more: Any
    ) -> None:
        """With `advise`, the text says what each card could spend. `more` goes into the JSON.

        The prompt shows whose turn it is by itself, and needs room on the screen for that.
        """
        result, events = self.result, self.result.events
        made = [(d, event) for d, event in events if d and isinstance(event, general.Saved)]
        if as_json:
            print_json(self.json() | more)
        elif made:
            self._show_new_card(*made[0])
        else:
            ended = bool(result.battle and result.battle.ended)
            if ended:
                self._show_battle(at_prompt)
            for draft, event in events:
                if not draft and not self._is_of_battle(event):
                    Narrator(self.library).show(event)
                elif draft and draft not in result.cards:
                    paragraph(self._line(draft, [self._words(draft, event)]))
            for draft in result.cards:
                self._show_card(draft, advise, at_prompt)
            if not ended:
                self._show_battle(at_prompt)
            if result.dry_run:
                say(_("This was a dry run: nothing was saved."))
        if result.battle and result.battle.stalled:
            warn(_("The battle is getting nowhere, so kubik has stopped playing it by itself."))

    def _is_of_battle(self, event: Event) -> "TypeGuard[BattleEvent]":
        """Whether the battle's own view tells the event. Only a battle loads those modules."""
        if not self.result.battle:
            return False
        from kubik.el5.combat.battle_events import BattleEvent

        return isinstance(event, BattleEvent)

    def _battle(self) -> "BattleView | None":
        return battle_view(self.result.battle) if self.result.battle else None

    def _show_battle(self, at_prompt: bool) -> None:
        events = [event for _card, event in self.result.events if self._is_of_battle(event)]
        kinds = {type(event) for _card, event in self.result.events}
        if not (view := self._battle()):
            return
        if general.BattleBegan in kinds and not at_prompt:
            view.show_roster()
        room = view.room() if at_prompt else None
        view.show_events(events, None if room is None else room - 2 * len(self.result.cards))
        if general.BattleEnded in kinds:
            paragraph(view.summary(), "bold")
        elif not at_prompt and (events or not self.result.cards) and general.PartySet not in kinds:
            view.show()

    def _changes(self, draft: Draft) -> list[Difference]:
        if draft.before is draft.card:
            return []
        cards = draft.before, draft.card
        return differences(*(presenter(card, self.library).facts() for card in cards))

    def _words(self, draft: Draft | None, event: Event) -> str:
        return Narrator(self.library).words(event, draft.card if draft else None)

    def _events_of(self, draft: Draft) -> list[Event]:
        return [event for about, event in self.result.events if about is draft]

    def _notes(self, draft: Draft, briefly: bool = False) -> list[str]:
        events = self._events_of(draft)
        if briefly:
            events = [event for event in events if not narration_of(event).is_told_by_changes]
        return [text for event in events if (text := self._words(draft, event))]

    def _line(self, draft: Draft, parts: list[str]) -> str:
        return f"{draft.shown}: {'; '.join(parts)}" * any(parts)

    def _show_card(self, draft: Draft, advise: bool, at_prompt: bool) -> None:
        view, changes = presenter(draft.card, self.library), self._changes(draft)
        hints = [hint.replace(draft.card.shown_name, draft.shown, 1) for hint in view.hints()]
        hints += view.advice(draft.file, at_prompt) if advise else []
        if at_prompt:
            parts = self._told(draft, self._notes(draft, briefly=True))
            paragraph(self._line(draft, parts or [_("nothing changed")]), hang="  ")
        else:
            say((draft.shown, "bold"), (f" ({draft.file})", "dim"))
            for note in self._notes(draft):
                paragraph(note, indent="  ")
            for _key, old, new in changes:
                say("  ", *told(old, new))
            if not changes:
                say("  " + _("nothing changed"))
        for hint in hints:
            paragraph(hint, "yellow", indent="  ")

    def _told(self, draft: Draft, notes: Iterable[str]) -> list[str]:
        """What happened to a card, as the parts of one line."""
        changes = (bare(told(old, new)) for _key, old, new in self._changes(draft))
        return [*dict.fromkeys(note.removesuffix(".") for note in notes if note), *changes]

    def _show_new_card(self, draft: Draft, saved: general.Saved) -> None:
        if saved.copy_of:
            paragraph(
                _("{name} is a copy of {card}.", name=draft.card.shown_name, card=saved.copy_of)
            )
        else:
            presenter(draft.card, self.library).introduce()
            for note in self._birth_notes(draft):
                paragraph(note)
        dry_run = _("This was a dry run: nothing was saved.") * self.result.dry_run
        paragraph(dry_run or _("Saved to {file}.", file=saved.file))

    def _birth_notes(self, draft: Draft) -> list[str]:
        return self._notes(draft) + presenter(draft.card, self.library).inheritance(draft.file)

    def json(self) -> dict[str, Any]:
        result, view = self.result, self._battle()
        document, events = view.json() if view else {}, []
        for draft, event in result.events:
            if view and self._is_of_battle(event):
                events.append(view.event_json(event))
                continue
            fields = Narrator(self.library).json(event)
            events.append({"type": event.kind, "card": draft and draft.name, **fields})
            if narration_of(event).heads_json:
                document = fields | document
            elif draft and isinstance(event, general.Saved):
                document |= {"path": event.file, "card": dump(draft.card, whole=True)}
                document |= {} if event.copy_of else {"notes": self._birth_notes(draft)}
        changes = [
            {"card": draft.name, "field": key, "from": old.value, "to": new.value}
            for draft in (*result.cards, *result.others)
            for key, old, new in self._changes(draft)
        ]
        return document | {"changes": changes, "events": events, "dry_run": result.dry_run}

    def journal(self) -> list[str]:
        """What happened in plain words, a line for each event and for each card."""
        return [bare([line]) for line in self._journal() if line]

    def _journal(self) -> Iterator[str]:
        result, view, fought = self.result, self._battle(), []
        born = [draft for draft, event in result.events if isinstance(event, general.Saved)]
        for draft, event in result.events:
            if view and self._is_of_battle(event):
                fought.append(view.event_text(event))
            elif view and isinstance(event, general.BattleBegan):
                yield _("A battle: {sides}.", sides=view.matchup())
            elif view and isinstance(event, general.BattleEnded):
                yield from (*fought, view.summary())
                fought = []
            elif not draft:
                yield self._words(None, event)
            elif isinstance(event, general.Saved):
                yield _("A new card: {name}.", name=draft.card.shown_name)
            elif draft not in (*result.cards, *born):
                yield self._line(draft, [self._words(draft, event)])
        for draft in result.cards:
            events = self._events_of(draft)
            deeds = (Narrator(self.library).journal_words(event, draft.card) for event in events)
            died = any(isinstance(event, general.Died) for event in events)
            yield self._line(draft, self._told(draft, deeds) + [_("dead")] * died)
        yield from fought
