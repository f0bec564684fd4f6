"""Events that belong to neither game, in words and as JSON."""

from kubik.core.i18n import _
from kubik.views import party, retiring
from kubik.views.adventure_events import ADVENTURE_NARRATIONS
from kubik.views.campaign_events import CAMPAIGN_NARRATIONS
from kubik.views.narration import EventContext, Narration, Narrations, no_words
from kubik.views.place import PLACE_NARRATIONS
from kubik.views.plain import paragraph
from kubik.views.table_events import TABLE_NARRATIONS
from kubik.workspace import events

_MOST_DICE_SHOWN = 30


def _roll_words(event: events.Rolled, context: EventContext) -> str:
    if len(event.dice) > _MOST_DICE_SHOWN:
        return f"{event.expression} → {event.total}"
    return f"{event.expression}: {event.dice} → {event.total}"


def _saving_words(event: events.Saved, context: EventContext) -> str:
    if context.card:
        return ""
    if event.copy_of:
        return _("{name} now has a card here: {file}", name=event.copy_of, file=event.file)
    return _("Saved to {file}.", file=event.file)


def _undo_words(event: events.Undone, context: EventContext) -> str:
    if not event.command:
        return _("The last change is taken back.")
    return _("Taken back: {command}", command=event.command)


def _redo_words(event: events.Redone, context: EventContext) -> str:
    return _("Done again: {command}", command=event.command or "—")


def _removal_words(event: events.Removed, context: EventContext) -> str:
    return _("{file} is removed.", file=event.file)


def _restoring_words(event: events.Restored, context: EventContext) -> str:
    return _("{file} is put back.", file=event.file)


def _aside_words(event: events.SetAside, context: EventContext) -> str:
    return _("The hand edits of {file} are kept as {copy}.", file=event.file, copy=event.kept_as)


def _note_words(event: events.Noted, context: EventContext) -> str:
    return event.text


def _show_note(event: events.Noted, context: EventContext) -> None:
    paragraph(_("Written in the journal."), "dim")


NARRATIONS: Narrations = {
    **ADVENTURE_NARRATIONS,
    **CAMPAIGN_NARRATIONS,
    **TABLE_NARRATIONS,
    **party.NARRATIONS,
    **retiring.NARRATIONS,
    events.Rolled: Narration(_roll_words),
    events.Died: Narration(no_words),
    events.Revived: Narration(no_words),
    events.Saved: Narration(_saving_words),
    events.Undone: Narration(_undo_words),
    events.Redone: Narration(_redo_words),
    events.Removed: Narration(_removal_words),
    events.Restored: Narration(_restoring_words),
    events.SetAside: Narration(_aside_words),
    events.Noted: Narration(_note_words, show=_show_note),
    **PLACE_NARRATIONS,
    # The battle's own view words these two.
    events.BattleBegan: Narration(no_words),
    events.BattleEnded: Narration(no_words),
}
