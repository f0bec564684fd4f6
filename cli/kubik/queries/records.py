"""The record of a fight in either game: making one, and finding a card's fate in it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from kubik.core import limits
from kubik.core.endings import Fate, Outcome
from kubik.core.errors import KubikError
from kubik.core.fields import BaseCard, respelt
from kubik.core.i18n import _
from kubik.core.names import Name, fold
from kubik.queries.lineup import Entrant, Lineup
from kubik.storage.files.fights import Entry, Script, load_script, new_fight_id
from kubik.storage.history.command_log import relative
from kubik.storage.identity import real
from kubik.storage.text import os_path, shown
from kubik.storage.toml.schema import dump


class Played(NamedTuple):
    """For each fighter, the moves made and the written ones left; and the dice of an EL-5 fight."""

    outcome: Outcome
    moves: Sequence[Sequence[int | str]]
    left: Sequence[Sequence[int | str]]
    dice: Sequence[int] = ()


def _card_reference(entrant: Entrant, record: Path) -> str:
    if entrant.path:
        card = real(entrant.path.parent) / entrant.path.name
        return shown(relative(card, real(record.parent)))
    return entrant.entry.card


def went_on(played: Played, lineup: Lineup) -> bool:
    """Whether an unfinished record was resumed, and got any further."""
    recorded = lineup.script.outcome
    return bool(recorded and recorded.result == "unfinished" and recorded != played.outcome)


def worth_keeping(played: Played, lineup: Lineup) -> bool:
    """What a person has played cannot be had again, so it is kept if anything may come of it."""
    if lineup.script.outcome:
        return went_on(played, lineup)
    return played.outcome.result == "unfinished" or any(e.path for e in lineup.entrants)


def record_text(played: Played, lineup: Lineup, path: Path) -> str:
    """The TOML of a record that is to be saved at `path`, with a snapshot of each card."""
    from kubik.storage.toml.writer import toml_text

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
            entrant.entry.row,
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
    return toml_text(record, _("A fight recorded by kubik. Replay it: kubik duel --script FILE"))


def is_script_file(path: Path, lineup: Lineup) -> bool:
    """Whether the path is the very script or record that the fight was read from."""
    return bool(lineup.file) and real(os_path(lineup.file)) == real(path)


def fate_in(typed: str, card: BaseCard, fighter: str | None, force: bool) -> tuple[str, Fate]:
    """The id of a record that the card has not counted yet, and the card's fate in it."""
    script, source = load_script(typed)
    try:
        return script.id, _fate(script, card, fighter, force)
    except KubikError as error:
        raise error.in_file(source.label) from None


def _fate(script: Script, card: BaseCard, fighter: str | None, force: bool) -> Fate:
    outcome = script.outcome
    if not script.id or not outcome:
        raise KubikError(
            _("This is a script, not the record of a fight."),
            fix=_("Play it first: kubik duel --script FILE --record RECORD"),
        )
    if script.game != card.game:
        raise KubikError(_("This fight and {name} are from different games.", name=card.shown_name))
    if script.id in card.fights:
        raise KubikError(
            _("This fight is already counted for {name}.", name=card.shown_name),
            fix=_("A record counts once only. kubik hero undo takes back a mistake."),
        )
    if outcome.result == "unfinished" and not force:
        raise KubikError(
            _("This fight is unfinished, and experience comes only at the end."),
            fix=_("See whose turn it is: kubik post show")
            if script.post
            else _("Finish it with kubik duel --script, or count it as it stands with --force."),
        )
    wanted = fighter or card.name
    fates = {fate.name: fate for fate in outcome.fighters}
    # A script may have given the fighter another name than the card's.
    renamed = [
        entry.name
        for entry in script.fighters
        if isinstance(entry.snapshot, dict) and entry.snapshot.get("name") == wanted
    ]
    russian = {entry.name: _russian_name(entry) for entry in script.fighters}
    spelt = [name for name in fates if fold(wanted) in (fold(name), fold(russian.get(name, name)))]
    for names in ([wanted], spelt, renamed):
        if len(names) == 1 and names[0] in fates:
            return fates[names[0]]
    offered = ", ".join(str(Name(name, russian.get(name, ""))) for name in fates)
    raise KubikError(
        _("Nobody in this fight is called “{name}”.", name=fighter or card.shown_name),
        fix=_("Say which fighter it is with --as: {names}.", names=offered),
    )


def _russian_name(entry: Entry) -> str:
    """As the fight showed it in Russian, with its number."""
    card = entry.snapshot if isinstance(entry.snapshot, dict) else {}
    name, russian = str(card.get("name", "")), str(card.get("name_ru", ""))
    return respelt(entry.name or "", name, russian or name)
