"""A campaign's people and quests, as text and as JSON."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from kubik.core.i18n import _, ngettext
from kubik.core.names import fold_name
from kubik.storage.tables.library import Library
from kubik.views.plain import Part, paragraph, say, show_wrapped

# Every command loads the narrations that use this module, and few need these.
if TYPE_CHECKING:
    from kubik.storage.files.campaign import Person, Quest
    from kubik.storage.files.journal import JournalEntry

_MOST_MENTIONS = 8


def person_json(person: "Person") -> dict[str, Any]:
    return {"name": person.name, "notes": list(person.notes)}


def quest_json(quest: "Quest") -> dict[str, Any]:
    return {
        "name": quest.name,
        "status": quest.status,
        "coins": quest.coins,
        "xp": quest.xp,
        "notes": list(quest.notes),
    }


def mentions_json(mentions: Sequence["JournalEntry"]) -> list[dict[str, Any]]:
    return [{"date": each.date, "time": each.time, "text": each.text} for each in mentions]


def format_person(person: "Person") -> list[Part]:
    """Returns the name and all the notes, as one line."""
    return [(person.name, "bold"), f" — {'; '.join(person.notes)}" if person.notes else ""]


def show_people(people: Sequence["Person"]) -> None:
    """Prints a line for each, in the order of the alphabet."""
    for person in sorted(people, key=lambda person: fold_name(person.name)):
        show_wrapped(*format_person(person), hang="  ")


def show_person(person: "Person") -> None:
    paragraph(person.name, "bold")
    _show_notes(person.notes)


def _show_notes(notes: Sequence[str]) -> None:
    for number, note in enumerate(notes, 1):
        show_wrapped((f"  {number}. ", "dim"), note, hang="     ")


def show_mentions(mentions: Sequence["JournalEntry"]) -> None:
    """Prints the latest few of the entries, which come newest first, in the order of time."""
    if not mentions:
        return
    shown = mentions[:_MOST_MENTIONS]
    if len(shown) < len(mentions):
        say(_("In the journal, the last {shown} of {all}:", shown=len(shown), all=len(mentions)))
    else:
        say(_("In the journal:"))
    for entry in reversed(shown):
        show_wrapped("  ", (f"{entry.date} " if entry.date else "", "dim"), entry.text)


def format_reward(quest: "Quest", library: Library) -> str:
    """Returns the coins and the experience that a quest promises; nothing if it has neither."""
    from kubik.el5.items import money

    parts = []
    if quest.coins:
        parts.append(money.format_sum(quest.coins, library.el5))
    if quest.xp:
        parts.append(ngettext("{n} experience point", "{n} experience points", quest.xp))
    return ", ".join(parts)


def _format_quest_heading(quest: "Quest", library: Library) -> list[Part]:
    statuses = {"done": _("the quest is done"), "failed": _("the quest has failed")}
    details = [statuses.get(quest.status, ""), format_reward(quest, library)]
    return [(quest.name, "bold"), *(f" · {detail}" for detail in details if detail)]


def show_quest(quest: "Quest", library: Library) -> None:
    show_wrapped(*_format_quest_heading(quest, library), hang="  ")
    _show_notes(quest.notes)


def show_quests(quests: Sequence["Quest"], library: Library) -> None:
    """Prints the open quests in full, and then the names of the others."""
    open_quests = [quest for quest in quests if quest.status == "open"]
    for quest in open_quests:
        show_quest(quest, library)
    if not open_quests:
        paragraph(_("No quest is open."))
    done = ", ".join(quest.name for quest in quests if quest.status == "done")
    failed = ", ".join(quest.name for quest in quests if quest.status == "failed")
    if done:
        paragraph(_("Quests done: {names}.", names=done), "dim", hang="  ")
    if failed:
        paragraph(_("Quests failed: {names}.", names=failed), "dim", hang="  ")
