"""New cards, and the other files that are written whole: sheets, records and copies of tables."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from kubik.core import limits
from kubik.core.advice import SuggestedFlag, advise
from kubik.core.errors import KubikError, UsageError
from kubik.core.events import Event
from kubik.core.fields import NOTHING, BaseCard
from kubik.core.i18n import _
from kubik.storage.files.cards import is_card, parse_card, parse_typed_card
from kubik.storage.locating import add_toml_ending, card_path
from kubik.storage.paths import check_name, os_path, path_text
from kubik.storage.text import Text
from kubik.storage.toml.dumping import dump
from kubik.storage.toml.syntax import parse_toml
from kubik.workspace.draft import Draft, advise_copying
from kubik.workspace.events import Saved
from kubik.workspace.workspace import Workspace

if TYPE_CHECKING:
    from kubik.dice.source import Dice
    from kubik.el5.character.card import Hero
    from kubik.el5.creation.new_hero import Wishes
    from kubik.el5.creation.paper_hero import Paper
    from kubik.lostworlds.card import Card

    LeadPlayer = Callable[[str, Wishes, Dice], tuple[Hero, list[Event]]]


class NewHero(NamedTuple):
    """Makes a hero by the rules. A `guide`, if there is one, asks what the `wishes` leave open."""

    name: str
    wishes: "Wishes"
    out: str | None = None
    guide: "LeadPlayer | None" = None

    def apply_to(self, work: Workspace) -> None:
        from kubik.el5.creation.new_hero import Chooser, make_hero

        name = _clean_name(self.name)
        path = _choose_path(name, self.out, self.wishes.force, work)
        if self.guide:
            hero, events = self.guide(name, self.wishes, work.dice)
        else:
            hero, events = make_hero(name, self.wishes, Chooser(work.library.el5), work.dice)
        _write_new_card(hero, path, work, *events, Saved(path_text(path)))


class TypeInHero(NamedTuple):
    """Makes a hero from a paper sheet. What breaks the rules stands, with a warning."""

    name: str
    wishes: "Wishes"
    paper: "Paper"
    out: str | None = None

    def apply_to(self, work: Workspace) -> None:
        from kubik.el5.character.card_audit import audit_card
        from kubik.el5.creation.paper_hero import make_paper_hero

        name = _clean_name(self.name)
        path = _choose_path(name, self.out, self.wishes.force, work)
        hero = make_paper_hero(name, self.wishes, self.paper, work.library.el5)
        _write_new_card(hero, path, work, Saved(path_text(path)))
        for doubt in audit_card(hero, work.library.el5):
            work.warn(doubt)


class NewMonster(NamedTuple):
    """Makes an ordinary monster of the `level`, or one `like` another scaled to it.

    `numbers` then replace its own: by their flags' names, each with its place on a card.
    """

    name: str
    like: str | None = None
    level: int | None = None
    numbers: Mapping[str, tuple[str, object]] = NOTHING
    out: str | None = None
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        name = _clean_name(self.name)
        path = _choose_path(name, self.out, self.force, work)
        card = self._make_monster(name, work)
        for flag, (place, value) in self.numbers.items():
            data = dump(card)
            _set_monster_number(data, place, value, work)
            card = parse_typed_card(data, work.library, flag)
        _write_new_card(card, path, work, Saved(path_text(path)))

    def _make_monster(self, name: str, work: Workspace) -> BaseCard:
        from kubik.el5.character.card import Monster
        from kubik.el5.creation.new_monster import level_of, make_ordinary_monster, scale_monster

        rules = work.library.el5
        if self.like is None:
            return make_ordinary_monster(name, self.level or 0, rules)
        model = work.find(work.expand_one_name(self.like)).creature
        if not isinstance(model, Monster):
            raise KubikError(
                _("{name} is a hero, and only a monster can be the model.", name=model.shown_name),
                fix=advise_copying(self.like),
            )
        level = level_of(model, rules) if self.level is None else self.level
        return replace(scale_monster(model, level, rules), name=name, name_ru="")


def _set_monster_number(data: dict[str, Any], place: str, value: object, work: Workspace) -> None:
    """Sets a value in a card's data. An attack's goes to the first, which is made if need be."""
    from kubik.el5.creation.new_monster import make_ordinary_monster

    section, key = place.split(".")
    if section != "attacks":
        data.setdefault(section, {})[key] = value
        return
    if not data.get("attacks"):
        data["attacks"] = dump(make_ordinary_monster(data["name"], 0, work.library.el5))["attacks"]
    data["attacks"][0][key] = value


class NewFighter(NamedTuple):
    """Makes a Lost Worlds card: fresh from a booklet, or the heir of a dead one."""

    name: str
    booklet: str | None
    height: int | None = None
    heir_of: str | None = None
    out: str | None = None
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        name = _clean_name(self.name)
        path = _choose_path(name, self.out, self.force, work)
        if self.heir_of is None:
            card = self._make_fighter(name, self.booklet, work)
        else:
            card = self._make_heir(name, work.open(self.heir_of, own=False), path, work)
        _write_new_card(card, path, work, Saved(path_text(path)))

    def _make_fighter(self, name: str, booklet: str | None, work: Workspace) -> "Card":
        from kubik.lostworlds.card import Card

        if booklet is None:
            raise UsageError(_("{name} is missing.", name="--booklet"))
        booklet_id = work.library.booklets.vocabulary.find(booklet)
        return Card(name=name, booklet=booklet_id, height=self.height)

    def _make_heir(self, name: str, ancestor: Draft, path: Path, work: Workspace) -> "Card":
        """Returns the heir, and names them on the ancestor's card."""
        from kubik.lostworlds.advancement import make_heir

        dead, _booklet, rules = work.library.booklets.with_rules(ancestor.card)
        booklet = dead.booklet if self.booklet is None else self.booklet
        ancestor.card, heir = make_heir(dead, self._make_fighter(name, booklet, work), rules)
        if work.real_path(ancestor.own_path()) == work.real_path(path):
            raise UsageError(
                _("The heir cannot take the dead card's file."),
                fix=advise(_("Name another with {flag}."), flag=SuggestedFlag("--out")),
            )
        return heir


