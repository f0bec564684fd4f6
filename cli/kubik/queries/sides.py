"""Which side each fighter is on, from whatever was said of it."""

from collections.abc import Sequence

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.core.names import fold_name
from kubik.workspace.workspace import VERSUS_WORDS


def find_partings(words: Sequence[str]) -> list[int]:
    """Returns the places of the words that part one side from the next."""
    return [at for at, word in enumerate(words) if fold_name(word) in VERSUS_WORDS]


def assign_sides(
    labels: Sequence[str], against: Sequence[int | None], monsters: Sequence[bool]
) -> list[int]:
    """Returns 0 for each fighter on the first one's side, and 1 for the others.

    A fighter may have the label of a side, or stand `against` another. With no labels, monsters
    stand against heroes, or else all against the first.
    """
    sides = list(dict.fromkeys(fold_name(label) for label in labels if label))
    known = {at: sides.index(fold_name(label)) for at, label in enumerate(labels) if label}
    has_enemies = any(enemy is not None for enemy in against)
    if len(sides) == 2 and not has_enemies and len(known) < len(labels):
        raise KubikError(_("Some fighters have no side."), fix=_("Give every fighter one."))
    for at in range(len(labels)):
        _infer_from_enemies(known, against)
        known.setdefault(at, 1 if sides else _guess_side(at, monsters))
    if set(known.values()) != {0, 1}:
        raise KubikError(
            _("A fight has exactly two sides."), fix=_("Check the sides of the fighters.")
        )
    return [0 if known[at] == known[0] else 1 for at in range(len(labels))]


def _guess_side(at: int, monsters: Sequence[bool]) -> int:
    if any(monsters) and not all(monsters):
        return 0 if monsters[at] == monsters[0] else 1
    return 0 if at == 0 else 1


def _infer_from_enemies(known: dict[int, int], against: Sequence[int | None]) -> None:
    """Puts whoever stands against a fighter of a known side on the other."""
    pairs = [(me, enemy) for me, enemy in enumerate(against) if enemy is not None]
    both_ways = pairs + [(enemy, me) for me, enemy in pairs]
    for _pass in pairs:
        for one, other in both_ways:
            if one in known:
                known.setdefault(other, 1 - known[one])
