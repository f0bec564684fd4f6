"""The result of an action as text in the terminal."""

from dataclasses import replace

from kubik.core.i18n import _
from kubik.views.changes import change_parts
from kubik.views.hints import WordAdvice
from kubik.views.narrator import narration_of
from kubik.views.plain import paragraph, say
from kubik.views.presenter import make_presenter
from kubik.views.result_reader import ResultReader, format_card_line
from kubik.workspace.draft import Draft
from kubik.workspace.events import BattleBegan, BattleEnded, PartySet, Saved

# At the prompt, so many lines of the screen are kept for each card that has changed.
_LINES_FOR_A_CARD = 2


def show_result(
    reader: ResultReader, advise: bool, at_prompt: bool, word_advice: WordAdvice
) -> None:
    """Prints the events, the changes to each card, and the battle if there is one.

    With `advise`, it also says what each card could spend.
    """
    result = reader.result
    for draft, event in result.events:
        if draft and isinstance(event, Saved):
            _show_new_card(reader, draft, event, at_prompt)
            return
    has_battle_ended = bool(result.battle and result.battle.ended)
    if has_battle_ended:
        _show_battle(reader, at_prompt, word_advice)
    _show_other_events(reader)
    for draft in result.cards:
        if at_prompt:
            _show_card_in_brief(reader, draft)
        else:
            _show_card_in_full(reader, draft)
        _show_card_hints(reader, draft, advise, word_advice)
    if not has_battle_ended:
        _show_battle(reader, at_prompt, word_advice)
    if result.dry_run:
        say(_("This was a dry run: nothing was saved."))


def _show_new_card(reader: ResultReader, draft: Draft, saved: Saved, at_prompt: bool) -> None:
    """Prints the card, and where it was saved.

    A shell leaves the end of a long text on the screen, and the prompt pages it from the start.
    """
    if reader.result.dry_run:
        outcome = _("This was a dry run: nothing was saved.")
    else:
        outcome = _("Saved to {file}.", file=saved.file)
    if saved.copy_of:
        paragraph(_("{name} is a copy of {card}.", name=draft.card.shown_name, card=saved.copy_of))
        paragraph(outcome)
        return
    if at_prompt:
        paragraph(outcome)
    make_presenter(draft.card, reader.library).show_new_card()
    for note in reader.new_card_notes(draft):
        paragraph(note)
    if not at_prompt:
        paragraph(outcome)


def _show_other_events(reader: ResultReader) -> None:
    """Prints the events that belong neither to the battle nor to the action's own cards."""
    told = _show_copies_together(reader)
    for draft, event in reader.result.events:
        if event in told:
            continue
        if not draft and not reader.is_battle_event(event):
            reader.narrator.show(event)
        elif draft and draft not in reader.result.cards:
            paragraph(reader.format_event_line(draft, event))


def _show_copies_together(reader: ResultReader) -> list[Saved]:
    """Names several new copies of ready-made cards in one line, and returns their events."""
    cardless = [event for draft, event in reader.result.events if not draft]
    copies = [event for event in cardless if isinstance(event, Saved) and event.copy_of]
    if len(copies) < 2:
        return []
    names = ", ".join(str(copy.copy_of) for copy in copies)
    paragraph(_("These now have cards here: {names}.", names=names))
    return copies


def _show_battle(reader: ResultReader, at_prompt: bool, word_advice: WordAdvice) -> None:
    """Prints the battle's events, and then how it stands or how it ended.

    The prompt shows whose turn it is by itself, and needs room on the screen for that.
    """
    view = reader.make_battle_view()
    if not view:
        return
    result = reader.result
    events = [event for _draft, event in result.events if reader.is_battle_event(event)]
    if reader.has_event(BattleBegan) and not at_prompt:
        view.show_roster()
    room = view.room() if at_prompt else None
    if room is not None:
        room -= _LINES_FOR_A_CARD * len(result.cards)
    view.show_events(events, room)
    _show_alerts_of_fighters(reader)
    is_only_about_cards = bool(result.cards) and not events
    if reader.has_event(BattleEnded):
        paragraph(view.summary(), "bold")
    elif not (at_prompt or is_only_about_cards or reader.has_event(PartySet)):
        view.show(word_advice)


def _show_card_hints(
    reader: ResultReader, draft: Draft, advise: bool, word_advice: WordAdvice
) -> None:
    """Prints the alerts that have come true of a card, and with `advise` what it could spend."""
    if draft.is_stash:
        return
    hints = _list_new_alerts(reader, draft)
    if advise:
        presenter = make_presenter(draft.card, reader.library)
        hints += [word_advice(hint) for hint in presenter.hints(draft.file, draft.before)]
    for hint in hints:
        paragraph(hint, "yellow", indent="  ")


def _list_new_alerts(reader: ResultReader, draft: Draft) -> list[str]:
    card = draft.card
    if card == draft.before:
        return []
    # An alert may hold the card's name, and a new name is no news.
    before = replace(draft.before, name=card.name, name_ru=card.name_ru)
    old = make_presenter(before, reader.library).alerts()
    new = [alert for alert in make_presenter(card, reader.library).alerts() if alert not in old]
    return [alert.replace(card.shown_name, draft.shown, 1) for alert in new]


def _show_alerts_of_fighters(reader: ResultReader) -> None:
    """Prints the alerts that a battle has brought upon its heroes. It tells of deaths itself."""
    for draft in reader.result.others:
        if draft.loaded and not draft.is_dead(reader.library):
            for alert in _list_new_alerts(reader, draft):
                paragraph(alert, "yellow")


def _show_card_in_brief(reader: ResultReader, draft: Draft) -> None:
    events = [
        event for event in reader.events_about(draft) if not narration_of(event).is_told_by_changes
    ]
    clauses = reader.summarize_card(draft, reader.format_notes(draft, events))
    paragraph(format_card_line(draft, clauses or [_("nothing changed")]), hang="  ")


def _show_card_in_full(reader: ResultReader, draft: Draft) -> None:
    changes = reader.find_changes(draft)
    say((draft.shown, "bold"), (f" ({draft.file})", "dim"))
    for note in reader.format_notes(draft, reader.events_about(draft)):
        paragraph(note, indent="  ")
    for change in changes:
        say("  ", *change_parts(change))
    if not changes:
        say("  " + _("nothing changed"))
