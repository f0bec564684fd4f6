"""Short tags for a battle's fighters, such as `g2` and `г2`, in the user's alphabet."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from kubik.core.i18n import language
from kubik.core.names import fold

_LATIN = "abcdefghijklmnopqrstuvwxyz"
_AS_CYRILLIC = str.maketrans(_LATIN, "абкдефгхижклмнопкрстуввкиз")
_AS_LATIN = str.maketrans("абвгдежзийклмнопрстуфхцчшщыэюя", "abvgdezziiklmnoprstufhccssyeuy")
# These would read as dice, alone or with a number, or as a word of the prompt.
_TAKEN = re.compile(r"[dкд]f?|el|stat|ac|tf|xp|vs|on|на|от|за|add|end|use|buy|new|бой|пас")
# A turn passes over these, so nobody who enters alone gets one for a tag.
PREPOSITIONS = ("at", "в", "во", "о", "об", "с", "со", "у", "по")


def _bases(name: str) -> Iterator[str]:
    """From the best to the worst: an initial, then a longer start of the name."""
    russian = language() == "ru"
    text = fold(name).translate(_AS_CYRILLIC if russian else _AS_LATIN)
    words = re.findall("[а-я]+" if russian else "[a-z]+", text)
    yield from (word[0] for word in words)
    yield from (word[:length] for length in (2, 3) for word in words)
    letters = "абвгежзилмнопрстуфхцчшэюя" if russian else _LATIN
    yield from (letter * length for length in count(1) for letter in letters)


def new_tags(
    newcomers: Sequence[tuple[str, str]], known: Mapping[str, Sequence[str]]
) -> list[tuple[str, int | None]]:
    """A tag for each newcomer, and their number among those of their kind if they need one.

    A newcomer is a kind and its name as shown. `known` has the tags ever given in this battle, by
    kind. The more numerous choose first, since theirs will be typed most.
    """
    bases = {kind: tags[0].rstrip("0123456789") for kind, tags in known.items()}
    numbers = {kind: len(tags) for kind, tags in known.items()}
    coming, names = Counter(kind for kind, _name in newcomers), dict(newcomers)
    for kind in sorted(coming, key=lambda kind: -coming[kind]):
        taken = {*bases.values(), *(PREPOSITIONS if coming[kind] == 1 else ())}
        free = (b for b in _bases(names[kind]) if b not in taken and not _TAKEN.fullmatch(b))
        bases.setdefault(kind, next(free))
    tags: list[tuple[str, int | None]] = []
    for kind, _name in newcomers:
        numbers[kind] = number = numbers.get(kind, 0) + 1
        alone = number == coming[kind] == 1
        tags.append((bases[kind], None) if alone else (f"{bases[kind]}{number}", number))
    return tags
