"""`kubik roll`."""

import random
from collections import deque
from collections.abc import Iterator
from typing import Annotated

from kubik import limits
from kubik.commands.framework import command
from kubik.commands.options import (
    NOTATION,
    Faces,
    Json,
    Need,
    Overrule,
    Seed,
    argument,
    dice_source,
    integer,
    option,
    parse_numbers,
)
from kubik.commands.session import Session
from kubik.dice import notation, rolling
from kubik.dice.expression import may_divide_by_zero
from kubik.errors import UsageError
from kubik.i18n import N_, _
from kubik.views import rolls as view


@command(
    N_("Roll dice."),
    "kubik roll",
    "kubik roll 2d6+3 --need 9",
    "kubik roll 4d6kh3 --times 6",
    "kubik roll 1d20+6 dex save",
    "kubik roll --need 16 --hero pip --stat dexterity --skill thievery",
    "kubik roll --need 14 --hero party --stat dexterity",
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
        list[str] | None,
        option("--hero", N_("CARD"), N_("Who tries to reach --need: a card, party, or several.")),
    ] = None,
    stat: Annotated[
        str | None, option("--stat", N_("STAT"), N_("The hero's characteristic that helps."))
    ] = None,
    skill: Annotated[
        str | None, option("--skill", N_("SKILL"), N_("The hero's skill that helps."))
    ] = None,
    rolled: Annotated[
        str | None,
        option("--rolled", "N,N", N_("With --hero: the totals that the players rolled, in order.")),
    ] = None,
    faces: Faces = None,
    seed: Seed = None,
    force: Overrule = False,
    as_json: Json = False,
) -> None:
    expression = notation.parse(" ".join(words or ["el"]))
    check = None
    if hero or stat or skill or rolled:
        from kubik.commands.checks import GroupCheck

        check = GroupCheck.of(hero or [], need, stat, skill, force, session)
    count = times * (len(check.attempts) if check else 1)
    notation.check_size(expression, count)
    seed = random.getrandbits(64) if seed is None else seed
    called = [] if rolled is None else parse_numbers(rolled, "--rolled", "12,7")
    if called and len(called) != count:
        raise UsageError(_("{given} totals are given for {n} rolls.", given=len(called), n=count))

    def rolls() -> Iterator[rolling.Roll]:
        dice = dice_source(seed, faces)
        for at in range(count):
            yield rolling.Roll(called[at], []) if called else rolling.roll(expression, dice)
        dice.finish()

    if faces is not None or may_divide_by_zero(expression.root):
        # A rehearsal, so that an error comes before any output.
        deque(rolls(), maxlen=0)
    if check:
        check.tell(expression, rolls(), times, as_json, session)
    elif as_json:
        view.stream_json(expression, (view.roll_json(each, need) for each in rolls()), need, {})
    else:
        view.show_rolls(expression, rolls(), need)
