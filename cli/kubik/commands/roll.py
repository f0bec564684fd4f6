"""`kubik roll`."""

import random
from collections import deque
from collections.abc import Iterator
from typing import Annotated, Any

from kubik import limits
from kubik.commands.framework import command
from kubik.commands.options import (
    NOTATION,
    Faces,
    Json,
    Need,
    Seed,
    argument,
    dice_source,
    integer,
    option,
)
from kubik.commands.session import Session
from kubik.dice import notation, rolling
from kubik.dice.expression import may_divide_by_zero
from kubik.i18n import N_
from kubik.views import rolls as view


@command(
    N_("Roll dice."),
    "kubik roll",
    "kubik roll 2d6+3 --need 9",
    "kubik roll 4d6kh3 --times 6",
    "kubik roll 1d20+6 dex save",
    "kubik roll --need 16 --hero pip --stat dexterity --skill thievery",
    details=NOTATION,
    signed_arguments=True,
)
def roll(
    session: Session,
    words: Annotated[
        list[str] | None, argument(N_("EXPR"), N_("What to roll, then a label; el by default."))
    ] = None,
    need: Need = None,
    times: Annotated[int, integer("--times", N_("Roll N times."), 1, limits.TIMES)] = 1,
    hero: Annotated[
        str | None, option("--hero", N_("CARD"), N_("The hero who tries to reach --need."))
    ] = None,
    stat: Annotated[
        str | None, option("--stat", N_("STAT"), N_("The hero's characteristic that helps."))
    ] = None,
    skill: Annotated[
        str | None, option("--skill", N_("SKILL"), N_("The hero's skill that helps."))
    ] = None,
    faces: Faces = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    expression = notation.parse(" ".join(words or ["el"]))
    notation.check_size(expression, times)
    seed = random.getrandbits(64) if seed is None else seed

    def rolls() -> Iterator[rolling.Roll]:
        dice = dice_source(seed, faces)
        for _roll in range(times):
            yield rolling.roll(expression, dice)
        dice.finish()

    if faces is not None or may_divide_by_zero(expression.root):
        # A rehearsal, so that an error comes before any output.
        deque(rolls(), maxlen=0)
    more: dict[str, Any] = {}
    if hero or stat or skill:
        from kubik.commands.checks import prepare_check

        need, more = prepare_check(session, expression, need, hero, stat, skill, quiet=as_json)
    if as_json:
        view.stream_json(expression, rolls(), need, more)
    else:
        view.show_rolls(expression, rolls(), need)
