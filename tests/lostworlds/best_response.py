"""The best answer to a known strategy. It shares only the rules with the solver."""

import numpy as np

CALLED_OFF = 0.005


def with_bodies(fight, bodies):
    pairs = zip(fight.vitals, bodies, strict=True)
    return fight._replace(vitals=tuple(c._replace(body=body) for c, body in pairs))


def explore(opening):
    """Every state but for body points, and for each its cells: moves → next state, losses."""

    def state(fight):
        return tuple((fight.told(me)[0], c.disarmed, c.helm) for me, c in enumerate(fight.vitals))

    fights, numbers, cells = [opening], {state(opening): 0}, []
    for fight in fights:
        cells.append({})
        for a in fight.legal_maneuvers(0):
            for b in fight.legal_maneuvers(1):
                after, _blows = with_bodies(fight, (999, 999)).step({0: a, 1: b})
                if numbers.setdefault(state(after), len(fights)) == len(fights):
                    fights.append(after)
                cells[-1][a, b] = numbers[state(after)], *(999 - c.body for c in after.vitals)
    return fights, cells


class Exploiter:
    """Scores are those of fighter `me`, who plays `strategy(fight, me)`; the other answers it."""

    def __init__(self, opening, strategy, me):
        self.fights, cells = explore(opening)
        self.bodies = tuple(c.body for c in opening.vitals)
        self.me = me
        answers = [
            (at, answer) for at, f in enumerate(self.fights) for answer in f.legal_maneuvers(1 - me)
        ]
        self.owner = np.array([at for at, _answer in answers])
        self.starts = np.searchsorted(self.owner, np.arange(len(self.fights)))
        self.steps = {}
        for a in range(1, self.bodies[0] + 1):
            for b in range(1, self.bodies[1] + 1):
                mixes = [strategy(with_bodies(fight, (a, b)), me) for fight in self.fights]
                rows = np.array(
                    [
                        (choice, chance, *cells[at][(own, answer) if me == 0 else (answer, own)])
                        for choice, (at, answer) in enumerate(answers)
                        for own, chance in mixes[at].items()
                    ]
                )
                choice, _chance, following, lost_a, lost_b = rows.T.astype(np.int32)
                self.steps[a, b] = (
                    choice,
                    rows[:, 1].copy(),
                    (np.maximum(a - lost_a, 0), np.maximum(b - lost_b, 0), following),
                )

    def _drawn(self):
        scores = np.full((self.bodies[0] + 1, self.bodies[1] + 1, len(self.fights)), 0.5)
        scores[1:, 0], scores[0, 1:] = 1 - self.me, self.me
        return scores

    def _worth(self, scores, pair):
        choice, chance, target = self.steps[pair]
        return np.bincount(choice, chance * scores[target])

    def score(self):
        """In the game that is called off now and then, by policy iteration."""
        scores, size = self._drawn(), len(self.fights)
        for pair, (choice, chance, (a, b, following)) in self.steps.items():
            while True:
                worth = CALLED_OFF / 2 + (1 - CALLED_OFF) * self._worth(scores, pair)
                best = np.lexsort((worth, self.owner))[self.starts]
                if np.abs(worth[best] - scores[pair]).max() < 1e-11:
                    break
                stays = np.isin(choice, best) & (a == pair[0]) & (b == pair[1])
                system = np.eye(size)
                np.subtract.at(
                    system,
                    (self.owner[choice[stays]], following[stays]),
                    (1 - CALLED_OFF) * chance[stays],
                )
                scores[pair] += np.linalg.solve(system, worth[best] - scores[pair])
        return scores[(*self.bodies, 0)]

    def score_by_deadline(self, rounds):
        """In the real game, which is never called off and is drawn after so many rounds."""
        scores = self._drawn()
        for _ in range(rounds):
            earlier = self._drawn()
            for pair in self.steps:
                earlier[pair] = np.minimum.reduceat(self._worth(scores, pair), self.starts)
            scores = earlier
        return scores[(*self.bodies, 0)]
