"""A live fight of Lost Worlds: shown and saved as it goes, and taken back on request."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from kubik.commands.duel.human import Human
from kubik.commands.duel.keyboard import Keyboard, Resignation, TakeBack
from kubik.commands.duel.running_record import RunningRecord
from kubik.core.errors import INTERRUPTED, KubikError
from kubik.core.i18n import _
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.players import Scripted
from kubik.lostworlds.referee import FightEvent, Referee, Round
from kubik.queries.records import Played
from kubik.views.errors import show_error
from kubik.views.failures import word_system_error
from kubik.views.lostworlds.brief_round import fit_round_text
from kubik.views.lostworlds.fight import event_text, opening_text, standing_text
from kubik.views.output import InputLost, OutputLost
from kubik.views.plain import say


class _Checkpoint(NamedTuple):
    """The referee between two events, with each fighter's written moves that were `left`."""

    fight: Fight
    event_count: int
    move_counts: list[int]
    left: list[list[int | str]]


class LiveFight:
    """A fight in which people choose their moves at the keyboard."""

    def __init__(self, referee: Referee, players: Sequence[Scripted], keyboard: Keyboard) -> None:
        self.referee = referee
        self.players = players
        self.keyboard = keyboard
        self._checkpoints: list[_Checkpoint] = []
        self._add_checkpoint()

    def _add_checkpoint(self) -> None:
        checkpoint = _Checkpoint(
            fight=self.referee.fight,
            event_count=len(self.referee.events),
            move_counts=[len(moves) for moves in self.referee.moves],
            left=[list(player.left) for player in self.players],
        )
        self._checkpoints.append(checkpoint)

    def collect_played(self) -> Played:
        """Returns the fight so far.

        The maneuvers of an unfinished round count as written, and are played on resuming.
        """
        checkpoint = self._checkpoints[-1]
        moves = []
        left: list[list[int | str]] = []
        for me, made in enumerate(self.referee.moves):
            if checkpoint.left[me]:
                moves.append(made[: checkpoint.move_counts[me]])
                left.append(checkpoint.left[me])
            else:
                moves.append(made)
                left.append([self.referee.chosen[me]] if me in self.referee.chosen else [])
        return Played(self.referee.fight.outcome(), moves, left)

    def play(self, record: RunningRecord) -> tuple[str | None, int]:
        """Plays and saves the fight, however it stops. Returns its file and the exit code.

        It stops quietly if the player leaves or the terminal is gone. Any other failure is
        reported, once the fight is saved.
        """
        self.keyboard.save = lambda: record.save(self.collect_played())
        failure = None
        exit_code = 0
        try:
            self._play_rounds()
        except (EOFError, InputLost, OutputLost):
            _end_line()
        except KeyboardInterrupt:
            _end_line()
            exit_code = INTERRUPTED
        except OSError as error:
            failure = word_system_error(error)
        except KubikError as error:
            if not self.referee.events:
                raise
            failure = error
        try:
            file = record.finish(self.collect_played())
        finally:
            if failure:
                show_error(failure)
                exit_code = failure.exit_code
        return file, exit_code

    def _play_rounds(self) -> None:
        self.keyboard.show(opening_text(self.referee.fight))
        while True:
            try:
                self._play_events()
            except TakeBack:
                self._take_back_round()
            except Resignation as resignation:
                self._resign(resignation.fighter)
            else:
                return

    def _play_events(self) -> None:
        for event in self.referee.play():
            is_new_round = event.after.round > self._checkpoints[-1].fight.round
            self._add_checkpoint()
            if isinstance(event, Round):
                self.keyboard.last_round = event
            self.keyboard.show(self._word_event(event), keep_earlier=not is_new_round)

    def _word_event(self, event: FightEvent) -> str:
        """Returns the event's text. A group's round is made to fit above the next question."""
        fight = event.after
        people = [me for me, each in enumerate(self.players) if isinstance(each.successor, Human)]
        asked = [me for me in people if me in fight.standing()]
        if isinstance(event, Round) and len(fight.fighters) > 2 and asked and not fight.ending():
            return fit_round_text(event, people, self.keyboard.find_room_above(fight, asked))
        return event_text(event)

    def _resign(self, me: int) -> None:
        """Begins the round afresh, with the resignation as this fighter's next written move."""
        checkpoint = self._checkpoints[-1]
        for player, left in zip(self.players, checkpoint.left, strict=True):
            player.left = deque(left)
        self.players[me].left.appendleft("resign")

    def _take_back_round(self) -> None:
        """Goes back a round. Whoever has a player chooses afresh, whatever was written for them."""
        referee = self.referee
        earlier = [each for each in self._checkpoints if each.fight.round < referee.fight.round]
        checkpoint = earlier.pop()
        self._checkpoints = earlier
        referee.fight = checkpoint.fight
        del referee.events[checkpoint.event_count :]
        for me, player in enumerate(self.players):
            del referee.moves[me][checkpoint.move_counts[me] :]
            player.left = deque() if player.successor.has_maneuver() else deque(checkpoint.left[me])
            if isinstance(player.successor, Human):
                player.successor.forget_answer()
        self._add_checkpoint()
        rounds = referee.rounds()
        self.keyboard.last_round = rounds[-1] if rounds else None
        say()
        say(_("Round {n} is taken back.", n=referee.fight.round + 1))
        self.keyboard.show(standing_text(referee.fight))


def _end_line() -> None:
    """Moves off the line of the question, if there is still a terminal to move on."""
    with suppress(OutputLost):
        say()
