"""What Tab offers at the prompt: commands first, then names, strikes and things."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pkgutil import resolve_name

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.el5.character.card import Hero, item_name
from kubik.prompt.help import list_help_words
from kubik.prompt.parsing import HELP, CommandTree
from kubik.prompt.short_forms import ShortForm, find_form, list_forms, pick_language
from kubik.prompt.slots import is_amount
from kubik.storage.files import STORED_FILES
from kubik.storage.locating import (
    CARD_FOLDERS,
    list_toml_files,
    ready_made_names,
)
from kubik.storage.paths import TOP_FOLDER, path_text
from kubik.workspace.workspace import Workspace

_SOURCES_FOR_ANY_COMMAND = ("fighters", "cards", "ready-made")


def list_offers(work: Workspace | None, commands: CommandTree, words: list[str]) -> list[str]:
    """Returns what may follow the words: as much of it as the files allow to be read."""
    found: list[str] = []
    if work:
        with suppress(KubikError, OSError):
            found.extend(_find_offers(work, commands, words))
    return found


def _find_offers(work: Workspace, commands: CommandTree, words: list[str]) -> Iterator[str]:
    if not words:
        yield from (form.word for form in list_forms())
        yield from commands
        yield from _find_turn_words(work)
        return
    first, *rest = words
    form = find_form(first)
    if form and form.command == [HELP]:
        yield from list_help_words()
    elif form:
        sources = _NameSources(work, form, rest)
        yield from sources.find_names(_list_sources(form, rest))
        if rest:
            for slot in form.slots:
                yield from sources.find_in_vocabulary(slot)
        yield from _list_own_words(form, rest)
    elif commands.get(first) and not rest:
        yield from commands[first]
    elif first not in commands and _is_turn_waiting(work):
        yield from _find_turn_words(work)
    else:
        yield from _find_command_arguments(work, words)


def _list_own_words(form: ShortForm, arguments: list[str]) -> list[str]:
    """Returns the form's words for flags and phrases that may follow the arguments."""
    spellings = [*form.flags.values(), *form.labels.values()]
    if not arguments:
        spellings += form.phrases.values()
    elif is_amount(arguments[-1]):
        spellings += form.units.values()
    return [pick_language(words) for words in spellings]


def _find_command_arguments(work: Workspace, words: list[str]) -> Iterator[str]:
    """Gives for a subcommand what its short form would offer, and for any other command cards."""
    for form in list_forms():
        if len(form.command) == 2 and form.command == words[:2]:
            arguments = words[2:]
            return _NameSources(work, form, arguments).find_names(_list_sources(form, arguments))
    return _NameSources(work, None, []).find_names(_SOURCES_FOR_ANY_COMMAND)


def _list_sources(form: ShortForm, arguments: list[str]) -> Sequence[str]:
    return form.tab_after_card if arguments and form.tab_after_card else form.tab


def _is_turn_waiting(work: Workspace) -> bool:
    battle = work.battle()
    return battle is not None and battle.turn is not None


def _find_turn_words(work: Workspace) -> Iterator[str]:
    battle = work.battle()
    if battle and battle.turn is not None:
        yield from (str(strike.name) for strike in battle.state.usable(battle.turn))
        yield from _NameSources(work, None, []).find_names(["fighters"])


class _NameSources:
    """The lists of names that `tab` in a short form can ask for, after these `arguments`."""

    def __init__(self, work: Workspace, form: ShortForm | None, arguments: list[str]) -> None:
        self.work = work
        self.form = form
        self.arguments = arguments
        self.battle = work.battle()

    def find_names(self, sources: Sequence[str]) -> Iterator[str]:
        """Gives the names of each source."""
        finders: dict[str, Callable[[], Iterator[str]]] = {
            "fighters": self._find_fighters,
            "cards": self._find_cards,
            "ready-made": self._find_ready_made,
            "rolls": self._find_rolls,
            "carried": self._find_carried,
        }
        for source in sources:
            if source in finders:
                yield from finders[source]()
            elif ":" in source:
                yield from resolve_name(source)(self.work, self.arguments)
            else:
                yield from self.find_in_vocabulary(source)

    def find_in_vocabulary(self, kind: str) -> Iterator[str]:
        """Gives the names of one kind of thing; none for a slot such as `number`."""
        vocabularies = self.work.library.el5.vocabularies
        if kind in vocabularies:
            yield from map(str, vocabularies[kind].names.values())

    def _find_fighters(self) -> Iterator[str]:
        if self.battle:
            for at in self.battle.present():
                yield self.battle.seats[at].entry.tag
                yield self.battle.state.fighters[at].shown.lower()

    def _find_cards(self) -> Iterator[str]:
        reserved = [stored.path for stored in STORED_FILES]
        for path in list_toml_files(TOP_FOLDER, self.work.root):
            if path not in reserved:
                yield path_text(path.stem)
        yield _("party")

    def _find_ready_made(self) -> Iterator[str]:
        for name in ready_made_names(CARD_FOLDERS).names.values():
            yield str(name).lower()

    def _find_rolls(self) -> Iterator[str]:
        drafts = []
        if self.battle and self.battle.turn is not None:
            drafts.append(self.battle.seats[self.battle.turn].draft)
        drafts += map(self.work.find, self.work.expand_names(self.arguments[:1] or ["party"]))
        for draft in drafts:
            yield from draft.card.rolls

    def _find_carried(self) -> Iterator[str]:
        owners = []
        may_be_turn = self.form is not None and bool(self.form.turn)
        if may_be_turn and self.battle and self.battle.turn is not None:
            owners.append(self.battle.draft(self.battle.turn))
        if self.arguments:
            owners.append(self.work.find(self.arguments[0], own=True))
        for owner in owners:
            if isinstance(owner.card, Hero):
                yield from (item_name(item, self.work.library.el5) for item in owner.card.items)
