"""Written moves of a duel: `spark`, `attack > Goblin 2`, `pass`, `flee`, `spark = 14 20`.

The targets of a strike that has several are joined with `+`.
"""

import re
from collections.abc import Sequence

from kubik.core.errors import MalformedMove
from kubik.core.names import fold_name
from kubik.core.resolver import Handle, find_duelist
from kubik.el5.character.strikes import Strike, find_strike, unknown_strike_error
from kubik.el5.combat.battle import Battle
from kubik.el5.combat.fighter_names import list_fighters
from kubik.el5.combat.players import best_attack
from kubik.el5.combat.turn_words import WORDS, add_numbers
from kubik.el5.combat.turns import Turn, check_strike

_NUMBERS = re.compile(r"\s*=\s*([0-9]{1,12})(?:\s+([0-9]{1,12}))?\s*$")


def parse_order(battle: Battle, me: int, written: str, handles: Sequence[Handle] = ()) -> Turn:
    """Returns the turn that an order stands for. A strike's own name may hold `=` or `>`."""
    strikes = battle.fighters[me].profile.strikes
    numbers = []
    called = _NUMBERS.search(written)
    if called and not find_strike(strikes, written):
        numbers = [int(number) for number in called.groups() if number]
        written = written[: called.start()]
    what, arrow, whom = written.rpartition(">")
    if not arrow or find_strike(strikes, written):
        what = written
        whom = ""
    strike = find_strike(strikes, what.strip())
    if not strike:
        word = fold_name(what)
        if word in WORDS["pass"] or word in WORDS["flee"]:
            return add_numbers(Turn(flees=word in WORDS["flee"]), numbers)
        if not word or word in WORDS["attack"]:
            strike = best_attack(battle, me)
    if not strike:
        error = unknown_strike_error(battle.usable(me), what.strip())
        raise MalformedMove(error.message, fix=error.fix)
    check_strike(battle, me, strike, None)
    targets = _find_targets(battle, strike, whom, handles)
    for target in targets:
        check_strike(battle, me, strike, target)
    turn = Turn(strike, targets[0] if targets else None, others=tuple(targets[1:]))
    return add_numbers(turn, numbers)


def _find_targets(
    battle: Battle, strike: Strike, whom: str, handles: Sequence[Handle]
) -> list[int]:
    named = whom.split(" + ") if strike.traits.targets > 1 else [whom]
    return [find_duelist(name, list_fighters(battle, handles)) for name in named if name.strip()]


def format_order(battle: Battle, turn: Turn) -> str:
    """Returns the text that `parse_order` reads as this turn."""
    if turn.strike:
        text = turn.strike.id
        if turn.target is not None:
            targets = dict.fromkeys((turn.target, *turn.others))
            text += " > " + " + ".join(_format_target(battle, turn.strike, at) for at in targets)
    else:
        text = "flee" if turn.flees else "pass"
    numbers = " ".join(str(number) for number in (turn.roll, turn.amount) if number is not None)
    return f"{text} = {numbers}" if numbers else text


def _format_target(battle: Battle, strike: Strike, target: int) -> str:
    """Returns the target's name, or their number if the name would read as part of an order."""
    name = battle.fighters[target].name
    signs = ">+" if strike.traits.targets > 1 else ">"
    if any(sign in name for sign in signs) or _NUMBERS.search(name):
        return str(target + 1)
    return name
