"""`kubik post`."""

import sys
from collections.abc import Mapping
from typing import Annotated, ClassVar

from kubik.actions.post import BeginPost, MoveByPost, ReadPost
from kubik.commands.framework import About, Group, command
from kubik.commands.options import Json, Overwrite, argument, flag, option
from kubik.commands.session import Session
from kubik.core.errors import KubikError
from kubik.core.i18n import N_, _
from kubik.lostworlds.post import waiting_move
from kubik.queries.post_game import PostGame
from kubik.storage.files.sent_moves import log_sent_moves, read_sent_moves
from kubik.storage.locating import POST_FILE, add_toml_ending
from kubik.storage.paths import path_text
from kubik.views.lostworlds.post import show_post_game
from kubik.views.plain import shell_word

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
        name: f"post:{name}" for name in ("new", "move", "read", "show")
    }
    default = "show"


def _perform_and_log(
    session: Session, file: str, action: MoveByPost | ReadPost, as_json: bool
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


def _show_saved_game(session: Session, file: str, as_json: bool) -> None:
    _show_game(
        session, PostGame.at(add_toml_ending(file), session.workspace()), None, file, as_json
    )


def _show_game(
    session: Session, game: PostGame, before: PostGame | None, file: str, as_json: bool
) -> None:
    """Shows the game. The commands that it suggests name the file, unless it is the default."""
    name = path_text(add_toml_ending(file))
    game_flag = "" if name == _DEFAULT_FILE else f" --game {shell_word(file)}"
    has_own_card = session.workspace().find_file(game.card) is not None
    show_post_game(game, before, name, game_flag, has_own_card, as_json)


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
    _show_saved_game(session, game, as_json)


@command(
    N_("Choose a move, and get the message to send."),
    "kubik post move 58",
    "kubik post move swing low",
)
def move(
    session: Session,
    words: Annotated[list[str], argument(N_("MANEUVER"), N_("Its number or its name, or escape."))],
    game: GameFile = _DEFAULT_FILE,
    force: Annotated[
        bool, flag("--force", N_("Replace a move that was taken back and never sent."))
    ] = False,
    as_json: Json = False,
) -> None:
    _perform_and_log(
        session, game, MoveByPost(" ".join(words), add_toml_ending(game), force), as_json
    )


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
        list[str], argument(N_("MESSAGE"), N_("The message; - reads it from a pipe."))
    ],
    game: GameFile = _DEFAULT_FILE,
    as_json: Json = False,
) -> None:
    message = sys.stdin.read() if words == ["-"] else " ".join(words)
    _perform_and_log(session, game, ReadPost(message, add_toml_ending(game)), as_json)


@command(N_("Show the fight so far, who is to write, and your last message."), "kubik post show")
def show(session: Session, game: GameFile = _DEFAULT_FILE, as_json: Json = False) -> None:
    _show_saved_game(session, game, as_json)
