"""`kubik duel`."""

from typing import Annotated

from kubik.commands.duel.flags import DuelFlags
from kubik.commands.framework import command
from kubik.commands.options import Faces, Json, Overwrite, Seed, argument, flag, integer, option
from kubik.commands.session import Session
from kubik.core import limits
from kubik.core.errors import BadMove
from kubik.core.games import ByGame
from kubik.core.i18n import N_
from kubik.queries.lineup import Lineup, assemble_lineup


@command(
    N_("Play a fight of either game that changes no card."),
    "kubik duel samurai samurai --player human",
    "kubik duel kenji samurai --moves 50,36 --moves 58,20 --record fight.toml",
    "kubik duel ragna pip vs orc goblin --times 1000",
    "kubik duel --script first-duel",
    details=N_(
        "A fight never changes a card: record it, then run advance --fight.\n"
        "Part the sides with the word vs. Without it, heroes stand against monsters, or else the "
        "first card against the rest.\n"
        "--moves, --player, --side and --against are given once a fighter, in order; - skips one. "
        "A fighter with neither moves nor a player is played by veteran.\n"
        "Lost Worlds moves: a maneuver's number or name, escape, and in a group join NAME, "
        "hit NAME or wait. Enchanted Land moves: a weapon, a spell, attack, pass or flee, and "
        "after > a target."
    ),
)
def duel(
    session: Session,
    cards: Annotated[
        list[str] | None, argument(N_("CARD"), N_("The fighters, two or more."))
    ] = None,
    moves: Annotated[
        list[str] | None, option("--moves", N_("MOVES"), N_("A fighter's moves: 50,36."))
    ] = None,
    players: Annotated[
        list[str] | None,
        option(
            "--player",
            N_("PLAYER"),
            N_("Who plays: human, veteran, random, or in Lost Worlds master."),
        ),
    ] = None,
    sides: Annotated[
        list[str] | None, option("--side", N_("NAME"), N_("A fighter's side, by any name."))
    ] = None,
    against: Annotated[
        list[str] | None, option("--against", N_("NAME"), N_("Whom a fighter takes on first."))
    ] = None,
    script: Annotated[
        str | None,
        option("--script", N_("FILE"), N_("Play a script, or replay or resume a record.")),
    ] = None,
    record: Annotated[
        str | None,
        option("--record", N_("FILE"), N_("Save the fight, for replay and for advance.")),
    ] = None,
    times: Annotated[
        int | None, integer("--times", N_("Fight N times, and show the rates."), 1, limits.TIMES)
    ] = None,
    max_rounds: Annotated[
        int | None,
        integer(
            "--max-rounds", N_("Call a draw after N rounds; 200 by default."), 1, limits.MOST_ROUNDS
        ),
    ] = None,
    odds: Annotated[
        bool, flag("--odds", N_("Lost Worlds: the score under best play, and the opening mix."))
    ] = False,
    review: Annotated[
        bool, flag("--review", N_("Lost Worlds: name the choices that cost most."))
    ] = False,
    faces: Faces = None,
    seed: Seed = None,
    force: Overwrite = False,
    as_json: Json = False,
) -> None:
    request = DuelFlags(record, times, odds, review, faces, seed, force, as_json)
    request.check(session)
    flags = {
        "moves": moves or [],
        "player": players or [],
        "side": sides or [],
        "against": against or [],
    }
    lineup = assemble_lineup(cards or [], script, flags, max_rounds, session.workspace())
    try:
        _FIGHTS[lineup.game](lineup, request, session)
    except BadMove as error:
        raise error.in_file(lineup.file) from None


def _fight_el5(lineup: Lineup, request: DuelFlags, session: Session) -> None:
    from kubik.commands.duel.el5 import fight_el5

    fight_el5(lineup, request, session)


def _fight_lost_worlds(lineup: Lineup, request: DuelFlags, session: Session) -> None:
    from kubik.commands.duel.lostworlds import fight_lost_worlds

    fight_lost_worlds(lineup, request, session)


# Only the game that is played gets loaded.
_FIGHTS = ByGame(el5=_fight_el5, lost_worlds=_fight_lost_worlds)
