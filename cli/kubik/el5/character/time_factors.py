"""Table 7 as a whole: the time factor with each kind of weapon, and with none."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kubik.el5.character import derived
from kubik.el5.character.card import Creature
from kubik.el5.character.strikes import main_strikes
from kubik.el5.rulebook import Rulebook
from kubik.el5.sums import Line, Sum
from kubik.el5.terms import WEAPON_KINDS, Reach


class TimeFactors(NamedTuple):
    """Somebody's time factors. `armed` has one for each kind of weapon that they use."""

    armed: Mapping[Reach, Sum]
    unarmed: Sum


def time_factors_of(card: Creature, rules: Rulebook) -> TimeFactors:
    """Returns a card's time factors with its main weapons."""
    strikes = main_strikes(card, rules)
    armed = {kind: strikes[kind].time for kind in WEAPON_KINDS if kind in strikes}
    return TimeFactors(armed, derived.unarmed_time_factor(card, rules))


def time_factors_without_card(
    speed: int, worn: Sequence[Line], held: Mapping[Reach, Sequence[Line]], rules: Rulebook
) -> TimeFactors:
    """Returns the time factors for bare numbers. `held` are the weapons of each kind."""
    armed = {
        kind: derived.time_factor_from(speed, [*worn, *weapons], rules)
        for kind, weapons in held.items()
    }
    return TimeFactors(armed, derived.time_factor_from(speed, worn, rules))
