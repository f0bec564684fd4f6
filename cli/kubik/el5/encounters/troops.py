"""The groups that some monsters can form, each with a guess at its threat to a party."""

from collections.abc import Iterator, Sequence
from math import log
from typing import NamedTuple

from kubik.core import limits
from kubik.core.names import fold_name
from kubik.el5.character.card import Monster
from kubik.el5.character.strikes import Strike
from kubik.el5.combat.blows import chance_to_hit
from kubik.el5.combat.profile import CombatProfile
from kubik.el5.encounters.forecast import MONSTERS_SIDE

# It stands for 0 where that would be divided by, or have its logarithm taken.
TINY = 1e-9
# These two were fitted to simulated battles. A condition counts for this share of its worth, since
# most hits find it there already. Monsters that go for one hero together kill sooner.
_FRESH_SHARE = 0.25
_FOCUS = {"weakest": 1.7, "casters": 1.5}
# A strike of several targets is taken to find so many.
_USUAL_CROWD = 2
# A leader is less than so many times as dangerous as one of those that it leads.
_MOST_LEADER_RATIO = 30


class Foe(NamedTuple):
    """A monster, with how long it `lasts` against the party.

    `toll` is the share of a hero's life that it takes in a unit of that time.
    """

    card: str
    kin: str
    profile: CombatProfile
    lasts: float
    toll: float


class Squad(NamedTuple):
    """So many of one monster."""

    foe: Foe
    size: int


class Troop(NamedTuple):
    """A group of monsters. `threat` is the logarithm of the heroes' lives that they would take.

    A leader comes before the `main_foe`, whom it leads.
    """

    squads: tuple[Squad, ...]
    main_foe: Foe
    threat: float
    lasts: float

    @property
    def foes(self) -> list[Foe]:
        return [squad.foe for squad in self.squads for _one in range(squad.size)]

    @property
    def cards(self) -> list[str]:
        return [foe.card for foe in self.foes]


def _estimate_rate(striker: CombatProfile, strike: Strike, target: CombatProfile) -> float:
    """Returns what a strike does to a target in a unit of time, with its conditions discounted."""
    chance = float(chance_to_hit(striker.need(strike, target)))
    wounds = chance * strike.mean_damage * strike.time.total
    return wounds + _FRESH_SHARE * (striker.rates(strike)[target] - wounds)


def _estimate_pace(striker: CombatProfile, target: CombatProfile) -> float:
    """Returns the damage in a unit of time. A costly strike counts while the crystals last."""
    rates = []
    for strike in striker.usable(striker.crystals):
        if not strike.for_friends:
            struck = min(strike.traits.targets, _USUAL_CROWD)
            rates.append((_estimate_rate(striker, strike, target) * struck, strike.crystals))
    turns = striker.rules.preparing.turns_each
    pace = 0.0
    share_left = 1.0
    for rate, cost in sorted(rates, reverse=True):
        share = min(share_left, striker.crystals // cost / turns) if cost else share_left
        pace += share * rate
        share_left -= share
    return pace


def rate_foe(card: str, monster: Monster, party: Sequence[CombatProfile]) -> Foe:
    """Returns a monster with the guesses at how it would do against this party."""
    profile = CombatProfile(
        monster.name, monster.shown_name, MONSTERS_SIDE, monster, party[0].rules
    )
    party_pace = max(sum(_estimate_pace(hero, profile) for hero in party), TINY)
    toll = sum(_estimate_pace(profile, hero) / hero.life for hero in party) / len(party)
    toll *= _FOCUS.get(monster.monster.tactics, 1)
    return Foe(
        card, fold_name(monster.monster.kin), profile, profile.life / party_pace, max(toll, TINY)
    )


def _form_troop(*squads: Squad) -> Troop:
    """Returns the group of these, who are taken to fall one after another, the frailest first."""
    time = 0.0
    lives_taken = 0.0
    for squad in sorted(squads, key=lambda squad: squad.foe.lasts):
        foe = squad.foe
        lives_taken += foe.toll * squad.size * (time + foe.lasts * (squad.size + 1) / 2)
        time += foe.lasts * squad.size
    return Troop(squads, squads[-1].foe, log(lives_taken), time)


def list_troops(foes: Sequence[Foe], heroes: int, chosen: bool) -> Iterator[Troop]:
    """Yields some of one kind, and a stronger one with some of its kin.

    If the user has `chosen` the foes, they all count as kin, and may be more than two to a hero.
    """
    most = limits.FIGHTERS - heroes
    if not chosen:
        most = min(most, 2 * heroes)
    for foe in foes:
        for size in range(1, most + 1):
            yield _form_troop(Squad(foe, size))
        for leader in foes:
            if _can_lead(leader, foe, chosen):
                for size in range(1, most):
                    yield _form_troop(Squad(leader, 1), Squad(foe, size))


def _can_lead(leader: Foe, foe: Foe, chosen: bool) -> bool:
    ratio = leader.lasts * leader.toll / (foe.lasts * foe.toll)
    if chosen:
        return ratio > 1
    return foe.kin != "" and foe.kin == leader.kin and 1 < ratio < _MOST_LEADER_RATIO
