"""What a search has found: a line for each thing, under the name of its source."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from kubik.core.advice import advise, suggest_command
from kubik.core.i18n import _, ngettext
from kubik.core.names import shorten_text
from kubik.queries.campaign_search import Finding
from kubik.queries.word_search import locate_word
from kubik.views.fitting import cut_text
from kubik.views.hints import WordAdvice
from kubik.views.plain import Part, paragraph, print_json, say, show_wrapped

# Unless all is asked for, the findings keep to about a screen.
_MOST_OF_SOURCE = 5
_MOST_LINES = 15
_LONGEST_TEXT = 135
# So much of a long text is kept before the word that was found.
_LEAD_IN = 40


def print_findings_json(findings: Sequence[Finding]) -> None:
    print_json({"found": [_finding_json(finding) for finding in findings]})


def _finding_json(finding: Finding) -> dict[str, Any]:
    is_on_card = finding.source in ("party", "absent")
    found: dict[str, Any] = {
        "where": finding.name.en if is_on_card else finding.source,
        "text": finding.text,
        "source": finding.source,
    }
    if finding.name.en:
        found["name"] = finding.name.en
    if finding.thing.en:
        found["count"] = finding.quantity
    if finding.status:
        found["status"] = finding.status
    if finding.entry:
        found |= {"date": finding.entry.date, "time": finding.entry.time}
    return found


def show_findings(
    findings: Sequence[Finding], query: str, everything: bool, word_advice: WordAdvice
) -> None:
    if not findings:
        paragraph(_("Nothing has “{text}” in it.", text=shorten_text(query)))
        return
    lines = 0
    left_out = 0
    for heading, grouped in groupby(findings, _name_source):
        group = list(grouped)
        shown = group if everything else _choose_findings(group, _MOST_LINES - lines)
        count = _("{shown} of {all}", shown=len(shown), all=len(group))
        say((heading, "bold"), (f" · {count}" if len(shown) < len(group) else "", "dim"))
        for finding in shown:
            text = finding.text if everything else _make_excerpt(finding.text, query)
            show_wrapped("  ", *_format_finding(finding, text))
        lines += 1 + len(shown)
        left_out += len(group) - len(shown)
    if left_out:
        more = ngettext(
            "{n} more is not shown. Add a word, or see all: {command}",
            "{n} more are not shown. Add a word, or see all: {command}",
            left_out,
            command="{command}",
        )
        command = suggest_command("find", *query.split(), "--all")
        paragraph(word_advice(advise(more, command=command)), "dim")


def _choose_findings(findings: Sequence[Finding], room: int) -> Sequence[Finding]:
    """Returns the newest few. Of the journal's, what was said and done comes before mere blows."""
    if findings[0].source != "journal":
        return findings[:_MOST_OF_SOURCE]
    most = max(room, _MOST_OF_SOURCE)
    places = sorted(range(len(findings)), key=lambda place: _is_routine(findings[place]))
    return [findings[place] for place in sorted(places[:most])]


def _is_routine(finding: Finding) -> bool:
    entry = finding.entry
    if entry and entry.mark:
        return not entry.mark.memories
    return " → " in finding.text or " · " in finding.text


def _name_source(finding: Finding) -> str:
    headings = {
        "party": _("Things"),
        "absent": _("Things"),
        "stash": _("Things"),
        "people": _("People"),
        "quests": _("Quests"),
        "scenes": _("Scenes"),
        "journal": _("Journal"),
    }
    return headings[finding.source]


def _make_excerpt(text: str, query: str) -> str:
    """Returns a long text's part around the word that was found."""
    if len(text) <= _LONGEST_TEXT:
        return text
    found = locate_word(query, text)
    if found <= _LONGEST_TEXT - _LEAD_IN:
        return cut_text(text, _LONGEST_TEXT)
    start = text.find(" ", found - _LEAD_IN, found) + 1 or found
    return cut_text("…" + text[start:], _LONGEST_TEXT)


def _format_finding(finding: Finding, text: str) -> list[Part]:
    if finding.entry:
        return [(f"{finding.entry.date} " if finding.entry.date else "", "dim"), text]
    if finding.thing.en:
        times = f" ×{finding.quantity}" if finding.quantity != 1 else ""
        return [f"{_name_holder(finding)}: {finding.thing}{times}"]
    is_passage = finding.source == "scenes" and text != str(finding.name)
    if is_passage or (finding.source == "people" and text.startswith("…")):
        text = f"{finding.name}: {text}"
    statuses = {"done": _("the quest is done"), "failed": _("the quest has failed")}
    status = statuses.get(finding.status)
    return [text, (f" · {status}" if status else "", "dim")]


def _name_holder(finding: Finding) -> str:
    if finding.source == "stash":
        return _("The stash")
    if finding.source == "absent":
        return _("{name} (not in the party)", name=finding.name)
    return str(finding.name)
