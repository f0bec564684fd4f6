"""A game played by post. Its file is an ordinary record, with the correspondence under `[post]`."""

from collections.abc import Sequence
from pathlib import Path

from kubik.core import limits
from kubik.core.advice import advise, suggest_command
from kubik.core.errors import KubikError, flatten_errors
from kubik.core.games import LOST_WORLDS
from kubik.core.i18n import _
from kubik.core.names import fold_name
from kubik.lostworlds import pairing, post
from kubik.lostworlds.advancement import require_alive
from kubik.lostworlds.fighter import Fighter
from kubik.lostworlds.players import Player, Scripted
from kubik.lostworlds.post import Desk, Greeting
from kubik.lostworlds.referee import Referee
from kubik.storage.files.cards import no_vocabularies, parse_card
from kubik.storage.files.fights import Entry, Script
from kubik.storage.files.letters import fingerprint_booklet
from kubik.storage.paths import path_text
from kubik.storage.tables.library import Library
from kubik.storage.text import Text
from kubik.storage.toml.dumping import dump
from kubik.storage.toml.schema import Reader
from kubik.storage.toml.syntax import parse_toml
from kubik.storage.toml.writer import format_toml
from kubik.workspace.workspace import Workspace

OWN_SIDE = 0
FRIEND_SIDE = 1
_NAMESAKE_ENDING = " 2"


class PostGame:
    """The fight so far, with oneself first. A double stands in for an unknown friend."""

    def __init__(
        self, desk: Desk, moves: Sequence[Sequence[int | str]], card: str, library: Library
    ) -> None:
        self.desk = desk
        self.card = card
        self.library = library
        own = make_post_fighter(desk.own, OWN_SIDE, "", library)
        friend = make_post_fighter(desk.friend or desk.own, FRIEND_SIDE, own.name, library)
        self.opening = pairing.begin_fight([own, friend], limits.ROUNDS, {})
        referee = Referee(self.opening, [Scripted(each, Player()) for each in moves])
        self.events = list(referee.play())
        self.fight = referee.fight
        self.moves = referee.moves

    @classmethod
    def at(cls, path: Path, work: Workspace) -> "PostGame":
        """Returns the game in this file, replayed and checked against its messages."""
        file = path_text(path)
        script, desk = _parse_game(work.contents(path), file)
        # A friend who is not known yet has no entry.
        entries = [*script.fighters, Entry(), Entry()]
        own = entries[OWN_SIDE]
        friend = entries[FRIEND_SIDE]
        try:
            game = cls(desk, (own.moves, friend.moves), own.card, work.library)
        except KubikError as error:
            raise error.in_file(file) from None
        if bool(desk.friend) != bool(friend.snapshot) or not post.is_sound(desk, game.turn):
            undo = suggest_command("undo", "--force")
            raise KubikError(
                _("The file does not agree with the messages sent."),
                fix=advise(_("Mend it, or go back a command with {command}."), command=undo),
                file=file,
            )
        return game

    @property
    def turn(self) -> int:
        """The next round. A fight that ended in an escape has used up one more than it has."""
        return max(map(len, self.moves)) + 1

    def with_desk(self, desk: Desk, moves: Sequence[int | str] = ()) -> "PostGame":
        """Returns the game with a new desk, and the two `moves` of one more round if given."""
        all_moves = [list(made) for made in self.moves]
        for side, move in enumerate(moves):
            all_moves[side].append(move)
        return PostGame(desk, all_moves, self.card, self.library)

    def cut_before(self, round: int, desk: Desk) -> "PostGame":
        """Returns the game as it stood before this round, with a new desk."""
        return PostGame(desk, [made[: round - 1] for made in self.moves], self.card, self.library)

    def with_resignation(self, side: int) -> "PostGame":
        moves = [list(made) for made in self.moves]
        moves[side].append("resign")
        return PostGame(self.desk, moves, self.card, self.library)

    def file_text(self) -> str:
        """Returns the TOML of the game's file."""
        entries = [self._make_entry(OWN_SIDE, self.card)]
        outcome = None
        if self.desk.friend:
            entries.append(self._make_entry(FRIEND_SIDE, ""))
            outcome = self.fight.outcome()
        record = Script(
            game=LOST_WORLDS,
            id=self.desk.game,
            fighters=tuple(entries),
            outcome=outcome,
            post=self.desk,
        )
        return format_toml(
            record, _("A fight played by post. It holds your secret: do not send it.")
        )

    def _make_entry(self, side: int, card: str) -> Entry:
        fighter = self.fight.fighters[side]
        return Entry(card, fighter.name, moves=tuple(self.moves[side]), snapshot=dump(fighter.card))


def _parse_game(raw: bytes | None, file: str) -> tuple[Script, Desk]:
    data = parse_toml(Text(raw, file).content, file) if raw else {}
    if "post" not in data:
        cause = _("This is not a game played by post.") if raw else _("There is no game here.")
        fix = advise(_("Begin one: {new_game}"), new_game=suggest_command("post", "new", _("CARD")))
        raise KubikError(cause, fix=fix, file=file)
    reader = Reader(file, no_vocabularies, strict=True)
    return reader.build(Script, data), reader.build(Desk, data["post"], ("post",))


def make_post_fighter(greeting: Greeting, side: int, taken: str, library: Library) -> Fighter:
    """Returns the fighter whom a greeting describes, numbered if the name is `taken`."""
    same_booklets = _("You both need the same booklets in house-rules/lost-worlds.")
    try:
        parsed = parse_card(greeting.card, library, "")
        card, booklet, rules = library.booklets.with_rules(parsed.card)
    except KubikError as error:
        if side == FRIEND_SIDE:
            for each in flatten_errors(error):
                each.key = ""
                each.message = _("Your friend's card: {cause}", cause=each.message)
                each.fix = same_booklets
        raise
    if fingerprint_booklet(booklet, rules) != greeting.booklet:
        cause = _(
            "The booklet {booklet} or game.toml here differs from the one in this game.",
            booklet=card.booklet,
        )
        raise KubikError(cause, fix=same_booklets)
    require_alive(card)
    name = card.name
    if fold_name(name) == fold_name(taken):
        name = name[: limits.NAME_LENGTH - len(_NAMESAKE_ENDING)] + _NAMESAKE_ENDING
    return Fighter(name, card.shown_as(name), side, card, booklet, rules)
