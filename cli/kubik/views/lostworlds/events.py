"""The events of Lost Worlds cards and leagues, in words."""

from kubik.core.i18n import _
from kubik.lostworlds.advancement import Fought, Raised, row_title
from kubik.views.lostworlds.league import LEAGUE_NARRATIONS
from kubik.views.narration import EventContext, Narration, Narrations


def _fight_words(event: Fought, context: EventContext) -> str:
    return _("earned: experience {xp}, On {on}", xp=event.xp, on=event.on)


def _raise_words(event: Raised, context: EventContext) -> str:
    if not context.card:
        return ""
    _card, booklet, _rules = context.library.booklets.with_rules(context.card)
    return _("raising {row} costs {cost}", row=row_title(booklet, event.row), cost=event.cost)


NARRATIONS: Narrations = {
    **LEAGUE_NARRATIONS,
    Fought: Narration(_fight_words),
    Raised: Narration(_raise_words),
}
