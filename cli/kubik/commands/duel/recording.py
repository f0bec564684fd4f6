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
from kubik.storage.outputs import save_output
from kubik.storage.schema import dump
from kubik.storage.text import os_path, shown
from kubik.storage.writing import toml_text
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


def keep_record(
    played: Played, lineup: Lineup, request: Request, anyway: bool = False
) -> str | None:
    """Saves the record that was asked for, or with `anyway` one under a new name."""
    if request.record is None and not anyway:
        return None
    id = lineup.script.id or new_fight_id()
    path = os_path(request.record or f"fight-{new_fight_id()[:6]}.toml")
    group, unfinished = len(lineup.entrants) > 2, played.outcome.result == "unfinished"
    fighters = tuple(
        Entry(
            _card_reference(entrant, path),
            entrant.name,
            (
                entrant.entry.side
                if all(e.entry.side for e in lineup.entrants)
                else str(entrant.side + 1)
            )
            * group,
            "" if entrant.against is None else lineup.entrants[entrant.against].name,
            entrant.player,
            (*moves, *(left if unfinished else ())),
            dump(replace(entrant.card, fights=())),
        )
        for entrant, moves, left in zip(lineup.entrants, played.moves, played.left, strict=True)
    )
    record = Script(
        game="el5" if lineup.game == "el5" else "lost-worlds",
        id=id,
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
        return
    paragraph(_("Saved to {file}.", file=file))
    own = [
        shell_word(shown(entrant.path).removesuffix(".toml"))
        for entrant in lineup.entrants
        if entrant.path
    ]
    if played.outcome.result == "unfinished":
        paragraph(_("To go on: {command}", command=f"kubik duel --script {shell_word(file)}"))
    else:
        cards = " ".join(dict.fromkeys(own)) or _("CARD")
        command = f"kubik advance {cards} --fight {shell_word(file)}"
        paragraph(_("To count it: {command}", command=command))
