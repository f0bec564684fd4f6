"""Written moves of an Enchanted Land fight: `spark`, `attack > Goblin 2`, `pass`."""

from kubik.el5.battle import Battle, Turn
from kubik.el5.players import best_attack
from kubik.el5.strikes import find_strike, no_such_strike
from kubik.errors import MalformedMove
from kubik.names import find_fighter, fold

_PASS = ("pass", "wait", "ждать", "пропуск")
_ANY_ATTACK = ("attack", "атака", "удар", "")


def parse_order(battle: Battle, me: int, written: str) -> Turn:
    fighter = battle.fighters[me]
    what, arrow, whom = written.rpartition(">")
    if not arrow or find_strike(fighter.strikes, written):
        what, whom = written, ""
    usable = battle.usable(me)
    strike = find_strike(fighter.strikes, what.strip())
    if not strike and fold(what) in _PASS:
        return Turn(None)
    if not strike and fold(what) in _ANY_ATTACK:
        strike = best_attack(battle, me, usable)
    if not strike:
        error = no_such_strike(usable, what.strip())
        raise MalformedMove(error.message, fix=error.fix)
    names = [(each.name, each.shown) for each in battle.fighters]
    turn = Turn(strike, find_fighter(whom, names) if whom.strip() else None)
    battle.check(me, turn)
    return turn


def written_order(battle: Battle, turn: Turn) -> str:
    """The text that `parse_order` reads as this turn."""
    if not turn.strike:
        return _PASS[0]
    if turn.target is None:
        return turn.strike.id
    name = battle.fighters[turn.target].name
    return f"{turn.strike.id} > {turn.target + 1 if '>' in name else name}"
