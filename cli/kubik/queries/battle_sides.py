"""From the words of `battle start` or `encounter` to the cards of two sides."""

from collections.abc import Sequence

from kubik.core.errors import UsageError
from kubik.core.i18n import _
from kubik.core.names import fold_name, shorten_text
from kubik.el5.character import pools
from kubik.el5.character.card import Hero
from kubik.el5.combat.ranks import Camp
from kubik.queries.sides import find_partings
from kubik.workspace.draft import Draft
from kubik.workspace.workspace import PARTY_WORDS, Workspace

CAMP_WORDS: dict[str, Camp] = {
    **dict.fromkeys((*PARTY_WORDS, "heroes", "герои"), "party"),
    **dict.fromkeys(("monsters", "enemies", "монстры", "враги"), "monsters"),
}
# These words are said of the monsters. Each stands for the side that acts first.
_AMBUSH_WORDS: dict[str, Camp] = {
    "ambush": "monsters",
    "засада": "monsters",
    "surprised": "party",
    "врасплох": "party",
}


def split_off_ambush(
    words: Sequence[str], named: str | None, work: Workspace
) -> tuple[Camp | None, list[str]]:
    """Returns who lies in ambush, by the flag that `named` them or by a word, and the other words.

    A word that names a card, alone or together with a neighbour, stays the card's.
    """
    camps = set()
    if named is not None:
        if fold_name(named) not in CAMP_WORDS:
            raise UsageError(
                _("“{text}” is no side.", text=shorten_text(named)),
                fix=_("An ambush is laid by the monsters or by the party."),
            )
        camps.add(CAMP_WORDS[fold_name(named)])
    cards = []
    for at, word in enumerate(words):
        if fold_name(word) in _AMBUSH_WORDS and not _is_part_of_name(words, at, work):
            camps.add(_AMBUSH_WORDS[fold_name(word)])
        else:
            cards.append(word)
    if len(camps) > 1:
        raise UsageError(_("Only one side can lie in ambush."))
    return next(iter(camps), None), cards


def _is_part_of_name(words: Sequence[str], at: int, work: Workspace) -> bool:
    runs = ([words[at]], words[max(at - 1, 0) : at + 1], words[at : at + 2])
    return any(work.is_at_table(" ".join(run)) for run in runs)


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
