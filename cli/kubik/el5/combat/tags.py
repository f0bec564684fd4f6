"""What newcomers to a battle are called: a name of their own, and a tag such as `g2` or `г2`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from kubik.core.i18n import language
from kubik.core.names import fold_name

_LATIN = "abcdefghijklmnopqrstuvwxyz"
_CYRILLIC = "абвгежзилмнопрстуфхцчшэюя"
_AS_CYRILLIC = str.maketrans(_LATIN, "абкдефгхижклмнопкрстуввкиз")
_AS_LATIN = str.maketrans("абвгдежзийклмнопрстуфхцчшщыэюя", "abvgdezziiklmnoprstufhccssyeuy")
# These would read as dice, alone or with a number, or as a word of the prompt.
_RESERVED = re.compile(r"[dкд]f?|el|stat|ac|tf|xp|vs|on|на|от|за|add|end|use|buy|new|бой|пас")
# A turn passes over these, so nobody who enters alone gets one for a tag.
PREPOSITIONS = ("at", "в", "во", "о", "об", "с", "со", "у", "по")


class Newcomer(NamedTuple):
    """Somebody to be tagged. Those of one `kind` share their letters and are numbered."""

    kind: str
    shown: str


class FighterTag(NamedTuple):
    """A tag, and the fighter's `number` among those of their kind if they need one."""

    text: str
    number: int | None


def tag_kind(card_name: str, is_hero: bool) -> str:
    """Returns a fighter's kind. A hero is never numbered among the monsters of the same name."""
    return f"{fold_name(card_name)} {'hero' if is_hero else 'monster'}"


def make_tags(
    newcomers: Sequence[Newcomer], known: Mapping[str, Sequence[str]]
) -> list[FighterTag]:
    """Returns a tag for each newcomer, in the user's alphabet.

    `known` has the tags ever given in this battle, by kind. The more numerous choose first, since
    theirs will be typed most.
    """
    letters = {kind: tags[0].rstrip("0123456789") for kind, tags in known.items()}
    names = {newcomer.kind: newcomer.shown for newcomer in newcomers}
    coming = Counter(newcomer.kind for newcomer in newcomers)
    for kind, how_many in coming.most_common():
        if kind not in letters:
            taken = set(letters.values())
            if how_many == 1:
                taken.update(PREPOSITIONS)
            letters[kind] = _choose_letters(names[kind], taken)
    numbers = Counter({kind: len(tags) for kind, tags in known.items()})
    tags = []
    for newcomer in newcomers:
        kind = newcomer.kind
        numbers[kind] += 1
        if numbers[kind] == 1 and coming[kind] == 1:
            tags.append(FighterTag(letters[kind], None))
        else:
            tags.append(FighterTag(f"{letters[kind]}{numbers[kind]}", numbers[kind]))
    return tags


def make_fighter_name(card_name: str, number: int | None, taken: Iterable[str]) -> str:
    """Returns a newcomer's name: the card's with their number, and primes until it is unique."""
    name = f"{card_name} {number}" if number else card_name
    spellings = {_split_off_primes(other) for other in taken}
    while _split_off_primes(name) in spellings:
        name += "′"
    return name


def _split_off_primes(name: str) -> tuple[str, int]:
    """Returns the folded name without its last primes, and how many there were."""
    bare = name.rstrip("′")
    return fold_name(bare), len(name) - len(bare)


def _choose_letters(name: str, taken: set[str]) -> str:
    options = _suggest_letters(name)
    return next(each for each in options if each not in taken and not _RESERVED.fullmatch(each))


def _suggest_letters(name: str) -> Iterator[str]:
    """Yields from the best to the worst: an initial, a longer start of the name, any letters."""
    if language() == "ru":
        words = re.findall("[а-я]+", fold_name(name).translate(_AS_CYRILLIC))
        alphabet = _CYRILLIC
    else:
        words = re.findall("[a-z]+", fold_name(name).translate(_AS_LATIN))
        alphabet = _LATIN
    for length in (1, 2, 3):
        for word in words:
            yield word[:length]
    for length in count(1):
        for letter in alphabet:
            yield letter * length
