"""The state of a fight, and the checked steps that lead from one state to the next."""

from collections.abc import Collection, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from kubik.core.endings import Ending, Fate, Outcome, Status, build_outcome
from kubik.core.errors import IllegalMove, add_round_to_error
from kubik.core.i18n import _
from kubik.core.names import join_alternatives
from kubik.lostworlds.booklet import Range, Rules, StateIds
from kubik.lostworlds.exchange import Blow, Stand, describe_split_range, exchange_blows
from kubik.lostworlds.fighter import Fighter, Modifier, Vitals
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
    """A fight between two rounds. Fighters are known by their places in `fighters`.

    `stances` and `dealt` are keyed by (fighter, enemy), and a pair that is fighting has both its
    keys in `stances`. `round` counts the rounds played.
    """

    fighters: tuple[Fighter, ...]
    vitals: tuple[Vitals, ...]
    stances: Mapping[Pair, Stance]
    dealt: Mapping[Pair, int]
    round: int
    max_rounds: int

    def standing(self) -> list[int]:
        """Returns the fighters who have neither fallen nor left the fight."""
        return [me for me, vitals in enumerate(self.vitals) if vitals.status == "standing"]

    def ending(self) -> Ending | None:
        """Returns how the fight has ended, or None while it goes on."""
        sides = {self.fighters[me].side for me in self.standing()}
        if len(sides) == 2:
            return Ending(None, "limit") if self.round >= self.max_rounds else None
        winner = min(sides, default=None)
        pairs = zip(self.fighters, self.vitals, strict=True)
        fates = {vitals.status for fighter, vitals in pairs if fighter.side != winner}
        if fates - {"escaped", "surrendered"}:
            return Ending(winner, "fall")
        return Ending(winner, "resignation" if "surrendered" in fates else "escape")

    def outcome(self) -> Outcome:
        fates = [
            Fate(fighter.name, vitals.status, vitals.body, vitals.xp, vitals.on)
            for fighter, vitals in zip(self.fighters, self.vitals, strict=True)
        ]
        return build_outcome(self.ending(), self.round, self.fighters, fates)

    def opponents(self, me: int) -> list[int]:
        """Returns the enemies who are paired with this fighter."""
        return [enemy for fighter, enemy in self.stances if fighter == me]

    def engaged_fighters(self) -> list[int]:
        """Returns the fighters who have an opponent."""
        return sorted({fighter for fighter, _enemy in self.stances})

    def binding_pages(self, me: int) -> list[int]:
        """Returns the pictures whose instructions bind the fighter, one for each opponent."""
        return [stance.told for (fighter, _enemy), stance in self.stances.items() if fighter == me]

    def range_between(self, me: int, enemy: int) -> Range:
        return self.fighters[me].booklet.orders[self.stances[me, enemy].told].range

    def stand(self, me: int, enemy: int) -> Stand:
        """Returns all that the fighter brings to an exchange with this enemy."""
        return Stand(me, self.fighters[me], self.vitals[me], self.stances[me, enemy].told)

    def legal_maneuvers(self, me: int) -> tuple[int, ...]:
        """Returns the maneuvers to choose from: none without an opponent, else at least one."""
        told = self.binding_pages(me)
        if not told:
            return ()
        fighter = self.fighters[me]
        legal = fighter.legal_maneuvers(told, self.vitals[me].states)
        if not legal:
            cause = _("Picture {page} leaves no legal move.", page=told[0])
            raise fighter.booklet.fault_error(cause)
        return legal

    def modifier_against(self, me: int, enemy: int, page: int) -> Modifier:
        """Returns what a maneuver would add to a score against this enemy in this round."""
        fighter = self.fighters[me]
        told = self.stances[me, enemy].told
        met = fighter.booklet.maneuver_met(page, told)
        return fighter.modifier(met, self.fighters[enemy].height, told, self.vitals[me].states)

    def states_affecting(self, blow: Blow) -> StateIds:
        """Returns the striker's states that change the damage of this round's blow, each once."""
        booklet = self.fighters[blow.striker].booklet
        return tuple(
            state
            for state in dict.fromkeys(self.vitals[blow.striker].states)
            if booklet.worth_of(booklet.all_states[state].bonus, blow.maneuver)
        )

    def check_maneuver(self, me: int, page: int) -> None:
        """Raises an error that gives the reason, if the maneuver is not legal."""
        if page not in self.legal_maneuvers(me):
            told = self.binding_pages(me)
            raise self.fighters[me].refusal_error(page, told, self.vitals[me].states)

    def check_ranges(self) -> None:
        """Raises if a pair was left at different ranges, unless their booklets say how to go on."""
        for (me, enemy), own in self.stances.items():
            other = self.stances[enemy, me]
            booklet = self.fighters[me].booklet
            held = self.fighters[enemy].booklet
            if booklet.orders[own.told].range == held.orders[other.told].range:
                continue
            meetings = product(self.legal_maneuvers(me), self.legal_maneuvers(enemy))
            if all(meeting in held.cells for meeting in meetings):
                continue
            if own.played:
                cause = describe_split_range(own.played, other.played, own.told, other.told)
            else:
                cause = _("The two booklets open at different ranges.")
            raise booklet.fault_error(cause)

    def may_escape(self, me: int) -> bool:
        """Whether the fighter has opponents, and escape is open against every one of them."""
        opponents = self.opponents(me)
        return bool(opponents) and all(self.stances[me, enemy].may_escape for enemy in opponents)

    def check_escape(self, me: int) -> None:
        """Raises an error that says what opens an escape, if the fighter has none."""
        if self.may_escape(me):
            return
        held = self.fighters[self.opponents(me)[0]].booklet
        ways = [str(page) for page, picture in held.pictures.items() if picture.escape_from]
        raise IllegalMove(
            _(
                "Escape is not open: the last round must take you to page {page} from {ways}.",
                page=held.opening,
                ways=join_alternatives([*ways, _("a page at extended range")]),
            ),
            fix=list_of_legal(self.legal_maneuvers(me)),
        )

    def look_up_blows(self, maneuvers: Mapping[int, int]) -> list[Blow]:
        """Checks the maneuvers and returns all their blows, before anyone's limit of attacks."""
        for me, page in maneuvers.items():
            try:
                self.check_maneuver(me, page)
            except IllegalMove as error:
                raise add_round_to_error(error, self.round + 1, self.fighters[me].shown) from None
        blows: list[Blow] = []
        for a, b in self.stances:
            if a < b:
                blows += exchange_blows(
                    self.stand(a, b), maneuvers[a], self.stand(b, a), maneuvers[b]
                )
        return sorted(blows)

    def surplus_hits(self, blows: Sequence[Blow], me: int) -> list[Blow]:
        """Returns a fighter's hits, the most damaging first, if they outnumber the attacks."""
        hits = [blow for blow in blows if blow.striker == me and blow.score is not None]
        if len(hits) <= self.fighters[me].booklet.attacks:
            return []
        return sorted(hits, key=lambda blow: (blow.damage, blow.splits_helm), reverse=True)

    def step(
        self, maneuvers: Mapping[int, int], targets: Mapping[int, Sequence[int]] | None = None
    ) -> tuple["Fight", list[Blow]]:
        """Plays one round, and returns the fight after it and its blows.

        `targets` says whom a fighter with more hits than attacks prefers to hit.
        """
        blows = self.look_up_blows(maneuvers)
        if len(blows) > 2:
            blows = self._spare_surplus_hits(blows, targets or {})
        dealt = dict(self.dealt)
        for blow in blows:
            pair = blow.striker, blow.victim
            dealt[pair] = dealt.get(pair, 0) + blow.damage
        stances = self._stances_after(blows)
        vitals = [self._vitals_after(me, blows) for me in range(len(self.fighters))]
        after = Fight(self.fighters, tuple(vitals), stances, dealt, self.round + 1, self.max_rounds)
        fallen = {blow.victim for blow in blows if vitals[blow.victim].status != "standing"}
        if fallen:
            after = after._reward_fellers(fallen, blows)
            after = after._disengage_fighters(fallen)
        return after, blows

    def _spare_surplus_hits(
        self, blows: list[Blow], targets: Mapping[int, Sequence[int]]
    ) -> list[Blow]:
        """Returns the blows, where those past their striker's attacks deal nothing."""
        spared: list[Blow] = []
        for me in self.engaged_fighters():
            preferred = targets.get(me, ())
            hits = self.surplus_hits(blows, me)
            hits.sort(key=lambda blow: blow.victim not in preferred)
            attacks = self.fighters[me].booklet.attacks
            spared += hits[attacks:]
        limited = []
        for blow in blows:
            if blow in spared:
                limited.append(blow._replace(damage=0, splits_helm=False, on=0, spared=True))
            else:
                limited.append(blow)
        return limited

    def _stances_after(self, blows: list[Blow]) -> dict[Pair, Stance]:
        """Returns the next stances. Each fighter is bound by the page that the enemy has read."""
        read = {(blow.striker, blow.victim): blow.binds for blow in blows}
        stances = {}
        for blow in blows:
            me, enemy = blow.striker, blow.victim
            may_escape = self._is_escape_opened(me, enemy, blow.binds)
            stances[me, enemy] = Stance(read[enemy, me], may_escape, blow.maneuver)
        return stances

    def _is_escape_opened(self, me: int, enemy: int, page: int) -> bool:
        """Whether reading this page of the enemy's booklet opens an escape."""
        held = self.fighters[enemy].booklet
        if page != held.opening:
            return False
        before = held.orders[self.stances[enemy, me].told]
        return before.escape_from or before.range == "far"

    def _vitals_after(self, me: int, blows: list[Blow]) -> Vitals:
        """Returns the fighter's vitals once all the blows have landed, which they do at once."""
        fighter = self.fighters[me]
        before = self.vitals[me]
        helm = before.helm
        split_by = before.split_by
        on = before.on
        seen = []
        damage = heals = 0
        for blow in blows:
            if blow.striker == me:
                on += blow.on
            elif blow.victim == me:
                seen.append((blow.page, blow.damage > 0))
                damage += blow.damage
                heals += self.healing_of(blow)
                if blow.splits_helm:
                    helm = False
                    split_by = split_by | {blow.striker}
        if not seen:
            return before
        body = fighter.apply_healing(before.body - damage, heals)
        status = status_at(body, fighter.rules)
        states = fighter.booklet.states_after(before.states, seen)
        return Vitals(body, helm, status, states, split_by, before.xp, on)

    def healing_of(self, blow: Blow) -> int:
        """Returns the body points that the picture gives the victim; a negative number hurts."""
        return self.fighters[blow.victim].booklet.pictures[blow.page].heals

    def _reward_fellers(self, fallen: Collection[int], blows: list[Blow]) -> "Fight":
        """Shares experience among those who felled a fighter. Two who fell each other earn none."""
        fellers: dict[int, list[int]] = {victim: [] for victim in fallen}
        for blow in blows:
            if blow.victim in fallen and (blow.damage or self.healing_of(blow) < 0):
                fellers[blow.victim].append(blow.striker)
        earned = [0] * len(self.fighters)
        for victim, strikers in fellers.items():
            for striker in strikers:
                if victim not in fellers.get(striker, ()):
                    earned[striker] += self.fighters[victim].body_points // len(strikers)
        return self._add_experience(earned)

    def _add_experience(self, earned: Sequence[int]) -> "Fight":
        vitals = tuple(
            each._replace(xp=each.xp + xp) for each, xp in zip(self.vitals, earned, strict=True)
        )
        return self._replace(vitals=vitals)

    def _disengage_fighters(self, gone: Collection[int]) -> "Fight":
        """Breaks up every pair that one of these fighters is in."""
        stances = {
            (me, enemy): stance
            for (me, enemy), stance in self.stances.items()
            if me not in gone and enemy not in gone
        }
        return self._replace(stances=stances)

    def escape(self, runners: Collection[int]) -> "Fight":
        """Lets these fighters escape. Each enemy who stays earns the damage dealt to them."""
        for me in runners:
            self.check_escape(me)
        return self._leave_fight(runners, "escaped")

    def resign(self, quitters: Collection[int]) -> "Fight":
        """Lets these fighters give up, which they may at any time. It pays as an escape does."""
        return self._leave_fight(quitters, "surrendered")

    def _leave_fight(self, runners: Collection[int], status: Status) -> "Fight":
        vitals = list(self.vitals)
        for me in runners:
            vitals[me] = vitals[me]._replace(status=status)
        # All who run do so at once: for the others, the moment has passed.
        stances = {pair: stance._replace(may_escape=False) for pair, stance in self.stances.items()}
        after = self._replace(vitals=tuple(vitals), stances=stances)
        earned = [0] * len(self.fighters)
        for me in after.standing():
            earned[me] = sum(self.dealt.get((me, runner), 0) for runner in runners)
        return after._add_experience(earned)._disengage_fighters(runners)
