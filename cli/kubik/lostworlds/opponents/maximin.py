"""The safest mixed strategy in a small zero-sum game, by the simplex method in pure Python."""

from collections.abc import Sequence

Matrix = Sequence[Sequence[float]]

_TINY = 1e-9


def maximin(games: Sequence[Matrix]) -> list[float]:
    """The mix of rows that is best when each game's column is picked against it separately.

    The games share their rows. With payoffs shifted above 0, this maximises the sum of the v_g
    under v_g ≤ p·column for each column of game g, and Σp ≤ 1.
    """
    rows = len(games[0])
    tableau: list[list[float]] = []
    for place, game in enumerate(games):
        shift = 1 - min(map(min, game))
        values = [float(place == other) for other in range(len(games))]
        for column in dict.fromkeys(zip(*game, strict=True)):
            # Unequal tiny bounds in place of 0 keep the method from cycling.
            bound = (len(tableau) + 1) ** 0.5 * 1e-7
            tableau.append([-(payoff + shift) for payoff in column] + values + [bound])
    tableau.append([1.0] * rows + [0.0] * len(games) + [1.0])
    tableau.append([0.0] * rows + [-1.0] * len(games) + [0.0])

    outside = list(range(rows + len(games)))
    inside = list(range(len(outside), len(outside) + len(tableau) - 1))
    while (steepest := min(tableau[-1][:-1])) < -_TINY:
        enters = tableau[-1].index(steepest)
        _ratio, leaves = min(
            (row[-1] / row[enters], at)
            for at, row in enumerate(tableau[:-1])
            if row[enters] > _TINY
        )
        _pivot(tableau, leaves, enters)
        outside[enters], inside[leaves] = inside[leaves], outside[enters]

    solved = {variable: row[-1] for variable, row in zip(inside, tableau, strict=False)}
    mix = [chance if (chance := solved.get(row, 0.0)) > 1e-5 else 0.0 for row in range(rows)]
    return [chance / sum(mix) for chance in mix]


def _pivot(tableau: list[list[float]], leaves: int, enters: int) -> None:
    scale = 1 / tableau[leaves][enters]
    pivot_row = [value * scale for value in tableau[leaves]]
    pivot_row[enters] = scale
    for at, row in enumerate(tableau):
        if at != leaves and (factor := row[enters]):
            row[enters] = 0.0
            tableau[at] = [
                value - factor * other for value, other in zip(row, pivot_row, strict=True)
            ]
    tableau[leaves] = pivot_row
