"""`kubik post`."""

import sys
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from kubik.actions.post import (
    BeginPost,
    MoveByPost,
    ReadPost,
    Rematch,
    ResignByPost,
    find_kept_path,
)
from kubik.commands import post_asking
from kubik.commands.duel.questions import is_question
from kubik.commands.framework import About, Group, command
from kubik.commands.options import Json, Overwrite, argument, flag, option
from kubik.commands.session import Session
from kubik.core.errors import KubikError
from kubik.core.i18n import N_, _
from kubik.lostworlds.moves import parse_move
from kubik.lostworlds.post import waiting_move
from kubik.queries.league import is_awaited_by_league
from kubik.queries.post_game import PostGame
from kubik.storage.files.sent_moves import log_sent_moves, read_sent_moves
from kubik.storage.locating import POST_FILE, add_toml_ending
from kubik.storage.paths import path_text
from kubik.views.lostworlds.post import PostSetting, show_post_game
from kubik.views.plain import paragraph, shell_word

_DEFAULT_FILE = POST_FILE.name
GameFile = Annotated[str, option("--game", N_("FILE"), N_("The game; post.toml by default."))]


class PostGroup(Group):
    about = About(
        N_("Play Lost Worlds with a friend, through any messenger."),
        ("kubik post new kenji", "kubik post move charge", "kubik post read MESSAGE"),
        N_(
            "You both begin with post new. Then each round costs each of you one message. Moves "
            "are sealed, so that nobody can look ahead or change their mind."
        ),
    )
    members: ClassVar[Mapping[str, str]] = {
        name: f"post:{name}"
        for name in ("new", "move", "read", "show", "why", "help", "resign", "rematch")
    }
    aliases: ClassVar[Mapping[str, str]] = {"?": "help"}
    default = "show"


def _perform_and_log(
    session: Session, file: str, action: MoveByPost | ReadPost | ResignByPost, as_json: bool
) -> None:
    """Performs the action, and logs the move in its message before the message is shown.

    The log is no part of the action's transaction, since `undo` takes all of that back.
    """
    before = PostGame.at(action.path, session.workspace())
    earlier = read_sent_moves(action.path, session.root)
    session.perform(action)
    game = PostGame.at(action.path, session.workspace())
    try:
        log_sent_moves(action.path, earlier, waiting_move(game.desk), session.root)
    except KubikError as error:
        error.fix = _("The game is saved. Do not undo a move once you have sent its message.")
        session.warn(error)
    _show_game(session, game, before, file, as_json)


def _load_game(session: Session, file: str) -> PostGame:
    return PostGame.at(add_toml_ending(file), session.workspace())


def _show_game(
    session: Session, game: PostGame, before: PostGame | None, file: str, as_json: bool, **more: Any
) -> None:
    """Shows the game. The commands that it suggests name the file, unless it is the default."""
    name = path_text(add_toml_ending(file))
    game_flag = "" if name == _DEFAULT_FILE else f" --game {shell_word(file)}"
    work = session.workspace()
    own_cards = [game.card] if work.find_file(game.card) else []
    setting = PostSetting(name, game_flag, own_cards, is_awaited_by_league(name, work))
    show_post_game(game, before, setting, as_json, **more)


@command(
    N_("Begin a game with your card."), "kubik post new kenji", "kubik post new samurai --game anna"
)
def new(
    session: Session,
    card: Annotated[str, argument(N_("CARD"), N_("Your fighter."))],
    game: GameFile = _DEFAULT_FILE,
    force: Overwrite = False,
    as_json: Json = False,
) -> None:
    session.perform(BeginPost(card, add_toml_ending(game), force))
    _show_game(session, _load_game(session, game), None, game, as_json)


@command(
    N_("Choose a move, and get the message to send."),
    "kubik post move 58",
    "kubik post move swing low",
)
def move(
    session: Session,
    words: Annotated[
        list[str] | None,
        argument(
            N_("MANEUVER"), N_("Its number or its name, or escape. Without it, you are asked.")
        ),
    ] = None,
    game: GameFile = _DEFAULT_FILE,
    force: Annotated[
        bool, flag("--force", N_("Replace a move that was taken back and never sent."))
    ] = False,
    as_json: Json = False,
) -> None:
    typed = " ".join(words or ()) or post_asking.ask_for_move(_load_game(session, game), as_json)
    if is_question(typed):
        post_asking.show_reply(typed, _load_game(session, game), as_json)
    elif parse_move(typed).kind == "resign":
        _perform_and_log(session, game, ResignByPost(add_toml_ending(game)), as_json)
    else:
        _perform_and_log(session, game, MoveByPost(typed, add_toml_ending(game), force), as_json)


@command(
    N_("Take your friend's message, and see the round that it completes."),
    "kubik post read MESSAGE",
    details=N_(
        "Spaces, line breaks and other words around it do no harm. One that is damaged, forged, "
        "repeated, out of turn or from another game is refused, and changes nothing."
    ),
    signed_arguments=True,
)
def read(
    session: Session,
    words: Annotated[
        list[str] | None,
        argument(N_("MESSAGE"), N_("The message; - reads it from a pipe. Without it, paste it.")),
    ] = None,
    game: GameFile = _DEFAULT_FILE,
    as_json: Json = False,
) -> None:
    if words == ["-"]:
        message = sys.stdin.read()
    else:
        message = " ".join(words or ()) or post_asking.ask_for_message(
            _load_game(session, game), session, as_json
        )
    _perform_and_log(session, game, ReadPost(message, add_toml_ending(game)), as_json)


@command(N_("Show the fight so far, who is to write, and your last message."), "kubik post show")
def show(session: Session, game: GameFile = _DEFAULT_FILE, as_json: Json = False) -> None:
    _show_game(session, _load_game(session, game), None, game, as_json)


@command(N_("Tell the last round in plain words."), "kubik post why")
def why(session: Session, game: GameFile = _DEFAULT_FILE, as_json: Json = False) -> None:
    post_asking.show_reply("why", _load_game(session, game), as_json)


@command(
    N_("Explain the rules, a maneuver or a fighter, as ? does in a live duel."),
    "kubik post help",
    "kubik post help 58",
)
def help(
    session: Session,
    words: Annotated[list[str] | None, argument(N_("NAME"), N_("A maneuver or a fighter."))] = None,
    game: GameFile = _DEFAULT_FILE,
    as_json: Json = False,
) -> None:
    post_asking.show_reply(" ".join(["?", *(words or ())]), _load_game(session, game), as_json)


@command(
    N_("Give the fight up, and get the message that says so."),
    "kubik post resign",
    details=N_("Your friend wins, and earns the damage dealt to you as experience."),
)
def resign(session: Session, game: GameFile = _DEFAULT_FILE, as_json: Json = False) -> None:
    _perform_and_log(session, game, ResignByPost(add_toml_ending(game)), as_json)


@command(
    N_("Keep the finished game under a new name, and begin another."),
    "kubik post rematch",
    details=N_("You both run it. Your fighter comes as their card is now, so advance it first."),
)
def rematch(
    session: Session,
    card: Annotated[
        str | None, argument(N_("CARD"), N_("Another fighter, such as an heir."))
    ] = None,
    game: GameFile = _DEFAULT_FILE,
    as_json: Json = False,
) -> None:
    path = add_toml_ending(game)
    old = _load_game(session, game)
    kept = path_text(find_kept_path(path, old))
    session.perform(Rematch(path, card))
    if not as_json:
        paragraph(_("The last game is kept as {file}.", file=kept))
    _show_game(session, _load_game(session, game), None, game, as_json, kept=kept)
