"""A live fight of Lost Worlds: shown and saved as it goes, and taken back on request."""

import sys
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from kubik.commands.duel.human import Human, Keyboard, TakeBack
from kubik.core.errors import INTERRUPTED, KubikError
from kubik.core.i18n import _
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.players import Scripted
from kubik.lostworlds.referee import Referee
from kubik.queries.records import Played
from kubik.views.errors import show_error
from kubik.views.lostworlds.fight import event_text, opening_text, standing_text
from kubik.views.plain import say


class _Mark(NamedTuple):
    """The referee between two events: so many `events` and `moves`, and the written ones `left`."""

    fight: Fight
    events: int
    moves: list[int]
    left: list[list[int | str]]


class LiveFight:
    def __init__(self, referee: Referee, players: Sequence[Scripted], keyboard: Keyboard) -> None:
        self.referee, self.players, self.keyboard = referee, players, keyboard
        self._marks: list[_Mark] = []
        self._mark()

    def _mark(self) -> None:
        referee, left = self.referee, [list(player.left) for player in self.players]
        self._marks.append(
            _Mark(referee.fight, len(referee.events), [*map(len, referee.moves)], left)
        )

    def played(self) -> Played:
        """The maneuvers of an unfinished round count as written, and are played on resuming."""
        referee, mark = self.referee, self._marks[-1]
        left = [
            written or ([referee.chosen[me]] if me in referee.chosen else [])
            for me, written in enumerate(mark.left)
        ]
        moves = [
            made[:count] if written else made
            for made, count, written in zip(referee.moves, mark.moves, mark.left, strict=True)
        ]
        return Played(referee.fight.outcome(), moves, left)

    def play(self, save: Callable[[Played], None]) -> int:
        """The exit code."""
        self.keyboard.save = lambda: save(self.played())
        try:
            self._show(opening_text(self.referee.fight))
            while not self._plays_out():
                self._take_back()
        except (EOFError, OSError, KeyboardInterrupt) as stop:
            with suppress(OSError):
                say()
            return INTERRUPTED if isinstance(stop, KeyboardInterrupt) else 0
        except KubikError as error:
            if not self.referee.events:
                raise
            show_error(error)
            return error.exit_code
        return 0

    def _show(self, text: str, with_the_last: bool = False) -> None:
        self.keyboard.kept = self.keyboard.kept * with_the_last + text.lstrip("\n").count("\n")
        sys.stdout.write(text)

    def _plays_out(self) -> bool:
        with suppress(TakeBack):
            for event in self.referee.play():
                is_new_round = event.after.round > self._marks[-1].fight.round
                self._mark()
                self._show(event_text(event), with_the_last=not is_new_round)
            return True
        return False

    def _take_back(self) -> None:
        """Whoever has a player chooses that round afresh, whatever was written for them."""
        referee = self.referee
        self._marks = [mark for mark in self._marks if mark.fight.round < referee.fight.round]
        referee.fight, events, moves, left = self._marks.pop()
        del referee.events[events:]
        for player, made, count, written in zip(
            self.players, referee.moves, moves, left, strict=True
        ):
            del made[count:]
            player.left = deque(() if player.successor.has_maneuver() else written)
            if isinstance(player.successor, Human):
                player.successor.answered = None
        self._mark()
        say()
        say(_("Round {n} is taken back.", n=referee.fight.round + 1))
        self._show(standing_text(referee.fight))
