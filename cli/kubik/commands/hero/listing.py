"""`kubik hero list`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from kubik.commands.framework import command
from kubik.commands.options import Json, argument, flag
from kubik.commands.session import Session
from kubik.core.errors import KubikError, flatten_errors
from kubik.core.i18n import N_, _
from kubik.storage.files.cards import LoadedCard, read_card
from kubik.storage.locating import CARD_FOLDERS, list_ready_made, read_file, read_ready_made
from kubik.storage.paths import os_path
from kubik.storage.tables.library import Library
from kubik.views.errors import error_json, warn
from kubik.views.hints import advise_on_no_cards
from kubik.views.plain import paragraph, print_json
from kubik.views.presenter import card_json, make_presenter
from kubik.workspace.sources import RETIRED_FOLDER


def _read_cards(
    places: list[str], session: Session, problems: list[KubikError]
) -> Iterator[LoadedCard]:
    """Yields the named cards and those in the named folders.

    A broken card in a folder adds its first error to `problems`; a named one raises it.
    """
    work = session.workspace()
    for place in work.expand_names(places):
        if work.is_folder(os_path(place)):
            yield from _read_folder(os_path(place), session, problems)
        else:
            yield session.read(place)


def _read_folder(
    folder: Path, session: Session, problems: list[KubikError]
) -> Iterator[LoadedCard]:
    work = session.workspace()
    for path in work.list_cards(folder):
        try:
            yield read_card(read_file(path, work.root), session.library)
        except KubikError as error:
            problems.append(flatten_errors(error)[0])


@command(N_("Show the party in one table."), "kubik hero list", "kubik hero list --ready-made")
def show_list(
    session: Session,
    places: Annotated[
        list[str] | None, argument(N_("CARD|DIR"), N_("Cards or folders; this folder by default."))
    ] = None,
    shipped: Annotated[
        bool, flag("--ready-made", N_("List the cards that come with kubik."))
    ] = False,
    retired: Annotated[bool, flag("--retired", N_("List the cards that were put away."))] = False,
    as_json: Json = False,
) -> None:
    library = session.library
    problems: list[KubikError] = []
    if not places and not shipped and not retired:
        places = ["."]
    cards = list(_read_cards(places or [], session, problems))
    if retired:
        cards += _read_folder(RETIRED_FOLDER, session, problems)
    if shipped:
        cards += [
            read_card(read_ready_made(*each), library) for each in list_ready_made(CARD_FOLDERS)
        ]
    for problem in problems:
        warn(problem)
    if as_json:
        print_json(
            {
                "cards": [card_json(loaded, library) for loaded in cards],
                "problems": [error_json(problem) for problem in problems],
            }
        )
        return
    if not cards and retired:
        paragraph(_("No card has been put away here."))
    elif not cards:
        paragraph(session.word_advice(advise_on_no_cards()))
    _show_summaries(cards, library)


def _show_summaries(cards: list[LoadedCard], library: Library) -> None:
    """Shows a table for each game, with a row for each of its cards."""
    from kubik.views.sheet_terminal import show_grids

    cards_by_game: dict[str, list[LoadedCard]] = {}
    for loaded in cards:
        cards_by_game.setdefault(loaded.card.game, []).append(loaded)
    grids = []
    for members in cards_by_game.values():
        views = [make_presenter(loaded.card, library) for loaded in members]
        rows = []
        for loaded, view in zip(members, views, strict=True):
            file_name = Path(loaded.source.label).name.removesuffix(".toml")
            rows.append([file_name, loaded.card.shown_name, *view.summary_row()])
        grids.append(views[0].summary_grid(rows))
    show_grids(grids)
