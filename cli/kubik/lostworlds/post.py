"""Play by post: the letters of two players who are apart, and need not trust each other.

One of them seals each move, and the other answers in the open. The next letter opens that seal and
carries the next one. Whoever writes first seals; if first letters cross, the lower game id does.
"""

import hashlib
import json
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from kubik.core.advice import FORCE, SuggestedFlag, advise, suggest_command
from kubik.core.errors import BadMove, KubikError
from kubik.core.fields import Count, Positive
from kubik.core.i18n import _
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.moves import find_maneuver, parse_move

_SHOW_COMMAND = suggest_command("post", "show")
_GAME_FLAG = SuggestedFlag("--game")

PostalPart = Literal["seals", "answers"]


class Pledge(NamedTuple):
    """A maneuver or an escape. One that has been sealed has its `salt`."""

    move: Count | Literal["escape"]
    salt: str = ""

    def seal(self, game: str, round: int) -> str:
        """Returns a hash that binds its maker to the move, and reveals nothing without the salt."""
        return hashlib.sha256(json.dumps([self.salt, game, round, self.move]).encode()).hexdigest()


class Greeting(NamedTuple):
    """A player's card, and the fingerprint of its booklet."""

    card: Any
    booklet: str


class Letter(NamedTuple):
    """One message. Its `seal` or `answer` is for `round`, and `opened` is for the round before.

    An answer names the game id of its writer's first letter, if that `crossed` the other's. One
    that `resigns` names its writer's part, and gives the fight up before `round`.
    """

    game: str
    round: Positive
    greeting: Greeting | None = None
    opened: Pledge | None = None
    seal: str = ""
    answer: Pledge | None = None
    crossed: str = ""
    resigns: PostalPart | None = None

    @property
    def is_first(self) -> bool:
        return bool(self.round == 1 and self.greeting and self.seal)


class Desk(NamedTuple):
    """One player's side of the correspondence. It has no `part` until a letter is sent or read.

    `waiting` is their own choice for this round, and `owed` the last round's, not yet opened.
    `seal` is the friend's for this round. `crossed` is the game id of a first letter that lost.
    In a rematch, the ids of the `earlier` games keep their letters out.
    """

    game: str
    own: Greeting
    friend: Greeting | None = None
    part: PostalPart | None = None
    waiting: Pledge | None = None
    owed: Pledge | None = None
    seal: str = ""
    crossed: str = ""
    sent: Letter | None = None
    earlier: tuple[str, ...] = ()


class SentMove(NamedTuple):
    """One's own move that went into a letter, with the `greeting` that went along."""

    game: str
    round: Positive
    pledge: Pledge
    greeting: Greeting | None = None


class Delivery(NamedTuple):
    """The desk after a letter. `moves` are one's own and the friend's, if it completes a round."""

    desk: Desk
    moves: tuple[int | str, int | str] | None = None


def find_postal_move(fight: Fight, me: int, text: str) -> int | Literal["escape"]:
    """Returns the legal move that the text means: a maneuver or an escape."""
    if parse_move(text).kind == "escape":
        fight.check_escape(me)
        return "escape"
    return find_maneuver(fight, me, text)


def is_sound(desk: Desk, round: int) -> bool:
    """Whether the choice that waits is the one that the last letter holds."""
    if desk.sent and desk.sent.resigns:
        return True
    if not desk.sent or desk.sent.round != round or not (desk.sent.seal or desk.sent.answer):
        return not desk.waiting
    if desk.sent.answer:
        return desk.waiting == desk.sent.answer
    return desk.waiting is not None and desk.waiting.seal(desk.game, round) == desk.sent.seal


def require_turn(desk: Desk) -> None:
    """Refuses a move while the friend's reply to the last one is awaited."""
    if desk.waiting:
        raise KubikError(
            _("You have made your move, and your friend's message is awaited."),
            fix=advise(_("To see your last message again: {command}"), command=_SHOW_COMMAND),
        )


def waiting_move(desk: Desk) -> SentMove | None:
    """Returns the move in one's last letter, while the friend's reply to it is awaited."""
    if not (desk.waiting and desk.sent) or desk.sent.resigns:
        return None
    return SentMove(desk.sent.game, desk.sent.round, desk.waiting, desk.sent.greeting)


def find_sent_move(sent: Sequence[SentMove], game: str, round: int) -> SentMove | None:
    """Returns the last of the moves that were made for this round."""
    for move in sent[::-1]:
        if move.game == game and move.round == round:
            return move
    return None


def reuse_pledge(sent: Sequence[SentMove], game: str, round: int, choice: Pledge) -> Pledge:
    """Gives a move that is made again its earlier salt, so that its letter is the same too."""
    for earlier in sent[::-1]:
        if (earlier.game, earlier.round, earlier.pledge.move) == (game, round, choice.move):
            return earlier.pledge
    return choice


