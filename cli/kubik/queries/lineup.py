"""Who fights, on which side and with what moves, from the command line or a script."""

import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, cast

from kubik.core import limits
from kubik.core.advice import SuggestedFlag, advise
from kubik.core.errors import KubikError, UsageError, as_usage_error
from kubik.core.fields import BaseCard
from kubik.core.games import GameId
from kubik.core.i18n import _
from kubik.core.names import fold_name
from kubik.core.resolver import Handle, find_duelist, make_candidate, make_handles
from kubik.queries.sides import assign_sides, find_partings
from kubik.storage.files.cards import no_vocabularies, parse_card
from kubik.storage.files.fights import Entry, PlayerKind, Script, parse_script
from kubik.storage.games import CARD_GAMES, game_of
from kubik.storage.locating import FIGHT_FOLDERS, find_file
from kubik.storage.paths import TOP_FOLDER, path_text
from kubik.storage.tables.editions import check_edition, newest_edition
from kubik.storage.toml.schema import Reader
from kubik.workspace.henchmen import is_henchman
from kubik.workspace.sources import require_source
from kubik.workspace.workspace import Workspace

# A flag with one of these values passes a fighter over.
_SKIP = ("", "-")
# A space and two digits, which tell namesakes apart.
_ROOM_FOR_NUMBER = 3


class Entrant(NamedTuple):
    """One fighter of a duel. `entry` is as the script and the flags give it; `path` is the card's.

    One who is `silent` has been given an empty list of moves, and no computer steps in for them.
    """

    name: str
    shown: str
    side: int
    against: int | None
    card: BaseCard
    path: Path | None
    entry: Entry
    silent: bool = False

    @property
    def player(self) -> PlayerKind | None:
        """Who chooses once the written moves run out, if anybody does."""
        if self.entry.player:
            return self.entry.player
        return None if self.entry.moves or self.silent else "veteran"


class Lineup(NamedTuple):
    """A duel that is ready to be played. Its paths are relative to `root`.

    `file` names the script, if there is one. `amended` is set if flags changed its moves.
    """

    entrants: list[Entrant]
    script: Script
    file: str
    max_rounds: int
    amended: bool
    root: Path

    @property
    def game(self) -> GameId:
        return cast(GameId, self.entrants[0].card.game)

    @property
    def edition(self) -> int:
        """The edition of the tables that it is played by: the script's, or else the newest."""
        return self.script.edition if self.file else newest_edition(self.game)

    def generator(self, seed: int | None) -> random.Random:
        """Returns the fight's random source.

        For a record that is resumed, it does not give again what the earlier rounds drew.
        """
        generator = random.Random(seed)
        earlier = self.script.outcome
        if not earlier:
            return generator
        # If the players draw nothing, the dice just go on.
        has_random_player = any(each.player == "random" for each in self.entrants)
        if seed is not None and (has_random_player or CARD_GAMES[self.game].is_veteran_random):
            generator.seed(f"{seed} {earlier.rounds} {len(self.script.dice)}")
        for _face in self.script.dice:
            generator.random()
        return generator


class _FoundCard(NamedTuple):
    """An entry with its card, and the user's file of that card if there is one."""

    entry: Entry
    card: BaseCard
    path: Path | None


def assemble_lineup(
    cards: list[str],
    script_file: str | None,
    flags: Mapping[str, list[str]],
    max_rounds: int | None,
    work: Workspace,
) -> Lineup:
    """Returns the fighters of a duel, from cards or a script, with the flags laid over them."""
    folder: Path | None = TOP_FOLDER
    file = ""
    if script_file is None:
        names = work.expand_names(work.join_split_names(cards), living=True)
        script = Script(fighters=_make_entries(names))
    elif cards:
        raise UsageError(_("Give cards or --script, not both."))
    else:
        source = require_source(script_file, FIGHT_FOLDERS, work.root)
        script = parse_script(source)
        file = source.label
        folder = source.path.parent if source.path else None
    return line_up_script(script, flags, max_rounds, work, file, folder)


