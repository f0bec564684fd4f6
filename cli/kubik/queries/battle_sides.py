"""From the words of `battle start` or `encounter` to the cards of two sides."""

from collections.abc import Callable, Sequence

from kubik.core.errors import UsageError
from kubik.core.i18n import _
from kubik.core.names import fold
from kubik.el5.character import pools
from kubik.el5.character.card import Hero
from kubik.queries.lineup import VERSUS
from kubik.storage.locating import (
    CARD_FOLDERS,
    find_file,
    find_inflected,
    find_ready_made,
    ready_made,
)
from kubik.storage.text import shown
from kubik.workspace.drafts import Draft
from kubik.workspace.workspace import Workspace


def battle_sides(words: Sequence[str], work: Workspace) -> list[list[Draft]]:
    """Without `vs` the cards stand against the party, or heroes against monsters."""
    partings = [at for at, word in enumerate(words) if fold(word) in VERSUS]
    if partings:
        sides = [
            cards_named(words[: partings[0]] or ["party"], work),
            cards_named(words[partings[0] + 1 :], work),
        ]
    else:
        cards = cards_named(words, work)
        heroes = [draft for draft in cards if isinstance(draft.card, Hero)]
        if work.party(strict=True).members or not 0 < len(heroes) < len(cards):
            party = cards_named(["party"], work)
            sides = [
                party,
                [draft for draft in cards if draft not in party or not draft.is_own],
            ]
        else:
            sides = [heroes, [draft for draft in cards if draft not in heroes]]
    if len(partings) > 1 or not all(sides):
        raise UsageError(_("A fight has exactly two sides."), fix=_("Part them with one word vs."))
    return sides


def paired(words: Sequence[str], is_one: Callable[[str, str], bool]) -> list[str]:
    """Joins a word and the next where `is_one` says so, given the first and both together."""
    names: list[str] = []
    for word in words:
        if names and is_one(names[-1], both := f"{names[-1]} {word}"):
            names[-1] = both
        else:
            names.append(word)
    return names


def _is_card(name: str, loosely: bool) -> bool:
    return bool(find_file(name) or find_ready_made(name, CARD_FOLDERS, loosely))


def _own_card(name: str) -> str:
    """`slimes` for slime.toml. As in the singular, it hides a ready-made card of that name."""
    if find_file(name) or fold(name) in dict(ready_made(CARD_FOLDERS)):
        return name
    return shown(path) if (path := find_inflected(name)) else name


def cards_named(words: Sequence[str], work: Workspace) -> list[Draft]:
    """These name cards, whoever in the battle has the same name. `young dragon` is one."""
    names = paired(
        words,
        lambda first, both: (
            not (first.isdigit() or _is_card(first, False)) and _is_card(both, True)
        ),
    )
    names = [_own_card(name) for name in work.spread(names, living=True)]
    drafts = [work.find(name, fighters=False) for name in names]
    for draft in drafts:
        pools.require_alive(draft.creature, work.library.el5)
    return drafts
