"""What is wrong with an adventure's file, as far as that shows without running its steps."""

from collections.abc import Iterator

from kubik.core.errors import KubikError, flatten_errors
from kubik.core.i18n import _
from kubik.core.names import shorten_text, suggest_name
from kubik.core.steps import find_step_objection
from kubik.markdown.scene_content import SceneContent
from kubik.queries.adventures import FoundAdventure
from kubik.random_tables.reading import read_tables
from kubik.storage.files.cards import read_card
from kubik.storage.tables.library import Library
from kubik.workspace.adventure_cards import WrittenCard, read_adventure_cards


def find_text_problems(content: SceneContent, found: FoundAdventure) -> Iterator[KubikError]:
    """Yields a scene's broken exits, and the code spans that only look like steps."""
    names = [scene.name for scene in found.adventure.scenes]
    for link in content.broken_exits:
        cause = _("The link to “{target}” leads to no heading.", target=shorten_text(link.target))
        fix = suggest_name(link.target.removeprefix("#"), names)
        yield KubikError(cause, fix=fix, file=found.label, line=link.line)
    for step in content.refused_steps:
        cause = _("“{text}” is no step.", text=shorten_text(step.text))
        fix = find_step_objection(step.text)
        yield KubikError(cause, fix=fix, file=found.label, line=step.line)


def find_table_problems(found: FoundAdventure) -> Iterator[KubikError]:
    """Yields the gaps, overlaps and misfit dice of the adventure's random tables."""
    contents = read_tables(found.document.text, found.label)
    yield from contents.problems
    for table in contents.tables:
        yield from table.warnings


def find_card_problems(found: FoundAdventure, library: Library) -> Iterator[KubikError]:
    """Yields what is wrong with the adventure's cards, at the lines of its file."""
    ids = set()
    for card in read_adventure_cards(found.document.text).cards:
        errors = _list_card_errors(card, library)
        if not errors and card.source.label in ids:
            errors = [KubikError(_("An earlier card has the name “{name}” too.", name=card.name))]
        ids.add(card.source.label)
        for error in errors:
            line = card.line + (error.line or 0)
            yield KubikError(
                error.message, fix=error.fix, file=found.label, line=line, key=error.key
            )


def _list_card_errors(card: WrittenCard, library: Library) -> list[KubikError]:
    """Returns why the card does not open, or else its keys that look misspelt."""
    try:
        return list(read_card(card.source, library).parsed.warnings)
    except KubikError as error:
        return list(flatten_errors(error))
