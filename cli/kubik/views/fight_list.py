"""The list of a folder's records and postal games."""

from collections.abc import Sequence
from typing import Any

from kubik.core.advice import advise, suggest_command
from kubik.core.i18n import _
from kubik.queries.fight_files import FightFile
from kubik.storage.locating import POST_FILE
from kubik.views.hints import WordAdvice
from kubik.views.plain import Part, paragraph, say, shell_word


def fight_file_json(fight: FightFile) -> dict[str, Any]:
    outcome = fight.script.outcome
    return {
        "file": fight.file,
        "game": fight.script.game,
        "fighters": list(fight.shown_names),
        "result": fight.result,
        "winners": outcome.winners if outcome else (),
        "rounds": fight.rounds,
        "post": fight.is_postal,
        "awaited": fight.awaited,
    }


def _word_result(fight: FightFile) -> Part:
    if fight.awaited == "you":
        return _("by post: your move"), "yellow"
    if fight.awaited == "friend":
        return _("by post: friend's move"), "yellow"
    if fight.result == "unfinished" or not fight.script.outcome:
        return _("unfinished"), "yellow"
    if fight.result == "draw":
        return _("a draw")
    winners = [fight.shown_names.get(name, name) for name in fight.script.outcome.winners]
    return _("won by {names}", names=", ".join(winners))


def show_fight_files(fights: Sequence[FightFile], word_advice: WordAdvice) -> None:
    from kubik.views.terminal import make_table, show_blocks

    if not fights:
        learning = suggest_command("duel", "--tutorial")
        paragraph(_("There are no recorded fights here."))
        say(word_advice(advise(_("To learn Lost Worlds: {command}"), command=learning)))
        return
    rows = []
    for fight in fights:
        names = ", ".join(fight.shown_names.values())
        rows.append([fight.file, names, str(fight.rounds), _word_result(fight)])
    show_blocks(make_table((_("file"), _("fighters"), _("rounds"), _("result")), rows, "<<><"))
    first = fights[0]
    if first.can_be_resumed:
        command = suggest_command("duel", "--resume")
    elif first.awaited and first.file == POST_FILE.name:
        command = suggest_command("post", "show")
    elif first.awaited:
        command = suggest_command("post", "show", "--game", shell_word(first.file))
    else:
        return
    say(word_advice(advise(_("To go on: {command}"), command=command)))
