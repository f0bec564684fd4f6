"""The one way in which commands change cards: all of them or none, and with a report."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kubik.commands.cards import as_hero, open_card
from kubik.commands.games import presenter
from kubik.commands.options import shell_word
from kubik.commands.settings import open_library
from kubik.errors import KubikError, UsageError
from kubik.fields import BaseCard
from kubik.i18n import _
from kubik.storage.cards import Loaded
from kubik.storage.library import Library
from kubik.storage.saving import Write, real, transact
from kubik.views.changes import Report, counted_fights, reports_json, show_reports
from kubik.views.plain import print_json

if TYPE_CHECKING:
    from kubik.el5.card import Hero
    from kubik.el5.rulebook import Rulebook


@dataclass
class Draft:
    """A card being changed. `notes` explain the change, and `hints` say what comes next."""

    loaded: Loaded
    card: BaseCard
    notes: list[str] = field(default_factory=list)
    hints: list[str] = field(default_factory=list)

    @property
    def word(self) -> str:
        """The card as it can be typed in a suggested command."""
        return shell_word(self.loaded.source.label.removesuffix(".toml"))


def own_path(loaded: Loaded) -> Path:
    """The card's file; a ready-made card has none that may be changed."""
    if loaded.source.path is None:
        raise KubikError(
            _("“{name}” is a ready-made card, and those never change.", name=loaded.source.label),
            fix=_("Make your own: kubik hero copy {name} NAME", name=loaded.source.label),
        )
    return loaded.source.path


def open_drafts(typed: Sequence[str], library: Library) -> list[Draft]:
    drafts = [Draft(loaded := open_card(each, library), loaded.card) for each in typed]
    paths = [real(path) for draft in drafts if (path := draft.loaded.source.path)]
    if len(set(paths)) < len(paths):
        raise UsageError(_("The same card is named twice."), fix=_("Name each card once."))
    return drafts


def writes_of(drafts: Sequence[Draft], library: Library) -> list[Write]:
    writes = []
    for draft in drafts:
        raw = after = draft.loaded.source.text.raw
        if draft.card != draft.loaded.card:
            from kubik.storage.card_patching import edited

            own_path(draft.loaded)
            after = edited(draft.loaded, draft.card, library)
        if draft.loaded.source.path:
            writes.append(Write(draft.loaded.source.path, raw, after))
    return writes


def report_of(draft: Draft, library: Library) -> Report:
    before, after = presenter(draft.loaded.card, library), presenter(draft.card, library)
    return Report(
        draft.card.name,
        draft.card.shown_name,
        draft.loaded.source.label,
        {**before.facts(), **counted_fights(draft.loaded.card)},
        {**after.facts(), **counted_fights(draft.card)},
        draft.notes,
        [*after.hints(), *draft.hints],
    )


def save_changes(
    typed: Sequence[str], library: Library, change: Callable[[list[Draft]], None], dry_run: bool
) -> list[Report]:
    """`change` sets each draft's `card`. It runs again if another writer gets in first."""

    def plan() -> tuple[list[Report], list[Write]]:
        drafts = open_drafts(typed, library)
        change(drafts)
        writes = writes_of(drafts, library)
        return [report_of(draft, library) for draft in drafts], writes

    return transact(plan, dry_run)


def tell(reports: Sequence[Report], dry_run: bool, as_json: bool, **more: Any) -> None:
    if as_json:
        print_json(reports_json(reports, dry_run) | more)
    else:
        show_reports(reports, dry_run)


def change_hero(
    typed: str,
    change: Callable[["Hero", "Rulebook", list[str]], "Hero"],
    dry_run: bool,
    as_json: bool,
) -> None:
    """Changes one Enchanted Land hero. `change` may add notes to the list that it is given."""
    from kubik.el5.pools import settled

    library = open_library()

    def apply(drafts: list[Draft]) -> None:
        (draft,) = drafts
        hero = as_hero(draft.card)
        own_path(draft.loaded)
        draft.card = settled(change(hero, library.el5, draft.notes), library.el5)

    tell(save_changes([typed], library, apply, dry_run), dry_run, as_json)
