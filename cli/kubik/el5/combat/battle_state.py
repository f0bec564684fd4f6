"""A battle as it stands, and the questions that can be asked of it. None of them changes it."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import Self

from kubik.core.endings import Ending, Status
from kubik.core.i18n import _
from kubik.el5.character.strikes import Strike
from kubik.el5.combat.blows import need_to_hit
from kubik.el5.combat.combatant import Combatant
from kubik.el5.combat.hits import Hit
from kubik.el5.combat.ranks import Prospect, Ranks
from kubik.el5.rulebook import Rulebook
from kubik.el5.terms import REACHES

# A round begins with this many ticks, so that halves, thirds and the like of a wait are exact.
_FIRST_ROUND_TICKS = 720


class BattleState:
    """The fighters and the clock. A fighter is known by their place in `fighters`, often `me`.

    Time is in whole ticks, so equal instants are equal.
    """

    def __init__(self, rules: Rulebook, max_rounds: int | None = None) -> None:
        self.rules = rules
        self.max_rounds = max_rounds
        self.fighters: list[Combatant] = []
        # These follow from the fighters' profiles and from who stands: see `Battle.regroup`.
        self.ranks = Ranks((), ())
        self.round_ticks = _FIRST_ROUND_TICKS
        self.now = 0
        # Who has had their turn at the present instant, and the hits that land when it ends.
        self.acted: list[int] = []
        self.hits: list[Hit] = []
        self.ending: Ending | None = None

    def copy(self) -> Self:
        """Returns a battle that can be played on without changing this one."""
        twin = type(self)(self.rules, self.max_rounds)
        twin.fighters = [fighter.copy() for fighter in self.fighters]
        twin.ranks = self.ranks
        twin.round_ticks = self.round_ticks
        twin.now = self.now
        twin.acted = self.acted.copy()
        twin.hits = self.hits.copy()
        twin.ending = self.ending
        return twin

    @property
    def round(self) -> int:
        """The round under way. The tick that ends a round still belongs to it."""
        return (self.now + self.round_ticks - 1) // self.round_ticks

    @property
    def is_ambush(self) -> bool:
        """Whether a side is acting before the clock starts, in what counts as round 0."""
        return self.now == 0 and bool(self.acting())

    def order(self) -> list[int]:
        """Returns those who stand, by their next turns; at one instant, as they are listed."""
        standing = [me for me, fighter in enumerate(self.fighters) if fighter.stands]
        return sorted(standing, key=lambda me: self.fighters[me].due)

    def acting(self) -> list[int]:
        """Returns those who have still to act at this instant."""
        now = self.now
        return [me for me, each in enumerate(self.fighters) if each.due == now and each.stands]

    def present(self) -> list[int]:
        """Returns everybody but those who were taken out of the battle."""
        return [me for me, fighter in enumerate(self.fighters) if fighter.gone != "left"]

    def life(self, me: int, change: int = 0) -> int:
        """Returns the life that this instant's hits so far will leave, with one more `change`."""
        fighter = self.fighters[me]
        life = fighter.life + change
        for hit in self.hits:
            if hit.target == me:
                life += hit.change
        if life < 0:
            return 0
        max_life = fighter.profile.max_life
        return life if life < max_life else max_life

    def status(self, me: int) -> Status:
        if not self.life(me):
            return "dead"
        gone = self.fighters[me].gone
        if gone == "left":
            return "fled"
        return gone or "standing"

    def wait_for(self, strike: Strike | None) -> int:
        """Returns the ticks between two such strikes; with none, a round."""
        if not strike:
            return self.round_ticks
        return self.round_ticks * self.rules.combat.round_time_factor // strike.time.total

    def enemies(self, me: int) -> Sequence[int]:
        """Returns those who stand on the other side."""
        return self.ranks.enemies[me]

    def friends(self, me: int) -> Sequence[int]:
        """Returns those who stand on the same side, which may include the fighter."""
        return self.ranks.friends[me]

    def fallen_friends(self, me: int) -> list[int]:
        """Returns those of the same side who could be raised."""
        side = self.fighters[me].side
        return [
            place
            for place, other in enumerate(self.fighters)
            if not other.stands and not other.gone and other.side == side and not self.life(place)
        ]

    def melee_objections(self, places: Iterable[int]) -> list[str]:
        """Returns an objection for each of these who is sheltered in the back row."""
        sheltered = (self.fighters[me].shown for me in places if self.ranks.sheltered[me])
        return [_("{name} is in the back row, out of melee.", name=name) for name in sheltered]

    def usable(self, me: int) -> Sequence[Strike]:
        """Returns the strikes that can be made now, and would have somebody to work on."""
        fighter = self.fighters[me]
        options = fighter.profile.usable(fighter.crystals)
        if fighter.profile.can_revive and not self.fallen_friends(me):
            options = [each for each in options if not (each.for_friends and each.traits.revives)]
        if self.ranks.sheltered[me]:
            options = [each for each in options if each.reach != "melee" or each.for_friends]
        if fighter.profile.can_backstab:
            options = [
                each for each in options if not each.traits.from_behind or self.targets(me, each)
            ]
        return options

    def targets(self, me: int, strike: Strike) -> Sequence[int]:
        """Returns those whom the strike can be aimed at just now."""
        reached = self.in_reach(me, strike)
        if strike.traits.from_behind and not strike.for_friends:
            return [enemy for enemy in reached if self.is_exposed(enemy, me)]
        return reached

    def in_reach(self, me: int, strike: Strike) -> Sequence[int]:
        """Returns whom the strike could be aimed at, whichever way they are facing."""
        if not strike.for_friends:
            return self.ranks.near[me] if strike.reach == "melee" else self.ranks.enemies[me]
        if strike.traits.revives:
            return self.fallen_friends(me)
        return [me] if strike.on_self else self.friends(me)

    def is_exposed(self, enemy: int, me: int) -> bool:
        """Returns whether the fighter can get behind this enemy.

        They can in an ambush, if the enemy cannot act, and if the enemy is busy with somebody else:
        with whom they struck last or, before their first blow, with whoever hurt them last.
        """
        fighter = self.fighters[enemy]
        if self.is_ambush or fighter.stopping_condition():
            return True
        opponent = fighter.provoker if fighter.target is None else fighter.target
        if opponent is None or opponent in (me, enemy) or fighter.defends:
            return False
        return self.fighters[opponent].stands

    def prospects(self, me: int, target: int | None = None) -> list[Prospect]:
        """Returns the fighter's best strike at the `target`, or else at each enemy in reach."""
        fighter = self.fighters[me]
        exposed: tuple[int, ...] = ()
        if fighter.profile.can_backstab:
            exposed = tuple([enemy for enemy in self.enemies(me) if self.is_exposed(enemy, me)])
        return self.ranks.best_prospects(me, fighter.crystals, target, exposed)

    def guard_of(self, ward: int) -> int | None:
        """Returns who takes the melee blows at this fighter: the first guard who is able to."""
        for me in self.ranks.friends[ward]:
            fighter = self.fighters[me]
            if fighter.ward == ward and not fighter.stopping_condition():
                return me
        return None

    def recipient(self, strike: Strike, target: int) -> int:
        """Returns who gets a strike that is aimed at the `target`: they, or their guard."""
        if strike.reach != "melee" or strike.for_friends:
            return target
        guard = self.guard_of(target)
        return target if guard is None else guard

    def need(self, me: int, strike: Strike, target: int) -> int | None:
        """Returns the least roll that hits the target as they stand now; None if no roll does."""
        victim = self.fighters[target]
        if not victim.defends or victim.stopping_condition():
            return self.fighters[me].profile.rates(strike).needs[victim.profile]
        combat = self.rules.combat
        defence = combat.defence[REACHES.index(strike.reach)]
        armor_class = victim.profile.armor_class[strike.reach] - defence
        return need_to_hit(armor_class, strike.attack.total, combat.to_hit)

    def need_when_aimed(self, me: int, strike: Strike, target: int) -> int | None:
        """Returns the roll that a blow at the target needs, which a guard may take instead."""
        return self.need(me, strike, self.recipient(strike, target))

    def best_target(self, me: int, strike: Strike, among: Sequence[int] = ()) -> int:
        """Returns the friend most in need, or the enemy who will fall soonest.

        An enemy whom the fighter was set `against` comes first. `among` narrows the choice.
        """
        options = among or self.targets(me, strike) or self.in_reach(me, strike)
        if strike.for_friends:
            return max(options, key=lambda friend: self._rate_help(me, strike, friend))
        profile = self.fighters[me].profile
        if profile.against is not None and profile.against in options:
            return profile.against
        rates = profile.rates(strike)
        best = options[0]
        best_speed = -inf
        for place in options:
            enemy = self.fighters[place]
            speed = rates[enemy.profile] / enemy.life
            if speed > best_speed:
                best = place
                best_speed = speed
        return best

    def further_targets(self, me: int, strike: Strike, first: int) -> Sequence[int]:
        """Returns whom else a strike of several targets takes.

        Those are the enemies who are next in line after the `first`, or the friends most in need.
        """
        count = strike.traits.targets - 1
        if not count:
            return ()
        options = self.targets(me, strike)
        others = [place for place in options if place > first]
        others += [place for place in options if place < first]
        if strike.for_friends:
            others.sort(key=lambda friend: self._rate_help(me, strike, friend), reverse=True)
        return others[:count]

    def _rate_help(self, me: int, strike: Strike, friend: int) -> float:
        """Returns a number that is greater for a friend who needs this strike more."""
        patient = self.fighters[friend]
        if any(strike.damage):
            return -patient.life / patient.profile.max_life
        return self.fighters[me].profile.rates(strike)[patient.profile]

    def need_to_flee(self, me: int) -> int:
        """Returns the least roll with which the fighter gets away."""
        chaser = max(self.fighters[enemy].profile.speed_modifier for enemy in self.enemies(me))
        return self.rules.combat.flight.need - self.fighters[me].profile.speed_modifier + chaser
