"""`kubik roll` with no flags. Loading the option parser would be most of its time."""

import random
from collections.abc import Callable, Sequence

from kubik.commands.running import repair_word, run_program
from kubik.core.errors import KubikError
from kubik.core.i18n import preferred_language, speaking
from kubik.dice import notation, rolling
from kubik.dice.misreadings import misreadings
from kubik.dice.source import RandomDice
from kubik.views.errors import warn
from kubik.views.plain import prepare_streams
from kubik.views.rolls import Throw, show_rolls

_SEED_BITS = 64


def parse_throws(words: Sequence[str], warn: Callable[[KubikError], None]) -> list[Throw]:
    """Returns the rolls that these words spell out; `el` if there are none."""
    expressions = notation.parse_several(" ".join(words or ["el"]))
    for warning in misreadings(*expressions):
        warn(warning)
    return list(map(Throw, expressions))


def run_plain_roll(words: Sequence[str]) -> int:
    """Rolls, and returns the exit code."""

    def roll() -> None:
        throws = parse_throws(list(map(repair_word, words)), warn)
        dice = RandomDice(random.Random(random.getrandbits(_SEED_BITS)))
        show_rolls(throws, [rolling.roll(throw.expression, dice) for throw in throws], None)

    prepare_streams()
    with speaking(preferred_language()):
        return run_program(roll, has_saved=lambda: False)


typed_throws = parse_throws  # FORWARD
