"""`kubik duel`."""

from typing import Annotated

from kubik.commands.duel.flags import DuelFlags
from kubik.commands.duel.returning import choose_unnamed_fight, line_up_resumed, wants_tutorial
from kubik.commands.framework import command
from kubik.commands.options import (
    Faces,
    Json,
    Moves,
    Overwrite,
    Seed,
    argument,
    flag,
    integer,
    option,
    refuse_together,
)
from kubik.commands.session import Session
from kubik.core import limits
from kubik.core.errors import BadMove
from kubik.core.games import ByGame
from kubik.core.i18n import N_, _
from kubik.queries.lineup import Lineup, assemble_lineup


@command(
    N_("Play a fight of either game that changes no card."),
    "kubik duel --tutorial",
    "kubik duel samurai fencer --player human --player apprentice",
    "kubik duel kenji samurai --moves 50,36 --moves 58,20 --record fight.toml",
    "kubik duel ragna pip vs orc goblin --times 1000",
    "kubik duel --script first-duel",
    "kubik duel --resume",
    details=N_(
        "A fight never changes a card: record it, then run advance --fight.\n"
        "Part the sides with the word vs. Without it, heroes stand against monsters, or else the "
        "first card against the rest.\n"
        "--moves, --player, --side and --against are given once a fighter, in order; - skips one. "
        "A fighter with neither moves nor a player is played by veteran.\n"
        "Lost Worlds moves: a maneuver's number or name, escape, resign, and in a group join NAME, "
        "hit NAME or wait. Enchanted Land moves: a weapon, a spell, attack, pass or flee, and "
        "after > a target."
    ),
)
def duel(
    session: Session,
    cards: Annotated[
        list[str] | None, argument(N_("CARD"), N_("The fighters, two or more."))
    ] = None,
    moves: Moves = None,
    players: Annotated[
        list[str] | None,
        option(
            "--player",
            N_("PLAYER"),
            N_("Who plays: human, veteran, random, or in Lost Worlds apprentice or master."),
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
    resume: Annotated[
        bool,
        flag("--resume", N_("Go on with the last unfinished fight, or the FILE that follows.")),
    ] = False,
    tutorial: Annotated[
        bool, flag("--tutorial", N_("Learn Lost Worlds in a guided duel of five minutes."))
    ] = False,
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
    hints: Annotated[
        bool, flag("--hints", N_("Lost Worlds: allow hint between two people too."))
    ] = False,
    no_hints: Annotated[bool, flag("--no-hints", N_("Lost Worlds: turn hint off."))] = False,
    faces: Faces = None,
    seed: Seed = None,
    force: Overwrite = False,
    as_json: Json = False,
) -> None:
    refuse_together({"--hints": hints, "--no-hints": no_hints})
    allows_hints = None
    if hints or no_hints:
        allows_hints = not no_hints
    request = DuelFlags(record, times, odds, review, faces, seed, force, as_json, allows_hints)
    flags = {
        "moves": moves or [],
        "player": players or [],
        "side": sides or [],
        "against": against or [],
    }
    names_fight = bool(cards or script or resume)
    is_bare = not names_fight and not any(flags.values()) and request == DuelFlags(seed=seed)
    if tutorial or (is_bare and wants_tutorial(session)):
        from kubik.commands.duel.tutorial import run_tutorial

        others = {_("CARD"): bool(cards), "--script": bool(script), "--resume": resume}
        others |= {f"--{name}": bool(values) for name, values in flags.items()}
        others |= {"--times": bool(times), "--odds": odds, "--json": as_json}
        for name, is_given in others.items():
            refuse_together({"--tutorial": True, name: is_given})
        request.check(session)
        run_tutorial(request, session)
        return
    if resume:
        refuse_together({"--resume": True, "--script": bool(script), "--record": bool(record)})
        refuse_together({"--resume": True, "--times": bool(times), "--odds": odds})
        lineup = line_up_resumed(cards or [], flags, max_rounds, as_json, session)
        request = request._replace(record=lineup.file, force=True)
        request.check(session)
    else:
        request.check(session)
        if not names_fight:
            script = choose_unnamed_fight(review, session)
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
