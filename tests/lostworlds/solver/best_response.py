"""The best answer to a known strategy. It shares only the rules with the solver."""

from itertools import product

import numpy as np

CALLED_OFF = 0.005


def set_body_points(fight, bodies):
    pairs = zip(fight.vitals, bodies, strict=True)
    return fight._replace(vitals=tuple(c._replace(body=body) for c, body in pairs))


def explore_states(opening):
    """Every state but for body points, and all cells: state, two moves, next state, two losses.

    It ends only for fighters with no state that stacks.
    """

    def state(fight):
        first, second = fight.vitals
        told = fight.stances[0, 1].told, fight.stances[1, 0].told
        return told, first.states, first.helm, second.states, second.helm

    fights = [opening]
    numbers = {state(opening): 0}
    cells = []
    for at, fight in enumerate(fights):
        sturdy = set_body_points(fight, (999, 999))
        for a, b in product(fight.legal_maneuvers(0), fight.legal_maneuvers(1)):
            after, _blows = sturdy.step({0: a, 1: b})
            number = numbers.setdefault(state(after), len(fights))
            if number == len(fights):
                fights.append(after)
            cells.append((at, a, b, number, *[999 - c.body for c in after.vitals]))
    return fights, np.array(cells, dtype=np.int32).T


def total_gain(gain, source, target, weight):
    """Solves x = gain + P·x. Only the states that P leads to need be in the linear system."""
    reached = np.unique(target)
    inner = np.isin(source, target)
    system = np.eye(len(reached))
    total = np.zeros_like(gain)
    np.subtract.at(
        system, tuple(reached.searchsorted([source[inner], target[inner]])), weight[inner]
    )
    total[reached] = np.linalg.solve(system, gain[reached])
    return gain + np.bincount(source, weight * total[target], len(gain))


def mixes_of(solved):
    """The strategy of a solved fight."""
    return lambda fights, me: [advice.mix for advice in solved.find_best_plays(fights, me)]


class Exploiter:
    """Scores are those of fighter `me`, whom the other answers.

    `strategy(fights, me)` gives the mix that `me` plays in each of the fights.
    """

    def __init__(self, opening, strategy, me):
        self.fights, (at, *moves, following, lost_a, lost_b) = explore_states(opening)
        self.bodies = tuple(c.body for c in opening.vitals)
        self.me = me
        pages = np.max(moves) + 1
        answers, choice = np.unique(at * pages + moves[1 - me], return_inverse=True)
        self.owner = answers // pages
        self.starts = np.searchsorted(self.owner, np.arange(len(self.fights)))
        self.steps = {}
        for a in range(1, self.bodies[0] + 1):
            for b in range(1, self.bodies[1] + 1):
                chances = np.zeros((len(self.fights), pages))
                mixes = strategy([set_body_points(fight, (a, b)) for fight in self.fights], me)
                for row, mix in zip(chances, mixes, strict=True):
                    row[list(mix)] = list(mix.values())
                chance = chances[at, moves[me]]
                assert np.allclose(np.bincount(choice, chance), 1), "a mix is not of legal moves"
                played = chance > 0
                target = np.maximum(a - lost_a, 0), np.maximum(b - lost_b, 0), following
                self.steps[a, b] = choice[played], chance[played], tuple(t[played] for t in target)

    def _scores_of_a_draw(self):
        scores = np.full((self.bodies[0] + 1, self.bodies[1] + 1, len(self.fights)), 0.5)
        scores[1:, 0] = 1 - self.me
        scores[0, 1:] = self.me
        return scores

    def _worth(self, scores, pair):
        choice, chance, target = self.steps[pair]
        return np.bincount(choice, chance * scores[target])

    def score(self):
        """In the game that is called off now and then, by policy iteration."""
        scores = self._scores_of_a_draw()
        for pair, (choice, chance, (a, b, following)) in self.steps.items():
            while True:
                worth = CALLED_OFF / 2 + (1 - CALLED_OFF) * self._worth(scores, pair)
                best = np.lexsort((worth, self.owner))[self.starts]
                if np.abs(worth[best] - scores[pair]).max() < 1e-11:
                    break
                stays = np.isin(choice, best) & (a == pair[0]) & (b == pair[1])
                source = self.owner[choice[stays]]
                target = following[stays]
                weight = (1 - CALLED_OFF) * chance[stays]
                gain = worth[best] - scores[pair]
                scores[pair] += total_gain(gain, source, target, weight)
        return scores[(*self.bodies, 0)]

    def score_by_deadline(self, rounds):
        """In the real game, which is never called off and is drawn after so many rounds."""
        scores = self._scores_of_a_draw()
        for _ in range(rounds):
            earlier = self._scores_of_a_draw()
            for pair in self.steps:
                earlier[pair] = np.minimum.reduceat(self._worth(scores, pair), self.starts)
            scores = earlier
        return scores[(*self.bodies, 0)]
