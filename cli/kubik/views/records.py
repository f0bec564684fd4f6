"""What is said after a fight of either game: where its record went, and warnings."""

from kubik.core.i18n import _
from kubik.queries.lineup import Lineup
from kubik.queries.records import Played, went_on
from kubik.storage.text import shown
from kubik.views.errors import warn
from kubik.views.plain import card_word, paragraph, say, shell_word


def warn_about(played: Played, lineup: Lineup) -> None:
    if played.outcome.result != "unfinished":
        for entrant, left in zip(lineup.entrants, played.left, strict=True):
            if left:
                moves = ", ".join(map(str, list(left)[:10])) + "…" * (len(left) > 10)
                warn(
                    _(
                        "The fight ended before these moves of {name}: {moves}",
                        name=entrant.shown,
                        moves=moves,
                    )
                )
    recorded = lineup.script.outcome
    if (
        recorded
        and recorded.result != "unfinished"
        and recorded != played.outcome
        and not lineup.amended
    ):
        warn(_("The record has another outcome: its moves or the house rules have changed."))


def show_record(file: str | None, played: Played, lineup: Lineup) -> None:
    if file is None:
        if went_on(played, lineup):
            paragraph(_("The record stays as it was. To keep what followed, add --record."))
        return
    paragraph(_("Saved to {file}.", file=file))
    own = [card_word(shown(entrant.path)) for entrant in lineup.entrants if entrant.path]
    # A command is not wrapped, so that it can be copied.
    if played.outcome.result == "unfinished":
        command = f"kubik duel --script {shell_word(file)} --record {shell_word(file)} --force"
        say(_("To go on: {command}", command=command))
    else:
        cards = " ".join(dict.fromkeys(own)) or _("CARD")
        command = f"kubik advance {cards} --fight {shell_word(file)}"
        say(_("To count it: {command}", command=command))
