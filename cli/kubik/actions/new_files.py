"""New cards, and the other files that are written whole: sheets, records and copies of tables."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from kubik.core import limits
from kubik.core.errors import KubikError, UsageError
from kubik.core.events import Event
from kubik.core.fields import NOTHING, BaseCard
from kubik.core.i18n import _
from kubik.storage.files.cards import card_as_typed, is_card, parse_card
from kubik.storage.identity import real
from kubik.storage.locating import card_path, with_ending
from kubik.storage.text import Text, check_name, is_folder, os_path, shown
from kubik.storage.toml.schema import dump
from kubik.storage.toml.syntax import parse_toml
from kubik.workspace.drafts import Draft
from kubik.workspace.events import Saved
from kubik.workspace.workspace import Workspace

if TYPE_CHECKING:
    from kubik.el5.creation.new_hero import Chooser, Wishes
    from kubik.el5.creation.paper_hero import Paper


class NewHero(NamedTuple):
    """The `chooser` answers what the `wishes` leave open."""

    name: str
    wishes: "Wishes"
    chooser: "Chooser"
    out: str | None = None

    def apply_to(self, work: Workspace) -> None:
        from kubik.el5.creation.new_hero import make_hero

        name = _checked_name(self.name)
        path = _free_path(name, self.out, self.wishes.force, work)
        hero, events = make_hero(name, self.wishes, self.chooser, work.dice)
        _create(hero, path, work, *events, Saved(shown(path)))


class TypeInHero(NamedTuple):
    """What the rules would not have given the hero stands, with a warning."""

    name: str
    wishes: "Wishes"
    paper: "Paper"
    out: str | None = None

    def apply_to(self, work: Workspace) -> None:
        from kubik.el5.character.card_audit import doubts
        from kubik.el5.creation.paper_hero import typed_in

        name = _checked_name(self.name)
        path = _free_path(name, self.out, self.wishes.force, work)
        hero = typed_in(name, self.wishes, self.paper, work.library.el5)
        _create(hero, path, work, Saved(shown(path)))
        for doubt in doubts(hero, work.library.el5):
            work.warn(doubt)


class NewMonster(NamedTuple):
    """An ordinary monster of the `level`, or one `like` another scaled to it.

    `numbers` then replace its own: by their flags' names, each with its place on a card.
    """

    name: str
    like: str | None = None
    level: int | None = None
    numbers: Mapping[str, tuple[str, object]] = NOTHING
    out: str | None = None
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        from kubik.el5.character.card import Monster
        from kubik.el5.creation.new_monster import level_of, ordinary_monster, scaled

        rules, name = work.library.el5, _checked_name(self.name)
        path = _free_path(name, self.out, self.force, work)
        card: BaseCard = ordinary_monster(name, self.level or 0, rules)
        if self.like is not None:
            if not isinstance(model := work.find(work.one(self.like)).creature, Monster):
                raise KubikError(
                    _("{name} is a hero, and --like is for monsters.", name=model.shown_name),
                    fix=_("Make your own: kubik hero copy {name} NAME", name=self.like),
                )
            level = level_of(model, rules) if self.level is None else self.level
            card = replace(scaled(model, level, rules), name=name, name_ru="")
        for flag, (place, value) in self.numbers.items():
            data, (section, key) = dump(card), place.split(".")
            if section == "attacks":
                data[section] = data.get(section) or dump(ordinary_monster(name, 0, rules))[section]
            table = data[section][0] if section == "attacks" else data.setdefault(section, {})
            table[key] = value
            card = card_as_typed(data, work.library, flag)
        _create(card, path, work, Saved(shown(path)))


class NewFighter(NamedTuple):
    """A Lost Worlds card: fresh from a booklet, or the heir of a dead one."""

    name: str
    booklet: str | None
    height: int | None = None
    heir_of: str | None = None
    out: str | None = None
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        from kubik.lostworlds.advancement import inherit
        from kubik.lostworlds.card import Card

        name, booklets = _checked_name(self.name), work.library.booklets
        path = _free_path(name, self.out, self.force, work)
        ancestor = None if self.heir_of is None else work.open(self.heir_of, own=False)
        dead = ancestor and booklets.with_rules(ancestor.card)[0]
        if (booklet := dead.booklet if dead and self.booklet is None else self.booklet) is None:
            raise UsageError(_("{name} is missing.", name="--booklet"))
        card = Card(name=name, booklet=booklets.vocabulary.find(booklet), height=self.height)
        if ancestor and dead:
            ancestor.card, card = inherit(dead, card, booklets.rules)
            if real(ancestor.own_path()) == real(path):
                raise UsageError(
                    _("The heir cannot take the dead card's file."),
                    fix=_("Name another with --out."),
                )
        _create(card, path, work, Saved(shown(path)))


class CopyCard(NamedTuple):
    """The copy keeps the original's comments and layout."""

    card: str
    name: str | None = None
    out: str | None = None
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        from kubik.storage.files.card_patching import edited

        loaded = work.read(self.card)
        twin = loaded.card
        if self.name is not None:
            twin = replace(twin, name=_checked_name(self.name), name_ru="")
        path = _free_path(twin.shown_name, self.out, self.force, work)
        work.write(path, edited(loaded, twin, work.library))
        work.tell(Draft(shown(path), twin), Saved(shown(path), loaded.card.shown_name))


class SaveDocument(NamedTuple):
    """A sheet or a fight's record, which never replaces a card. With no `text` it is removed.

    One that is saved again and again is `quiet`, and stays out of the journal.
    """

    path: Path
    text: str | None
    force: bool = False
    quiet: bool = False

    def apply_to(self, work: Workspace) -> None:
        check_name(self.path)
        holds_a_card = False
        with suppress(KubikError):
            holds_a_card = is_card(
                parse_toml(Text(work.contents(self.path) or b"", "").content, "")
            )
        if holds_a_card:
            cause = _("This file is a card.")
            raise KubikError(cause, fix=_("Choose another name."), file=shown(self.path))
        work.check_free(self.path, self.force)
        work.write(self.path, None if self.text is None else self.text.encode("utf-8", "replace"))
        if not self.quiet:
            work.tell(None, Saved(shown(self.path)))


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
    """Folders that are missing are made."""

    copies: Mapping[Path, bytes]
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        for path, content in self.copies.items():
            if work.contents(path) is not None:
                work.check_free(path, self.force)
            work.write(path, content)
            work.tell(None, Saved(shown(path)))


def _checked_name(name: str) -> str:
    name = name.encode("utf-8", "replace").decode().strip()
    if not 0 < len(name) <= limits.NAME_LENGTH:
        raise UsageError(_("A name has from 1 to {n} characters.", n=limits.NAME_LENGTH))
    return name


def _free_path(name: str, out: str | None, force: bool, work: Workspace) -> Path:
    """`out` may be a folder, and may leave out `.toml`."""
    path = os_path(out or "")
    path = card_path(name, path) if is_folder(path) else with_ending(out or "")
    work.check_free(path, force)
    return path


def _create(card: BaseCard, path: Path, work: Workspace, *events: Event) -> None:
    from kubik.storage.toml.writer import toml_text

    parse_card(dump(card), work.library, shown(path))  # What could not be read is not written.
    work.write(path, toml_text(card).encode())
    work.tell(Draft(shown(path), card), *events)
