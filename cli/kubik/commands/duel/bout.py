"""One fight of Lost Worlds with its players, whichever command it is played for."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from kubik.commands.duel.coach import Coach
from kubik.commands.duel.flags import not_repeatable_error, report_no_terminal
from kubik.commands.duel.human import Human
from kubik.commands.duel.keyboard import Keyboard
from kubik.commands.duel.live import LiveFight
from kubik.commands.duel.running_record import RunningRecord
from kubik.lostworlds import pairing
from kubik.lostworlds.advancement import require_alive
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.fighter import Fighter
from kubik.lostworlds.opponents import Opponent, Uniform
from kubik.lostworlds.opponents.apprentice import Apprentice
from kubik.lostworlds.opponents.veteran import Veteran
from kubik.lostworlds.players import Computer, Player, Scripted
from kubik.lostworlds.referee import Referee
from kubik.prompt.questions import is_on_terminal
from kubik.queries.lineup import Entrant, Lineup
from kubik.queries.records import Played
from kubik.storage.tables.library import Library


class BoutResult(NamedTuple):
    """How a fight went. A live one has been saved in its `file`, and may have been interrupted."""

    referee: Referee
    played: Played
    file: str | None = None
    exit_code: int = 0


class Bout:
    """A line-up that is ready to be played, live or with nobody to ask."""

    def __init__(self, lineup: Lineup, seed: int | None, library: Library) -> None:
        self.lineup = lineup
        self.opening = _begin_fight(lineup, library)
        self.generator = lineup.generator(seed)
        self.coach = Coach(self.opening)
        self.humans = [entrant.player for entrant in lineup.entrants].count("human")

    def is_live(self, as_json: bool) -> bool:
        return self.humans > 0 and is_on_terminal() and not as_json

    @contextmanager
    def wake_coach(self, is_live: bool, review: bool = False) -> Iterator[None]:
        """Has the fight solved if that is needed: beforehand, or while a person plays."""
        # A replay may never need the master, so it is woken only for a fighter with no moves.
        is_needed = review or any(
            entrant.player == "master" and (is_live or not entrant.entry.moves)
            for entrant in self.lineup.entrants
        )
        if is_needed and is_live:
            with self.coach.allow_thinking_ahead():
                yield
            return
        if is_needed:
            self.coach.solve()
        yield

    def list_computer_players(self) -> list[Opponent]:
        """Returns a computer player for each fighter, and refuses a person or written moves."""
        opponents = []
        for entrant in self.lineup.entrants:
            opponent = self._make_opponent(entrant)
            if entrant.entry.moves or opponent is None:
                raise not_repeatable_error()
            opponents.append(opponent)
        return opponents

    def play_live(self, keyboard: Keyboard, record: RunningRecord) -> BoutResult:
        players = self._make_players(keyboard)
        referee = Referee(self.opening, players)
        live_fight = LiveFight(referee, players, keyboard)
        file, exit_code = live_fight.play(record)
        return BoutResult(referee, live_fight.collect_played(), file, exit_code)

    def play_unattended(self) -> BoutResult:
        """Plays as far as the fight goes with nobody to ask."""
        players = self._make_players(None)
        referee = Referee(self.opening, players)
        list(referee.play())
        waits_for_human = any(
            entrant.player == "human" and not player.left
            for entrant, player in zip(self.lineup.entrants, players, strict=True)
        )
        if waits_for_human and not referee.fight.ending():
            report_no_terminal(self.lineup, began=bool(referee.events))
        left = [player.left for player in players]
        return BoutResult(referee, Played(referee.fight.outcome(), referee.moves, left))

    def _make_opponent(self, entrant: Entrant) -> Opponent | None:
        opponents: dict[str, Opponent] = {
            "random": Uniform(),
            "apprentice": Apprentice(),
            "veteran": Veteran(),
            "master": self.coach,
        }
        return opponents.get(entrant.player or "")

    def _make_players(self, keyboard: Keyboard | None) -> list[Scripted]:
        players = []
        for entrant in self.lineup.entrants:
            opponent = self._make_opponent(entrant)
            successor = Computer(opponent, self.generator) if opponent else Player()
            if keyboard and entrant.player == "human":
                successor = Human(keyboard)
            players.append(Scripted(entrant.entry.moves, successor))
        return players


def _begin_fight(lineup: Lineup, library: Library) -> Fight:
    fighters = []
    against = {}
    for me, entrant in enumerate(lineup.entrants):
        card, booklet, rules = library.booklets.with_rules(entrant.card)
        require_alive(card)
        fighters.append(Fighter(entrant.name, entrant.shown, entrant.side, card, booklet, rules))
        if entrant.against is not None:
            against[me] = entrant.against
    return pairing.begin_fight(fighters, lineup.max_rounds, against)
