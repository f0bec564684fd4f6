"""`kubik roll`."""

import random
from collections import deque
from collections.abc import Iterator
from typing import Annotated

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
from kubik.commands.plain_roll import typed_throws
from kubik.commands.session import Session
from kubik.core import limits
from kubik.core.errors import UsageError
from kubik.core.i18n import N_, _, grouped
from kubik.dice import notation, rolling
from kubik.dice.expression import count_dice, may_fail
from kubik.views import rolls as view


@command(
    N_("Roll dice."),
    "kubik roll",
    "kubik roll 2d6+3 --need 9",
    "kubik roll 4d6kh3 --times 6",
    "kubik roll 1d20+6 dex save",
    'kubik roll "1d20+5 attack; 2d6[sword]+1d4[fire]"',
    "kubik roll initiative --hero party",
    "kubik roll --need 16 --hero pip --stat dexterity --skill thievery",
    "kubik roll --need 14 --hero party --stat dexterity",
    details=NOTATION,
    signed_arguments=True,
)
def roll(
    session: Session,
    words: Annotated[
        list[str] | None,
        argument(
            N_("EXPR"),
            N_(
                "What to roll, then a label; el by default. Or a name from the [rolls] of the card."
            ),
        ),
    ] = None,
    need: Need = None,
    times: Annotated[int, integer("--times", N_("Roll N times."), 1, limits.TIMES)] = 1,
    hero: Annotated[
        list[str] | None,
        option(
            "--hero", N_("CARD"), N_("Whose check or named roll it is: a card, party, or several.")
        ),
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
    check, words = None, words or []
    if stat or skill or (rolled and not hero):
        from kubik.commands.checks import GroupCheck

        check = GroupCheck.of(words, hero or [], need, stat, skill, force, session)
        throws = [view.Throw(attempt.expression) for attempt in check.attempts]
    elif hero:
        from kubik.commands.card_rolls import card_throws

        throws = card_throws(words, hero, session)
    else:
        throws = typed_throws(words, session.warn)
    expressions, count = [throw.expression for throw in throws], times * len(throws)
    if hero:
        notation.check_size([max(expressions, key=lambda each: count_dice(each.root))], count)
    else:
        notation.check_size(expressions, times)
    if not check and count > limits.TIMES:
        raise UsageError(
            _("A command is limited to {limit} rolls.", limit=grouped(limits.TIMES)),
            fix=_("Lower --times."),
        )
    seed = random.getrandbits(64) if seed is None else seed
    called = [] if rolled is None else parse_numbers(rolled, "--rolled", "12,7")
    if called and len(called) != count:
        raise UsageError(_("{given} totals are given for {n} rolls.", given=len(called), n=count))

    def rolls() -> Iterator[rolling.Roll]:
        dice = dice_source(seed, faces)
        for at in range(count):
            # Each card makes all its checks at once, and other rolls take turns.
            expression = expressions[at // times if check else at % len(throws)]
            yield rolling.Roll(called[at], []) if called else rolling.roll(expression, dice)
        dice.finish()

    if faces is not None or any(may_fail(expression.root) for expression in expressions):
        # A rehearsal, so that an error comes before any output.
        deque(rolls(), maxlen=0)
    if check:
        check.tell(rolls(), times, as_json, session)
    elif as_json:
        view.stream_json(throws, view.rolls_json(throws, rolls(), need), need, {})
    else:
        view.show_rolls(throws, rolls(), need)
