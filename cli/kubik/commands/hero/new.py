"""`kubik hero new` and `copy`."""

from typing import Annotated

from kubik import limits
from kubik.actions.new_files import CopyCard, NewFighter, NewHero
from kubik.commands.framework import command
from kubik.commands.options import (
    CardArgument,
    Faces,
    Json,
    Overwrite,
    Seed,
    argument,
    flag,
    integer,
    option,
)
from kubik.commands.prompts import on_terminal
from kubik.commands.session import Session
from kubik.errors import UsageError
from kubik.i18n import N_, _

Out = Annotated[
    str | None,
    option("--out", N_("FILE"), N_("The file to write; by default, the name in small letters.")),
]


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
    acts=True,
    rolls=True,
)
def new(
    session: Session,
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
    force: Annotated[
        bool, flag("--force", N_("Overwrite the file, and overrule the rules."))
    ] = False,
    faces: Faces = None,
    seed: Seed = None,
    as_json: Json = False,
) -> NewHero | NewFighter:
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
        return NewFighter(name, booklet, height, heir_of, out, force)
    from kubik.el5.new_hero import Chooser, Wishes

    chooser = Chooser(session.library.el5)
    if role is None and not as_json and on_terminal():
        from kubik.commands.hero.guide import Guide

        chooser = Guide(session.library, seeded=seed is not None)
    wishes = Wishes(
        race, role, alignment, level or 0, skills or (), spells or (), not no_kit, force
    )
    return NewHero(name, wishes, chooser, out)


@command(
    N_("Copy a card, such as a ready-made one, under a new name."),
    "kubik hero copy goblin Snaga",
    "kubik hero copy ragna",
    acts=True,
)
def copy(
    card: CardArgument,
    name: Annotated[
        str | None, argument(N_("NAME"), N_("The copy's name; the same by default."))
    ] = None,
    out: Out = None,
    force: Overwrite = False,
) -> CopyCard:
    if name and name.lower().endswith(".toml") and out is None:
        name, out = None, name
    return CopyCard(card, name, out, force)
