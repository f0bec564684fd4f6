"""A game played by post. Its file is an ordinary record, with the correspondence under `[post]`."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from kubik.actions.new_files import SaveRecord
from kubik.core import limits
from kubik.core.errors import KubikError, flatten
from kubik.core.i18n import _
from kubik.core.names import fold
from kubik.lostworlds import pairing, post
from kubik.lostworlds.advancement import require_alive
from kubik.lostworlds.card import GAME, Card
from kubik.lostworlds.fighter import Fighter
from kubik.lostworlds.players import Player, Scripted
from kubik.lostworlds.post import Desk, Greeting, Letter, Pledge
from kubik.lostworlds.referee import Referee
from kubik.queries.booklet_fighters import booklet_fighters
from kubik.storage.files.cards import no_vocabularies, parse_card
from kubik.storage.files.fights import Entry, Script, new_fight_id
from kubik.storage.files.letters import FoundLetters, damaged_message, find_letters, fingerprint
from kubik.storage.files.sent_moves import read_sent_moves, read_undone_moves
from kubik.storage.tables.library import Library
from kubik.storage.text import Text, shown
from kubik.storage.toml.schema import Reader, dump
from kubik.storage.toml.syntax import parse_toml
from kubik.storage.toml.writer import toml_text
from kubik.workspace.workspace import Workspace

_SALT_BYTES = 16


class PostGame:
    """The fight so far, with oneself first. A double stands in for an unknown friend."""

    def __init__(
        self, desk: Desk, moves: Sequence[Sequence[int | str]], card: str, library: Library
    ) -> None:
        self.desk, self.card, self.library = desk, card, library
        own = _fighter(desk.own, 0, "", library)
        self.opening = pairing.begin(
            [own, _fighter(desk.friend or desk.own, 1, own.name, library)], limits.ROUNDS, {}
        )
        referee = Referee(self.opening, [Scripted(each, Player()) for each in moves])
        self.events = list(referee.play())
        self.fight, self.moves = referee.fight, referee.moves

    @classmethod
    def at(cls, path: Path, work: Workspace) -> "PostGame":
        """The game in this file, replayed and checked against its messages."""
        file, raw = shown(path), work.contents(path)
        data = parse_toml(Text(raw, file).content, file) if raw else {}
        if "post" not in data:
            cause = _("This is not a game played by post.") if raw else _("There is no game here.")
            raise KubikError(cause, fix=_("Begin one: kubik post new CARD"), file=file)
        reader = Reader(file, no_vocabularies, strict=True)
        script, desk = reader.build(Script, data), reader.build(Desk, data["post"], ("post",))
        own, friend, *_none = (*script.fighters, Entry(), Entry())
        try:
            game = cls(desk, (own.moves, friend.moves), own.card, work.library)
        except KubikError as error:
            raise error.in_file(file) from None
        if bool(desk.friend) != bool(friend.snapshot) or not post.is_sound(desk, game.turn):
            fix = _("Mend it, or go back a command with kubik undo --force.")
            raise KubikError(
                _("The file does not agree with the messages sent."), fix=fix, file=file
            )
        return game

    @property
    def turn(self) -> int:
        """The next round. A fight that ended in an escape has used up one more than it has."""
        return max(map(len, self.moves)) + 1

    def after(self, desk: Desk, moves: Sequence[int | str] = ()) -> "PostGame":
        """With the two `moves` of one more round, if there are any."""
        more = [[move] for move in moves] or [[], []]
        both = [[*made, *next] for made, next in zip(self.moves, more, strict=True)]
        return PostGame(desk, both, self.card, self.library)

    def text(self) -> str:
        fighters = self.fight.fighters[: 2 if self.desk.friend else 1]
        entries = tuple(
            Entry(self.card * (not me), f.name, moves=tuple(self.moves[me]), snapshot=dump(f.card))
            for me, f in enumerate(fighters)
        )
        outcome = self.fight.outcome() if self.desk.friend else None
        record = Script(
            game="lost-worlds", id=self.desk.game, fighters=entries, outcome=outcome, post=self.desk
        )
        return toml_text(record, _("A fight played by post. It holds your secret: do not send it."))


def _fighter(greeting: Greeting, side: int, taken: str, library: Library) -> Fighter:
    try:
        card = parse_card(greeting.card, library, "").card
        card, booklet, rules = library.booklets.with_rules(card)
    except KubikError as error:
        for each in flatten(error) if side else ():
            each.key, each.message = "", _("Your friend's card: {cause}", cause=each.message)
            each.fix = _("You both need the same booklets in house-rules/lost-worlds.")
        raise
    if fingerprint(booklet, rules) != greeting.booklet:
        raise KubikError(
            _(
                "The booklet {booklet} or game.toml here differs from the one in this game.",
                booklet=card.booklet,
            ),
            fix=_("You both need the same booklets in house-rules/lost-worlds."),
        )
    require_alive(card)
    name = (
        f"{card.name[: limits.NAME_LENGTH - 2]} 2" if fold(card.name) == fold(taken) else card.name
    )
    return Fighter(name, card.shown_as(name), side, card, booklet, rules)


def _numbers(card: Card) -> object:
    """What counts in a fight, and nothing else."""
    bare = Card(name=card.name, booklet=card.booklet, height=card.height, raised=card.raised)
    return dump(replace(bare, name_ru=card.name_ru))


def _save(game: PostGame, path: Path, work: Workspace) -> None:
    SaveRecord(path, game.text(), force=True, goes_on=True, quiet=True).apply_to(work)


class BeginPost(NamedTuple):
    """Writes a new game's file. Nothing is sent until the first move."""

    card: str
    path: Path
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        fresh = booklet_fighters([self.card], Path(), work, GAME).get(self.card)
        card, booklet, rules = work.library.booklets.with_rules(fresh or work.read(self.card).card)
        require_alive(card)
        greeting = Greeting(_numbers(card), fingerprint(booklet, rules))
        reference = self.card
        if Path(self.card).name != self.card:  # A path is stored relative to the folder.
            reference = work.find(work.one(self.card)).reference
        game = PostGame(Desk(new_fight_id(), greeting), ((), ()), reference, work.library)
        if not self.force and work.contents(self.path) is None and read_undone_moves(self.path):
            raise KubikError(
                _("A game was taken back here, but your friend may already have its message."),
                fix=_("Bring it back with kubik redo, or begin another with --force."),
                file=shown(self.path),
            )
        SaveRecord(self.path, game.text(), self.force, quiet=True).apply_to(work)


