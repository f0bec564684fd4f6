"""The dice of a guided `hero new`, which fall the same however often the player steps back."""

from kubik.commands.hero.dialogue import Dialogue
from kubik.core.errors import UsageError
from kubik.core.i18n import _, ngettext
from kubik.dice.source import Dice
from kubik.el5.creation import steps
from kubik.el5.rulebook import Rulebook
from kubik.el5.terms import STATS

_EXAMPLE_FACES = "6325"


class KeptDice:
    """Keeps each throw by its `place` in the order of throws, and after `rewind` gives it again."""

    def __init__(self, fresh: Dice) -> None:
        self.fresh = fresh
        self.place = 0
        self._throws: dict[int, list[int]] = {}

    def rewind(self) -> None:
        self.place = 0

    def skip(self) -> None:
        """Passes over a throw that the player has made."""
        self.place += 1

    def keep_last(self, count: int) -> None:
        """Makes the last throws the first ones, as if those before them had never been."""
        dropped = self.place - count
        self._throws = {at - dropped: faces for at, faces in self._throws.items() if at >= dropped}
        self.place = count

    def throw(self, sides: int) -> int:
        return self.throw_many(1, sides)[0]

    def throw_many(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        if self.place not in self._throws:
            self._throws[self.place] = self.fresh.throw_many(count, sides, lowest)
        faces = self._throws[self.place]
        self.place += 1
        return list(faces)

    def finish(self) -> None:
        pass


class TableDice:
    """Asks for each throw as the rulebook's steps come to it. Enter leaves one to the `spare`."""

    def __init__(self, dialogue: Dialogue, spare: KeptDice, rules: Rulebook) -> None:
        self.dialogue = dialogue
        self.spare = spare
        stats = (rules.name("stat", stat) for stat in STATS)
        pools = (rules.name("pool", pool) for pool in steps.POOL_ORDER)
        self.labels = iter((*stats, _("money"), *pools))

    def throw(self, sides: int) -> int:
        return self.throw_many(1, sides)[0]

    def throw_many(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        def parse_faces(answer: str) -> list[int]:
            faces = [sign for sign in answer if sign not in " ,;"]
            if not faces:
                return self.spare.throw_many(count, sides, lowest)
            possible = {str(face) for face in range(lowest, lowest + sides)}
            if len(faces) != count or not possible.issuperset(faces):
                example = " ".join(_EXAMPLE_FACES[:count])
                raise UsageError(_("Give each die's face, such as {example}.", example=example))
            self.spare.skip()
            return [int(face) for face in faces]

        dice = ngettext("{n} die", "{n} dice", count)
        return self.dialogue.ask(f"{next(self.labels)}, {dice}:", parse_faces)

    def finish(self) -> None:
        pass
