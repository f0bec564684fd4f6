"""Written moves of an Enchanted Land fight: `spark`, `attack > Goblin 2`, `pass`."""

from kubik.el5.combatant import Field, Plan
from kubik.el5.strikes import find_strike, lacks_crystals, no_such_strike
from kubik.errors import IllegalMove, MalformedMove
from kubik.i18n import _
from kubik.names import find_fighter, fold

_PASS = ("pass", "wait", "ждать", "пропуск")
_ANY_ATTACK = ("attack", "атака", "удар", "")


def parse_order(field: Field, me: int, written: str) -> Plan:
    fighter = field.fighters[me]
    what, arrow, whom = written.rpartition(">")
    if not arrow or find_strike(fighter.strikes, written):
        what, whom = written, ""
    usable = fighter.usable(field.crystals[me])
    strike = find_strike(fighter.strikes, what.strip())
    if not strike and fold(what) in _PASS:
        return Plan(None)
    if not strike and fold(what) in _ANY_ATTACK:
        strike = field.best_attack(me, usable)
    if not strike:
        error = no_such_strike(usable, what.strip())
        raise MalformedMove(error.message, fix=error.fix)
    if objections := [*strike.objections, *lacks_crystals(strike, field.crystals[me])]:
        choices = ", ".join([*(str(option.name) for option in usable), _PASS[0]])
        raise IllegalMove(objections[0], fix=_("Legal moves: {moves}.", moves=choices))
    if not whom.strip():
        return Plan(strike)
    target = find_fighter(whom, [(each.name, each.shown) for each in field.fighters])
    if (field.fighters[target].side == fighter.side) != strike.heals:
        raise IllegalMove(_("Blows are for enemies, and healing is for friends."))
    return Plan(strike, target)


def written_order(field: Field, plan: Plan) -> str:
    """The text that `parse_order` reads as this plan."""
    if not plan.strike:
        return _PASS[0]
    if plan.target is None:
        return plan.strike.id
    name = field.fighters[plan.target].name
    return f"{plan.strike.id} > {plan.target + 1 if '>' in name else name}"
