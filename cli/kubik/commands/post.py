"""`kubik post`."""

import sys
from collections.abc import Mapping
from typing import Annotated, ClassVar

from kubik.actions.performing import Action
from kubik.actions.post import BeginPost, MoveByPost, PostGame, ReadPost
from kubik.commands.framework import About, Group, command
from kubik.commands.options import Json, Overwrite, argument, option
from kubik.commands.session import Session
from kubik.i18n import N_
from kubik.storage.locating import with_ending
from kubik.storage.text import shown
from kubik.views.lostworlds.post import tell
from kubik.views.plain import shell_word

_USUAL = "post.toml"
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


def _run(session: Session, file: str, action: Action | None, as_json: bool) -> None:
    path = with_ending(file)
    before = (
        PostGame.at(path, session.workspace())
        if isinstance(action, MoveByPost | ReadPost)
        else None
    )
    if action:
        session.perform(action)
    flag = f" --game {shell_word(file)}" * (shown(path) != _USUAL)
    tell(PostGame.at(path, session.workspace()), before, shown(path), flag, as_json)


@command(
    N_("Begin a game with your card."), "kubik post new kenji", "kubik post new samurai --game anna"
)
def new(
    session: Session,
    card: Annotated[str, argument(N_("CARD"), N_("Your fighter."))],
    game: GameFile = _USUAL,
    force: Overwrite = False,
    as_json: Json = False,
) -> None:
    _run(session, game, BeginPost(card, with_ending(game), force), as_json)


@command(
    N_("Choose a move, and get the message to send."),
    "kubik post move 58",
    "kubik post move swing low",
)
def move(
    session: Session,
    words: Annotated[list[str], argument(N_("MANEUVER"), N_("Its number or its name, or escape."))],
    game: GameFile = _USUAL,
    as_json: Json = False,
) -> None:
    _run(session, game, MoveByPost(" ".join(words), with_ending(game)), as_json)


@command(
    N_("Take your friend's message, and see the round that it completes."),
    "kubik post read MESSAGE",
    details=N_(
        "Spaces and line breaks in it do no harm. One that is damaged, forged, repeated, out of "
        "turn or from another game is refused, and changes nothing."
    ),
)
def read(
    session: Session,
    words: Annotated[
        list[str], argument(N_("MESSAGE"), N_("The message; - reads it from a pipe."))
    ],
    game: GameFile = _USUAL,
    as_json: Json = False,
) -> None:
    message = sys.stdin.read() if words == ["-"] else " ".join(words)
    _run(session, game, ReadPost(message, with_ending(game)), as_json)


@command(N_("Show the fight so far, who is to write, and your last message."), "kubik post show")
def show(session: Session, game: GameFile = _USUAL, as_json: Json = False) -> None:
    _run(session, game, None, as_json)
