"""Arguments that the commands on a hero's things share."""

from collections.abc import Callable, Sequence
from typing import Annotated

from kubik.commands.options import argument, flag, integer
from kubik.errors import KubikError
from kubik.i18n import N_

Things = Annotated[list[str], argument(N_("ITEM"), N_("One thing or several."))]
Count = Annotated[int, integer("--count", N_("How many."), 1, 1_000_000)]
Equip = Annotated[bool, flag("--equip", N_("Put it on, or take it in hand, at once."))]


def item_names(words: Sequence[str], find: Callable[[str], object]) -> list[str]:
    """The things that the words name, so that `chain mail helmet` needs no quotes."""
    names, start = [], 0
    words = [word if _finds(find, [word]) else word.rstrip(",") for word in words]
    while start < len(words):
        stop = next(
            (
                end
                for end in range(min(len(words), start + 6), start, -1)
                if _finds(find, words[start:end])
            ),
            None,
        )
        names.append(" ".join(words[start:stop]))
        start = stop or len(words)
    return names


def _finds(find: Callable[[str], object], words: Sequence[str]) -> bool:
    try:
        find(" ".join(words))
    except KubikError:
        return False
    return True
