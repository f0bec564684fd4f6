"""The result of an action as lines for the journal, each with what is memorable about it."""

from collections.abc import Sequence

from kubik.core.events import Event
from kubik.core.i18n import _, pgettext
from kubik.storage.files.journal_marks import JournalLine, MemorableLine, Memory
from kubik.views import memories
from kubik.views.plain import strip_controls
from kubik.views.result_reader import ResultReader, format_card_line
from kubik.workspace.draft import Draft
from kubik.workspace.events import BattleBegan, BattleEnded, Died, Revived, Saved


def journal_lines(reader: ResultReader) -> list[JournalLine]:
    """Returns what happened in plain words, a line for each event and for each card."""
    result = reader.result
    battle = reader.make_battle_view()
    new_cards = [draft for draft, event in result.events if isinstance(event, Saved)]
    lines = []
    # A battle's turns stand just before its summary, or last of all while it goes on.
    turn_lines = []
    for draft, event in result.events:
        if battle and reader.is_battle_event(event):
            turn_lines.append(MemorableLine(battle.event_text(event), ()))
            continue
        remembered = memories.remember_event(event, reader)
        text = ""
        if battle and isinstance(event, BattleBegan):
            text = _("A battle: {sides}.", sides=battle.matchup())
        elif battle and isinstance(event, BattleEnded):
            lines += turn_lines
            turn_lines = []
            text = battle.summary()
        elif not draft:
            text = reader.narrator.journal_words(event, None)
        elif isinstance(event, Saved):
            text = _("A new card: {name}.", name=draft.card.shown_name)
            remembered = memories.remember_new_card(draft)
        elif draft in result.cards:
            continue
        elif draft not in new_cards:
            text = reader.format_event_line(draft, event)
        lines.append(MemorableLine(text, remembered))
    lines += [_make_card_line(reader, draft) for draft in result.cards]
    lines += turn_lines
    lines += [MemorableLine("", memories.remember_fate(draft, reader)) for draft in result.others]
    return _fold_wordless(lines, is_reversal=_is_reversal(reader))


def _make_card_line(reader: ResultReader, draft: Draft) -> MemorableLine:
    events = reader.events_about(draft)
    notes = [reader.narrator.journal_words(event, draft.card) for event in events]
    clauses = reader.summarize_card(draft, notes)
    if not _is_reversal(reader):
        clauses += _list_fates(events)
    remembered = [each for event in events for each in memories.remember_event(event, reader)]
    remembered += memories.remember_growth(draft, reader) + memories.remember_fate(draft, reader)
    return MemorableLine(format_card_line(draft, clauses), remembered)


def _list_fates(events: Sequence[Event]) -> list[str]:
    if any(isinstance(event, Died) for event in events):
        return [pgettext("of a blow", "dead")]
    if any(isinstance(event, Revived) for event in events):
        return [_("comes back to life")]
    return []


def _is_reversal(reader: ResultReader) -> bool:
    return any(event.kind in ("undone", "redone") for _card, event in reader.result.events)


def _fold_wordless(lines: Sequence[MemorableLine], is_reversal: bool) -> list[JournalLine]:
    """Returns the lines that have words. The last of them takes the others' memories too.

    An undo or a redo has nothing memorable of its own: it only says whether its command counts.
    """
    worded = [line._replace(text=strip_controls(line.text)) for line in lines if line.text]
    if is_reversal:
        return [line.text for line in worded]
    homeless: list[Memory] = [each for line in lines if not line.text for each in line.memories]
    if worded and homeless:
        worded[-1] = worded[-1]._replace(memories=[*worded[-1].memories, *homeless])
    return list(worded)
