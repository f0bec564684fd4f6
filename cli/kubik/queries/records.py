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
from kubik.core.resolver import (
    DUEL_ORDER,
    EXACT_NAME,
    TRANSLATED_NAME,
    Candidate,
    Rank,
    match_candidates,
    resolve_name,
    unknown_name_error,
)
from kubik.storage.files.fights import Entry, Script, new_fight_id, parse_script
from kubik.storage.history.command_log import make_relative
from kubik.storage.identity import real_path
from kubik.storage.locating import FIGHT_FOLDERS
from kubik.storage.paths import os_path, path_text
from kubik.storage.toml.dumping import dump
from kubik.storage.toml.synonyms import key_name
from kubik.workspace.files import Files
from kubik.workspace.sources import require_source

# `advance` reads a record, and assembles no fight.
if TYPE_CHECKING:
    from kubik.queries.lineup import Entrant, Lineup

# A script may have given the fighter another name than the card's.
_CARD_NAME = Rank(lambda each, text: text in each.aliases)
_NAME_RANKS = (EXACT_NAME, TRANSLATED_NAME, _CARD_NAME)
# What no career changes, in either game.
_KEYS_OF_IDENTITY = ("booklet", "race", "role")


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
            hired=entrant.entry.hired,
        )
        fighters.append(entry)
    record = Script(
        game=lineup.game,
        edition=lineup.edition,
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
    work: Files,
) -> tuple[str, Fate]:
    """Returns the id of a record that the card has not counted yet, and the card's fate in it.

    A namesake's fate is refused. If the `fighter` was named, or with `force`, it gets a warning.
    """
    source = require_source(typed, FIGHT_FOLDERS, work.root)
    script = parse_script(source)
    try:
        outcome = _require_countable(script, card, force)
        fate = _find_fate(script, outcome, card, fighter)
    except KubikError as error:
        raise error.in_file(source.label) from None
    entry = next((each for each in script.fighters if each.name == fate.name), Entry())
    doubt = find_namesake_error(entry, card)
    if doubt and (fighter or force):
        work.warn(doubt.in_file(source.label))
    elif doubt:
        doubt.fix = advise(_("If it is the same character, add {flag}."), flag=FORCE)
        raise doubt.in_file(source.label)
    return script.id, fate


def find_namesake_error(entry: Entry, card: BaseCard) -> KubikError | None:
    """Returns an error if the record's fighter is plainly another character than this card."""
    if not isinstance(entry.snapshot, dict):
        return None
    now = dump(card)
    for key in _KEYS_OF_IDENTITY:
        then = entry.snapshot.get(key, "—")
        if fold_name(str(then)) != fold_name(str(now.get(key, "—"))):
            cause = _(
                "{fighter} in this fight is another character: {key} {then}, and not {now}.",
                fighter=translate_fighter_name(entry),
                key=key_name(key),
                then=then,
                now=now.get(key, "—"),
            )
            return KubikError(cause)
    return None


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
            command=suggest_command("duel", "--resume"),
            flag=FORCE,
        )
    return KubikError(_("This fight is unfinished, and experience comes only at the end."), fix=fix)


def _find_fate(script: Script, outcome: Outcome, card: BaseCard, fighter: str | None) -> Fate:
    """Returns the fate of the `fighter`, or else of the one who has the card's name.

    Only a name that was typed may be partial: a card called Bo never gets the fate of Borin. Of
    two namesakes, it is the one with the card's booklet, or race and role.
    """
    fighters = _list_fighters(script, outcome)
    strangers = {each.name for each in script.fighters if find_namesake_error(each, card)}
    alike = [each for each in fighters if each.name not in strangers]
    searched_in_turn = [fighters] if fighter else [alike, fighters]
    for candidates in searched_in_turn:
        for rank in _NAME_RANKS:
            fitting = match_candidates(fighter or card.name, candidates, [rank])
            if len(fitting) == 1:
                return outcome.fighters[fitting[0].meaning]
    if fighter:
        # Namesakes share their card's name, which must not find the first of them.
        by_name = [each._replace(aliases=()) for each in fighters]
        place = resolve_name(fighter, by_name, DUEL_ORDER, KubikError)
        if place is not None:
            return outcome.fighters[place]
    error = unknown_name_error(fighter or card.shown_name, fighters, KubikError)
    error.fix = advise(
        _("Say which fighter it is with {flag}: {names}."),
        flag=SuggestedFlag("--as"),
        names=", ".join(each.shown for each in fighters),
    )
    raise error


def _list_fighters(script: Script, outcome: Outcome) -> list[Candidate[int]]:
    """Returns a candidate for each fate, with the name on the fighter's card for an alias."""
    entries = {entry.name: entry for entry in script.fighters}
    fighters = []
    for place, fate in enumerate(outcome.fighters):
        entry = entries.get(fate.name, Entry())
        russian = _russian_name(entry)
        aliases = []
        if isinstance(entry.snapshot, dict):
            aliases.append(str(entry.snapshot.get("name", "")))
        shown = str(Name(fate.name, russian))
        fighters.append(Candidate(place, shown, fate.name, russian, aliases=aliases))
    return fighters


def translate_fighter_name(entry: Entry) -> str:
    """Returns the name of a record's fighter in the user's language."""
    return str(Name(entry.name or entry.card, _russian_name(entry)))


def _russian_name(entry: Entry) -> str:
    """Returns the fighter's name as the fight showed it in Russian, with its number."""
    card = entry.snapshot if isinstance(entry.snapshot, dict) else {}
    name = str(card.get("name", ""))
    russian = str(card.get("name_ru", ""))
    return replace_card_name(entry.name or "", name, russian or name)
