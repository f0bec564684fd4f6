"""The result of an action as lines for the journal."""

from kubik.core.i18n import _
from kubik.views.plain import strip_controls
from kubik.views.result_reader import ResultReader, format_card_line
from kubik.workspace.draft import Draft
from kubik.workspace.events import BattleBegan, BattleEnded, Died, Saved


def journal_lines(reader: ResultReader) -> list[str]:
    """Returns what happened in plain words, a line for each event and for each card."""
    result = reader.result
    battle = reader.make_battle_view()
    new_cards = [draft for draft, event in result.events if isinstance(event, Saved)]
    lines = []
    # A battle's turns stand just before its summary, or last of all while it goes on.
    turn_lines = []
    for draft, event in result.events:
        if battle and reader.is_battle_event(event):
            turn_lines.append(battle.event_text(event))
        elif battle and isinstance(event, BattleBegan):
            lines.append(_("A battle: {sides}.", sides=battle.matchup()))
        elif battle and isinstance(event, BattleEnded):
            lines += [*turn_lines, battle.summary()]
            turn_lines = []
        elif not draft:
            lines.append(reader.narrator.words(event, None))
        elif isinstance(event, Saved):
            lines.append(_("A new card: {name}.", name=draft.card.shown_name))
        elif draft not in result.cards and draft not in new_cards:
            lines.append(reader.format_event_line(draft, event))
    lines += [_format_card_entry(reader, draft) for draft in result.cards]
    lines += turn_lines
    return [strip_controls(line) for line in lines if line]


def _format_card_entry(reader: ResultReader, draft: Draft) -> str:
    events = reader.events_about(draft)
    notes = [reader.narrator.journal_words(event, draft.card) for event in events]
    clauses = reader.summarize_card(draft, notes)
    if any(isinstance(event, Died) for event in events):
        clauses.append(_("dead"))
    return format_card_line(draft, clauses)
