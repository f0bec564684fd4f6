"""Who fights, on which side and with what moves, from the command line or a script."""

import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from kubik.core import limits
from kubik.core.errors import KubikError, UsageError, as_usage_error
from kubik.core.fields import BaseCard
from kubik.core.i18n import _
from kubik.core.names import find_fighter, fold
from kubik.queries.booklet_fighters import booklet_fighters
from kubik.queries.sides import sides_of
from kubik.storage.files.cards import no_vocabularies, parse_card
from kubik.storage.files.fights import Entry, PlayerKind, Script, load_script
from kubik.storage.locating import find_file
from kubik.storage.toml.schema import Reader
from kubik.workspace.workspace import Workspace

VERSUS = ("vs", "против")
_SKIP = ("", "-")


class Entrant(NamedTuple):
    """`entry` is the fighter as the script and the flags give them; `path` is the card's file.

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
        return self.entry.player or (None if self.entry.moves or self.silent else "veteran")


class Lineup(NamedTuple):
    """`file` names the script, if there is one. `amended` is set if flags changed its moves."""

    entrants: list[Entrant]
    script: Script
    file: str
    max_rounds: int
    amended: bool

    @property
    def game(self) -> str:
        return self.entrants[0].card.game

    def generator(self, seed: int | None) -> random.Random:
        """For a record that is resumed, it does not give again what the earlier rounds drew."""
        generator, earlier = random.Random(seed), self.script.outcome
        # Only Enchanted Land's `veteran` draws nothing, and then the dice just go on.
        draws = self.game != "el5" or any(each.player == "random" for each in self.entrants)
        if earlier and draws and seed is not None:
            generator.seed(f"{seed} {earlier.rounds} {len(self.script.dice)}")
        for _face in self.script.dice if earlier else ():
            generator.random()
        return generator


def assemble(
    cards: list[str],
    script_file: str | None,
    flags: Mapping[str, list[str]],
    max_rounds: int | None,
    work: Workspace,
) -> Lineup:
    """The fighters of a duel, from cards or a script, with the flags laid over them."""
    base: Path | None = Path()
    if script_file is None:
        script, file = Script(fighters=_entries(work.spread(cards, living=True))), ""
    elif cards:
        raise UsageError(_("Give cards or --script, not both."))
    else:
        script, source = load_script(script_file)
        file, base = source.label, source.path.parent if source.path else None
    try:
        if not 2 <= len(script.fighters) <= limits.FIGHTERS:
            raise (KubikError if file else UsageError)(
                _("A fight has from 2 to {n} fighters.", n=limits.FIGHTERS),
                fix=_("Name two cards or more, or give a fight with --script."),
            )
        entries = script.fighters
        if script.outcome and script.outcome.result != "unfinished":
            # A finished record is only replayed: nobody is asked for anything.
            entries = tuple(replace(entry, player=None) for entry in entries)
        entrants = _entrants(_amended(entries, flags), file, base, work)
        # An unfinished record names a player for all who had one.
        resumed = bool(script.outcome and script.outcome.result == "unfinished")
        empty = [at for at, text in enumerate(flags.get("moves", ())) if not text.strip()]
        entrants = [e._replace(silent=resumed or at in empty) for at, e in enumerate(entrants)]
    except KubikError as error:
        raise error if isinstance(error, UsageError) else error.in_file(file) from None
    rounds = max_rounds or script.max_rounds or limits.ROUNDS
    return Lineup(entrants, script, file, rounds, any(flags.values()) or bool(max_rounds))


def _entries(words: list[str]) -> tuple[Entry, ...]:
    partings = [at for at, word in enumerate(words) if fold(word) in VERSUS]
    return tuple(
        Entry(word, side=str(1 + sum(parting < at for parting in partings)) if partings else "")
        for at, word in enumerate(words)
        if at not in partings
    )


def _amended(entries: Sequence[Entry], flags: Mapping[str, list[str]]) -> list[Entry]:
    """Flags replace what a script says, but moves go on after its own."""
    # A script may give its moves in one text, as the flag does.
    amended = [
        replace(entry, moves=tuple(_split_moves(str(entry.moves[0]))))
        if len(entry.moves) == 1 and entry.snapshot is None
        else entry
        for entry in entries
    ]
    for key, values in flags.items():
        if len(values) > len(entries):
            raise UsageError(
                _(
                    "{flag} is given {given} times for {n} fighters.",
                    flag=f"--{key}",
                    given=len(values),
                    n=len(entries),
                )
            )
        for at, text in enumerate(values):
            if text.strip() in _SKIP:
                continue
            try:
                written = _split_moves(text) if key == "moves" else text
                value = getattr(
                    Reader("", no_vocabularies, strict=True).build(Entry, {key: written}), key
                )
            except KubikError as error:
                raise as_usage_error(error, f"--{key}") from None
            amended[at] = replace(
                amended[at], **{key: amended[at].moves + value if key == "moves" else value}
            )
    return amended


def _split_moves(text: str) -> list[str]:
    separator = r"[,;\s]" if re.fullmatch(r"[0-9,;\s]+", text) else "[,;]"
    return [move for move in re.split(separator, text) if move.strip()]


def _entrants(entries: list[Entry], file: str, base: Path | None, work: Workspace) -> list[Entrant]:
    cards: list[tuple[BaseCard, Path | None]] = []
    wanted = [entry.card for entry in entries if entry.card and entry.snapshot is None]
    from_booklets = booklet_fighters(wanted, base, work)
    for at, entry in enumerate(entries):
        if entry.snapshot is not None:
            card = parse_card(entry.snapshot, work.library, file, ("fighters", at, "snapshot")).card
            own = base and entry.card.lower().endswith(".toml") and find_file(entry.card, base)
            cards.append((card, own or None))
        elif not entry.card:
            raise KubikError(_("This key is missing."), key=f"fighters[{at + 1}].card")
        elif entry.card in from_booklets:
            cards.append((from_booklets[entry.card], None))
        else:
            draft = work.card_file(entry.card, base) if file else work.find(entry.card)
            cards.append((draft.card, draft.loaded.source.path if draft.loaded else None))
            if (
                not file
                and work.has_party()
                and work.row_in(work.party(), draft.reference) == "back"
            ):
                entries[at] = replace(entry, row="back")
    if stranger := next((card for card, _path in cards if card.game != cards[0][0].game), None):
        raise KubikError(
            _(
                "{first} and {second} are from different games.",
                first=cards[0][0].shown_name,
                second=stranger.shown_name,
            ),
            fix=_("Enchanted Land and Lost Worlds have no rules for fighting each other."),
        )
    # The user's own card keeps its name before a ready-made one, so that `advance` finds it.
    order = sorted(
        range(len(cards)), key=lambda at: (entries[at].name is None, cards[at][1] is None)
    )
    names = _unique(
        [entry.name or card.name for entry, (card, _path) in zip(entries, cards, strict=True)],
        order,
    )
    shown = [card.shown_as(name) for name, (card, _path) in zip(names, cards, strict=True)]
    spellings = list(zip(names, shown, strict=True))
    against = [
        find_fighter(entry.against, spellings) if entry.against else None for entry in entries
    ]
    sides = sides_of(entries, against, [hasattr(card, "monster") for card, _path in cards])
    return [
        Entrant(names[at], shown[at], sides[at], against[at], *cards[at], entry)
        for at, entry in enumerate(entries)
    ]


def _unique(wanted: list[str], order: list[int]) -> list[str]:
    names, taken = list(wanted), set()
    for at in order:
        number = 1
        while fold(names[at]) in taken or (number > 1 and names[at] in wanted):
            number += 1
            names[at] = f"{wanted[at][: limits.NAME_LENGTH - 3]} {number}"
        taken.add(fold(names[at]))
    return names
