"""An evening in a few lines to read aloud. A long one is cut down, and its notes last of all."""

from collections.abc import Iterator, Sequence

from kubik.core.i18n import _, ngettext
from kubik.el5.rulebook import Rulebook
from kubik.queries.recap import Recap
from kubik.storage.files.journal_marks import Memory
from kubik.views import recap_words
from kubik.views.fitting import COLUMNS, HANG, count_rows, cut_text, fit_list, fits_rows
from kubik.views.plain import print_json, show_wrapped, strip_controls

ROWS = 20
# With no more rows than this for battles, the lists are cut to one row each before they are.
_FEW_BATTLES = 5
# A note longer than this gives way before the rest of the evening does.
_LONG_NOTE = 4 * COLUMNS
# Notes are cut no shorter than this. If they still do not fit, the earliest are only counted.
_SHORTEST_NOTE = 24
_GIST_ROWS = 2


def show_recap(recap: Recap | None, evenings: int, rules: Rulebook, as_json: bool) -> None:
    lines = list_recap_lines(recap, rules)
    if as_json:
        print_json(
            {
                "evening": recap.number if recap else None,
                "date": recap.date if recap else None,
                "evenings": evenings,
                "lines": lines,
                "notes": recap.notes + recap.handwritten if recap else [],
            }
        )
        return
    for at, line in enumerate(lines):
        is_heading = at == 0 and recap is not None and recap.date is not None
        show_wrapped((line, "bold" if is_heading else ""), hang=HANG)


def list_recap_lines(recap: Recap | None, rules: Rulebook) -> list[str]:
    """Returns the fullest telling that fits in `ROWS` rows."""
    if recap is None:
        return [_("There is nothing to retell yet.")]
    if recap.is_empty:
        return [recap_words.format_heading(recap), _("Nothing happened that is worth retelling.")]
    notes = recap.notes + recap.handwritten
    lines = _tell_story(recap, rules) + _list_notes(notes)
    if not fits_rows(lines, ROWS):
        # What was written by hand gives way first: there may be pages of it.
        last_lines = _count_handwritten(len(recap.handwritten))
        rows = ROWS - len(last_lines)
        tellings = _list_tellings(recap, rules, rows)
        lines = next(telling for telling in tellings if fits_rows(telling, rows)) + last_lines
    return [strip_controls(line) for line in lines if line]


def _tell_story(
    recap: Recap, rules: Rulebook, topic_rows: int = ROWS, danger_rows: int = ROWS
) -> list[str]:
    """Returns all but the notes, with so many rows for each list, and for the battles and traps."""
    places = recap_words.list_places(recap)
    outcomes = recap_words.list_outcomes(recap, rules)
    lines = [recap_words.format_heading(recap)]
    if places.items:
        lines.append(places.fit(topic_rows))
    lines += _list_dangers(recap.dangers, danger_rows)
    return lines + [topic.fit(topic_rows) for topic in outcomes if topic.items]


def _list_tellings(recap: Recap, rules: Rulebook, rows: int) -> Iterator[list[str]]:
    """Yields ever shorter tellings of the evening. The last one always fits in the `rows`."""
    for topic_rows in (rows, 3):
        story = _tell_story(recap, rules, topic_rows)
        yield story + _list_notes(recap.notes)
        yield story + _join_notes(recap.notes)
    sizes = [(2, danger_rows) for danger_rows in range(rows, _FEW_BATTLES - 1, -1)]
    sizes += [(1, danger_rows) for danger_rows in range(_FEW_BATTLES, 0, -1)]
    stories = [_tell_story(recap, rules, *size) for size in sizes]
    shortened = [cut_text(note, _LONG_NOTE) for note in recap.notes]
    for notes in (recap.notes, shortened):
        for story in stories:
            yield story + _join_notes(notes)
    story = [recap_words.format_heading(recap)]
    gist = recap_words.list_gist(recap, rules)
    if gist:
        story.append(fit_list(_("In short: "), gist, _GIST_ROWS))
    yield story + _fit_notes(shortened, rows - sum(map(count_rows, story)))


def _count_handwritten(count: int) -> list[str]:
    words = ngettext(
        "The journal also has {n} line written by hand.",
        "The journal also has {n} lines written by hand.",
        count,
    )
    return [words] if count else []


def _list_dangers(dangers: Sequence[Memory], rows: int) -> list[str]:
    """Returns a row for each battle or trap. If they are too many, the last row has the rest."""
    if len(dangers) <= rows:
        return [recap_words.format_danger(danger) for danger in dangers]
    rest = dangers[rows - 1 :]
    counts = ", ".join(recap_words.count_battles(rest))
    label = _("Then {counts}", counts=counts) if rows > 1 else counts
    foes = [str(danger.name) for danger in rest if danger.kind != "trap"]
    last = fit_list(f"{label}: ", foes, 1, joint="; ") if foes else f"{label}."
    return [*map(recap_words.format_danger, dangers[: rows - 1]), last]


def _list_notes(notes: Sequence[str]) -> list[str]:
    if len(notes) <= 1:
        return _join_notes(notes)
    return [_("Notes:"), *(f"• {note}" for note in notes)]


def _join_notes(notes: Sequence[str]) -> list[str]:
    if not notes:
        return []
    if len(notes) == 1:
        return [_("Note: {text}", text=notes[0])]
    return [f"{_('Notes:')} {' • '.join(notes)}"]


def _fit_notes(notes: Sequence[str], rows: int) -> list[str]:
    """Returns all the notes, with the longest cut short; failing that, the latest ones."""
    for length in range(_LONG_NOTE, _SHORTEST_NOTE - 1, -4):
        shortest = [cut_text(note, length) for note in notes[-rows * COLUMNS :]]
        if fits_rows(_join_notes(shortest), rows):
            return _join_notes(shortest)
    kept = 1
    while fits_rows(_join_notes(shortest[-kept - 1 :]), rows - 1):
        kept += 1
    more = ngettext(
        "The journal has {n} earlier note.", "The journal has {n} earlier notes.", len(notes) - kept
    )
    return [*_join_notes(shortest[-kept:]), more]
