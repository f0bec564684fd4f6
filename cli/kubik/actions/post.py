"""Playing by post: beginning a game, moving, resigning, and reading the friend's message."""

import secrets
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from kubik.actions.new_files import SaveRecord
from kubik.core.advice import FORCE, advise, suggest_command
from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.lostworlds import post
from kubik.lostworlds.advancement import require_alive
from kubik.lostworlds.card import Card
from kubik.lostworlds.post import Desk, Greeting, Letter, Pledge
from kubik.queries.post_game import FRIEND_SIDE, OWN_SIDE, PostGame, make_post_fighter
from kubik.storage.files.fights import make_record_name, new_fight_id
from kubik.storage.files.letters import (
    FoundLetters,
    damaged_message_error,
    find_letters,
    fingerprint_booklet,
)
from kubik.storage.files.sent_moves import read_sent_moves, read_undone_moves
from kubik.storage.paths import path_text
from kubik.storage.toml.dumping import dump
from kubik.workspace.workspace import Workspace

_SALT_BYTES = 16


def _dump_fighting_numbers(card: Card) -> object:
    """Returns what counts in a fight as plain data, and nothing else of the card."""
    bare = Card(name=card.name, booklet=card.booklet, height=card.height, raised=card.raised)
    return dump(replace(bare, name_ru=card.name_ru))


def _save_game(game: PostGame, path: Path, work: Workspace) -> None:
    SaveRecord(path, game.file_text(), force=True, goes_on=True, quiet=True).apply_to(work)


class BeginPost(NamedTuple):
    """Writes a new game's file. Nothing is sent until the first move.

    A rematch knows the ids of the `earlier` games.
    """

    card: str
    path: Path
    force: bool = False
    earlier: tuple[str, ...] = ()

    def apply_to(self, work: Workspace) -> None:
        fresh = work.find_booklet_fighters([self.card], for_lost_worlds=True).get(self.card)
        card, booklet, rules = work.library.booklets.with_rules(fresh or work.read(self.card).card)
        require_alive(card)
        greeting = Greeting(_dump_fighting_numbers(card), fingerprint_booklet(booklet, rules))
        reference = self.card
        if Path(self.card).name != self.card:  # A path is stored relative to the folder.
            reference = work.find(work.expand_one_name(self.card)).reference
        desk = Desk(new_fight_id(), greeting, earlier=self.earlier)
        game = PostGame(desk, ((), ()), reference, work.library)
        is_new = not self.force and work.contents(self.path) is None
        if is_new and read_undone_moves(self.path, work.root):
            raise KubikError(
                _("A game was taken back here, but your friend may already have its message."),
                fix=advise(
                    _("Bring it back with {command}, or begin another with {flag}."),
                    command=suggest_command("redo"),
                    flag=FORCE,
                ),
                file=path_text(self.path),
            )
        SaveRecord(self.path, game.file_text(), self.force, quiet=True).apply_to(work)


class Rematch(NamedTuple):
    """Moves a finished game to a file of its own, and begins a new one in its place.

    The fighter is the same, as their card is now, unless another `card` is named.
    """

    path: Path
    card: str | None = None

    def apply_to(self, work: Workspace) -> None:
        game = PostGame.at(self.path, work)
        if not game.fight.ending():
            resigning = suggest_command("post", "resign")
            fix = advise(_("Play it out, or give it up: {command}"), command=resigning)
            raise KubikError(_("This fight is not over."), fix=fix, file=path_text(self.path))
        kept = find_kept_path(self.path, game)
        work.check_free(kept, force=False)
        work.write(kept, work.contents(self.path))
        earlier = post.list_game_ids(game.desk)
        BeginPost(self.card or game.card, self.path, True, earlier).apply_to(work)


def find_kept_path(path: Path, game: PostGame) -> Path:
    """Returns where a rematch keeps the game that it follows."""
    return path.with_name(make_record_name(path.stem, game.desk.game))


def _require_going_on(game: PostGame) -> None:
    if game.fight.ending():
        fix = advise(
            _("See it with {command}, or begin another: {rematch}"),
            command=suggest_command("post", "show"),
            rematch=suggest_command("post", "rematch"),
        )
        raise KubikError(_("This fight is over."), fix=fix)


class ResignByPost(NamedTuple):
    """Gives the fight up, and makes the message that says so."""

    path: Path

    def apply_to(self, work: Workspace) -> None:
        game = PostGame.at(self.path, work)
        _require_going_on(game)
        desk = post.write_resignation(game.desk, game.turn)
        _save_game(game.with_desk(desk).with_resignation(OWN_SIDE), self.path, work)


