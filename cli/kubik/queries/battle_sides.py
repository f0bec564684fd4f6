"""From the words of `battle start` or `encounter` to the cards of two sides."""

from collections.abc import Sequence

from kubik.core.errors import UsageError
from kubik.core.i18n import _
from kubik.el5.character import pools
from kubik.el5.character.card import Hero
from kubik.queries.sides import find_partings
from kubik.workspace.draft import Draft
from kubik.workspace.workspace import Workspace


def find_battle_sides(words: Sequence[str], work: Workspace) -> list[list[Draft]]:
    """Returns the cards of the two sides that `vs` parts. With nobody before it, the party is."""
    partings = find_partings(words)
    if partings:
        first = words[: partings[0]] or ["party"]
        second = words[partings[0] + 1 :]
        sides = [find_living_cards(first, work), find_living_cards(second, work)]
    else:
        sides = _guess_sides(find_living_cards(words, work), work)
    if len(partings) > 1 or not all(sides):
        raise UsageError(_("A fight has exactly two sides."), fix=_("Part them with one word vs."))
    return sides


def _guess_sides(cards: list[Draft], work: Workspace) -> list[list[Draft]]:
    """Sets the cards against the party or, if there is none, their heroes against the rest."""
    heroes = [draft for draft in cards if isinstance(draft.card, Hero)]
    monsters = [draft for draft in cards if draft not in heroes]
    if not work.party(strict=True).members and heroes and monsters:
        return [heroes, monsters]
    party = find_living_cards(["party"], work)
    return [party, [draft for draft in cards if draft not in party or not draft.is_own]]


def find_living_cards(words: Sequence[str], work: Workspace) -> list[Draft]:
    """Returns the cards that are to enter a battle. Each must be alive, and of Enchanted Land."""
    drafts = work.find_newcomers(words)
    for draft in drafts:
        pools.require_alive(draft.creature, work.library.el5)
    return drafts
