"""Which fight `duel` plays when it is given no cards: an earlier one, or the tutorial."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from kubik.commands.session import Session
from kubik.core import limits
from kubik.core.advice import SuggestedFlag, advise, suggest_command
from kubik.core.errors import KubikError, UsageError
from kubik.core.games import LOST_WORLDS
from kubik.core.i18n import _
from kubik.prompt.questions import confirm, is_on_terminal
from kubik.queries.lineup import Lineup, assemble_lineup
from kubik.views.plain import paragraph, say, shell_word

if TYPE_CHECKING:
    from kubik.queries.fight_files import FightFile


def _list_own_fights(session: Session) -> list["FightFile"]:
    from kubik.queries.fight_files import list_fight_files

    return list_fight_files(session.workspace())


def _find_last_unfinished(session: Session) -> str | None:
    resumable = (each.file for each in _list_own_fights(session) if each.can_be_resumed)
    return next(resumable, None)


def wants_tutorial(session: Session) -> bool:
    """Offers the tutorial to somebody at a terminal who has named no fight."""
    if not is_on_terminal():
        return False
    paragraph(_("Lost Worlds is a duel: both choose a maneuver in secret, and see who hits whom."))
    if _find_last_unfinished(session):
        command = suggest_command("duel", "--resume")
        say(
            session.word_advice(
                advise(_("To go on with your last fight: {command}"), command=command)
            )
        )
    try:
        return confirm(_("Learn it in five minutes?"))
    except EOFError:
        return False


def choose_unnamed_fight(review: bool, session: Session) -> str:
    """Returns the record that a bare `--review` means: the last finished duel. Else it raises."""
    if review:
        for each in _list_own_fights(session):
            is_duel = each.script.game == LOST_WORLDS and len(each.script.fighters) == 2
            if is_duel and each.result != "unfinished":
                return each.file
    fix = advise(
        _("Name two cards or more, or give a fight with {flag}. To learn Lost Worlds: {command}"),
        flag=SuggestedFlag("--script"),
        command=suggest_command("duel", "--tutorial"),
    )
    raise UsageError(_("A fight has from 2 to {n} fighters.", n=limits.FIGHTERS), fix=fix)


def line_up_resumed(
    words: list[str],
    flags: Mapping[str, list[str]],
    max_rounds: int | None,
    as_json: bool,
    session: Session,
) -> Lineup:
    """Returns the unfinished fight in the file that the words name, or else the last one.

    Whoever has run out of written moves is played by a person, if there is one to ask.
    """
    from kubik.queries.fight_files import require_fight_file

    typed = " ".join(words) or _find_last_unfinished(session)
    listing = advise(_("See the fights: {command}"), command=suggest_command("fights"))
    if typed is None:
        raise KubikError(_("There is no unfinished fight to go on with here."), fix=listing)
    found = require_fight_file(typed, session.workspace())
    if found.result != "unfinished":
        replaying = suggest_command("duel", "--script", shell_word(found.file))
        fix = advise(_("See it: {command}"), command=replaying)
        raise KubikError(_("This fight is over."), fix=fix, file=found.file)
    if found.is_postal:
        showing = suggest_command("post", "show", "--game", shell_word(found.file))
        fix = advise(_("See whose turn it is: {command}"), command=showing)
        raise KubikError(_("This fight is played by post."), fix=fix, file=found.file)
    lineup = assemble_lineup([], found.file, flags, max_rounds, session.workspace())
    if any(flags["moves"]) or as_json or not is_on_terminal():
        return lineup
    entrants = []
    for entrant in lineup.entrants:
        entry = replace(entrant.entry, player=entrant.player or "human")
        entrants.append(entrant._replace(entry=entry))
    return lineup._replace(entrants=entrants)
