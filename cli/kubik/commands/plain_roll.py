"""`kubik roll` with no flags. Loading the option parser would be most of its time."""

import random
from collections.abc import Callable, Sequence

from kubik.commands.running import repair_word, run_program
from kubik.core.errors import KubikError
from kubik.core.i18n import preferred_language, use_language
from kubik.dice import notation, rolling
from kubik.dice.misreadings import find_misreadings
from kubik.dice.source import RandomDice
from kubik.views.errors import warn
from kubik.views.plain import prepare_streams
from kubik.views.rolls import Throw, show_rolls

_SEED_BITS = 64


def parse_throws(words: Sequence[str], warn: Callable[[KubikError], None]) -> list[Throw]:
    """Returns the rolls that these words spell out; `el` if there are none."""
    expressions = notation.parse_expressions(" ".join(words or ["el"]))
    for warning in find_misreadings(*expressions):
        warn(warning)
    return list(map(Throw, expressions))


def run_plain_roll(words: Sequence[str]) -> int:
    """Rolls, and returns the exit code."""

    def roll() -> None:
        throws = parse_throws(list(map(repair_word, words)), warn)
        dice = RandomDice(random.Random(random.getrandbits(_SEED_BITS)))
        show_rolls(
            throws, [rolling.roll_expression(throw.expression, dice) for throw in throws], None
        )

    prepare_streams()
    with use_language(preferred_language()):
        return run_program(roll, has_saved=lambda: False)