def line_up_script(
    script: Script,
    flags: Mapping[str, list[str]],
    max_rounds: int | None,
    work: Workspace,
    file: str = "",
    folder: Path | None = TOP_FOLDER,
) -> Lineup:
    """Returns the fighters of a script. One from a `file` names its cards from that `folder`."""
    try:
        _check_count(script, file)
        entries = _apply_flags(_list_entries(script), flags)
        entrants = _make_entrants(_find_cards(entries, file, folder, work))
        check_edition(entrants[0].card.game, script.edition)
    except UsageError:
        raise
    except KubikError as error:
        raise error.in_file(file) from None
    return Lineup(
        entrants=_mark_silent(entrants, script, flags.get("moves", [])),
        script=script,
        file=file,
        max_rounds=max_rounds or script.max_rounds or limits.ROUNDS,
        amended=any(flags.values()) or bool(max_rounds),
        root=work.root,
    )


def _make_entries(words: list[str]) -> tuple[Entry, ...]:
    """Returns an entry for each card. If `vs` parts them, each gets the number of its side."""
    partings = find_partings(words)
    entries = []
    side = 1
    for at, word in enumerate(words):
        if at in partings:
            side += 1
        else:
            entries.append(Entry(word, side=str(side) if partings else ""))
    return tuple(entries)


def _check_count(script: Script, file: str) -> None:
    if 2 <= len(script.fighters) <= limits.FIGHTERS:
        return
    cause = _("A fight has from 2 to {n} fighters.", n=limits.FIGHTERS)
    fix = advise(
        _("Name two cards or more, or give a fight with {flag}."), flag=SuggestedFlag("--script")
    )
    if file:
        raise KubikError(cause, fix=fix)
    raise UsageError(cause, fix=fix)


def _list_entries(script: Script) -> list[Entry]:
    """Returns the script's fighters as they are to be played."""
    is_finished = script.outcome is not None and script.outcome.result != "unfinished"
    entries = []
    for entry in script.fighters:
        if is_finished:
            # A finished record is only replayed: nobody is asked for anything.
            entry = replace(entry, player=None)
        if len(entry.moves) == 1 and entry.snapshot is None:
            # A script may give its moves in one text, as the flag does.
            entry = replace(entry, moves=tuple(_split_moves(str(entry.moves[0]))))
        entries.append(entry)
    return entries


def _apply_flags(entries: Sequence[Entry], flags: Mapping[str, list[str]]) -> list[Entry]:
    """Returns the entries with each flag's values given to them in turn."""
    amended = list(entries)
    for key, values in flags.items():
        if len(values) > len(entries):
            cause = _(
                "{flag} is given {given} times for {n} fighters.",
                flag=f"--{key}",
                given=len(values),
                n=len(entries),
            )
            raise UsageError(cause)
        for at, text in enumerate(values):
            if text.strip() not in _SKIP:
                amended[at] = _apply_flag(amended[at], key, text)
    return amended


def _apply_flag(entry: Entry, key: str, text: str) -> Entry:
    """Replaces what the script says under this key. Moves go on after the script's own."""
    written = _split_moves(text) if key == "moves" else text
    try:
        given = Reader("", no_vocabularies, strict=True).build(Entry, {key: written})
    except KubikError as error:
        raise as_usage_error(error, f"--{key}") from None
    if key == "moves":
        return replace(entry, moves=entry.moves + given.moves)
    return replace(entry, **{key: vars(given)[key]})


def _split_moves(text: str) -> list[str]:
    """Splits at commas and semicolons, and at spaces too if all the moves are numbers."""
    separator = r"[,;\s]" if re.fullmatch(r"[0-9,;\s]+", text) else "[,;]"
    return [move for move in re.split(separator, text) if move.strip()]


def _find_cards(
    entries: list[Entry], file: str, folder: Path | None, work: Workspace
) -> list[_FoundCard]:
    """Finds each entry's card. A script in `file` names its cards from its own `folder`."""
    wanted = [entry.card for entry in entries if entry.card and entry.snapshot is None]
    from_booklets = work.find_booklet_fighters(wanted, folder)
    found = []
    for at, entry in enumerate(entries):
        if entry.snapshot is not None:
            card = parse_card(entry.snapshot, work.library, file, ("fighters", at, "snapshot")).card
            path = None
            if folder and entry.card.lower().endswith(".toml"):
                path = find_file(entry.card, work.root, folder)
            found.append(_FoundCard(entry, card, path))
        elif not entry.card:
            raise KubikError(_("This key is missing."), key=f"fighters[{at + 1}].card")
        elif entry.card in from_booklets:
            found.append(_FoundCard(entry, from_booklets[entry.card], None))
        elif file:
            draft = work.load_card(entry.card, folder)
            found.append(_FoundCard(entry, draft.card, draft.path))
        else:
            draft = work.find(entry.card)
            if work.has_party() and work.row_in(work.party(), draft.reference) == "back":
                entry = replace(entry, row="back")
            if is_henchman(draft, work):
                entry = replace(entry, hired=True)
            found.append(_FoundCard(entry, draft.card, draft.path))
    return found


