"""What is said after a fight of either game: where its record went, and warnings."""

from collections.abc import Sequence

from kubik.core.advice import advise, suggest_command
from kubik.core.i18n import _
from kubik.queries.lineup import Lineup
from kubik.queries.records import Played, has_gone_on
from kubik.storage.paths import path_text
from kubik.views.errors import warn
from kubik.views.hints import WordAdvice
from kubik.views.plain import card_word, paragraph, say, shell_word

_MOST_MOVES_SHOWN = 10


def warn_about_script(played: Played, lineup: Lineup) -> None:
    """Warns of written moves that were never made, and of an outcome unlike the recorded one."""
    if played.outcome.result != "unfinished":
        for entrant, moves in zip(lineup.entrants, played.left, strict=True):
            if moves:
                _warn_about_moves_left(entrant.shown, moves)
    recorded = lineup.script.outcome
    if not recorded or recorded.result == "unfinished" or lineup.amended:
        return
    if recorded != played.outcome:
        warn(_("The record has another outcome: its moves or the house rules have changed."))


def _warn_about_moves_left(name: str, moves: Sequence[int | str]) -> None:
    listing = ", ".join(str(move) for move in list(moves)[:_MOST_MOVES_SHOWN])
    if len(moves) > _MOST_MOVES_SHOWN:
        listing += "…"
    warn(_("The fight ended before these moves of {name}: {moves}", name=name, moves=listing))


def show_record(
    file: str | None,
    played: Played,
    lineup: Lineup,
    word_advice: WordAdvice,
    in_league: bool = False,
) -> None:
    """Says where the record was saved, and which command goes on from it.

    A fight that the folder's league is waiting for is counted `in_league`, and not by `advance`.
    """
    if file is None:
        if has_gone_on(played, lineup):
            paragraph(_("The record stays as it was. To keep what followed, add --record."))
        return
    paragraph(_("Saved to {file}.", file=file))
    # A command is not wrapped, so that it can be copied.
    if played.outcome.result == "unfinished":
        command = suggest_command("duel", "--resume", shell_word(file))
        say(word_advice(advise(_("To go on: {command}"), command=command)))
    else:
        own_cards = [path_text(entrant.path) for entrant in lineup.entrants if entrant.path]
        show_how_to_count(file, own_cards, in_league, word_advice)


def show_how_to_count(
    file: str, own_cards: Sequence[str], in_league: bool, word_advice: WordAdvice
) -> None:
    """Prints the command that counts a finished fight, if it concerns any card of the user's."""
    if in_league:
        command = suggest_command("league", "add", shell_word(file))
        say(word_advice(advise(_("To count it: {command}"), command=command)))
    elif own_cards:
        cards = dict.fromkeys(map(card_word, own_cards))
        command = suggest_command("advance", *cards, "--fight", shell_word(file))
        say(_("To count it: {command}", command=command))


def offer_review(file: str, word_advice: WordAdvice) -> None:
    command = suggest_command("duel", "--review", "--script", shell_word(file))
    say(word_advice(advise(_("To review it: {command}"), command=command)))
