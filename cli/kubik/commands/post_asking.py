"""What `post` asks for when it is given no move or no message, and its replies to `?`."""

import sys
from contextlib import suppress

import typer

from kubik.commands.duel.questions import is_question, reply_to_question
from kubik.commands.session import Session
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _
from kubik.lostworlds import post
from kubik.lostworlds.referee import Round
from kubik.prompt.pasting import PASTED
from kubik.prompt.questions import is_on_terminal, read_answer
from kubik.queries.post_game import OWN_SIDE, PostGame
from kubik.storage.files.letters import find_letters
from kubik.views.errors import show_error
from kubik.views.lostworlds.explanations import Allowances
from kubik.views.plain import print_json
from kubik.views.terminal import strip_styles

_BY_POST = Allowances(hints=False, undo=False, is_live=False)


def _find_last_round(game: PostGame) -> Round | None:
    rounds = [event for event in game.events if isinstance(event, Round)]
    return rounds[-1] if rounds else None


def show_reply(question: str, game: PostGame, as_json: bool = False) -> None:
    reply = reply_to_question(question, game.fight, OWN_SIDE, _find_last_round(game), _BY_POST)
    if as_json:
        print_json({"text": strip_styles(reply)})
    else:
        sys.stdout.write(reply)


def ask_for_move(game: PostGame, as_json: bool) -> str:
    """Asks as a live duel does, and returns the move as it could have been typed."""
    from kubik.commands.duel.coach import Coach
    from kubik.commands.duel.keyboard import ESCAPE, Keyboard, Resignation

    if as_json or not is_on_terminal():
        raise UsageError(_("{name} is missing.", name=_("MANEUVER")))
    if game.fight.ending():
        raise KubikError(_("This fight is over."))
    post.require_turn(game.desk)
    keyboard = Keyboard(Coach(game.opening), _BY_POST._replace(is_live=True))
    keyboard.last_round = _find_last_round(game)
    try:
        page = keyboard.ask_for_move(game.fight, OWN_SIDE)
    except Resignation:
        return "resign"
    except EOFError:
        raise typer.Exit from None
    return "escape" if page == ESCAPE else str(page)


def ask_for_message(game: PostGame, session: Session, as_json: bool) -> str:
    """Returns the message that is pasted at a terminal, or else piped in.

    Where a terminal sends a paste line by line, it reads on until a message is whole, or an empty
    line.
    """
    if not sys.stdin.isatty() and session.parent is None:
        piped = sys.stdin.read()
        if piped.strip():
            return piped
    if as_json or not is_on_terminal():
        raise UsageError(_("{name} is missing.", name=_("MESSAGE")))
    lines: list[str] = []
    while not _holds_message(lines):
        try:
            line = read_answer("…" if lines else _("Paste your friend's message:"), ())
        except EOFError:
            break
        if not lines and is_question(line):
            _reply_or_explain(line, game)
        elif line or PASTED.has_more():
            lines += [line, *PASTED.take_rest()]
        else:
            break
    if not lines:
        raise UsageError(_("{name} is missing.", name=_("MESSAGE")))
    return "\n".join(lines)


def _reply_or_explain(question: str, game: PostGame) -> None:
    try:
        show_reply(question, game)
    except KubikError as error:
        show_error(error)


def _holds_message(lines: list[str]) -> bool:
    with suppress(KubikError):
        return not find_letters("\n".join(lines)).has_damaged
    return False
