"""Finding a campaign's people and quests by their names, as people type them."""

from collections.abc import Sequence
from typing import TypeVar

from kubik.core import resolver
from kubik.core.advice import advise, suggest_command
from kubik.core.errors import UsageError
from kubik.core.i18n import _
from kubik.core.names import fold_name, is_case_of, shorten_text, suggest_name
from kubik.core.resolver import Candidate, Rank
from kubik.storage.files import CAMPAIGN
from kubik.storage.files.campaign import Person, Quest
from kubik.workspace.files import Files

Entry = TypeVar("Entry", Person, Quest)

# From the strictest way for a text to name an entry to the loosest. A closed quest is not `active`.
SPELT_ALIKE = (resolver.EXACT_NAME, resolver.NAME)
WHOLE_NAME = (*SPELT_ALIKE, resolver.ACTIVE_CASE)
WHOLE_WORDS = (*WHOLE_NAME, resolver.ACTIVE_CASE_OF_WORDS)
ANY_PART = (
    *WHOLE_WORDS,
    resolver.CASE,
    resolver.ACTIVE_START,
    resolver.CASE_OF_WORDS,
    resolver.START,
)


def find_entry(text: str, entries: Sequence[Entry], order: Sequence[Rank]) -> Entry | None:
    """Returns the person or quest that the text names, if any. Raises if it names several."""
    candidates = [Candidate(each, each.name, each.name, active=_is_open(each)) for each in entries]
    return resolver.resolve_name(text, candidates, order, UsageError)


def _is_open(entry: Person | Quest) -> bool:
    return isinstance(entry, Person) or entry.status == "open"


def require_person(text: str, people: Sequence[Person]) -> Person:
    person = find_entry(text, people, ANY_PART)
    if person is None:
        raise unknown_person_error(text, people)
    return person


def unknown_person_error(text: str, people: Sequence[Person]) -> UsageError:
    noting = suggest_command("person", _("Prokhor"), _("elder"))
    return UsageError(
        _("Nothing is known of “{name}”.", name=shorten_text(text)),
        fix=suggest_name(text, [person.name for person in people])
        or advise(_("Note somebody down: {command}"), command=noting),
    )


def require_quest(text: str, quests: Sequence[Quest]) -> Quest:
    quest = find_entry(text, quests, ANY_PART)
    if quest is None:
        raise UsageError(
            _("There is no quest “{name}”.", name=shorten_text(text)),
            fix=suggest_name(text, [each.name for each in quests])
            or advise(_("See the list: {command}"), command=suggest_command("quest")),
        )
    return quest


def count_name_words(words: Sequence[str], people: Sequence[Person]) -> int:
    """Returns how many of the first words are somebody's whole name: as many as are, or none."""
    most = max((len(fold_name(person.name).split()) for person in people), default=0)
    for count in range(min(most, len(words)), 0, -1):
        text = " ".join(words[:count]).rstrip(",:")
        is_dash = not fold_name(words[count - 1])
        if not is_dash and any(is_case_of(text, person.name) for person in people):
            return count
    return 0


def list_people_names(work: Files, typed: Sequence[str]) -> list[str]:
    """Returns the names for Tab to offer, the newest first, until a name has been typed."""
    return [] if typed else [person.name for person in reversed(work.load(CAMPAIGN).people)]


def list_quest_names(work: Files, typed: Sequence[str]) -> list[str]:
    """Returns the names for Tab to offer, the open quests first, until a name has been typed."""
    quests = () if typed else work.load(CAMPAIGN).quests
    return [quest.name for quest in sorted(quests, key=_is_open, reverse=True)]
