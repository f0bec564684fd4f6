"""`apprentice`: makes a beginner's mistakes.

It likes whatever could hit hardest, and hardly thinks of what the opponent is likely to play, or of
what the answer may cost. Now and then it just tries something.
"""

from kubik.lostworlds.answers import list_answers
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.opponents import Mix

# The share of rounds played at random.
_WHIM = 0.3
# How much a point of damage taken counts beside a point dealt.
_CAUTION = 0.5


class Apprentice:
    """The opponent `apprentice`."""

    heeds_body = False

    def mix(self, fight: Fight, me: int) -> Mix:
        """Weighs each maneuver by its appeal against an opponent who might play anything."""
        legal = fight.legal_maneuvers(me)
        appeal = dict.fromkeys(legal, 0.0)
        for enemy in fight.opponents(me):
            for theirs in fight.legal_maneuvers(enemy):
                for answer in list_answers(fight, me, enemy, theirs):
                    appeal[answer.page] += answer.given.damage - _CAUTION * answer.taken.damage
        weights = {page: max(value, 0) for page, value in appeal.items()}
        total = sum(weights.values())
        if not total:
            return dict.fromkeys(legal, 1 / len(legal))
        return {page: (1 - _WHIM) * weights[page] / total + _WHIM / len(legal) for page in legal}
