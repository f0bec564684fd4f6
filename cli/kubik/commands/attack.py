"""`kubik attack` and `kubik hero cast`."""

from typing import Annotated

from kubik.actions.attack import Cast, StrikeOnce
from kubik.commands.framework import command
from kubik.commands.options import (
    CardArgument,
    DryRun,
    Faces,
    Json,
    Overrule,
    Seed,
    argument,
    flag,
    integer,
    option,
)
from kubik.commands.session import Session
from kubik.core.advice import advise, suggest_command
from kubik.core.errors import UsageError
from kubik.core.i18n import N_, _

# The faces of --dice that must be there. Nobody owns a die for every range of damage, so its face
# may be left to the computer.
_FACES_NEEDED = 2


@command(
    N_("Strike one blow in Enchanted Land."),
    "kubik attack ragna goblin",
    "kubik attack elwin orc --with spark",
    "kubik attack --ac -1 --attack 4 --dice 5,2",
    details=N_(
        "--dice takes the two dice of the roll to hit. After a hit a third face, from 1 up, may "
        "give the damage within its range; without it kubik rolls the damage."
    ),
)
def attack(
    session: Session,
    attacker: Annotated[str | None, argument(N_("ATTACKER"), N_("The card that strikes."))] = None,
    targets: Annotated[
        list[str] | None,
        argument(N_("TARGET"), N_("The card that is struck; some strikes take several.")),
    ] = None,
    weapon: Annotated[
        str | None, option("--with", N_("WHAT"), N_("An equipped weapon, a spell or a technique."))
    ] = None,
    armor_class: Annotated[
        int | None, integer("--ac", N_("The armour class, in place of a target."))
    ] = None,
    bonus: Annotated[int, integer("--attack", N_("The attack; with a card, it is added."))] = 0,
    apply: Annotated[
        bool, flag("--apply", N_("Take the life and the crystals off the cards."))
    ] = False,
    faces: Faces = None,
    seed: Seed = None,
    force: Overrule = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    typed = [] if attacker is None else [attacker, *(targets or ())]
    has_one_defence = bool(targets) != (armor_class is not None)
    lacks_attacker = not typed and (apply or weapon)
    if not has_one_defence or lacks_attacker:
        raise UsageError(
            _("Give an attacker and a target, or --ac in place of the target."),
            fix=advise(_("See: {command}"), command=suggest_command("attack", "--help")),
        )
    action = StrikeOnce(tuple(typed), weapon, armor_class, bonus, apply, force)
    session.show(session.perform(action, dry_run, seed, faces, _FACES_NEEDED), as_json)


@command(
    N_("Cast a spell outside the turns of a battle."),
    "kubik hero cast mira wisp",
    "kubik hero cast isolde healing touch --on borin",
    "kubik hero cast isolde healing touch borin 15",
    details=N_(
        "It takes its crystals. A spell with no numbers does only what its description says, and "
        "the game master tells what comes of it.\n"
        "Numbers after the spell are the player's own dice, as in a battle: the roll to hit and "
        "then the damage, or for healing the amount."
    ),
    acts=True,
    rolls=1,
    signed_arguments=True,
)
def cast(
    card: CardArgument,
    words: Annotated[
        list[str], argument(N_("SPELL"), N_("The spell's name; then targets and numbers, if any."))
    ],
    on: Annotated[
        list[str] | None, option("--on", N_("CARD"), N_("Whom to cast it on. May be repeated."))
    ] = None,
    force: Overrule = False,
) -> Cast:
    return Cast(card, tuple(words), tuple(on or ()), force)
