"""`kubik roll`."""

import random
from collections import deque
from collections.abc import Iterator
from typing import Annotated, Any

from kubik import limits
from kubik.commands.framework import command
from kubik.commands.options import Faces, Json, Seed, argument, dice_source, integer, option
from kubik.dice import notation, rolling
from kubik.dice.expression import may_divide_by_zero
from kubik.i18n import N_
from kubik.views import rolls as view

Need = Annotated[int | None, integer("--need", N_("Succeed on N or more."))]
NOTATION = N_(
    "Dice: 2d6, d%, 4dF, el (1–18 from two dice), stat (a characteristic), joined by + - * / "
    "and parentheses. After dice, in this order: ro1 or rr<3 (reroll once, or until it misses), "
    "! (explode), kh3 kl1 dh1 dl1 (keep or drop), cs>=5 (count successes).\n"
    "In a roll, (2) was dropped, 1→4 was rerolled, 6!+4 exploded and 5* is a success."
)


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
        from kubik.commands.trial import prepare_trial

        need, more = prepare_trial(expression, need, hero, stat, skill, quiet=as_json)
    if as_json:
        view.stream_json(expression, rolls(), need, more)
    else:
        view.show_rolls(expression, rolls(), need)