class MoveByPost(NamedTuple):
    """Chooses this round's move, and makes the message that carries it.

    Only with `force` does it differ from one that was made for this round and taken back.
    """

    move: str
    path: Path
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        game = PostGame.at(self.path, work)
        if game.fight.ending():
            raise KubikError(_("This fight is over."), fix=_("See it: kubik post show"))
        post.require_turn(game.desk)
        choice = Pledge(post.chosen(game.fight, 0, self.move), secrets.token_hex(_SALT_BYTES))
        round, sent = game.turn, read_sent_moves(self.path)
        if not self.force:
            post.require_same_move(game.desk, round, choice, sent)
        choice = post.reuse_pledge(sent, game.desk.game, round, choice)
        _save(game.after(post.written(game.desk, round, choice)), self.path, work)


class ReadPost(NamedTuple):
    """Finds the friend's next message in the `text`, and plays the round that it completes."""

    text: str
    path: Path

    def apply_to(self, work: Workspace) -> None:
        game, found = PostGame.at(self.path, work), find_letters(self.text)
        post.require_move_in_place(game.desk, game.turn, read_sent_moves(self.path))
        _save(_deliver_next(game, found), self.path, work)


def _deliver_next(game: PostGame, found: FoundLetters) -> PostGame:
    """Returns the game after the one letter that can come next. A chat's log holds many others."""
    accepted: list[tuple[Letter, PostGame]] = []
    refused: list[tuple[Letter, KubikError]] = []
    for letter in found.letters:
        try:
            accepted.append((letter, _deliver(game, letter)))
        except KubikError as error:
            refused.append((letter, error))
    # The first letter of any game is accepted until the friend is known, so a reply goes before it.
    replies = [(letter, after) for letter, after in accepted if not letter.is_first]
    accepted = replies or accepted
    if len(accepted) > 1:
        raise KubikError(
            _("This text holds several messages that could come next."),
            fix=_("Give only the one that your friend means."),
        )
    if accepted:
        return accepted[0][1]
    if found.has_damaged:
        raise damaged_message()
    _letter, refusal = max(refused, key=lambda pair: _rank_letter(game.desk, pair[0]))
    raise refusal


def _rank_letter(desk: Desk, letter: Letter) -> tuple[bool, bool, int]:
    """Ranks highest the friend's latest letter of this game, which is the one that was meant."""
    return not post.is_own(desk, letter), letter.game == desk.game, letter.round


def _deliver(game: PostGame, letter: Letter) -> PostGame:
    if letter.greeting:
        card = _fighter(letter.greeting, 1, "", game.library).card
        letter = letter._replace(greeting=letter.greeting._replace(card=_numbers(card)))
    round = game.turn
    desk, moves = post.delivered(game.desk, letter, round)
    game = game.after(desk)
    if moves:
        post.check_move(game.fight, 1, moves[1])
        game = game.after(desk, moves)
        if game.fight.ending():
            game = game.after(post.closed(desk, round))
        elif desk.part == "answers" and not desk.seal:
            raise post.forged(_("The fight goes on, and it has no next move."))
    return game
