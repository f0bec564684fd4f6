"""`kubik hero copy`."""

from dataclasses import replace
from typing import Annotated

from kubik.commands.cards import CardArgument, open_card
from kubik.commands.framework import command
from kubik.commands.hero.naming import Out, card_path, checked_name
from kubik.commands.options import DryRun, Json, Overwrite, argument
from kubik.commands.settings import open_library
from kubik.i18n import N_, _
from kubik.storage.card_patching import edited
from kubik.storage.saving import new_file, transact
from kubik.storage.schema import dump
from kubik.storage.text import shown
from kubik.views.changes import saved_line
from kubik.views.plain import paragraph, print_json


@command(
    N_("Copy a card, such as a ready-made one, under a new name."),
    "kubik hero copy goblin Snaga",
    "kubik hero copy ragna",
)
def copy(
    card: CardArgument,
    name: Annotated[
        str | None, argument(N_("NAME"), N_("The copy's name; the same by default."))
    ] = None,
    out: Out = None,
    force: Overwrite = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    library = open_library()
    loaded = open_card(card, library)
    if name and name.lower().endswith(".toml") and out is None:
        name, out = None, name
    twin = (
        loaded.card if name is None else replace(loaded.card, name=checked_name(name), name_ru="")
    )
    path = card_path(twin.shown_name, out)
    transact(lambda: (None, [new_file(path, edited(loaded, twin, library), force)]), dry_run)
    if as_json:
        print_json({"path": shown(path), "card": dump(twin, whole=True), "dry_run": dry_run})
    else:
        paragraph(
            _("{name} is a copy of {card}.", name=twin.shown_name, card=loaded.card.shown_name)
        )
        paragraph(saved_line(shown(path), dry_run))
