"""What each face of one die gives within a range, for players who throw their own dice."""

from kubik.dice.el import SIDES
from kubik.el5.character.pools import value_for_face
from kubik.el5.character.strikes import Strike

FACES = range(1, SIDES + 1)


def spread_over_faces(span: tuple[int, int]) -> list[int]:
    """Returns a value of the span for each face, as table 8 spreads an elf's life."""
    return [value_for_face(span, face) for face in FACES]


def list_amounts_by_face(strike: Strike) -> list[int]:
    """Returns what the strike deals or heals on each face, with its bonus."""
    return [strike.amount(rolled) for rolled in spread_over_faces(strike.damage)]
