"""Where the faces come from: a random generator, or real dice on the table."""

import random
from collections.abc import Sequence
from typing import Protocol

from kubik.errors import UsageError
from kubik.i18n import _, ngettext


class Dice(Protocol):
    def throw(self, sides: int) -> int:
        """One face from 1 to `sides`."""

    def finish(self) -> None:
        """Raises if faces were given that nothing used."""


class RandomDice:
    def __init__(self, generator: random.Random) -> None:
        self.generator = generator

    def throw(self, sides: int) -> int:
        return self.generator.randrange(sides) + 1

    def finish(self) -> None:
        pass


class ListedDice:
    """The faces of `--dice`, in order. Too few, too many or an impossible one is an error."""

    def __init__(self, faces: Sequence[int]) -> None:
        self.faces = faces
        self.used = 0

    @property
    def left(self) -> int:
        return len(self.faces) - self.used

    def throw(self, sides: int) -> int:
        if not self.left:
            raise UsageError(
                ngettext(
                    "Too few dice: {n} face was given, and more are needed.",
                    "Too few dice: {n} faces were given, and more are needed.",
                    len(self.faces),
                ),
                fix=_("Throw a d{sides} and add its face to --dice.", sides=sides),
            )
        face = self.faces[self.used]
        self.used += 1
        if not 1 <= face <= sides:
            raise UsageError(
                _(
                    "Die number {place} shows {face}, which a d{sides} cannot.",
                    place=self.used,
                    face=face,
                    sides=sides,
                ),
                fix=_("Give a face from 1 to {sides}.", sides=sides),
            )
        return face

    def finish(self) -> None:
        if self.left:
            raise UsageError(
                _(
                    "Too many dice: {given} given, {used} needed.",
                    given=len(self.faces),
                    used=self.used,
                ),
                fix=_("Take the extra faces out of --dice."),
            )
