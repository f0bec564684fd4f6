"""Who fights whom. A battle is always one against any number, never several against several."""

from collections.abc import Mapping, Sequence

from kubik.core.errors import IllegalMove, KubikError
from kubik.core.i18n import _
from kubik.lostworlds.audit import find_wrong_xs
from kubik.lostworlds.fight import Fight, Stance
from kubik.lostworlds.fighter import Fighter


def begin_fight(fighters: Sequence[Fighter], max_rounds: int, against: Mapping[int, int]) -> Fight:
    """Returns the opening: the pairs of `against`, then pairs in order, then extras round-robin."""
    # Only against several does a fighter face both ranges, and need an X.
    if len(fighters) > 2:
        for fighter in fighters:
            for error in find_wrong_xs(fighter.booklet):
                raise fighter.booklet.fault_error(f"{error.key}: {error.message}")
    vitals = tuple(fighter.opening_vitals() for fighter in fighters)
    fight = Fight(tuple(fighters), vitals, stances={}, dealt={}, round=0, max_rounds=max_rounds)
    for me, enemy in against.items():
        _require_enemy(fight, me, enemy)
        fight = _open_pair(fight, me, enemy)
    _require_one_against_many(fight)
    for me in fight.standing():
        if not fight.opponents(me):
            fight = join_battle(fight, me, default_enemy(fight, me))
    return fight


def _require_one_against_many(fight: Fight) -> None:
    for me, enemy in fight.stances:
        if len(fight.opponents(me)) > 1 and len(fight.opponents(enemy)) > 1:
            raise KubikError(
                _(
                    "{first} and {second} cannot fight each other while both face others too.",
                    first=fight.fighters[me].shown,
                    second=fight.fighters[enemy].shown,
                ),
                fix=_("A battle is one against any number. Change whom they stand against."),
            )


def free_fighters(fight: Fight) -> list[int]:
    """Returns the fighters who stand, and have no opponent."""
    engaged = fight.engaged_fighters()
    return [me for me in fight.standing() if me not in engaged]


def enemies(fight: Fight, me: int) -> list[int]:
    """Returns all who stand on the other side, paired with this fighter or not."""
    side = fight.fighters[me].side
    return [other for other in fight.standing() if fight.fighters[other].side != side]


def outnumbered_by(fight: Fight, enemy: int) -> int | None:
    """Returns the fighter whom `enemy` is attacking together with others, if there is one."""
    for friend in fight.opponents(enemy):
        if len(fight.opponents(friend)) > 1:
            return friend
    return None


def default_enemy(fight: Fight, me: int) -> int:
    """Returns the enemy whom a free fighter takes on, unless they choose another.

    That is a free enemy; else one to draw off the most outnumbered friend; else the least engaged.
    """

    def rank_enemy(enemy: int) -> tuple[bool, int, int]:
        opponents = len(fight.opponents(enemy))
        friend = outnumbered_by(fight, enemy)
        attackers_of_friend = 0 if friend is None else len(fight.opponents(friend))
        return opponents > 0, -attackers_of_friend, opponents

    return min(enemies(fight, me), key=rank_enemy)


def join_battle(fight: Fight, me: int, enemy: int) -> Fight:
    """Pairs a free fighter with `enemy`, who leaves an outnumbered friend to face them alone."""
    _require_enemy(fight, me, enemy)
    friend = outnumbered_by(fight, enemy)
    if friend is not None:
        stances = dict(fight.stances)
        del stances[friend, enemy], stances[enemy, friend]
        fight = fight._replace(stances=stances)
    return _open_pair(fight, me, enemy)


def _require_enemy(fight: Fight, me: int, enemy: int) -> None:
    choices = enemies(fight, me)
    if enemy not in choices:
        raise IllegalMove(
            _(
                "{name} is not a standing enemy of {fighter}.",
                name=fight.fighters[enemy].shown,
                fighter=fight.fighters[me].shown,
            ),
            fix=_(
                "Choose from: {choices}.",
                choices=", ".join(fight.fighters[each].shown for each in choices),
            ),
        )


def _open_pair(fight: Fight, a: int, b: int) -> Fight:
    """Pairs two fighters, each on the opening page of their booklet."""
    stances = dict(fight.stances)
    stances[a, b] = Stance(fight.fighters[a].booklet.opening)
    stances[b, a] = Stance(fight.fighters[b].booklet.opening)
    return fight._replace(stances=dict(sorted(stances.items())))
