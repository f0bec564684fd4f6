"""`kubik hero new`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from kubik import limits
from kubik.commands.changing import open_drafts, own_path, writes_of
from kubik.commands.framework import command
from kubik.commands.games import presenter
from kubik.commands.hero.naming import Out, card_path, checked_name
from kubik.commands.options import (
    DryRun,
    Faces,
    Json,
    Seed,
    argument,
    flag,
    integer,
    option,
    shell_word,
)
from kubik.commands.settings import open_library
from kubik.errors import UsageError
from kubik.fields import BaseCard
from kubik.i18n import N_, _, ngettext
from kubik.storage.cards import parse_card
from kubik.storage.library import Library
from kubik.storage.saving import Write, new_file, real, transact
from kubik.storage.schema import dump
from kubik.storage.text import shown
from kubik.storage.toml_writer import toml_text
from kubik.views.changes import saved_line
from kubik.views.plain import paragraph, print_json, say


@command(
    N_("Make a card for either game."),
    "kubik hero new Borin",
    "kubik hero new Mira --race elf --role mage --level 3",
    "kubik hero new Kenji --booklet samurai",
    details=N_(
        "On a terminal, without --role, kubik leads you through the rulebook's nine steps. With "
        "--role it asks nothing, and rerolls until the role's minimums are met.\n"
        "--dice takes 55 faces: four for each characteristic, four for money, then one each for "
        "character points, life and crystals."
    ),
)
def new(
    name: Annotated[str, argument(N_("NAME"), N_("The character's name."))],
    race: Annotated[
        str | None, option("--race", N_("RACE"), N_("The race; human by default."))
    ] = None,
    role: Annotated[
        str | None, option("--role", N_("ROLE"), N_("The role; by default, what suits the rolls."))
    ] = None,
    alignment: Annotated[
        str | None,
        option("--alignment", N_("ALIGNMENT"), N_("The alignment; by default, the first allowed.")),
    ] = None,
    level: Annotated[
        int | None, integer("--level", N_("Start at this level."), 0, limits.LEVEL)
    ] = None,
    skills: Annotated[
        list[str] | None,
        option("--skill", N_("SKILL=N"), N_("Put starting units here. May be repeated.")),
    ] = None,
    spells: Annotated[
        list[str] | None,
        option("--spell", N_("SPELL"), N_("Prefer this starting spell. May be repeated.")),
    ] = None,
    no_kit: Annotated[bool, flag("--no-kit", N_("Buy nothing, and keep the money."))] = False,
    booklet: Annotated[
        str | None,
        option("--booklet", N_("NAME"), N_("Make a Lost Worlds card with this booklet.")),
    ] = None,
    height: Annotated[
        int | None, integer("--height", N_("Lost Worlds: a height other than the booklet's."), 0)
    ] = None,
    heir_of: Annotated[
        str | None, option("--heir-of", N_("CARD"), N_("Lost Worlds: inherit a dead card's On."))
    ] = None,
    out: Out = None,
    faces: Faces = None,
    seed: Seed = None,
    force: Annotated[
        bool, flag("--force", N_("Overwrite the file, and overrule the rules."))
    ] = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    name, library = checked_name(name), open_library()
    path = card_path(name, out)
    new_file(path, b"", force)  # Refuses before any question is asked.
    notes: list[str] = []
    card: BaseCard
    if booklet is not None or heir_of is not None or height is not None:
        if no_kit or any(
            v is not None for v in (race, role, alignment, level, skills, spells, faces)
        ):
            raise UsageError(
                _("These flags belong to different games."),
                fix=_(
                    "--booklet, --height and --heir-of are for Lost Worlds, which takes no others."
                ),
            )
        card = transact(
            lambda: _fighter(name, booklet, height, heir_of, path, force, library), dry_run
        )
        notes += _inheritance(card, path)
    else:
        from kubik.commands.hero.making import Wishes, make_hero

        wishes = Wishes(
            race, role, alignment, level or 0, skills or [], spells or [], not no_kit, force
        )
        card = make_hero(name, wishes, faces, seed, library.el5, notes, may_ask=not as_json)
        transact(lambda: (None, [_card_file(card, path, force, library)]), dry_run)
    if as_json:
        print_json(
            {
                "path": shown(path),
                "card": dump(card, whole=True),
                "notes": notes,
                "dry_run": dry_run,
            }
        )
        return
    from kubik.views.sheet_terminal import show_sheet

    sheet = presenter(card, library).sheet()
    if card.game == "el5":
        show_sheet(sheet)
        say()
    else:
        paragraph(f"{sheet.title} — {sheet.subtitle}", "bold")
    for note in notes:
        paragraph(note)
    paragraph(saved_line(shown(path), dry_run))


def _card_file(card: BaseCard, path: Path, force: bool, library: Library) -> Write:
    parse_card(dump(card), library, shown(path))  # A card that could not be read is not written.
    return new_file(path, toml_text(card).encode(), force)


def _fighter(
    name: str,
    booklet: str | None,
    height: int | None,
    heir_of: str | None,
    path: Path,
    force: bool,
    library: Library,
) -> tuple[BaseCard, Sequence[Write]]:
    from kubik.commands.games.lostworlds import with_rules
    from kubik.lostworlds.advancement import inherit
    from kubik.lostworlds.card import Card

    drafts = open_drafts([] if heir_of is None else [heir_of], library)
    dead = [with_rules(draft.card, library)[0] for draft in drafts]
    if booklet is None and not dead:
        raise UsageError(_("{name} is missing.", name="--booklet"))
    id = dead[0].booklet if booklet is None else library.booklets.vocabulary.find(booklet)
    card = Card(name=name, booklet=id, height=height)
    for draft, ancestor in zip(drafts, dead, strict=True):
        draft.card, card = inherit(ancestor, card, library.booklets.rules)
        if real(own_path(draft.loaded)) == real(path):
            raise UsageError(
                _("The heir cannot take the dead card's file."), fix=_("Name another with --out.")
            )
    return card, [_card_file(card, path, force, library), *writes_of(drafts, library)]


def _inheritance(card: BaseCard, path: Path) -> list[str]:
    free: int = getattr(card, "free_raises", 0)
    note = ngettext(
        "Inherited On gives {n} free raise: kubik advance {card}",
        "Inherited On gives {n} free raises: kubik advance {card}",
        free,
        card=shell_word(shown(path)),
    )
    return [note] if free else []
