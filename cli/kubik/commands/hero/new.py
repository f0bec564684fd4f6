"""`kubik hero new` and `copy`."""

from collections.abc import Mapping
from typing import Annotated

from kubik.actions.new_files import CopyCard, NewFighter, NewHero, NewMonster, TypeInHero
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
from kubik.commands.session import Session
from kubik.core import limits
from kubik.core.advice import SuggestedFlag, advise
from kubik.core.errors import UsageError
from kubik.core.i18n import N_, _
from kubik.core.numerals import parse_whole
from kubik.prompt.questions import is_on_terminal

# The dice of the nine steps. Those that --auto throws for levels may be left to kubik.
_CREATION_DICE = 55
# Where on a monster's card each flag's value goes.
_MONSTER_KEYS = {
    "--ac": "monster.armor_class",
    "--attack": "attacks.attack",
    "--damage": "attacks.damage",
    "--inflicts": "attacks.inflicts",
    "--reward": "monster.reward",
    "--time-factor": "monster.time_factor",
    "--life": "life.maximum",
    "--crystals": "crystals.maximum",
}
Out = Annotated[
    str | None,
    option("--out", N_("FILE"), N_("The file to write; by default, the name in small letters.")),
]


@command(
    N_("Make a card for either game."),
    "kubik hero new Borin",
    "kubik hero new Mira --race elf --role mage --level 3",
    "kubik hero new Oleg --role knight --level 5 --auto",
    "kubik hero new Olga --paper",
    "kubik hero new Gnash --monster --like orc --level 7",
    "kubik hero new Slime --monster --life 90 --ac 8,8,4 --damage 10-20",
    "kubik hero new Kenji --booklet samurai",
    details=N_(
        "On a terminal, without --role, kubik leads you through the rulebook's nine steps. With "
        "--role it asks nothing, and rerolls until the role's minimums are met.\n"
        "--dice takes 55 faces: four for each characteristic, four for money, then one each for "
        "character points, life and crystals.\n"
        "A hero on paper is asked for on a terminal, unless --stats is given. There --skill may "
        "add knowledge and a status, sword=6/2/expert, and a pool what is left of it, 70/90.\n"
        "A monster starts as an ordinary one of its level, or as --like scaled to that level."
    ),
    acts=True,
    rolls=_CREATION_DICE,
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
    auto: Annotated[
        bool, flag("--auto", N_("Ready to play: choices made, teachers paid, gear bought."))
    ] = False,
    paper: Annotated[
        bool, flag("--paper", N_("Type in a hero from paper, with no rolling."))
    ] = False,
    stats: Annotated[
        str | None, option("--stats", "N,N…", N_("Paper: the twelve characteristics, in order."))
    ] = None,
    xp: Annotated[int | None, integer("--xp", N_("Paper: the experience."), 0)] = None,
    coins: Annotated[str | None, option("--coins", N_("AMOUNT"), N_("Paper: the money."))] = None,
    items: Annotated[
        list[str] | None,
        option("--item", N_("ITEM"), N_("Paper: a thing, or torch*3. May be repeated.")),
    ] = None,
    character: Annotated[
        str | None, option("--character", "N", N_("Paper: character points."))
    ] = None,
    life: Annotated[str | None, option("--life", "N", N_("Paper or monster: life."))] = None,
    crystals: Annotated[
        str | None, option("--crystals", "N", N_("Paper or monster: crystals."))
    ] = None,
    monster: Annotated[bool, flag("--monster", N_("Make a monster."))] = False,
    like: Annotated[
        str | None, option("--like", N_("CARD"), N_("Monster: start from this one."))
    ] = None,
    armor_class: Annotated[
        str | None, option("--ac", "N,N,N", N_("Monster: the armour classes."))
    ] = None,
    attack: Annotated[
        int | None, integer("--attack", N_("Monster: its first strike's attack."))
    ] = None,
    damage: Annotated[
        str | None, option("--damage", "N-N", N_("Monster: its first strike's damage."))
    ] = None,
    inflicts: Annotated[
        str | None,
        option("--inflicts", N_("NAME"), N_("Monster: a condition that this strike leaves.")),
    ] = None,
    time_factor: Annotated[
        int | None, integer("--time-factor", N_("Monster: the time factor."), 1)
    ] = None,
    reward: Annotated[
        int | None, integer("--reward", N_("Monster: the experience for a kill."))
    ] = None,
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
) -> NewHero | TypeInHero | NewMonster | NewFighter:
    if armor_class and parse_whole(armor_class) is not None:
        armor_class = f"{armor_class},{armor_class},{armor_class}"
    lost_worlds_flags = {"--booklet": booklet, "--height": height, "--heir-of": heir_of}
    monster_flags = {
        "--monster": monster,
        "--like": like,
        "--ac": armor_class,
        "--attack": attack,
        "--damage": damage,
        "--inflicts": inflicts,
        "--reward": reward,
        "--time-factor": time_factor,
    }
    paper_flags = {
        "--paper": paper,
        "--stats": stats,
        "--xp": xp,
        "--coins": coins,
        "--item": items,
        "--character": character,
    }
    pool_flags = {"--life": life, "--crystals": crystals}
    hero_flags = {
        "--race": race,
        "--role": role,
        "--alignment": alignment,
        "--skill": skills,
        "--spell": spells,
    }
    rolling_flags = {"--auto": auto, "--no-kit": no_kit, "--dice": faces}
    if _list_given(lost_worlds_flags):
        _refuse_el5_flags(
            monster_flags
            | paper_flags
            | pool_flags
            | hero_flags
            | rolling_flags
            | {"--level": level}
        )
        return NewFighter(name, booklet, height, heir_of, out, force)
    _refuse_together(monster_flags, paper_flags | hero_flags | rolling_flags)
    if _list_given(monster_flags):
        values = _gather_monster_values(monster_flags | pool_flags)
        return NewMonster(name, like, level, values, out, force)

    from kubik.el5.creation.new_hero import Wishes
    from kubik.el5.creation.typed_lists import split_skills

    skills = [skill for text in skills or () for skill in split_skills(text)]
    wishes = Wishes(
        race, role, alignment, level or 0, skills, spells or (), not no_kit, force, auto
    )
    may_ask = not as_json and is_on_terminal()
    _refuse_together(paper_flags | pool_flags, rolling_flags)
    if _list_given(paper_flags | pool_flags):
        from kubik.el5.creation.paper_hero import Paper
        from kubik.el5.items.lists import parse_list

        things = [
            entry for text in items or () for entry in parse_list([text], session.library.el5)
        ]
        pools = {"life": life, "crystals": crystals, "character": character}
        from_paper = Paper(stats, pools, xp, coins, things)
        if stats is None and may_ask:
            from kubik.commands.hero.paper_questions import ask_for_paper_hero

            wishes, from_paper = ask_for_paper_hero(wishes, from_paper, session.library.el5)
        return TypeInHero(name, wishes, from_paper, out)
    if role is None and may_ask and not auto:
        from kubik.commands.hero.guide import Guide

        return NewHero(name, wishes, out, Guide(session.library, seeded=seed is not None).lead)
    return NewHero(name, wishes, out)


def _list_given(flags: Mapping[str, object]) -> list[str]:
    """Returns the names of the flags that were given. A 0 counts as given."""
    return [name for name, value in flags.items() if value is not None and value is not False]


def _refuse_together(some: Mapping[str, object], others: Mapping[str, object]) -> None:
    first = _list_given(some)
    second = _list_given(others)
    if first and second:
        raise UsageError(_("{first} does not go with {second}.", first=first[0], second=second[0]))


def _refuse_el5_flags(flags: Mapping[str, object]) -> None:
    if _list_given(flags):
        fix = advise(
            _("{booklet}, {height} and {heir_of} are for Lost Worlds, which takes no others."),
            booklet=SuggestedFlag("--booklet"),
            height=SuggestedFlag("--height"),
            heir_of=SuggestedFlag("--heir-of"),
        )
        raise UsageError(_("These flags belong to different games."), fix=fix)


def _gather_monster_values(flags: Mapping[str, object]) -> dict[str, tuple[str, object]]:
    """Returns, for each given flag that sets a value of a monster, its key and that value."""
    return {
        name: (key, flags[name]) for name, key in _MONSTER_KEYS.items() if flags[name] is not None
    }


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
        out = name
        name = None
    return CopyCard(card, name, out, force)