def require_same_move(desk: Desk, round: int, choice: Pledge, sent: Sequence[SentMove]) -> None:
    """Refuses to write another letter for a round whose letter the friend may already have."""
    earlier = find_sent_move(sent, desk.game, round)
    if not earlier:
        return
    if earlier.greeting not in (None, desk.own):
        raise KubikError(
            _("Your friend may already have your first message, which holds another card."),
            fix=advise(
                _("Begin again with that card. If you never sent the message, add {flag}."),
                flag=FORCE,
            ),
        )
    if earlier.pledge.move != choice.move:
        raise _move_taken_back_error(earlier)


def require_move_in_place(desk: Desk, round: int, sent: Sequence[SentMove]) -> None:
    """Refuses to read on while a move that the friend may have is missing from the desk."""
    earlier = find_sent_move(sent, desk.game, round)
    if earlier and not desk.waiting:
        raise _move_taken_back_error(earlier)


def _move_taken_back_error(earlier: SentMove) -> KubikError:
    return KubikError(
        _(
            "Your move for round {round}, {move}, was taken back here, but your friend may already "
            "have its message. With another move, your two games would no longer agree.",
            round=earlier.round,
            move=earlier.pledge.move,
        ),
        fix=advise(
            _(
                "Make the same move again: {command}. If you never sent the message, "
                "make any move with {flag}."
            ),
            command=suggest_command("post", "move", str(earlier.pledge.move)),
            flag=FORCE,
        ),
    )


def write_letter(desk: Desk, round: int, choice: Pledge) -> Desk:
    """Returns the desk with the letter for this `round`, sealed or in the open."""
    greeting = desk.own if round == 1 else None
    if desk.part == "answers":
        letter = Letter(desk.game, round, greeting, answer=Pledge(choice.move))
        return desk._replace(waiting=letter.answer, sent=letter)
    letter = Letter(
        desk.game, round, greeting, opened=desk.owed, seal=choice.seal(desk.game, round)
    )
    return desk._replace(part="seals", waiting=choice, owed=None, sent=letter)


def write_last_letter(desk: Desk, round: int) -> Desk:
    """Returns the desk after the `round` that ended the fight.

    One who seals still owes that round's opening, and sends it in a letter of its own.
    """
    if not desk.owed:
        return desk
    return desk._replace(owed=None, sent=Letter(desk.game, round + 1, opened=desk.owed))


def read_letter(desk: Desk, letter: Letter, round: int) -> Delivery:
    """Takes the friend's letter, or refuses it. Whether its move is legal is not judged here.

    `round` is the first that has not been played.
    """
    refuse_own_or_old(desk, letter)
    if letter.is_first:
        return Delivery(_read_first_letter(desk, letter))
    _require_due_letter(desk, letter, round)
    if not desk.waiting:
        raise KubikError(
            _("This message is out of turn: the message of yours that it replies to is missing."),
            fix=advise(_("See whose turn it is: {command}"), command=_SHOW_COMMAND),
        )
    if desk.part == "seals":
        return _read_answer(desk, desk.waiting, letter)
    if not letter.opened or letter.opened.seal(desk.game, round) != desk.seal:
        raise forgery_error(_("The move in it is not the one that was sealed."))
    after = desk._replace(waiting=None, seal=letter.seal)
    return Delivery(after, (desk.waiting.move, letter.opened.move))


def refuse_own_or_old(desk: Desk, letter: Letter) -> None:
    if is_own(desk, letter):
        raise KubikError(_("This message is your own."), fix=_("Send it to your friend."))
    if letter.game in desk.earlier:
        raise KubikError(_("This message is from an earlier game."))


def write_resignation(desk: Desk, round: int) -> Desk:
    """Returns the desk with the letter that gives the fight up before this `round`.

    One who seals opens the last round's move in it, so that the friend can play that round. One who
    answers keeps a move that is `waiting`, in case that round turns out to have ended the fight.
    """
    if not desk.friend or not desk.part:
        raise KubikError(
            _("Your friend has not written yet, so there is no fight to give up."),
            fix=advise(
                _("To begin another game: {command}"),
                command=suggest_command("post", "new", _("CARD"), "--force"),
            ),
        )
    opened = desk.owed
    if desk.part == "seals" and desk.waiting and desk.sent:
        opened = desk.sent.opened
    greeting = desk.own if round == 1 else None
    letter = Letter(desk.game, round, greeting, opened, resigns=desk.part)
    waiting = desk.waiting if desk.part == "answers" else None
    return desk._replace(waiting=waiting, owed=None, sent=letter)