class MoveByPost(NamedTuple):
    """Chooses this round's move, and makes the message that carries it.

    Only with `force` does it differ from one that was made for this round and taken back.
    """

    move: str
    path: Path
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        game = PostGame.at(self.path, work)
        _require_going_on(game)
        post.require_turn(game.desk)
        choice = Pledge(
            post.find_postal_move(game.fight, OWN_SIDE, self.move), secrets.token_hex(_SALT_BYTES)
        )
        round = game.turn
        sent = read_sent_moves(self.path, work.root)
        if not self.force:
            post.require_same_move(game.desk, round, choice, sent)
        choice = post.reuse_pledge(sent, game.desk.game, round, choice)
        _save_game(game.with_desk(post.write_letter(game.desk, round, choice)), self.path, work)


class ReadPost(NamedTuple):
    """Finds the friend's next message in the `text`, and plays the round that it completes."""

    text: str
    path: Path

    def apply_to(self, work: Workspace) -> None:
        game = PostGame.at(self.path, work)
        found = find_letters(self.text)
        if not game.fight.ending():
            post.require_move_in_place(game.desk, game.turn, read_sent_moves(self.path, work.root))
        _save_game(_deliver_next(game, found), self.path, work)


def _deliver_next(game: PostGame, found: FoundLetters) -> PostGame:
    """Returns the game after the one letter that can come next. A chat's log holds many others."""
    accepted: list[tuple[Letter, PostGame]] = []
    refused: list[tuple[Letter, KubikError]] = []
    for letter in found.letters:
        try:
            accepted.append((letter, _deliver_letter(game, letter)))
        except KubikError as error:
            refused.append((letter, error))
    # The first letter of any game is accepted until the friend is known, so a reply goes before it.
    replies = [(letter, after) for letter, after in accepted if not letter.is_first]
    resignations = [(letter, after) for letter, after in accepted if letter.resigns]
    accepted = resignations or replies or accepted
    if len(accepted) > 1:
        raise KubikError(
            _("This text holds several messages that could come next."),
            fix=_("Give only the one that your friend means."),
        )
    if accepted:
        _letter, after = accepted[0]
        return after
    if found.has_damaged:
        raise damaged_message_error()
    _letter, refusal = max(refused, key=lambda pair: _rank_letter(game.desk, pair[0]))
    raise refusal


def _rank_letter(desk: Desk, letter: Letter) -> tuple[bool, bool, int]:
    """Ranks highest the friend's latest letter of this game, which is the one that was meant."""
    return not post.is_own(desk, letter), letter.game == desk.game, letter.round


def _deliver_letter(game: PostGame, letter: Letter) -> PostGame:
    """Returns the game after this letter. Raises if it cannot come next."""
    if letter.greeting:
        card = make_post_fighter(letter.greeting, FRIEND_SIDE, "", game.library).card
        letter = letter._replace(
            greeting=letter.greeting._replace(card=_dump_fighting_numbers(card))
        )
    own_last = game.desk.sent
    if letter.is_first and letter.game not in post.list_game_ids(game.desk):
        _require_going_on(game)
    if letter.resigns:
        return _deliver_resignation(game, letter)
    if own_last and own_last.resigns:
        return _deliver_after_resigning(game, letter, own_last.round)
    return _deliver_move(game, letter)


def _deliver_resignation(game: PostGame, letter: Letter) -> PostGame:
    post.refuse_own_or_old(game.desk, letter)
    _require_going_on(game)
    desk, moves = post.read_resignation(game.desk, letter, game.turn)
    game = game.cut_before(letter.round, desk)
    if moves:
        post.check_move(game.fight, FRIEND_SIDE, moves[FRIEND_SIDE])
        game = game.with_desk(desk, moves)
    return game if game.fight.ending() else game.with_resignation(FRIEND_SIDE)


def _deliver_after_resigning(game: PostGame, letter: Letter, round: int) -> PostGame:
    """Takes only the letter which shows that the fight had ended before the resignation."""
    is_last_letter = letter.opened and not letter.seal
    if not (is_last_letter and game.desk.waiting):
        _require_going_on(game)
    return _deliver_move(game.cut_before(round, game.desk._replace(sent=None)), letter)


def _deliver_move(game: PostGame, letter: Letter) -> PostGame:
    round = game.turn
    desk, moves = post.read_letter(game.desk, letter, round)
    game = game.with_desk(desk)
    if moves:
        post.check_move(game.fight, FRIEND_SIDE, moves[FRIEND_SIDE])
        game = game.with_desk(desk, moves)
        if game.fight.ending():
            game = game.with_desk(post.write_last_letter(desk, round))
        elif desk.part == "answers" and not desk.seal:
            raise post.forgery_error(_("The fight goes on, and it has no next move."))
    return game
