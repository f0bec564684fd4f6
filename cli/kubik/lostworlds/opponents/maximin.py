"""The safest mixed strategy in a small zero-sum game, by the simplex method in pure Python."""

from collections.abc import Sequence

Matrix = Sequence[Sequence[float]]

_Tableau = list[list[float]]

_TINY = 1e-9
# The bounds are about this large in place of 0, and unequal, to keep the method from cycling.
_PERTURBATION = 1e-7
# A smaller chance comes from those bounds, and not from the game.
_LEAST_CHANCE = 1e-5


def maximin(games: Sequence[Matrix]) -> list[float]:
    """Returns the mix of rows that is best when each game's column is picked against it apart.

    The games share their rows. With payoffs shifted above 0, this maximises the sum of the v_g
    under v_g ≤ p·column for each column of game g, and Σp ≤ 1.
    """
    solution = _run_simplex(_build_tableau(games))
    chances = [solution.get(row, 0.0) for row in range(len(games[0]))]
    mix = [chance if chance > _LEAST_CHANCE else 0.0 for chance in chances]
    total = sum(mix)
    return [chance / total for chance in mix]


def _build_tableau(games: Sequence[Matrix]) -> _Tableau:
    """Returns a row for each constraint, and last the objective.

    The columns are the chances p, then each game's value v_g, and last the bound.
    """
    rows = len(games[0])
    tableau: _Tableau = []
    for place, game in enumerate(games):
        shift = 1 - min(map(min, game))
        values = [0.0] * len(games)
        values[place] = 1.0
        distinct_columns = dict.fromkeys(zip(*game, strict=True))
        for column in distinct_columns:
            bound = (len(tableau) + 1) ** 0.5 * _PERTURBATION
            tableau.append([-(payoff + shift) for payoff in column] + values + [bound])
    sum_of_chances = [1.0] * rows + [0.0] * len(games) + [1.0]
    objective = [0.0] * rows + [-1.0] * len(games) + [0.0]
    return [*tableau, sum_of_chances, objective]


def _run_simplex(tableau: _Tableau) -> dict[int, float]:
    """Pivots until nothing is gained, and returns the variables in the basis by their numbers.

    The columns' variables are numbered first, and then the rows' slacks.
    """
    variables = len(tableau[0]) - 1
    constraints = len(tableau) - 1
    outside = list(range(variables))
    inside = list(range(variables, variables + constraints))
    while True:
        objective = tableau[-1]
        steepest = min(objective[:-1])
        if steepest >= -_TINY:
            return {variable: tableau[at][-1] for at, variable in enumerate(inside)}
        enters = objective.index(steepest)
        _ratio, leaves = min(
            (row[-1] / row[enters], at)
            for at, row in enumerate(tableau[:-1])
            if row[enters] > _TINY
        )
        _pivot_tableau(tableau, leaves, enters)
        outside[enters], inside[leaves] = inside[leaves], outside[enters]


def _pivot_tableau(tableau: _Tableau, leaves: int, enters: int) -> None:
    """Swaps the variable of the row `leaves` for that of the column `enters`, in place."""
    scale = 1 / tableau[leaves][enters]
    pivot_row = [value * scale for value in tableau[leaves]]
    pivot_row[enters] = scale
    for at, row in enumerate(tableau):
        factor = row[enters]
        if at != leaves and factor:
            row[enters] = 0.0
            tableau[at] = [
                value - factor * other for value, other in zip(row, pivot_row, strict=True)
            ]
    tableau[leaves] = pivot_row
