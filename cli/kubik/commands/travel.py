"""`kubik travel`."""

from typing import Annotated

from kubik.actions.travel import Travel
from kubik.commands.framework import command
from kubik.commands.options import argument
from kubik.core.i18n import N_

_FILLERS = ("day", "days", "through", "by", "the", "день", "дня", "дней", "по", "через")


@command(
    N_("Travel day by day, until an encounter or the journey's end."),
    "kubik travel 4 forest",
    "kubik travel",
    details=N_(
        "Each day has a meal, a night's rest, its weather and the chance of an encounter. Alone, "
        "the command goes on with the days that are left; 0 days gives the journey up.\n"
        "The terrains are road, plains, forest, marsh, mountains and desert. The name of a table "
        "of your own will do too."
    ),
    signed_arguments=True,
    acts=True,
    rolls=True,
)
def travel(
    words: Annotated[
        list[str] | None,
        argument(N_("DAYS TERRAIN"), N_("How many days, and through what country.")),
    ] = None,
) -> Travel:
    meant = [word for word in words or () if word.lower() not in _FILLERS]
    counts = [word for word in meant if _is_count(word)]
    if not counts:
        return Travel(terrain=" ".join(meant))
    meant.remove(counts[0])
    return Travel(counts[0], " ".join(meant))


def _is_count(word: str) -> bool:
    return word.lstrip("+-−dкд")[:1].isdigit()
