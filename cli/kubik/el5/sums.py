"""A number together with the arithmetic behind it."""

from typing import NamedTuple


class Line(NamedTuple):
    label: str
    value: int


class Sum(NamedTuple):
    lines: tuple[Line, ...]

    @classmethod
    def of(cls, first: Line, *more: Line) -> "Sum":
        return cls((first, *(line for line in more if line.value)))

    @property
    def total(self) -> int:
        return sum([value for _label, value in self.lines])

    def plus(self, *more: Line) -> "Sum":
        return Sum.of(*self.lines, *more)
