"""`kubik hero list`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from kubik.commands.framework import command
from kubik.commands.options import Json, argument, flag
from kubik.commands.session import Session
from kubik.core.errors import KubikError, flatten
from kubik.core.i18n import N_, _
from kubik.storage.files.cards import Loaded, cards_in, read_card
from kubik.storage.locating import CARD_FOLDERS, read_file, read_ready_made, ready_made
from kubik.storage.text import is_folder, os_path
from kubik.views.errors import as_json as error_json
from kubik.views.errors import warn
from kubik.views.plain import paragraph, print_json
from kubik.views.presenter import card_json, presenter


def _gathered(places: list[str], session: Session, problems: list[KubikError]) -> Iterator[Loaded]:
    for place in session.workspace().spread(places):
        if not is_folder(os_path(place)):
            yield session.read(place)
            continue
        for path in cards_in(os_path(place)):
            try:
                yield read_card(read_file(path), session.library)
            except KubikError as error:
                problems.append(flatten(error)[0])


@command(N_("Show the party in one table."), "kubik hero list", "kubik hero list --ready-made")
def list_cards(
    session: Session,
    places: Annotated[
        list[str] | None, argument(N_("CARD|DIR"), N_("Cards or folders; this folder by default."))
    ] = None,
    shipped: Annotated[
        bool, flag("--ready-made", N_("List the cards that come with kubik."))
    ] = False,
    as_json: Json = False,
) -> None:
    library = session.library
    problems: list[KubikError] = []
    cards = list(_gathered(places or ([] if shipped else ["."]), session, problems))
    if shipped:
        cards += [read_card(read_ready_made(*each), library) for each in ready_made(CARD_FOLDERS)]
    for problem in problems:
        warn(problem)
    if as_json:
        print_json(
            {
                "cards": [card_json(each, library) for each in cards],
                "problems": [*map(error_json, problems)],
            }
        )
        return
    if not cards:
        paragraph(_("There are no cards here. Make one with kubik hero new, or see --ready-made."))
    from kubik.views.sheet_terminal import show_grids

    grids = []
    for game in dict.fromkeys(each.card.game for each in cards):
        members = [
            (each, presenter(each.card, library)) for each in cards if each.card.game == game
        ]
        rows = [
            [
                Path(each.source.label).name.removesuffix(".toml"),
                each.card.shown_name,
                *view.summary_row(),
            ]
            for each, view in members
        ]
        grids.append(members[0][1].summary_grid(rows))
    show_grids(grids)