def read_resignation(desk: Desk, letter: Letter, round: int) -> Delivery:
    """Takes the friend's resignation, which stands before the letter's round.

    That is the `round` that is due here, or one beside it. A friend who seals may be one ahead, and
    then the letter completes a round. One who answers may be one behind, and that round is void.
    """
    if letter.game != desk.game:
        raise _another_game_error()
    friend = desk.friend or letter.greeting
    if not friend or letter.greeting not in (None, friend):
        raise forgery_error(_("It is not from the friend whom you play."))
    after = desk._replace(friend=friend, waiting=None, owed=None, seal="", sent=None)
    if letter.round == round or (desk.part == "seals" and letter.round == round - 1):
        return Delivery(after)
    if desk.part != "answers" or letter.round != round + 1 or not desk.waiting:
        raise KubikError(_("This message does not fit the game as it stands here."))
    if not letter.opened or letter.opened.seal(desk.game, round) != desk.seal:
        raise forgery_error(_("The move in it is not the one that was sealed."))
    return Delivery(after, (desk.waiting.move, letter.opened.move))


def list_game_ids(desk: Desk) -> tuple[str, ...]:
    """Returns the ids that letters of this game and of those before it may bear."""
    return tuple(filter(None, (*desk.earlier, desk.game, desk.crossed)))


def _require_due_letter(desk: Desk, letter: Letter, round: int) -> None:
    """Refuses a letter from another game, or for any round but the one that is awaited."""
    if letter.game != desk.game:
        # One who answers learns the game's id only from the friend's first letter.
        if letter.opened and not desk.friend:
            raise _missing_first_letter_error()
        raise _another_game_error()
    due = round + 1 if desk.part == "answers" else round
    if letter.round < due:
        raise _repeat_error()
    if letter.round > due:
        raise KubikError(
            _("An earlier message is missing: this one comes later in the game."),
            fix=advise(
                _("Read your friend's messages in order. See whose turn it is: {command}"),
                command=_SHOW_COMMAND,
            ),
        )


def is_own(desk: Desk, letter: Letter) -> bool:
    """Whether the letter is from this desk's side of this game."""
    if letter == desk.sent:
        return True
    if letter.game != desk.game:
        return False
    if letter.resigns:
        return letter.resigns == desk.part
    return bool(letter.answer) == (desk.part == "answers")


def _read_first_letter(desk: Desk, letter: Letter) -> Desk:
    """Returns the desk with the friend's greeting, and settles who seals."""
    if desk.friend:
        if letter.game in (desk.game, desk.crossed):
            raise _repeat_error()
        raise _another_game_error()
    desk = desk._replace(friend=letter.greeting, seal=letter.seal)
    if desk.waiting and desk.game < letter.game:
        return desk._replace(crossed=letter.game)
    answer = None
    if desk.waiting:
        # The letters have crossed, so the move that went out sealed now follows it in the open.
        answer = Letter(letter.game, 1, desk.own, answer=desk.waiting, crossed=desk.game)
    return desk._replace(game=letter.game, part="answers", sent=answer)


def _read_answer(desk: Desk, own: Pledge, letter: Letter) -> Delivery:
    """Completes a round with the friend's open answer to one's `own` sealed move."""
    friend = desk.friend or letter.greeting
    if not (letter.answer and friend) or letter.greeting not in (None, friend):
        raise forgery_error(_("It is not from the friend whom you play."))
    if desk.seal and letter.answer.seal(desk.crossed, 1) != desk.seal:
        raise forgery_error(_("The move in it is not the one that was sealed."))
    crossed = desk.crossed or letter.crossed
    after = desk._replace(friend=friend, waiting=None, owed=own, seal="", crossed=crossed)
    return Delivery(after, (own.move, letter.answer.move))


def check_move(fight: Fight, me: int, move: int | str) -> None:
    """Refuses the friend's move as forged, if it is not legal."""
    try:
        if isinstance(move, int):
            fight.check_maneuver(me, move)
        else:
            fight.check_escape(me)
    except (BadMove, KeyError):
        raise forgery_error(_("Its move, {move}, is not legal.", move=move)) from None


def forgery_error(why: str) -> KubikError:
    return KubikError(_("This message is forged.") + f" {why}")


def _repeat_error() -> KubikError:
    return KubikError(_("This message, or another for that turn, has been read already."))


def _missing_first_letter_error() -> KubikError:
    return KubikError(
        _("An earlier message is missing: your friend's first one has not been read."),
        fix=advise(
            _("Read that one first. If you play several games, name this one with {flag}."),
            flag=_GAME_FLAG,
        ),
    )


def _another_game_error() -> KubikError:
    return KubikError(
        _("This message is from another game."),
        fix=advise(_("If you play several, name it with {flag}."), flag=_GAME_FLAG),
    )
