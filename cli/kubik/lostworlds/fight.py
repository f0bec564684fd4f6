"""The state of a fight, and the checked steps that lead from one state to the next."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from kubik.core.endings import Ending, Fate, Outcome, Status, outcome_of
from kubik.core.errors import IllegalMove, in_round
from kubik.core.i18n import _
from kubik.core.names import either
from kubik.lostworlds.booklet import Rules
from kubik.lostworlds.exchange import Blow, Stand, exchange, split_range
from kubik.lostworlds.fighter import Fighter, Vitals
from kubik.lostworlds.wording import list_of_legal

Pair = tuple[int, int]


class Stance(NamedTuple):
    """One fighter facing one enemy. `told` is the picture of their own booklet that binds them.

    `played` is the maneuver that they have just met this enemy with.
    """

    told: int
    may_escape: bool = False
    played: int = 0


def status_at(body: int, rules: Rules) -> Status:
    if body > rules.unconscious_at:
        return "standing"
    return "dead" if body <= rules.dead_at else "unconscious"


class Fight(NamedTuple):
    """Fighters are known by their places. `stances` and `dealt` are keyed by (fighter, enemy).

    A pair that is fighting has both its keys in `stances`. `round` counts the rounds played.
    """

    fighters: tuple[Fighter, ...]
    vitals: tuple[Vitals, ...]
    stances: Mapping[Pair, Stance]
    dealt: Mapping[Pair, int]
    round: int
    max_rounds: int

    def standing(self) -> list[int]:
        return [me for me, state in enumerate(self.vitals) if state.status == "standing"]

    def ending(self) -> Ending | None:
        sides = {self.fighters[me].side for me in self.standing()}
        if len(sides) == 2:
            return Ending(None, "limit") if self.round >= self.max_rounds else None
        losers = [c for f, c in zip(self.fighters, self.vitals, strict=True) if f.side not in sides]
        fled = all(state.status == "escaped" for state in losers)
        return Ending(min(sides, default=None), "escape" if fled else "fall")

    def outcome(self) -> Outcome:
        pairs = zip(self.fighters, self.vitals, strict=True)
        fates = (Fate(f.name, state.status, state.body, state.xp, state.on) for f, state in pairs)
        return outcome_of(self.ending(), self.round, self.fighters, fates)

    def opponents(self, me: int) -> list[int]:
        """The enemies who are paired with this fighter."""
        return [enemy for fighter, enemy in self.stances if fighter == me]

    def engaged(self) -> list[int]:
        """Those who have an opponent."""
        return sorted({fighter for fighter, _enemy in self.stances})

    def told(self, me: int) -> list[int]:
        """The pictures whose instructions bind the fighter, one for each opponent."""
        return [stance.told for pair, stance in self.stances.items() if pair[0] == me]

    def stand(self, me: int, enemy: int) -> Stand:
        """All that the fighter brings to an exchange with this enemy."""
        return Stand(me, self.fighters[me], self.vitals[me], self.stances[me, enemy].told)

    def legal_maneuvers(self, me: int) -> tuple[int, ...]:
        """Nothing for a fighter with no opponent; never nothing for one who has."""
        told, fighter = self.told(me), self.fighters[me]
        legal = fighter.legal_maneuvers(told, self.vitals[me].states) if told else ()
        if told and not legal:
            raise fighter.booklet.misfit(_("Picture {page} leaves no legal move.", page=told[0]))
        return legal

    def check(self, me: int, page: int) -> None:
        """Raises, with the reason, if the maneuver is not legal."""
        if page not in self.legal_maneuvers(me):
            raise self.fighters[me].refusal(page, self.told(me), self.vitals[me].states)

    def check_ranges(self) -> None:
        """Two who were left at different ranges cannot go on, unless their booklets say how."""
        for (me, enemy), own in self.stances.items():
            other = self.stances[enemy, me]
            booklet, held = self.fighters[me].booklet, self.fighters[enemy].booklet
            if booklet.orders[own.told].range != held.orders[other.told].range and any(
                (mine, theirs) not in held.cells
                for mine in self.legal_maneuvers(me)
                for theirs in self.legal_maneuvers(enemy)
            ):
                cause = split_range(own.played, other.played, own.told, other.told)
                raise booklet.misfit(
                    cause if own.played else _("The two booklets open at different ranges.")
                )

    def may_escape(self, me: int) -> bool:
        opponents = self.opponents(me)
        return bool(opponents) and all(self.stances[me, enemy].may_escape for enemy in opponents)

    def check_escape(self, me: int) -> None:
        if not self.may_escape(me):
            held = self.fighters[self.opponents(me)[0]].booklet
            ways = [str(page) for page, picture in held.pictures.items() if picture.escape_from]
            raise IllegalMove(
                _(
                    "Escape is not open: the last round must take you to page {page} from {ways}.",
                    page=held.opening,
                    ways=either([*ways, _("a page at extended range")]),
                ),
                fix=list_of_legal(self.legal_maneuvers(me)),
            )

    def blows(self, maneuvers: Mapping[int, int]) -> list[Blow]:
        """What all the maneuvers come to, before anyone's limit of attacks."""
        for me, page in maneuvers.items():
            try:
                self.check(me, page)
            except IllegalMove as error:
                raise in_round(error, self.round + 1, self.fighters[me].shown) from None
        blows: list[Blow] = []
        for a, b in self.stances:
            if a < b:
                blows += exchange(self.stand(a, b), maneuvers[a], self.stand(b, a), maneuvers[b])
        return sorted(blows)

    def surplus_hits(self, blows: Sequence[Blow], me: int) -> list[Blow]:
        """All of a fighter's hits, the most damaging first, if they outnumber the attacks."""
        hits = [blow for blow in blows if blow.striker == me and blow.score is not None]
        if len(hits) <= self.fighters[me].booklet.attacks:
            return []
        return sorted(hits, key=lambda blow: (-blow.damage, -blow.splits_helm))

    def step(
        self, maneuvers: Mapping[int, int], targets: Mapping[int, Sequence[int]] | None = None
    ) -> tuple["Fight", list[Blow]]:
        """One round. `targets` says whom a fighter with more hits than attacks prefers to hit."""
        blows = self.blows(maneuvers)
        if len(blows) > 2:
            blows = self._within_attacks(blows, targets or {})
        dealt, stances = dict(self.dealt), {}
        read = {(blow.striker, blow.victim): blow.binds for blow in blows}
        for blow in blows:
            pair = me, enemy = blow.striker, blow.victim
            dealt[pair] = dealt.get(pair, 0) + blow.damage
            stances[pair] = Stance(
                read[enemy, me], self._slipped(me, enemy, read[pair]), blow.maneuver
            )
        vitals = [self._vitals_after(me, blows) for me in range(len(self.fighters))]
        after = Fight(self.fighters, tuple(vitals), stances, dealt, self.round + 1, self.max_rounds)
        fallen = {blow.victim for blow in blows if vitals[blow.victim].status != "standing"}
        return after._rewarded(fallen, blows)._without(fallen) if fallen else after, blows

    def _within_attacks(
        self, blows: list[Blow], targets: Mapping[int, Sequence[int]]
    ) -> list[Blow]:
        spared: list[Blow] = []
        for me in self.engaged():
            preferred = targets.get(me, ())
            hits = self.surplus_hits(blows, me)
            hits.sort(key=lambda blow: blow.victim not in preferred)
            spared += hits[self.fighters[me].booklet.attacks :]
        return [
            blow._replace(damage=0, splits_helm=False, on=0, spared=True)
            if blow in spared
            else blow
            for blow in blows
        ]

    def _slipped(self, me: int, enemy: int, page: int) -> bool:
        """Whether reading this page of the enemy's booklet opens an escape."""
        held = self.fighters[enemy].booklet
        if page != held.opening:
            return False
        before = held.orders[self.stances[enemy, me].told]
        return before.escape_from or before.range == "far"

    def _vitals_after(self, me: int, blows: list[Blow]) -> Vitals:
        body, helm, status, states, split_by, xp, on = self.vitals[me]
        fighter, seen, damage, heals = self.fighters[me], [], 0, 0
        for blow in blows:
            if blow.striker == me:
                on += blow.on
            elif blow.victim == me:
                seen.append((blow.page, blow.damage > 0))
                damage += blow.damage
                heals += fighter.booklet.pictures[blow.page].heals
                if blow.splits_helm:
                    helm, split_by = False, split_by | {blow.striker}
        if seen:
            body = fighter.healed(body - damage, heals)
            status = status_at(body, fighter.rules)
            states = fighter.booklet.states_after(states, seen)
        return Vitals(body, helm, status, states, split_by, xp, on)

    def heals(self, blow: Blow) -> int:
        """What the picture gives its owner, or as a negative number takes."""
        return self.fighters[blow.victim].booklet.pictures[blow.page].heals

    def _rewarded(self, fallen: Collection[int], blows: list[Blow]) -> "Fight":
        """Those who felled a fighter share the experience; two who fell each other earn none."""
        felled = {
            (b.striker, b.victim)
            for b in blows
            if b.victim in fallen and (b.damage or self.heals(b) < 0)
        }
        earned = [0] * len(self.fighters)
        for striker, victim in felled:
            if (victim, striker) not in felled:
                sharers = sum(other == victim for _striker, other in felled)
                earned[striker] += self.fighters[victim].body_points // sharers
        return self._earning(earned)

    def _earning(self, earned: Sequence[int]) -> "Fight":
        pairs = zip(self.vitals, earned, strict=True)
        return self._replace(vitals=tuple(c._replace(xp=c.xp + xp) for c, xp in pairs))

    def _without(self, gone: Collection[int]) -> "Fight":
        stances = {
            (a, b): s for (a, b), s in self.stances.items() if a not in gone and b not in gone
        }
        return self._replace(stances=stances)

    def escape(self, runners: Collection[int]) -> "Fight":
        """Each enemy who stays earns the damage that they dealt to those who run."""
        for me in runners:
            self.check_escape(me)
        vitals = tuple(
            state._replace(status="escaped") if me in runners else state
            for me, state in enumerate(self.vitals)
        )
        earned = [
            sum(self.dealt.get((me, runner), 0) for runner in runners)
            * (state.status == "standing")
            for me, state in enumerate(vitals)
        ]
        # All who run do so at once: for the others, the moment has passed.
        stances = {pair: stance._replace(may_escape=False) for pair, stance in self.stances.items()}
        left = self._replace(vitals=vitals, stances=stances)
        return left._earning(earned)._without(runners)
