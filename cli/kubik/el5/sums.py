"""A number together with the arithmetic behind it."""

from typing import NamedTuple


class Line(NamedTuple):
    label: str
    value: int


class Sum:
    """It is added up once, since a fight asks for its `total` at every blow."""

    __slots__ = ("lines", "total")

    def __init__(self, lines: tuple[Line, ...]) -> None:
        self.lines = lines
        self.total = sum([value for _label, value in lines])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sum) and self.lines == other.lines

    def __hash__(self) -> int:
        return hash(self.lines)

    @classmethod
    def of(cls, first: Line, *more: Line) -> "Sum":
        return cls((first, *(line for line in more if line.value)))

    def plus(self, *more: Line) -> "Sum":
        return Sum.of(*self.lines, *more)
