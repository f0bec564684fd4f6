"""Written moves of a duel: `spark`, `attack > Goblin 2`, `pass`, `flee`, `spark = 14 20`.

The targets of a strike that has several are joined with `+`.
"""

import re

from kubik.core.errors import MalformedMove
from kubik.core.names import find_fighter, fold
from kubik.el5.character.strikes import find_strike, no_such_strike
from kubik.el5.combat.battle import Battle, Turn
from kubik.el5.combat.players import best_attack
from kubik.el5.combat.turn_words import WORDS, with_numbers

_NUMBERS = re.compile(r"\s*=\s*([0-9]{1,12})(?:\s+([0-9]{1,12}))?\s*$")


def parse_order(battle: Battle, me: int, written: str) -> Turn:
    fighter, numbers = battle.fighters[me], []
    if (called := _NUMBERS.search(written)) and not find_strike(fighter.strikes, written):
        written, numbers = written[: called.start()], [int(n) for n in called.groups() if n]
    what, arrow, whom = written.rpartition(">")
    if not arrow or find_strike(fighter.strikes, written):
        what, whom = written, ""
    strike = find_strike(fighter.strikes, what.strip())
    if not strike and fold(what) in (*WORDS["pass"], *WORDS["flee"]):
        return with_numbers(Turn(flees=fold(what) in WORDS["flee"]), numbers)
    if not strike and fold(what) in (*WORDS["attack"], ""):
        strike = best_attack(battle, me)
    if not strike:
        error = no_such_strike(battle.usable(me), what.strip())
        raise MalformedMove(error.message, fix=error.fix)
    battle.check_strike(me, strike, None)
    names = [(each.name, each.shown) for each in battle.fighters]
    named = whom.split(" + ") if strike.traits.targets > 1 else [whom]
    targets = [find_fighter(name, names) for name in named if name.strip()]
    for target in targets:
        battle.check_strike(me, strike, target)
    turn = Turn(strike, targets[0] if targets else None, others=tuple(targets[1:]))
    return with_numbers(turn, numbers)


def written_order(battle: Battle, turn: Turn) -> str:
    """The text that `parse_order` reads as this turn."""
    text = turn.strike.id if turn.strike else "flee" if turn.flees else "pass"
    if turn.strike and turn.target is not None:
        signs = ">+" if turn.strike.traits.targets > 1 else ">"
        names = {at: battle.fighters[at].name for at in (turn.target, *turn.others)}
        text += " > " + " + ".join(
            str(at + 1) if {*signs} & {*name} or _NUMBERS.search(name) else name
            for at, name in names.items()
        )
    numbers = " ".join(str(number) for number in (turn.roll, turn.amount) if number is not None)
    return f"{text} = {numbers}" if numbers else text
