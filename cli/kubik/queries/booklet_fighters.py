"""A booklet's name as a fighter: a fresh character with the printed sheet."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from kubik.core.errors import KubikError
from kubik.core.fields import BaseCard
from kubik.storage.files.cards import read_card
from kubik.storage.locating import CARD_FOLDERS, find_file, find_ready_made
from kubik.workspace.workspace import Workspace


def booklet_fighters(
    words: Sequence[str], base: Path | None, work: Workspace, game: str | None = None
) -> dict[str, BaseCard]:
    """The cards for those `words` that mean a booklet.

    A card of that name comes first. But a ready-made one of Enchanted Land gives way if the
    `game`, or that of another fighter, is Lost Worlds.
    """
    if not any(name.startswith("lost-worlds/") for name in work.library.tables.house_files):
        return {}  # Every booklet that comes with kubik has its ready-made card.
    from kubik.lostworlds.card import GAME, Card

    booklets, clear, doubtful, games = work.library.booklets, {}, {}, {game}
    for word in dict.fromkeys(words):
        id = None if base and find_file(word, base) else booklets.vocabulary.get(word)
        stock = id and find_ready_made(word, CARD_FOLDERS, loosely=False)
        card = id and Card(name=id.replace("-", " ").capitalize(), booklet=id)
        if card and not stock:
            clear[word] = card
        elif card and stock and read_card(stock, work.library).card.game != GAME:
            doubtful[word] = card
        else:
            with suppress(KubikError):  # It is reported when the card is wanted in earnest.
                games.add(work.card_file(word, base).card.game)
    return {**clear, **doubtful} if GAME in games or (clear and "el5" not in games) else {**clear}
