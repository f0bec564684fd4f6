"""Finding an adventure by its file or its name, and the one that is open."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from kubik.core.advice import advise, suggest_command
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import LANGUAGES, _, language
from kubik.core.names import did_you_mean, fold_name, has_name_prefix, shorten_text, suggest_name
from kubik.markdown.adventure import Adventure, parse_adventure
from kubik.markdown.scene_content import read_scene_content
from kubik.storage.adventure_files import (
    AdventureDocument,
    is_shipped,
    list_shipped,
    read_adventure,
)
from kubik.storage.documents import label_document, list_documents
from kubik.storage.files import CAMPAIGN
from kubik.storage.identity import path_to_store, spell_as_on_disk
from kubik.storage.paths import os_path
from kubik.workspace.workspace import Workspace

_ENDINGS = (".md", ".markdown")


class FoundAdventure(NamedTuple):
    document: AdventureDocument
    adventure: Adventure

    @property
    def label(self) -> str:
        return self.document.label

    @property
    def word(self) -> str:
        """What to type for it: a shipped one's title, or else the file without its ending."""
        if is_shipped(self.label):
            return self.adventure.title
        return self.label.removesuffix(".md")


def load_adventure(label: str, work: Workspace) -> FoundAdventure:
    document = read_adventure(label, work.root)
    return FoundAdventure(document, _parse_document(document))


@lru_cache(4)
def _parse_document(document: AdventureDocument) -> Adventure:
    try:
        return parse_adventure(document.text, PurePosixPath(document.label).stem)
    except KubikError as error:
        raise error.in_file(document.label) from None


def require_open_adventure(work: Workspace) -> FoundAdventure:
    label = work.load(CAMPAIGN).adventure.file
    if not label:
        fix = advise(_("Choose one: {command}"), command=suggest_command("adventure"))
        raise KubikError(_("No adventure is open."), fix=fix)
    try:
        return load_adventure(label, work)
    except KubikError as error:
        error.fix = error.fix or advise(
            _("This is the open adventure. Put it back, or run: {command}"),
            command=suggest_command("adventure", "close"),
        )
        raise


def find_adventure(typed: str, work: Workspace) -> FoundAdventure:
    """Returns the adventure in this file, or else the one at hand with this name or title.

    A whole name comes before the start of a word, and the user's own file before kubik's.
    """
    path = _find_path(typed, work)
    if path:
        return load_adventure(label_document(path_to_store(path, work.root)), work)
    other_languages = [code for code in LANGUAGES if code != language()]
    shelves = [list(_read_own_files(work)), _read_shipped([language()], work)]
    shelves.append(_read_shipped(other_languages, work))
    for is_fitting in (_has_whole_name, _has_word):
        for shelf in shelves:
            fitting = [found for found in shelf if is_fitting(found, typed)]
            if len(fitting) > 1:
                cause = _("“{text}” fits several adventures.", text=shorten_text(typed))
                raise UsageError(cause, fix=did_you_mean(found.word for found in fitting))
            if fitting:
                return fitting[0]
    near = suggest_name(typed, [found.word for found in shelves[0] + shelves[1]])
    listing = advise(_("Choose one: {command}"), command=suggest_command("adventure", "list"))
    cause = _("There is no adventure “{name}”.", name=shorten_text(typed))
    raise KubikError(cause, fix=near or listing)


def _find_path(typed: str, work: Workspace) -> Path | None:
    for ending in (*_ENDINGS, ""):
        path = spell_as_on_disk(os_path(typed + ending), work.root)
        with suppress(OSError):
            if (work.root / path).is_file():
                return path
    return None


def _list_names(found: FoundAdventure) -> list[str]:
    return [PurePosixPath(found.label).stem, found.adventure.title, found.label]


def _has_whole_name(found: FoundAdventure, typed: str) -> bool:
    return fold_name(typed) in map(fold_name, _list_names(found))


def _has_word(found: FoundAdventure, typed: str) -> bool:
    is_fitting = any(has_name_prefix(name, typed) for name in _list_names(found))
    return is_fitting and _looks_like_adventure(found.adventure)


def list_adventures(work: Workspace) -> list[FoundAdventure]:
    """Returns the folder's files that look like adventures, and then kubik's own."""
    own = [found for found in _read_own_files(work) if _looks_like_adventure(found.adventure)]
    return own + list_shipped_adventures(work)


def list_shipped_adventures(work: Workspace) -> list[FoundAdventure]:
    """Returns kubik's own adventures in the user's language."""
    return _read_shipped([language()], work)


def _read_own_files(work: Workspace) -> Iterator[FoundAdventure]:
    """Yields every Markdown file that opens. Whoever names another learns what is wrong with it."""
    for path in list_documents(work.root, _ENDINGS):
        with suppress(KubikError):
            yield load_adventure(label_document(path), work)


def _read_shipped(languages: Sequence[str], work: Workspace) -> list[FoundAdventure]:
    return [load_adventure(label, work) for code in languages for label in list_shipped(code)]


def _looks_like_adventure(adventure: Adventure) -> bool:
    """Whether some scene has a step or text to read aloud, or is a room with a key and prose."""
    for scene in adventure.scenes:
        if scene.key and any(block.kind == "paragraph" for block in scene.blocks):
            return True
        if any(block.kind == "quote" or "`" in block.text for block in scene.blocks):
            content = read_scene_content(scene, adventure)
            if content.steps or content.read_aloud:
                return True
    return False


def list_adventure_words(work: Workspace, typed: Sequence[str]) -> list[str]:
    """Returns the folder's Markdown files and kubik's own adventures, for Tab to offer."""
    files = [label_document(path) for path in list_documents(work.root, _ENDINGS)]
    shipped = [found.word for found in list_shipped_adventures(work)]
    return [file.removesuffix(".md") for file in files] + shipped
