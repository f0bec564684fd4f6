"""A number together with the arithmetic behind it."""

from typing import NamedTuple


class Line(NamedTuple):
    """One term of a sum, with the label that says where it comes from.

    Where the label shows arithmetic, as in "chain mail (600 − 100)", `name` is its bare name.
    """

    label: str
    value: int
    name: str = ""


class Sum:
    """A list of labelled terms and their `total`.

    The total is added up once, since a fight asks for it at every blow.
    """

    __slots__ = ("lines", "total")

    def __init__(self, lines: tuple[Line, ...]) -> None:
        self.lines = lines
        self.total = sum([line.value for line in lines])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sum) and self.lines == other.lines

    def __hash__(self) -> int:
        return hash(self.lines)

    @classmethod
    def of(cls, first: Line, *more: Line) -> "Sum":
        """Returns the sum of these lines. Those worth 0 are left out, except the first."""
        return cls((first, *(line for line in more if line.value)))

    def plus(self, *more: Line) -> "Sum":
        """Returns a new sum with these lines too, unless they are worth 0."""
        return Sum.of(*self.lines, *more)
