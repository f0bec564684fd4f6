"""How each of a fighter's maneuvers would fare against one of the opponent's."""

from typing import NamedTuple

from kubik.lostworlds.exchange import Blow, exchange_blows
from kubik.lostworlds.fight import Fight


class Answer(NamedTuple):
    """A legal maneuver, with the blow that it would have `given` and the one `taken`."""

    page: int
    given: Blow
    taken: Blow


def list_answers(fight: Fight, me: int, enemy: int, their_page: int) -> list[Answer]:
    mine = fight.stand(me, enemy)
    theirs = fight.stand(enemy, me)
    return [
        Answer(page, *exchange_blows(mine, page, theirs, their_page))
        for page in fight.legal_maneuvers(me)
    ]


def find_safest_answers(fight: Fight, me: int, enemy: int, their_page: int) -> list[Answer]:
    """Returns the answers that take the least harm, those that deal the most first."""

    def weigh_harm(answer: Answer) -> tuple[int, bool]:
        return answer.taken.damage, answer.taken.splits_helm

    answers = list_answers(fight, me, enemy, their_page)
    least = min(map(weigh_harm, answers))
    safest = [answer for answer in answers if weigh_harm(answer) == least]
    return sorted(safest, key=lambda answer: -answer.given.damage)
