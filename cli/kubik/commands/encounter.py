"""`kubik encounter`."""

from typing import Annotated

from kubik.commands.framework import command
from kubik.commands.options import Json, Seed, argument, integer, option
from kubik.commands.session import Session
from kubik.core import limits
from kubik.core.advice import advise, suggest_command
from kubik.core.errors import UsageError
from kubik.core.i18n import N_, _
from kubik.el5.encounters.forecast import parse_verdict
from kubik.queries.sizing import find_encounters, size_encounter, split_off_difficulty
from kubik.views.el5.encounter import show_suggestions, show_verdict
from kubik.views.progress import track_progress


@command(
    N_("See how the party would fare, or find monsters to suit it."),
    "kubik encounter 6 goblins chief",
    "kubik encounter fair",
    "kubik encounter --difficulty hard --from orc --from wolf",
    "kubik encounter ragna pip vs troll",
    details=N_(
        "kubik plays the battle many times, with the party as it is now. It is easy while the "
        "chance that any hero dies is under 5%, fair under 25%, hard under 60%, and then deadly."
    ),
)
def encounter(
    session: Session,
    cards: Annotated[
        list[str] | None,
        argument(
            N_("CARD"),
            N_("The monsters; with a difficulty, those to choose from, or another party."),
        ),
    ] = None,
    difficulty: Annotated[
        str | None,
        option("--difficulty", N_("WORD"), N_("Suggest three groups: easy, fair, hard or deadly.")),
    ] = None,
    among: Annotated[
        list[str] | None,
        option("--from", N_("CARD"), N_("Make the groups of these. May be repeated.")),
    ] = None,
    times: Annotated[
        int | None, integer("--times", N_("Play N battles for the verdict."), 1, limits.TIMES)
    ] = None,
    ambush: Annotated[
        str | None,
        option(
            "--ambush", N_("SIDE"), N_("monsters or party: they act once before the clock starts.")
        ),
    ] = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    work = session.workspace()
    if difficulty is None:
        difficulty, cards = split_off_difficulty(cards or (), work)
    needs_difficulty = among or not cards
    if (difficulty is None and needs_difficulty) or (difficulty is not None and times):
        raise UsageError(
            _(
                "Name the monsters to fight, or a difficulty. Only a difficulty takes monsters to "
                "choose from, and it takes no number of battles."
            ),
            fix=advise(_("See: {command}"), command=suggest_command("encounter", "--help")),
        )
    if difficulty is None:
        with track_progress(_("Fighting"), foretells=bool(times)) as report:
            sized = size_encounter(cards or (), ambush, work, seed, times, report)
        show_verdict(sized, as_json)
        return
    if ambush is not None:
        raise UsageError(
            _("An ambush can be tried only with monsters that you name."),
            fix=_("Pick a group first, and then try it with the ambush."),
        )
    wanted = parse_verdict(difficulty)
    with track_progress(_("Fighting")) as report:
        found = find_encounters(cards or (), wanted, among or (), work, seed, report)
    show_suggestions(found, wanted, session.word_advice, as_json)
