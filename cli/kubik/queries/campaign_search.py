"""Searching all that a campaign holds. Each place to look in is one function in `SOURCES`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _
from kubik.core.names import Name, shorten_text
from kubik.el5.character.card import Hero, Item
from kubik.queries.journal_search import search_journal
from kubik.queries.thing_names import name_item
from kubik.queries.word_search import MOST_WORDS, find_texts, split_words
from kubik.storage.files import CAMPAIGN
from kubik.storage.files.campaign import Campaign
from kubik.storage.files.journal import JournalEntry
from kubik.storage.files.journal_marks import NO_NAME
from kubik.storage.paths import path_text
from kubik.workspace.workspace import Workspace

SourceKind = Literal["party", "absent", "stash", "people", "quests", "scenes", "journal"]


class Finding(NamedTuple):
    """A `text` that has the words, and where it stands.

    `name` is a thing's holder, a person, a quest or a scene. For a thing, `text` is the name that
    fitted.
    """

    source: SourceKind
    text: str
    name: Name = NO_NAME
    thing: Name = NO_NAME
    quantity: int = 1
    status: str = ""
    entry: JournalEntry | None = None


class CampaignSearch(NamedTuple):
    query: str
    work: Workspace
    campaign: Campaign


def search_campaign(query: str, work: Workspace) -> list[Finding]:
    """Returns all that has every word of the query. A file that does not open gets a warning."""
    words = split_words(query)
    if not words:
        raise UsageError(_("“{text}” has no word to look for.", text=shorten_text(query)))
    if len(words) > MOST_WORDS:
        raise UsageError(_("A search takes at most {n} words.", n=MOST_WORDS))
    search = CampaignSearch(query, work, _load_campaign(work))
    return [finding for source in SOURCES for finding in source(search)]


def _load_campaign(work: Workspace) -> Campaign:
    try:
        return work.load(CAMPAIGN)
    except KubikError as error:
        work.warn(error)
        return Campaign()


def list_known_names(work: Workspace, typed: Sequence[str]) -> list[str]:
    """Returns the things, people and quests that a search can find, for Tab to offer."""
    campaign = _load_campaign(work)
    items = [item for hero, _source in _list_heroes(work) for item in hero.items]
    things = [str(name_item(item, work.library.el5)) for item in (*items, *campaign.stash.items)]
    named = [each.name for each in campaign.people] + [each.name for each in campaign.quests]
    return list(dict.fromkeys(named + things))


def _list_heroes(work: Workspace) -> Iterator[tuple[Hero, SourceKind]]:
    """Yields the party's heroes, and then the folder's others."""
    members = work.party().members
    seen = []
    for card in (*members, *map(path_text, work.list_cards())):
        try:
            draft = work.load_card(card)
        except KubikError as error:
            work.warn(error)
            continue
        if isinstance(draft.card, Hero) and draft not in seen:
            seen.append(draft)
            yield draft.card, "absent" if members and card not in members else "party"


def _search_cards(search: CampaignSearch) -> Iterator[Finding]:
    for hero, source in _list_heroes(search.work):
        yield from _search_things(hero.items, source, Name(hero.name, hero.name_ru), search)


def _search_stash(search: CampaignSearch) -> Iterator[Finding]:
    return _search_things(search.campaign.stash.items, "stash", NO_NAME, search)


def _search_things(
    items: Sequence[Item], source: SourceKind, holder: Name, search: CampaignSearch
) -> Iterator[Finding]:
    counts: dict[Name, int] = {}
    for item in items:
        name = name_item(item, search.work.library.el5)
        counts[name] = counts.get(name, 0) + item.count
    for name, count in counts.items():
        fitting = find_texts(search.query, name.spellings)
        if fitting:
            yield Finding(source, name.spellings[fitting[0]], holder, name, count)


def _search_people(search: CampaignSearch) -> Iterator[Finding]:
    people = search.campaign.people[::-1]
    texts = [_join_notes(person.name, person.notes) for person in people]
    for place in find_texts(search.query, texts):
        yield Finding("people", texts[place], Name(people[place].name))


def _search_quests(search: CampaignSearch) -> Iterator[Finding]:
    quests = search.campaign.quests[::-1]
    texts = [_join_notes(quest.name, quest.notes) for quest in quests]
    for place in find_texts(search.query, texts):
        quest = quests[place]
        yield Finding("quests", texts[place], Name(quest.name), status=quest.status)


def _join_notes(name: str, notes: Sequence[str]) -> str:
    return f"{name}: {'; '.join(notes)}" if notes else name


def _search_scenes(search: CampaignSearch) -> Iterator[Finding]:
    """Searches the open adventure. Of each scene it yields the first passage that fits."""
    if not search.campaign.adventure.file:
        return
    from kubik.markdown.scene_content import read_scene_content
    from kubik.queries.adventures import require_open_adventure

    try:
        adventure = require_open_adventure(search.work).adventure
    except KubikError as error:
        search.work.warn(error)
        return
    for scene in adventure.parts:
        passages = [scene.name, *read_scene_content(scene, adventure).text.split("\n")]
        fitting = find_texts(search.query, passages)
        if fitting:
            yield Finding("scenes", passages[fitting[0]], Name(scene.name))


def _search_entries(search: CampaignSearch) -> Iterator[Finding]:
    for entry in search_journal(search.query, search.work):
        yield Finding("journal", entry.text, entry=entry)


SOURCES: Sequence[Callable[[CampaignSearch], Iterable[Finding]]] = (
    _search_cards,
    _search_stash,
    _search_people,
    _search_quests,
    _search_scenes,
    _search_entries,
)
