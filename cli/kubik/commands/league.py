"""`kubik league`."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from kubik.actions.league import BeginLeague, CountRecords, ShowLeague
from kubik.commands.framework import About, Group, command
from kubik.commands.options import CardsArgument, DryRun, Json, Moves, Seed, argument, flag, option
from kubik.commands.session import Session
from kubik.core.i18n import N_
from kubik.lostworlds.league import LeagueStands
from kubik.views.lostworlds.league import show_standings
from kubik.workspace.performing import Action


class LeagueGroup(Group):
    about = About(
        N_("Run a league of Lost Worlds, in which everybody meets everybody."),
        ("kubik league new kenji fencer spearman", "kubik league"),
        N_("A win is worth 3 points, and a draw 1. The league is kept in league.toml."),
    )
    members: ClassVar[Mapping[str, str]] = {
        name: f"league:{name}" for name in ("new", "play", "add", "show")
    }
    default = "show"


def perform_and_show(
    action: Action, session: Session, dry_run: bool, as_json: bool, **more: Any
) -> None:
    """Performs a league's action, and shows the standings after all else that it did."""
    result = session.perform(action, dry_run)
    session.show(result, as_json, advise=True, **more)
    for _card, event in result.events:
        if isinstance(event, LeagueStands) and not as_json:
            show_standings(event, session.word_advice)


@command(
    N_("Begin a league of these fighters."),
    "kubik league new kenji fencer spearman --no-death",
    details=N_(
        "With an odd number, each sits out one round. A ready-made fighter gets a card here."
    ),
)
def new(
    session: Session,
    cards: CardsArgument,
    no_death: Annotated[
        bool, flag("--no-death", N_("A fighter who would have died is only beaten."))
    ] = False,
    force: Annotated[bool, flag("--force", N_("Replace the league that is here."))] = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    perform_and_show(BeginLeague(cards, no_death, force), session, dry_run, as_json)


@command(
    N_("Play the next pairing, with no hints, and count it."),
    "kubik league play",
    "kubik league play kenji fencer --player veteran --player veteran",
    details=N_(
        "Two people play at one keyboard, unless --player or --moves says otherwise. These are "
        "given once a fighter, in order. A fight that was left unfinished goes on."
    ),
)
def play(
    session: Session,
    names: Annotated[
        list[str] | None,
        argument(N_("NAME"), N_("One or both fighters, to play their pairing out of turn.")),
    ] = None,
    moves: Moves = None,
    players: Annotated[
        list[str] | None,
        option("--player", N_("PLAYER"), N_("Who plays: human, or a computer player as in duel.")),
    ] = None,
    seed: Seed = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    from kubik.commands.league_fight import play_pairing

    flags = {"moves": moves or [], "player": players or []}
    action, fight = play_pairing(names or [], flags, seed, dry_run, as_json, session)
    perform_and_show(action, session, dry_run, as_json, fight=fight)


@command(
    N_("Count fights that were played elsewhere, postal ones too."),
    "kubik league add fight.toml",
    details=N_("Each record counts once, in the standings and on both fighters' cards."),
)
def add(
    session: Session,
    files: Annotated[list[str], argument(N_("FILE"), N_("The records."))],
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    perform_and_show(CountRecords(files), session, dry_run, as_json)


@command(N_("Show the standings, and who meets next."), "kubik league")
def show(session: Session, dry_run: DryRun = False, as_json: Json = False) -> None:
    perform_and_show(ShowLeague(), session, dry_run, as_json)
