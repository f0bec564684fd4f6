"""The result of an action as JSON."""

from typing import Any

from kubik.storage.toml.dumping import dump
from kubik.views.narrator import narration_of
from kubik.views.result_reader import ResultReader
from kubik.workspace.draft import Draft
from kubik.workspace.events import Saved


def result_json(reader: ResultReader) -> dict[str, Any]:
    """Returns the changes and the events, after the keys of a battle or of a new card."""
    battle = reader.make_battle_view()
    document = battle.json() if battle else {}
    events = []
    for draft, event in reader.result.events:
        if battle and reader.is_battle_event(event):
            events.append(battle.event_json(event))
            continue
        fields = reader.narrator.json(event)
        events.append({"type": event.kind, "card": draft.name if draft else None, **fields})
        if narration_of(event).heads_json:
            document = fields | document
        elif draft and isinstance(event, Saved):
            document |= _new_card_json(reader, draft, event)
    for draft in reader.result.cards:
        if draft.is_stash:
            from kubik.views.el5.stash import stash_json

            document["stash"] = stash_json(draft.holder, reader.library.el5)
    return document | {
        "changes": _changes_json(reader),
        "events": events,
        "dry_run": reader.result.dry_run,
    }


def _new_card_json(reader: ResultReader, draft: Draft, saved: Saved) -> dict[str, Any]:
    document: dict[str, Any] = {"path": saved.file, "card": dump(draft.card, whole=True)}
    if not saved.copy_of:
        document["notes"] = reader.new_card_notes(draft)
    return document


def _changes_json(reader: ResultReader) -> list[dict[str, Any]]:
    return [
        {"card": draft.name, "field": change.key, "from": change.old.value, "to": change.new.value}
        for draft in (*reader.result.cards, *reader.result.others)
        for change in reader.find_changes(draft)
    ]
