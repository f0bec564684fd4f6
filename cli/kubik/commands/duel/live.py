"""Lost Worlds played by a person at the keyboard."""

import signal
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from kubik.commands.duel.coach import Coach
from kubik.commands.prompts import ask, choose, plain_line
from kubik.errors import INTERRUPTED, KubikError
from kubik.i18n import _
from kubik.lostworlds import pairing
from kubik.lostworlds.exchange import Blow
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.moves import WORDS, Kind, find_maneuver, parse_move
from kubik.lostworlds.players import Player
from kubik.lostworlds.referee import Referee
from kubik.names import Name, fold
from kubik.views.errors import show_error
from kubik.views.lostworlds import choices as view
from kubik.views.lostworlds.fight import show_event, show_opening
from kubik.views.plain import number, paragraph, say

_HELP = ("help", "помощь")
_HINT = ("hint", "подсказка", "совет")
_QUIT = ("quit", "exit", "q", "выход")
_ESCAPE = 0
_WAIT = "wait"


class Human(Player):
    """With `secret`, what is typed is not shown, since another player shares the screen."""

    def __init__(self, coach: Coach, secret: bool) -> None:
        self.coach = coach
        self.secret = secret
        self._answered: tuple[Fight, int] | None = None

    def has_maneuver(self) -> bool:
        return True

    def escapes(self, fight: Fight, me: int) -> bool:
        return fight.may_escape(me) and self.maneuver(fight, me) == _ESCAPE

    def maneuver(self, fight: Fight, me: int) -> int:
        """One question serves for escape and the maneuver, unless the fight changes between."""
        if not self._answered or self._answered[0] is not fight:
            view.show_choices(fight, me)
            name = fight.fighters[me].shown
            question = (
                _("{name}, your move (hidden; ? for help):", name=name)
                if self.secret
                else _("{name}, your move (? for help):", name=name)
            )
            while (
                choice := ask(
                    question,
                    partial(self._understood, fight, me),
                    read=partial(plain_line, secret=self.secret),
                )
            ) is None:
                pass
            self._answered = fight, choice
        return self._answered[1]

    def _understood(self, fight: Fight, me: int, answer: str) -> int | None:
        word = fold(answer)
        if word in _QUIT:
            raise EOFError
        if not word:
            view.show_choices(fight, me)
        elif word == "?" or word in _HELP:
            view.show_rules(fight, me)
        elif word.startswith("?"):
            view.show_prospects(fight, me, find_maneuver(fight, me, answer[1:].strip()))
        elif word in _HINT:
            self.coach.show_hint(fight, me)
        elif parse_move(answer).kind == "escape":
            fight.check_escape(me)
            return _ESCAPE
        else:
            return find_maneuver(fight, me, answer)
        return None

    def joins(self, fight: Fight, me: int) -> int | None:
        names = {str(enemy): _enemy(fight, enemy, "join") for enemy in pairing.enemies(fight, me)}
        names[_WAIT] = Name(_("wait"), also=WORDS["wait"])
        question = _("{name} is free. Take on whom", name=fight.fighters[me].shown)
        answer = choose(question, names, str(pairing.default_enemy(fight, me)), read=plain_line)
        return None if answer == _WAIT else int(answer)

    def targets(self, fight: Fight, me: int, hits: Sequence[Blow]) -> list[int]:
        fighter = fight.fighters[me]
        names = {
            str(blow.victim): _enemy(fight, blow.victim, "hit", blow.damage)
            for blow in hits
            if blow.damage or blow.splits_helm
        }
        chosen: list[int] = []
        if len(names) > fighter.booklet.attacks:
            paragraph(_("{name} has more hits than attacks.", name=fighter.shown), "bold")
            for _attack in range(fighter.booklet.attacks):
                chosen.append(int(choose(_("Hit whom"), names, next(iter(names)), read=plain_line)))
                del names[str(chosen[-1])]
        return chosen


def _enemy(fight: Fight, enemy: int, verb: Kind, damage: int | None = None) -> Name:
    """An enemy in a menu, who can be picked as a written move would name them."""
    name, body = fight.fighters[enemy].shown, fight.vitals[enemy].body
    bodies = number(body) + ("" if damage is None else f" → {number(body - damage)}")
    return Name(f"{name} ({bodies})", also=(name, *(f"{word} {name}" for word in WORDS[verb])))


def play_live(referee: Referee) -> int:
    """The exit code. However the play is broken off, the rounds so far stay in `referee`."""
    # A shutdown counts as Ctrl-C, and a closed window shows as the end of input.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        show_opening(referee.fight)
        for event in referee.play():
            show_event(event)
    except (EOFError, OSError, KeyboardInterrupt) as stop:
        with suppress(OSError):
            say()
        return INTERRUPTED if isinstance(stop, KeyboardInterrupt) else 0
    except KubikError as error:
        if not referee.events:
            raise
        show_error(error)
        return error.exit_code
    return 0
