"""Where the faces come from: a random generator, or real dice on the table."""

import random
from collections.abc import Sequence
from typing import Protocol

from kubik.core.advice import SuggestedFlag, advise
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _, ngettext

_DICE_FLAG = SuggestedFlag("--dice")


class Dice(Protocol):
    """A source of faces."""

    def throw(self, sides: int) -> int:
        """Returns one face from 1 to `sides`."""

    def throw_many(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        """Returns the faces of `count` dice whose sides are numbered from `lowest`."""

    def finish(self) -> None:
        """Raises if faces were given that nothing used."""


class RandomDice:
    """Faces from a random generator.

    It uses `random()` alone, the one method whose seeded sequence Python promises to keep.
    """

    def __init__(self, generator: random.Random) -> None:
        self._random = generator.random

    def throw(self, sides: int) -> int:
        return int(self._random() * sides) + 1

    def throw_many(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        draw = self._random
        return [int(draw() * sides) + lowest for _die in range(count)]

    def finish(self) -> None:
        pass


class ListedDice:
    """The faces of `--dice`, in order. Too few, too many or an impossible one is an error.

    If they run out after the first `required`, `spare` dice throw the rest.
    """

    def __init__(self, faces: Sequence[int], spare: Dice | None = None, required: int = 0) -> None:
        self.faces = faces
        self.spare = spare
        self.required = required
        self.used = 0

    @property
    def left(self) -> int:
        """How many of the faces have not been used yet."""
        return len(self.faces) - self.used

    def throw_many(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        return [self.throw(sides, lowest) for _die in range(count)]

    def throw(self, sides: int, lowest: int = 1) -> int:
        if not self.left and self.spare and self.used >= self.required:
            return self.spare.throw_many(1, sides, lowest)[0]
        if not self.left:
            raise UsageError(
                ngettext(
                    "Too few dice: {n} face was given, and more are needed.",
                    "Too few dice: {n} faces were given, and more are needed.",
                    len(self.faces),
                ),
                fix=advise(
                    _("Throw a d{sides} and add its face to {flag}."), sides=sides, flag=_DICE_FLAG
                ),
            )
        face = self.faces[self.used]
        self.used += 1
        if not lowest <= face < lowest + sides:
            raise UsageError(
                _(
                    "Die number {place} shows {face}, which a d{sides} cannot.",
                    place=self.used,
                    face=face,
                    sides=sides,
                ),
                fix=_("Give a face from {low} to {high}.", low=lowest, high=lowest + sides - 1),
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
                fix=advise(_("Take the extra faces out of {flag}."), flag=_DICE_FLAG),
            )


class LoggedDice:
    """Throws the faces of a record again, then fresh ones, and keeps them all in `log`."""

    def __init__(self, recorded: Sequence[int], fresh: Dice) -> None:
        self.recorded = recorded
        self.fresh = fresh
        self.log: list[int] = []

    def throw(self, sides: int) -> int:
        index = len(self.log)
        face = self.recorded[index] if index < len(self.recorded) else self.fresh.throw(sides)
        self.log.append(face)
        if face > sides:
            raise KubikError(
                _("The record's dice do not fit: its moves or the house rules have changed."),
                key=f"dice[{index + 1}]",
            )
        return face

    def throw_many(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        return [self.throw(sides) + lowest - 1 for _die in range(count)]

    def finish(self) -> None:
        self.fresh.finish()
