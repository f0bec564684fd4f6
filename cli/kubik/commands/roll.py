"""`kubik roll`."""

import random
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
from kubik.commands.plain_roll import parse_throws
from kubik.commands.session import Session
from kubik.core import limits
from kubik.core.advice import SuggestedFlag, advise
from kubik.core.errors import UsageError
from kubik.core.i18n import N_, _, format_thousands
from kubik.dice import notation, rolling
from kubik.dice.expression import Expression, count_dice, may_fail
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
    check = None
    words = words or []
    if stat or skill or (rolled and not hero):
        from kubik.commands.checks import prepare_check

        check = prepare_check(words, hero or [], need, stat, skill, force, session)
        throws = check.throws
    elif hero:
        from kubik.commands.card_rolls import list_hero_throws

        throws = list_hero_throws(words, hero, session)
    else:
        throws = parse_throws(words, session.warn)
    expressions = [throw.expression for throw in throws]
    count = times * len(expressions)
    _check_dice_limits(expressions, times, are_from_cards=bool(hero))
    if not check:
        _check_roll_limit(count)
    # A rehearsal and the real rolls must fall alike, so there is always a seed.
    if seed is None:
        seed = random.getrandbits(64)
    totals = _parse_rolled_totals(rolled, count)

    def make_rolls() -> Iterator[rolling.Roll]:
        dice = dice_source(seed, faces)
        for index in range(count):
            if totals:
                yield rolling.Roll(totals[index], [])
            elif check:
                # Each card makes all its checks at once, while other rolls take turns.
                yield rolling.roll_expression(expressions[index // times], dice)
            else:
                yield rolling.roll_expression(expressions[index % len(expressions)], dice)
        dice.finish()

    if faces is not None or any(may_fail(expression.root) for expression in expressions):
        # A rehearsal, so that an error comes before any output.
        for _roll in make_rolls():
            pass
    if check:
        from kubik.commands.checks import run_check

        run_check(check, make_rolls(), times, as_json, session)
    elif as_json:
        view.print_rolls_json(throws, view.rolls_json(throws, make_rolls(), need), need, {})
    else:
        view.show_rolls(throws, make_rolls(), need)


def _check_dice_limits(expressions: list[Expression], times: int, are_from_cards: bool) -> None:
    """Refuses too many dice. Cards roll one at a time, so each roll counts as their largest."""
    if are_from_cards:
        largest = max(expressions, key=lambda expression: count_dice(expression.root))
        notation.check_size([largest], times * len(expressions))
    else:
        notation.check_size(expressions, times)


def _check_roll_limit(count: int) -> None:
    if count > limits.TIMES:
        raise UsageError(
            _("A command is limited to {limit} rolls.", limit=format_thousands(limits.TIMES)),
            fix=advise(_("Lower {flag}."), flag=SuggestedFlag("--times")),
        )


def _parse_rolled_totals(rolled: str | None, count: int) -> list[int]:
    """Returns the totals of `--rolled`, which must be one for each of `count` rolls, or none."""
    if rolled is None:
        return []
    totals = parse_numbers(rolled, "--rolled", "12,7")
    if totals and len(totals) != count:
        raise UsageError(_("{given} totals are given for {n} rolls.", given=len(totals), n=count))
    return totals
