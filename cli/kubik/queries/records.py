"""The record of a fight in either game: making one, and finding a card's fate in it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from kubik.core import limits
from kubik.core.advice import FORCE, SuggestedFlag, advise, suggest_command
from kubik.core.endings import Fate, Outcome
from kubik.core.errors import KubikError
from kubik.core.fields import BaseCard, replace_card_name
from kubik.core.i18n import _
from kubik.core.names import Name, fold_name
from kubik.storage.files.fights import Entry, Script, load_script, new_fight_id
from kubik.storage.history.command_log import make_relative
from kubik.storage.identity import real_path
from kubik.storage.paths import os_path, path_text
from kubik.storage.toml.dumping import dump

# `advance` reads a record, and assembles no fight.
if TYPE_CHECKING:
    from kubik.queries.lineup import Entrant, Lineup


class Played(NamedTuple):
    """A fight as it went.

    It has each fighter's `moves` and the written ones that are `left`, and an EL-5 fight's `dice`.
    """

    outcome: Outcome
    moves: Sequence[Sequence[int | str]]
    left: Sequence[Sequence[int | str]]
    dice: Sequence[int] = ()


def has_gone_on(played: Played, lineup: "Lineup") -> bool:
    """Whether an unfinished record was resumed, and got any further."""
    recorded = lineup.script.outcome
    return recorded is not None and recorded.result == "unfinished" and recorded != played.outcome


def is_worth_keeping(played: Played, lineup: "Lineup") -> bool:
    """Whether anything may come of a fight that a person has played, and cannot have again."""
    if lineup.script.outcome:
        return has_gone_on(played, lineup)
    return played.outcome.result == "unfinished" or any(each.path for each in lineup.entrants)


def is_script_file(path: Path, lineup: "Lineup") -> bool:
    """Whether the path is the very script or record that the fight was read from."""
    if not lineup.file:
        return False
    return real_path(lineup.root / os_path(lineup.file)) == real_path(lineup.root / path)


def record_text(played: Played, lineup: "Lineup", path: Path) -> str:
    """Returns the TOML of a record that is to be saved at `path`, with a snapshot of each card."""
    from kubik.storage.toml.writer import format_toml

    sides = [entrant.entry.side for entrant in lineup.entrants]
    if len(sides) > 2 and not all(sides):
        sides = [str(entrant.side + 1) for entrant in lineup.entrants]
    fighters = []
    for at, entrant in enumerate(lineup.entrants):
        moves = list(played.moves[at])
        if played.outcome.result == "unfinished":
            moves += played.left[at]
        entry = Entry(
            card=_refer_to_card(entrant, path, lineup.root),
            name=entrant.name,
            side=sides[at],
            against="" if entrant.against is None else lineup.entrants[entrant.against].name,
            player=entrant.player,
            moves=tuple(moves),
            snapshot=dump(replace(entrant.card, fights=())),
            row=entrant.entry.row,
        )
        fighters.append(entry)
    record = Script(
        game=lineup.game,
        id=lineup.script.id or new_fight_id(),
        max_rounds=None if lineup.max_rounds == limits.ROUNDS else lineup.max_rounds,
        dice=tuple(played.dice),
        fighters=tuple(fighters),
        outcome=played.outcome,
    )
    return format_toml(record, _("A fight recorded by kubik. Replay it: kubik duel --script FILE"))


def _refer_to_card(entrant: "Entrant", record: Path, root: Path) -> str:
    """Returns the card's path from the record's folder, or the name that it was given by."""
    if not entrant.path:
        return entrant.entry.card
    card = real_path(root / entrant.path.parent) / entrant.path.name
    return path_text(make_relative(card, real_path(root / record.parent)))


def read_fate(
    typed: str,
    card: BaseCard,
    fighter: str | None,
    force: bool,
    root: Path,
) -> tuple[str, Fate]:
    """Returns the id of a record that the card has not counted yet, and the card's fate in it."""
    script, source = load_script(typed, root)
    try:
        outcome = _require_countable(script, card, force)
        return script.id, _find_fate(script, outcome, card, fighter)
    except KubikError as error:
        raise error.in_file(source.label) from None


def _require_countable(script: Script, card: BaseCard, force: bool) -> Outcome:
    """Returns the record's outcome. Raises if the card can get no experience from it."""
    if not script.id or not script.outcome:
        playing = suggest_command("duel", "--script", _("FILE"), "--record", _("RECORD"))
        raise KubikError(
            _("This is a script, not the record of a fight."),
            fix=advise(_("Play it first: {command}"), command=playing),
        )
    if script.game != card.game:
        raise KubikError(_("This fight and {name} are from different games.", name=card.shown_name))
    if script.id in card.fights:
        raise KubikError(
            _("This fight is already counted for {name}.", name=card.shown_name),
            fix=advise(
                _("A record counts once only. {command} takes back a mistake."),
                command=suggest_command("hero", "undo"),
            ),
        )
    if script.outcome.result == "unfinished" and not force:
        raise _unfinished_error(script)
    return script.outcome


def _unfinished_error(script: Script) -> KubikError:
    if script.post:
        fix = advise(_("See whose turn it is: {command}"), command=suggest_command("post", "show"))
    else:
        fix = advise(
            _("Finish it with {command}, or count it as it stands with {flag}."),
            command=suggest_command("duel", "--script"),
            flag=FORCE,
        )
    return KubikError(_("This fight is unfinished, and experience comes only at the end."), fix=fix)


def _find_fate(script: Script, outcome: Outcome, card: BaseCard, fighter: str | None) -> Fate:
    """Finds a fate by the fighter's exact name, by any spelling of it, or by the card's name."""
    wanted = fighter or card.name
    fates = {fate.name: fate for fate in outcome.fighters}
    # A script may have given the fighter another name than the card's.
    renamed = [
        entry.name
        for entry in script.fighters
        if isinstance(entry.snapshot, dict) and entry.snapshot.get("name") == wanted
    ]
    russian = {entry.name: _russian_name(entry) for entry in script.fighters}
    spelt = [
        name
        for name in fates
        if fold_name(wanted) in (fold_name(name), fold_name(russian.get(name, name)))
    ]
    for names in ([wanted], spelt, renamed):
        if len(names) == 1 and names[0] in fates:
            return fates[names[0]]
    offered = ", ".join(str(Name(name, russian.get(name, ""))) for name in fates)
    raise KubikError(
        _("Nobody in this fight is called “{name}”.", name=fighter or card.shown_name),
        fix=advise(
            _("Say which fighter it is with {flag}: {names}."),
            flag=SuggestedFlag("--as"),
            names=offered,
        ),
    )


def _russian_name(entry: Entry) -> str:
    """Returns the fighter's name as the fight showed it in Russian, with its number."""
    card = entry.snapshot if isinstance(entry.snapshot, dict) else {}
    name = str(card.get("name", ""))
    russian = str(card.get("name_ru", ""))
    return replace_card_name(entry.name or "", name, russian or name)
