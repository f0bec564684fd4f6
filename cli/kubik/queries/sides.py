"""Which side each fighter is on, from whatever was said of it."""

from collections.abc import Sequence

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.core.names import fold
from kubik.storage.files.fights import Entry


def sides_of(
    entries: Sequence[Entry], against: Sequence[int | None], monsters: Sequence[bool]
) -> list[int]:
    """0 for the first fighter's side and 1 for the other."""
    labels = list(dict.fromkeys(fold(entry.side) for entry in entries if entry.side))
    known = {at: labels.index(fold(entry.side)) for at, entry in enumerate(entries) if entry.side}
    if (
        len(labels) == 2
        and not any(enemy is not None for enemy in against)
        and len(known) < len(entries)
    ):
        raise KubikError(_("Some fighters have no side."), fix=_("Give every fighter one."))
    by_kind = len(set(monsters)) == 2
    for at in range(len(entries)):
        _spread_sides(known, against)
        if labels:
            known.setdefault(at, 1)
        else:
            known.setdefault(at, int(monsters[at] != monsters[0] if by_kind else at > 0))
    if set(known.values()) != {0, 1}:
        raise KubikError(
            _("A fight has exactly two sides."), fix=_("Check the sides of the fighters.")
        )
    return [known[at] ^ known[0] for at in range(len(entries))]


def _spread_sides(known: dict[int, int], against: Sequence[int | None]) -> None:
    """Whoever stands against a fighter of a known side is on the other."""
    pairs = [(me, enemy) for me, enemy in enumerate(against) if enemy is not None]
    for _pass in pairs:
        for one, other in (*pairs, *(pair[::-1] for pair in pairs)):
            if one in known:
                known.setdefault(other, 1 - known[one])
