"""`kubik hero learn`."""

from typing import Annotated

from kubik.actions.lessons import Learn
from kubik.commands.framework import command
from kubik.commands.options import CardArgument, Overrule, argument, integer, option
from kubik.core.i18n import N_

_MOST_AT_ONCE = 100


@command(
    N_("Learn from a teacher or a book: a skill, a status, a spell or a technique."),
    "kubik hero learn borin dagger",
    "kubik hero learn borin sword --status advanced",
    "kubik hero learn mira fireball --cost 0",
    "kubik hero learn grish fire arrow",
    details=N_(
        "A skill gains one unit unless a flag says otherwise. A spell or a technique needs a unit "
        "in its skill, and no knowledge. The fees are house values.\n"
        "A monster learns only spells, for nothing, and gets the crystals to cast them."
    ),
    acts=True,
)
def learn(
    card: CardArgument,
    words: Annotated[list[str], argument(N_("WHAT"), N_("A skill, a spell or a technique."))],
    units: Annotated[int, integer("--units", N_("Gain this many units."), 0, _MOST_AT_ONCE)] = 0,
    knowledge: Annotated[
        int, integer("--knowledge", N_("Gain this much knowledge."), 0, _MOST_AT_ONCE)
    ] = 0,
    status: Annotated[
        str | None, option("--status", N_("STATUS"), N_("advanced, expert, master or grandmaster."))
    ] = None,
    spells: Annotated[
        list[str] | None,
        option("--spell", N_("SPELL"), N_("Prefer this among what new knowledge brings.")),
    ] = None,
    cost: Annotated[
        str | None, option("--cost", N_("AMOUNT"), N_("The teacher's fee, if not the usual."))
    ] = None,
    force: Overrule = False,
) -> Learn:
    lesson = " ".join(words)
    return Learn(card, lesson, units, knowledge, status, tuple(spells or ()), cost, force)
