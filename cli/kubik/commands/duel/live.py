"""A person at the keyboard, as a player of Lost Worlds."""

from collections.abc import Sequence
from functools import partial

from kubik.commands.duel.coach import Coach
from kubik.commands.prompts import ask, choose
from kubik.i18n import _
from kubik.lostworlds import pairing
from kubik.lostworlds.exchange import Blow
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.moves import find_maneuver, parse_move
from kubik.lostworlds.players import Player
from kubik.names import Name, fold
from kubik.views.lostworlds import choices as view
from kubik.views.plain import paragraph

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
                choice := ask(question, partial(self._understood, fight, me), self.secret)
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
        names = {
            str(enemy): Name(fight.fighters[enemy].shown) for enemy in pairing.enemies(fight, me)
        }
        question = _("{name} is free. Take on whom", name=fight.fighters[me].shown)
        answer = choose(
            question, names | {_WAIT: Name(_("wait"))}, str(pairing.default_enemy(fight, me))
        )
        return None if answer == _WAIT else int(answer)

    def targets(self, fight: Fight, me: int, hits: Sequence[Blow]) -> list[int]:
        left = {str(blow.victim): blow for blow in hits}
        chosen: list[int] = []
        if hits:
            paragraph(
                _("{name} has more hits than attacks.", name=fight.fighters[me].shown), "bold"
            )
        while left and len(chosen) < fight.fighters[me].booklet.attacks:
            names = {
                key: Name(
                    _("{name} (damage {damage})", name=name, damage=blow.damage), also=(name,)
                )
                for key, blow in left.items()
                for name in [fight.fighters[blow.victim].shown]
            }
            chosen.append(left.pop(choose(_("Hit whom"), names, next(iter(left)))).victim)
        return chosen
