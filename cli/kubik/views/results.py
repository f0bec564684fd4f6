"""The one place where the result of an action is shown, as text or as JSON."""

import re
from typing import TYPE_CHECKING, Any

from kubik.actions import events as general
from kubik.actions.workspace import Draft
from kubik.i18n import _
from kubik.storage.library import Library
from kubik.storage.schema import dump
from kubik.views.changes import Difference, differences, reads
from kubik.views.plain import paragraph, print_json, say
from kubik.views.presenter import narrator_of, presenter

if TYPE_CHECKING:
    from kubik.actions.performing import Result


def saved_line(file: str, dry_run: bool = False) -> str:
    return (
        _("This was a dry run: nothing was saved.") if dry_run else _("Saved to {file}.", file=file)
    )


def show_result(
    result: "Result", library: Library, as_json: bool, advise: bool = False, **more: Any
) -> None:
    """With `advise`, the text says what each card could spend. `more` goes into the JSON."""
    made = [(d, event) for d, event in result.events if d and isinstance(event, general.Saved)]
    if as_json:
        print_json(_result_json(result, library) | more)
    elif made:
        _show_new_card(*made[0], result, library)
    else:
        for draft, event in result.events:
            if not draft:
                narrator_of(event, library).show(event)
        for draft in result.cards:
            _show_card(draft, result, library, advise)
        if result.dry_run:
            say(saved_line("", dry_run=True))


def _changes(draft: Draft, library: Library) -> list[Difference]:
    cards = draft.before, draft.card
    return differences(*(presenter(card, library).facts() for card in cards))


def _notes(draft: Draft, result: "Result", library: Library) -> list[str]:
    events = (event for about, event in result.events if about is draft)
    return [
        text for event in events if (text := narrator_of(event, library).words(event, draft.card))
    ]


def _show_card(draft: Draft, result: "Result", library: Library, advise: bool) -> None:
    say((draft.card.shown_name, "bold"), (f" ({draft.file})", "dim"))
    for note in _notes(draft, result, library):
        paragraph(note, indent="  ")
    for _key, old, new in (changes := _changes(draft, library)):
        say(f"  {new.label} {reads(old)} → ", (reads(new), "bold"))
    if not changes:
        say("  " + _("nothing changed"))
    view = presenter(draft.card, library)
    for hint in view.hints() + (view.advice(draft.file) if advise else []):
        paragraph(hint, "yellow", indent="  ")


def _show_new_card(draft: Draft, saved: general.Saved, result: "Result", library: Library) -> None:
    if saved.copy_of:
        paragraph(_("{name} is a copy of {card}.", name=draft.card.shown_name, card=saved.copy_of))
    else:
        presenter(draft.card, library).introduce()
        for note in _birth_notes(draft, result, library):
            paragraph(note)
    paragraph(saved_line(saved.file, result.dry_run))


def _birth_notes(draft: Draft, result: "Result", library: Library) -> list[str]:
    return _notes(draft, result, library) + presenter(draft.card, library).inheritance(draft.file)


def _result_json(result: "Result", library: Library) -> dict[str, Any]:
    document: dict[str, Any] = {}
    events = []
    for draft, event in result.events:
        fields = narrator_of(event, library).json(event)
        kind = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", type(event).__name__).lower()
        events.append({"type": kind, "card": draft and draft.card.name, **fields})
        if kind == "attacked":
            document |= fields
        elif draft and isinstance(event, general.Saved):
            document |= {"path": event.file, "card": dump(draft.card, whole=True)}
            document |= {} if event.copy_of else {"notes": _birth_notes(draft, result, library)}
    changes = [
        {"card": draft.card.name, "field": key, "from": old.value, "to": new.value}
        for draft in result.cards
        for key, old, new in _changes(draft, library)
    ]
    return document | {"changes": changes, "events": events, "dry_run": result.dry_run}
