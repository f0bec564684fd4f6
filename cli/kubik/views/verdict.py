"""How a fight of either game ended, in words."""

from collections.abc import Sequence

from kubik.core.endings import Contender, Ending, Status, side_names
from kubik.core.i18n import _, ngettext


def matchup_text(fighters: Sequence[Contender]) -> str:
    first = ", ".join(side_names(fighters, 0))
    second = ", ".join(side_names(fighters, 1))
    return _("{first} against {second}", first=first, second=second)


def verdict_text(ending: Ending | None, fighters: Sequence[Contender], rounds: int) -> str:
    length = ngettext("after {n} round", "after {n} rounds", rounds)
    if ending is None:
        return _("The fight is unfinished {length}.", length=length)
    if ending.winner is not None:
        names = ", ".join(side_names(fighters, ending.winner))
        return _("Victory for {names} {length}.", names=names, length=length)
    if ending.reason == "limit":
        return _("A draw {length}, which is the limit.", length=length)
    return _("A draw {length}: nobody is left in the fight.", length=length)


def status_word(status: Status) -> str:
    words = {
        "standing": _("standing"),
        "unconscious": _("unconscious"),
        "dead": _("dead"),
        "escaped": _("escaped"),
        "fled": _("fled"),
        "surrendered": _("surrendered"),
    }
    return words[status]
