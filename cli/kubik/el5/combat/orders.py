"""Written moves of a duel: `spark`, `attack > Goblin 2`, `pass`, `flee`, `spark = 14 20`.

There are also `defend` and `guard > Mira`. The targets of a strike that has several are joined
with `+`.
"""

import re
from collections.abc import Sequence

from kubik.core.errors import MalformedMove
from kubik.core.i18n import _
from kubik.core.names import fold_name
from kubik.core.resolver import Handle, find_duelist
from kubik.el5.character.strikes import Strike, find_strike, unknown_strike_error
from kubik.el5.combat.battle import Battle
from kubik.el5.combat.called_numbers import add_numbers, format_numbers
from kubik.el5.combat.fighter_names import list_fighters
from kubik.el5.combat.players import best_attack
from kubik.el5.combat.turn_readings import WORDS
from kubik.el5.combat.turns import Turn, check_strike, check_ward, refuse_ward

_NUMBER = r"(?:[1-6],[1-6]|[-+]?[0-9]{1,12})"
_NUMBERS = re.compile(rf"\s*=\s*({_NUMBER}(?:\s+{_NUMBER}){{0,2}})\s*$")


def parse_order(battle: Battle, me: int, written: str, handles: Sequence[Handle] = ()) -> Turn:
    """Returns the turn that an order stands for. A strike's own name may hold `=` or `>`."""
    strikes = battle.fighters[me].profile.strikes
    numbers: list[str] = []
    called = _NUMBERS.search(written)
    if called and not find_strike(strikes, written):
        numbers = called[1].split()
        written = written[: called.start()]
    what, arrow, whom = written.rpartition(">")
    if not arrow or find_strike(strikes, written):
        what = written
        whom = ""
    strike = find_strike(strikes, what.strip())
    if not strike:
        deed = _parse_deed(battle, me, what, whom, handles)
        if deed:
            return add_numbers(deed, numbers)
        word = fold_name(what)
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


def _parse_deed(
    battle: Battle, me: int, what: str, whom: str, handles: Sequence[Handle]
) -> Turn | None:
    """Returns the turn of an order that is no blow, if it is one. `guard` needs no `>`."""
    word = fold_name(what)
    if word in WORDS["pass"]:
        return Turn()
    if word in WORDS["flee"]:
        return Turn(flees=True)
    if word in WORDS["defend"]:
        return Turn(defends=True)
    first, _space, rest = what.strip().partition(" ")
    if fold_name(first) not in WORDS["guard"]:
        return None
    name = whom.strip() or rest
    if not name:
        raise refuse_ward(battle, me, _("Name one friend to guard."))
    ward = find_duelist(name, list_fighters(battle, handles))
    check_ward(battle, me, ward)
    return Turn(ward=ward)


def _find_targets(
    battle: Battle, strike: Strike, whom: str, handles: Sequence[Handle]
) -> list[int]:
    named = whom.split(" + ") if strike.traits.targets > 1 else [whom]
    return [find_duelist(name, list_fighters(battle, handles)) for name in named if name.strip()]


def format_order(battle: Battle, me: int, turn: Turn) -> str:
    """Returns the text that `parse_order` reads as this turn."""
    if turn.strike:
        text = turn.strike.id
        if turn.target is not None:
            targets = dict.fromkeys((turn.target, *turn.others))
            signs = ">+" if turn.strike.traits.targets > 1 else ">"
            text += " > " + " + ".join(_format_target(battle, at, signs) for at in targets)
    elif turn.ward is not None:
        text = f"{_spell_deed(battle, me, 'guard')} > {_format_target(battle, turn.ward, '>')}"
    elif turn.defends:
        text = _spell_deed(battle, me, "defend")
    else:
        text = "flee" if turn.flees else "pass"
    numbers = format_numbers(turn)
    return f"{text} = {numbers}" if numbers else text


def _spell_deed(battle: Battle, me: int, deed: str) -> str:
    """Returns the first word for a deed that would not be read as one of the fighter's strikes."""
    strikes = battle.fighters[me].profile.strikes
    return next((word for word in WORDS[deed] if not find_strike(strikes, word)), deed)


def _format_target(battle: Battle, target: int, signs: str) -> str:
    """Returns the target's name, or their number if the name would read as part of an order."""
    name = battle.fighters[target].name
    if any(sign in name for sign in signs) or _NUMBERS.search(name):
        return str(target + 1)
    return name
