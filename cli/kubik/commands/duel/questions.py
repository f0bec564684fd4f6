"""What a player may ask in place of a move, in a live fight and in a postal one."""

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.core.names import fold_name
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.moves import find_maneuver, named_fighter
from kubik.lostworlds.referee import Round
from kubik.views.lostworlds.explanations import Allowances, fighter_text, prospects_text, rules_text
from kubik.views.lostworlds.why import why_text

_HELP = ("?", "help", "помощь")
_WHY = ("why", "why?", "почему", "почему?")


def is_question(typed: str) -> bool:
    first_word = fold_name(typed).partition(" ")[0]
    return first_word in (*_HELP, *_WHY) or first_word.startswith("?")


def reply_to_question(
    typed: str, fight: Fight, me: int, last_round: Round | None, allowances: Allowances
) -> str:
    """Returns the reply to `why`, `?`, `? MANEUVER` or `? FIGHTER`."""
    first_word, _space, rest = typed.strip().partition(" ")
    if fold_name(first_word) in _WHY:
        if last_round is None:
            raise KubikError(_("No round has been played yet."))
        return why_text(last_round, me)
    subject = rest.strip() if fold_name(first_word) in _HELP else typed.strip()[1:].strip()
    if not subject:
        return rules_text(fight.fighters[me], allowances)
    is_maneuver = bool(fight.fighters[me].booklet.pages_named(subject))
    fighter = None if is_maneuver else _find_fighter(fight, me, subject)
    if fighter is not None:
        return fighter_text(fight.fighters[fighter])
    if allowances.is_secret:
        raise KubikError(_("With two at one screen, that would give your plan away."))
    if not fight.opponents(me) or fight.ending():
        raise KubikError(_("This fight is over."))
    return prospects_text(fight, me, find_maneuver(fight, me, subject))


def _find_fighter(fight: Fight, me: int, text: str) -> int | None:
    """Returns the fighter with this name, or else with this booklet: another one, if any has it."""
    try:
        return named_fighter(fight, text)
    except KubikError:
        pass
    for place in sorted(range(len(fight.fighters)), key=lambda place: place == me):
        fighter = fight.fighters[place]
        if fold_name(text) in map(
            fold_name, (fighter.card.booklet, *fighter.booklet.name.spellings)
        ):
            return place
    return None
