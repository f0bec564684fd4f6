"""Play by post: the letters of two players who are apart, and need not trust each other.

One of them seals each move, and the other answers in the open. The next letter opens that seal and
carries the next one. Whoever writes first seals; if first letters cross, the lower game id does.
"""

import hashlib
import json
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from kubik.core.errors import BadMove, KubikError
from kubik.core.fields import Count, Positive
from kubik.core.i18n import _
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.moves import find_maneuver, parse_move


class Pledge(NamedTuple):
    """A maneuver or an escape. One that has been sealed has its `salt`."""

    move: Count | Literal["escape"]
    salt: str = ""

    def seal(self, game: str, round: int) -> str:
        """A hash that binds its maker to the move, and gives nothing away without the salt."""
        return hashlib.sha256(json.dumps([self.salt, game, round, self.move]).encode()).hexdigest()


class Greeting(NamedTuple):
    """A player's card, and the fingerprint of its booklet."""

    card: Any
    booklet: str


class Letter(NamedTuple):
    """The `seal` or the `answer` is for `round`, and what is `opened` for the round before.

    An answer names the game id of its writer's first letter, if that `crossed` the other's.
    """

    game: str
    round: Positive
    greeting: Greeting | None = None
    opened: Pledge | None = None
    seal: str = ""
    answer: Pledge | None = None
    crossed: str = ""

    @property
    def is_first(self) -> bool:
        return bool(self.round == 1 and self.greeting and self.seal)


class Desk(NamedTuple):
    """One player's side of the correspondence. It has no `part` until a letter is sent or read.

    `waiting` is their own choice for this round, and `owed` the last round's, not yet opened.
    `seal` is the friend's for this round. `crossed` is the game id of a first letter that lost.
    """

    game: str
    own: Greeting
    friend: Greeting | None = None
    part: Literal["seals", "answers"] | None = None
    waiting: Pledge | None = None
    owed: Pledge | None = None
    seal: str = ""
    crossed: str = ""
    sent: Letter | None = None


class SentMove(NamedTuple):
    """One's own move that went into a letter, with the `greeting` that went along."""

    game: str
    round: Positive
    pledge: Pledge
    greeting: Greeting | None = None


class Delivery(NamedTuple):
    """`moves` are one's own and the friend's, if the letter completes a round."""

    desk: Desk
    moves: tuple[int | str, int | str] | None = None


def chosen(fight: Fight, me: int, text: str) -> int | Literal["escape"]:
    """The legal move that the text means."""
    if parse_move(text).kind == "escape":
        fight.check_escape(me)
        return "escape"
    return find_maneuver(fight, me, text)


def is_sound(desk: Desk, round: int) -> bool:
    """Whether the choice that waits is the one that the last letter holds."""
    if not desk.sent or desk.sent.round != round or not (desk.sent.seal or desk.sent.answer):
        return not desk.waiting
    if desk.sent.answer:
        return desk.waiting == desk.sent.answer
    return desk.waiting is not None and desk.waiting.seal(desk.game, round) == desk.sent.seal


def require_turn(desk: Desk) -> None:
    if desk.waiting:
        raise KubikError(
            _("You have made your move, and your friend's message is awaited."),
            fix=_("To see your last message again: kubik post show"),
        )


def waiting_move(desk: Desk) -> SentMove | None:
    """Returns the move in one's last letter, while the friend's reply to it is awaited."""
    if not (desk.waiting and desk.sent):
        return None
    return SentMove(desk.sent.game, desk.sent.round, desk.waiting, desk.sent.greeting)


def find_sent_move(sent: Sequence[SentMove], game: str, round: int) -> SentMove | None:
    """Returns the last of the moves that were made for this round."""
    return next((move for move in reversed(sent) if (move.game, move.round) == (game, round)), None)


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
            fix=_("Begin again with that card. If you never sent the message, add --force."),
        )
    if earlier.pledge.move != choice.move:
        raise _move_taken_back(earlier)


def require_move_in_place(desk: Desk, round: int, sent: Sequence[SentMove]) -> None:
    """Refuses to read on while a move that the friend may have is missing from the desk."""
    earlier = find_sent_move(sent, desk.game, round)
    if earlier and not desk.waiting:
        raise _move_taken_back(earlier)


def _move_taken_back(earlier: SentMove) -> KubikError:
    return KubikError(
        _(
            "Your move for round {round}, {move}, was taken back here, but your friend may already "
            "have its message. With another move, your two games would no longer agree.",
            round=earlier.round,
            move=earlier.pledge.move,
        ),
        fix=_(
            "Make the same move again: kubik post move {move}. If you never sent the message, "
            "make any move with --force.",
            move=earlier.pledge.move,
        ),
    )


