"""`kubik stats`."""

from typing import Annotated

from kubik.commands.framework import command
from kubik.commands.options import Faces, Json, Seed, dice_source, option
from kubik.commands.session import Session
from kubik.core.i18n import N_, _
from kubik.el5.creation import eligibility, steps
from kubik.views.plain import paragraph, print_json

Race = Annotated[
    str | None, option("--race", N_("RACE"), N_("The race, which changes some of the rolls."))
]


@command(
    N_("Roll the twelve characteristics of Enchanted Land."),
    "kubik stats",
    "kubik stats --race elf",
    details=N_(
        "Each is the best three of four dice, and four sixes count 19. --dice takes 48 faces."
    ),
)
def stats(
    session: Session,
    race: Race = None,
    faces: Faces = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    rules = session.library.el5
    dice = dice_source(seed, faces)
    if race is not None:
        race = rules.find("race", race)
    rolls = steps.roll_stats(race, dice, rules)
    dice.finish()
    values = steps.stat_values(rolls)
    roles = eligibility.allowed_roles(race, values, rules) if race else None
    if as_json:
        thrown = {stat: roll.faces for stat, roll in rolls.items()}
        print_json({"stats": values, "dice": thrown, "race": race, "roles": roles})
        return
    from kubik.views.el5.stats import show_stats

    show_stats(rolls, rules)
    if roles is not None:
        paragraph(
            _("Roles that these allow: {roles}.", roles=rules.join_names("role", roles) or "—")
        )