class CopyCard(NamedTuple):
    """Copies a card, with its comments and layout."""

    card: str
    name: str | None = None
    out: str | None = None
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        from kubik.storage.files.card_patching import patch_card

        loaded = work.read(self.card)
        twin = loaded.card
        if self.name is not None:
            twin = replace(twin, name=_clean_name(self.name), name_ru="")
        path = _choose_path(twin.shown_name, self.out, self.force, work)
        work.write(path, patch_card(loaded, twin, work.library))
        work.emit(Draft(path_text(path), twin), Saved(path_text(path), loaded.card.shown_name))


class SaveDocument(NamedTuple):
    """Saves a sheet or a fight's record, but never over a card. With no `text` it is removed.

    One that is saved again and again is `quiet`, and stays out of the journal.
    """

    path: Path
    text: str | None
    force: bool = False
    quiet: bool = False

    def apply_to(self, work: Workspace) -> None:
        check_name(self.path)
        if _holds_card(self.path, work):
            cause = _("This file is a card.")
            raise KubikError(cause, fix=_("Choose another name."), file=path_text(self.path))
        work.check_free(self.path, self.force)
        work.write(self.path, None if self.text is None else self.text.encode("utf-8", "replace"))
        if not self.quiet:
            work.emit(None, Saved(path_text(self.path)))


class SaveRecord(NamedTuple):
    """Saves a fight's record as any other document is saved. With no `text` it is removed.

    If the fight `goes_on` from what the file holds, whatever a person wrote in the file stays.
    """

    path: Path
    text: str | None
    force: bool = False
    goes_on: bool = False
    quiet: bool = False

    def apply_to(self, work: Workspace) -> None:
        SaveDocument(self.path, self.text, self.force, self.quiet).apply_to(work)
        fresh = work.written[self.path]
        if self.goes_on and fresh is not None:
            from kubik.storage.toml.rewriting import rewrite_toml

            work.write(self.path, rewrite_toml(work.contents(self.path), fresh.decode()))


class CopyTables(NamedTuple):
    """Writes copies of tables, and makes the folders that are missing."""

    copies: Mapping[Path, bytes]
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        for path, content in self.copies.items():
            if work.contents(path) is not None:
                work.check_free(path, self.force)
            work.write(path, content)
            work.emit(None, Saved(path_text(path)))


def _holds_card(path: Path, work: Workspace) -> bool:
    try:
        text = Text(work.contents(path) or b"", "")
        return is_card(parse_toml(text.content, ""))
    except KubikError:
        return False


def _clean_name(name: str) -> str:
    """Returns a card's name as it can be stored. Raises if it is empty or too long."""
    name = name.encode("utf-8", "replace").decode().strip()
    if not 0 < len(name) <= limits.NAME_LENGTH:
        raise UsageError(_("A name has from 1 to {n} characters.", n=limits.NAME_LENGTH))
    return name


def _choose_path(name: str, out: str | None, force: bool, work: Workspace) -> Path:
    """Returns a free path for a new card. `out` may be a folder, and may leave out `.toml`."""
    folder = os_path(out or "")
    if work.is_folder(folder):
        path = card_path(name, folder, work.root)
    else:
        path = add_toml_ending(out or "")
    work.check_free(path, force)
    return path


def _write_new_card(card: BaseCard, path: Path, work: Workspace, *events: Event) -> None:
    from kubik.storage.toml.writer import format_toml

    parse_card(dump(card), work.library, path_text(path))  # What could not be read is not written.
    work.write(path, format_toml(card).encode())
    work.emit(Draft(path_text(path), card), *events)
