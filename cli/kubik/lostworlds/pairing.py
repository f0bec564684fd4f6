"""Who fights whom. A battle is always one against any number, never several against several."""

from collections.abc import Mapping, Sequence

from kubik.core.errors import IllegalMove, KubikError
from kubik.core.i18n import _
from kubik.lostworlds.audit import wrong_xs
from kubik.lostworlds.fight import Fight, Stance
from kubik.lostworlds.fighter import Fighter


def begin(fighters: Sequence[Fighter], max_rounds: int, against: Mapping[int, int]) -> Fight:
    """The opening: the pairs of `against`, then pairs in order, then the extras round-robin."""
    fight = Fight(tuple(fighters), tuple(f.fresh() for f in fighters), {}, {}, 0, max_rounds)
    # Only against several does a fighter face both ranges, and need an X.
    for booklet in (f.booklet for f in fighters if len(fighters) > 2):
        for error in wrong_xs(booklet):
            raise booklet.misfit(f"{error.key}: {error.message}")
    for me, enemy in against.items():
        _require_enemy(fight, me, enemy)
        fight = _paired(fight, me, enemy)
    for me, enemy in fight.stances:
        if len(fight.opponents(me)) > 1 and len(fight.opponents(enemy)) > 1:
            raise KubikError(
                _(
                    "{first} and {second} cannot fight each other while both face others too.",
                    first=fighters[me].shown,
                    second=fighters[enemy].shown,
                ),
                fix=_("A battle is one against any number. Change whom they stand against."),
            )
    while waiting := unengaged(fight):
        fight = join(fight, waiting[0], default_enemy(fight, waiting[0]))
    return fight


def unengaged(fight: Fight) -> list[int]:
    """Those who stand, and have no opponent."""
    engaged = fight.engaged()
    return [me for me in fight.standing() if me not in engaged]


def enemies(fight: Fight, me: int) -> list[int]:
    """All who stand on the other side, paired with this fighter or not."""
    return [e for e in fight.standing() if fight.fighters[e].side != fight.fighters[me].side]


def outnumbered_by(fight: Fight, enemy: int) -> int | None:
    """The fighter whom `enemy` is attacking together with others, if there is one."""
    return next((f for f in fight.opponents(enemy) if len(fight.opponents(f)) > 1), None)


def default_enemy(fight: Fight, me: int) -> int:
    """A free enemy; else one to draw off the most outnumbered friend; else the least engaged."""

    def urgency(enemy: int) -> tuple[bool, int, int]:
        friend, engaged = outnumbered_by(fight, enemy), len(fight.opponents(enemy))
        return engaged > 0, 0 if friend is None else -len(fight.opponents(friend)), engaged

    return min(enemies(fight, me), key=urgency)


def join(fight: Fight, me: int, enemy: int) -> Fight:
    """A free fighter takes on `enemy`, who leaves an outnumbered friend to face them alone."""
    _require_enemy(fight, me, enemy)
    if (friend := outnumbered_by(fight, enemy)) is not None:
        kept = {pair: s for pair, s in fight.stances.items() if set(pair) != {friend, enemy}}
        fight = fight._replace(stances=kept)
    return _paired(fight, me, enemy)


def _require_enemy(fight: Fight, me: int, enemy: int) -> None:
    if enemy not in (choices := enemies(fight, me)):
        raise IllegalMove(
            _(
                "{name} is not a standing enemy of {fighter}.",
                name=fight.fighters[enemy].shown,
                fighter=fight.fighters[me].shown,
            ),
            fix=_(
                "Choose from: {choices}.",
                choices=", ".join(fight.fighters[e].shown for e in choices),
            ),
        )


def _paired(fight: Fight, a: int, b: int) -> Fight:
    opened = {pair: Stance(fight.fighters[pair[0]].booklet.opening) for pair in ((a, b), (b, a))}
    return fight._replace(stances=dict(sorted({**fight.stances, **opened}.items())))