def written(desk: Desk, round: int, choice: Pledge) -> Desk:
    """With the letter for this `round`."""
    greeting = desk.own if round == 1 else None
    if desk.part == "answers":
        letter = Letter(desk.game, round, greeting, answer=Pledge(choice.move))
        return desk._replace(waiting=letter.answer, sent=letter)
    letter = Letter(desk.game, round, greeting, desk.owed, choice.seal(desk.game, round))
    return desk._replace(part="seals", waiting=choice, owed=None, sent=letter)


def closed(desk: Desk, round: int) -> Desk:
    """After the `round` that ended the fight, one who seals still owes its opening."""
    if not desk.owed:
        return desk
    return desk._replace(owed=None, sent=Letter(desk.game, round + 1, opened=desk.owed))


def delivered(desk: Desk, letter: Letter, round: int) -> Delivery:
    """`round` is the first that has not been played. Whether a move is legal is not judged here."""
    if is_own(desk, letter):
        raise KubikError(_("This message is your own."), fix=_("Send it to your friend."))
    if letter.is_first:
        return Delivery(_greeted(desk, letter))
    if letter.game != desk.game:
        # One who answers learns the game's id only from the friend's first letter.
        if letter.opened and not desk.friend:
            raise _first_missing()
        raise _another_game()
    due = round + 1 if desk.part == "answers" else round
    if letter.round < due:
        raise _repeated()
    if letter.round > due:
        raise KubikError(
            _("An earlier message is missing: this one comes later in the game."),
            fix=_("Read your friend's messages in order. See whose turn it is: kubik post show"),
        )
    if not desk.waiting:
        raise KubikError(
            _("This message is out of turn: the message of yours that it replies to is missing."),
            fix=_("See whose turn it is: kubik post show"),
        )
    if desk.part == "seals":
        return _answered(desk, desk.waiting, letter)
    if not letter.opened or letter.opened.seal(desk.game, round) != desk.seal:
        raise forged(_("The move in it is not the one that was sealed."))
    after = desk._replace(waiting=None, seal=letter.seal)
    return Delivery(after, (desk.waiting.move, letter.opened.move))


def is_own(desk: Desk, letter: Letter) -> bool:
    """Whether the letter is from this desk's side of this game."""
    if letter == desk.sent:
        return True
    if letter.game != desk.game:
        return False
    return bool(letter.answer) == (desk.part == "answers")


def _greeted(desk: Desk, letter: Letter) -> Desk:
    if desk.friend:
        raise _repeated() if letter.game in (desk.game, desk.crossed) else _another_game()
    desk = desk._replace(friend=letter.greeting, seal=letter.seal)
    if desk.waiting and desk.game < letter.game:
        return desk._replace(crossed=letter.game)
    # If the letters have crossed, the move that went out sealed now follows it in the open.
    answer = desk.waiting and Letter(
        letter.game, 1, desk.own, answer=desk.waiting, crossed=desk.game
    )
    return desk._replace(game=letter.game, part="answers", sent=answer)


def _answered(desk: Desk, own: Pledge, letter: Letter) -> Delivery:
    friend = desk.friend or letter.greeting
    if not (letter.answer and friend) or letter.greeting not in (None, friend):
        raise forged(_("It is not from the friend whom you play."))
    if desk.seal and letter.answer.seal(desk.crossed, 1) != desk.seal:
        raise forged(_("The move in it is not the one that was sealed."))
    crossed = desk.crossed or letter.crossed
    after = desk._replace(friend=friend, waiting=None, owed=own, seal="", crossed=crossed)
    return Delivery(after, (own.move, letter.answer.move))


def check_move(fight: Fight, me: int, move: int | str) -> None:
    """Of the friend's."""
    try:
        fight.check(me, move) if isinstance(move, int) else fight.check_escape(me)
    except (BadMove, KeyError):
        raise forged(_("Its move, {move}, is not legal.", move=move)) from None


def forged(why: str) -> KubikError:
    return KubikError(_("This message is forged.") + f" {why}")


def _repeated() -> KubikError:
    return KubikError(_("This message, or another for that turn, has been read already."))


def _first_missing() -> KubikError:
    return KubikError(
        _("An earlier message is missing: your friend's first one has not been read."),
        fix=_("Read that one first. If you play several games, name this one with --game."),
    )


def _another_game() -> KubikError:
    return KubikError(
        _("This message is from another game."), fix=_("If you play several, name it with --game.")
    )
