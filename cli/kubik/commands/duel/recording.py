"""What happens after a fight of either game: warnings, and the record."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from kubik import limits
from kubik.commands.duel.lineup import Entrant, Lineup
from kubik.commands.duel.request import Request
from kubik.commands.options import shell_word
from kubik.i18n import _
from kubik.storage.fights import Entry, Outcome, Script, new_fight_id
from kubik.storage.locating import with_ending
from kubik.storage.outputs import save_output
from kubik.storage.schema import dump
from kubik.storage.text import shown
from kubik.storage.toml_writer import toml_text
from kubik.views.changes import saved_line
from kubik.views.errors import warn
from kubik.views.plain import paragraph


class Played(NamedTuple):
    """For each fighter, the moves made and the written ones left; and the dice of an EL-5 fight."""

    outcome: Outcome
    moves: Sequence[Sequence[int | str]]
    left: Sequence[Sequence[int | str]]
    dice: Sequence[int] = ()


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


def _card_reference(entrant: Entrant, record: Path) -> str:
    if entrant.path:
        with suppress(ValueError):  # On Windows there is no way from one drive to another.
            return shown(Path(os.path.relpath(entrant.path, record.parent)).as_posix())
    return entrant.entry.card


def _went_on(played: Played, lineup: Lineup) -> bool:
    """Whether an unfinished record was resumed, and got any further."""
    recorded = lineup.script.outcome
    return bool(recorded and recorded.result == "unfinished" and recorded != played.outcome)


def _worth_keeping(played: Played, lineup: Lineup) -> bool:
    """What a person has played cannot be had again, so it is kept if anything may come of it."""
    if lineup.script.outcome:
        return _went_on(played, lineup)
    return played.outcome.result == "unfinished" or any(e.path for e in lineup.entrants)


def keep_record(played: Played, lineup: Lineup, request: Request, live: bool = False) -> str | None:
    """Saves the record that was asked for, or a live fight's under a new name."""
    if request.record is None and not (live and _worth_keeping(played, lineup)):
        return None
    path = with_ending(request.record or f"fight-{new_fight_id()[:6]}")
    unfinished = played.outcome.result == "unfinished"
    sides = [entrant.entry.side for entrant in lineup.entrants]
    if len(sides) > 2 and not all(sides):
        sides = [str(entrant.side + 1) for entrant in lineup.entrants]
    fighters = tuple(
        Entry(
            _card_reference(entrant, path),
            entrant.name,
            sides[at],
            "" if entrant.against is None else lineup.entrants[entrant.against].name,
            entrant.player,
            (*played.moves[at], *(played.left[at] if unfinished else ())),
            dump(replace(entrant.card, fights=())),
        )
        for at, entrant in enumerate(lineup.entrants)
    )
    record = Script(
        game="el5" if lineup.game == "el5" else "lost-worlds",
        id=lineup.script.id or new_fight_id(),
        max_rounds=None if lineup.max_rounds == limits.ROUNDS else lineup.max_rounds,
        dice=tuple(played.dice),
        fighters=fighters,
        outcome=played.outcome,
    )
    heading = _("A fight recorded by kubik. Replay it: kubik duel --script FILE")
    save_output(path, toml_text(record, heading), request.force)
    return shown(path)


def show_record(file: str | None, played: Played, lineup: Lineup) -> None:
    if file is None:
        if _went_on(played, lineup):
            paragraph(_("The record stays as it was. To keep what followed, add --record."))
        return
    paragraph(saved_line(file))
    own = [
        shell_word(shown(entrant.path).removesuffix(".toml"))
        for entrant in lineup.entrants
        if entrant.path
    ]
    if played.outcome.result == "unfinished":
        command = f"kubik duel --script {shell_word(file)} --record {shell_word(file)} --force"
        paragraph(_("To go on: {command}", command=command))
    else:
        cards = " ".join(dict.fromkeys(own)) or _("CARD")
        command = f"kubik advance {cards} --fight {shell_word(file)}"
        paragraph(_("To count it: {command}", command=command))
