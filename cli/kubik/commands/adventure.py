"""`kubik adventure`, `scene` and `read`."""

from typing import Annotated

from kubik.actions.adventure import (
    BeginAdventure,
    ClearReading,
    CloseAdventure,
    GoToScene,
    ReadToPlayers,
)
from kubik.commands.framework import command
from kubik.commands.options import DryRun, Json, argument, flag, whole_number_argument
from kubik.commands.session import Session
from kubik.core.i18n import N_
from kubik.queries.adventures import list_adventures, require_open_adventure
from kubik.queries.scenes import find_current_scene
from kubik.storage.files import CAMPAIGN
from kubik.views.adventure import adventure_json, shelf_json, show_scene_list, show_shelf
from kubik.views.plain import print_json


@command(
    N_("Begin an adventure, or list the scenes of the open one."),
    "kubik adventure crypt.md",
    "kubik adventure",
    details=N_("The word open may be left out. With none open, it lists those at hand."),
)
def open_adventure(
    session: Session,
    words: Annotated[
        list[str] | None, argument(N_("NAME"), N_("A Markdown file, or a word of a title."))
    ] = None,
    ready_made: Annotated[
        bool, flag("--ready-made", N_("Take four ready-made heroes into the party first."))
    ] = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    name = " ".join(words or ()).strip()
    if name:
        session.show(session.perform(BeginAdventure(name, ready_made), dry_run), as_json)
    elif session.workspace().load(CAMPAIGN).adventure.file:
        _list_scenes(session, as_json)
    else:
        _list_at_hand(session, as_json)


def _list_scenes(session: Session, as_json: bool) -> None:
    work = session.workspace()
    found = require_open_adventure(work)
    current = find_current_scene(found.adventure, work)
    if as_json:
        where = {"current": current.name if current else None}
        print_json(adventure_json(found.label, found.adventure) | where)
    else:
        show_scene_list(found.adventure, current, session.word_advice)


def _list_at_hand(session: Session, as_json: bool) -> None:
    adventures = list_adventures(session.workspace())
    if as_json:
        print_json({"adventures": shelf_json(adventures), "scenes": []})
    else:
        show_shelf(adventures, session.word_advice)


@command(N_("List this folder's adventures, and kubik's own."), "kubik adventure list")
def list_at_hand(session: Session, as_json: Json = False) -> None:
    _list_at_hand(session, as_json)


@command(
    N_("Close the adventure, and forget which of its steps are done."),
    "kubik adventure close",
    acts=True,
)
def close() -> CloseAdventure:
    return CloseAdventure()


@command(
    N_("Go to a scene of the adventure, or show where the party is."),
    "kubik scene 4",
    "kubik scene well",
    "kubik scene next",
    details=N_("Its steps are then on offer, just as they are shown."),
    acts=True,
)
def scene(
    words: Annotated[
        list[str] | None, argument(N_("NAME"), N_("Its key, a word of its name, or next."))
    ] = None,
) -> GoToScene:
    return GoToScene(" ".join(words or ()).strip())


@command(
    N_("Put the scene's read-aloud text on the players' screen."),
    "kubik read",
    "kubik read 2",
    acts=True,
)
def read(
    number: Annotated[
        int | None, whole_number_argument(N_("Which of the scene's texts; by default all."), 1)
    ] = None,
    clear: Annotated[bool, flag("--clear", N_("Take the text off the players' screen."))] = False,
) -> ReadToPlayers | ClearReading:
    return ClearReading() if clear else ReadToPlayers(number)
