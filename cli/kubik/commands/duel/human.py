"""A person's choices in a live fight of Lost Worlds."""

from collections.abc import Sequence

from kubik.commands.duel.keyboard import ESCAPE, Keyboard
from kubik.core.i18n import _
from kubik.core.names import Name
from kubik.core.overriding import override
from kubik.lostworlds import pairing
from kubik.lostworlds.exchange import Blow
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.moves import WORDS, Kind
from kubik.lostworlds.players import Player
from kubik.prompt.questions import choose
from kubik.views.number_text import format_number
from kubik.views.plain import paragraph

_WAIT = "wait"


class Human(Player):
    """A player whose choices come from the keyboard."""

    def __init__(self, keyboard: Keyboard) -> None:
        self.keyboard = keyboard
        self._asked_in: Fight | None = None
        self._answer = ESCAPE

    def forget_answer(self) -> None:
        self._asked_in = None

    @override
    def has_maneuver(self) -> bool:
        return True

    @override
    def chooses_escape(self, fight: Fight, me: int) -> bool:
        return fight.may_escape(me) and self.choose_maneuver(fight, me) == ESCAPE

    @override
    def choose_maneuver(self, fight: Fight, me: int) -> int:
        """Returns the move. It serves for escape too, unless the fight changes in between."""
        if self._asked_in is not fight:
            self._answer = self.keyboard.ask_for_move(fight, me)
            self._asked_in = fight
        return self._answer

    @override
    def choose_enemy(self, fight: Fight, me: int) -> int | None:
        self.keyboard.save()
        names = {
            str(enemy): _name_enemy(fight, enemy, "join") for enemy in pairing.enemies(fight, me)
        }
        names[_WAIT] = Name(_("wait"), also=WORDS["wait"])
        question = _("{name} is free. Take on whom", name=fight.fighters[me].shown)
        answer = choose(question, names, str(pairing.default_enemy(fight, me)))
        return None if answer == _WAIT else int(answer)

    @override
    def choose_targets(self, fight: Fight, me: int, hits: Sequence[Blow]) -> list[int]:
        fighter = fight.fighters[me]
        names = {
            str(blow.victim): _name_enemy(fight, blow.victim, "hit", blow.damage)
            for blow in hits
            if blow.damage or blow.splits_helm
        }
        chosen: list[int] = []
        if len(names) > fighter.booklet.attacks:
            self.keyboard.save()
            paragraph(_("{name} has more hits than attacks.", name=fighter.shown), "bold")
            for _attack in range(fighter.booklet.attacks):
                victim = choose(_("Hit whom"), names, default=next(iter(names)))
                chosen.append(int(victim))
                del names[victim]
        return chosen


def _name_enemy(fight: Fight, enemy: int, verb: Kind, damage: int | None = None) -> Name:
    """Returns an enemy's entry in a menu, which can be picked as a written move would name it."""
    name = fight.fighters[enemy].shown
    body = fight.vitals[enemy].body
    body_text = format_number(body)
    if damage is not None:
        body_text += f" → {format_number(body - damage)}"
    as_moves = [f"{word} {name}" for word in WORDS[verb]]
    return Name(f"{name} ({body_text})", also=(name, *as_moves))