def _make_entrants(found: list[_FoundCard]) -> list[Entrant]:
    cards = [each.card for each in found]
    _require_one_game(cards)
    names = _name_uniquely(found)
    shown = [card.shown_as(name) for name, card in zip(names, cards, strict=True)]
    against = _find_opponents(found, names)
    sides = assign_sides([each.entry.side for each in found], against, _mark_monsters(found))
    return [
        Entrant(names[at], shown[at], sides[at], against[at], each.card, each.path, each.entry)
        for at, each in enumerate(found)
    ]


def _mark_monsters(found: list[_FoundCard]) -> list[bool]:
    """Returns who counts as a monster. A henchman does so only where there is no other."""
    monsters = [game_of(each.card).is_monster(each.card) for each in found]
    wild = [game_of(each.card).is_monster(each.card) and not each.entry.hired for each in found]
    return wild if any(wild) else monsters


def _find_opponents(found: list[_FoundCard], names: list[str]) -> list[int | None]:
    """Returns the place of the fighter whom each one stands against, if their entry names any."""
    if not any(each.entry.against for each in found):
        return [None for _each in found]
    handles = make_duel_handles(found)
    fighters = [
        make_candidate(at, names[at], each.card, handles[at]) for at, each in enumerate(found)
    ]
    return [
        find_duelist(each.entry.against, fighters) if each.entry.against else None for each in found
    ]


def make_duel_handles(fighters: Sequence[Entrant | _FoundCard]) -> list[Handle]:
    """Returns the tags and aliases that these fighters would have in a battle."""
    from kubik.el5.combat.tags import Newcomer, make_tags

    newcomers = [Newcomer(fold_name(each.card.name), each.card.shown_name) for each in fighters]
    tags = [tag.text for tag in make_tags(newcomers, {})]
    file_names = [path_text(each.path.name) if each.path else each.entry.card for each in fighters]
    return make_handles(tags, file_names)


def _require_one_game(cards: list[BaseCard]) -> None:
    first = cards[0]
    for card in cards:
        if game_of(card) is not game_of(first):
            raise KubikError(
                _(
                    "{first} and {second} are from different games.",
                    first=first.shown_name,
                    second=card.shown_name,
                ),
                fix=_("Enchanted Land and Lost Worlds have no rules for fighting each other."),
            )


def _name_uniquely(found: list[_FoundCard]) -> list[str]:
    """Returns the fighters' names, with numbers for namesakes.

    A name that was given stays first. Then the user's own card keeps its name before a ready-made
    one, so that `advance` finds it.
    """
    wanted = [each.entry.name or each.card.name for each in found]
    names = list(wanted)
    taken = set()
    order = sorted(
        range(len(found)), key=lambda at: (found[at].entry.name is None, found[at].path is None)
    )
    for at in order:
        number = 1
        while fold_name(names[at]) in taken or (number > 1 and names[at] in wanted):
            number += 1
            names[at] = f"{wanted[at][: limits.NAME_LENGTH - _ROOM_FOR_NUMBER]} {number}"
        taken.add(fold_name(names[at]))
    return names


def _mark_silent(entrants: list[Entrant], script: Script, moves: list[str]) -> list[Entrant]:
    """Marks those whose `moves` were given empty, and everybody in a record that is resumed."""
    # An unfinished record names a player for all who had one.
    is_resumed = script.outcome is not None and script.outcome.result == "unfinished"
    empty = [at for at, text in enumerate(moves) if not text.strip()]
    return [each._replace(silent=is_resumed or at in empty) for at, each in enumerate(entrants)]
