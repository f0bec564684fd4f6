"""Moves as people write them: a maneuver by number or name, or one of four words."""

from typing import Literal, NamedTuple

from kubik.core.errors import MalformedMove
from kubik.core.i18n import _
from kubik.core.names import Name, Vocabulary, find_fighter, fold, shortened, suggestion
from kubik.lostworlds.advancement import ambiguous
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.wording import list_of_legal

Kind = Literal["maneuver", "escape", "wait", "join", "hit"]

WORDS: dict[Kind, tuple[str, ...]] = {
    "escape": ("escape", "удрать", "удираю", "бежать"),
    "wait": ("wait", "ждать", "жду"),
    "join": ("join", "напасть", "против"),
    "hit": ("hit", "бить", "ударить"),
}


class Move(NamedTuple):
    """`text` is the maneuver, or the fighter to join or to hit."""

    kind: Kind
    text: str = ""


def parse_move(written: int | str) -> Move:
    first, _space, rest = str(written).strip().partition(" ")
    for kind, words in WORDS.items():
        if fold(first) in words and bool(rest) == (kind in ("join", "hit")):
            return Move(kind, rest)
    return Move("maneuver", str(written).strip())


def find_maneuver(fight: Fight, me: int, text: str) -> int:
    """A legal maneuver. A name that fits several means the one that is legal now, if one is."""
    booklet, legal = fight.fighters[me].booklet, fight.legal_maneuvers(me)
    pages = booklet.pages_named(text)
    if not set(pages) & set(legal) and not text.isdigit():
        # `block` or `swing` at extended range can only mean the maneuvers of that range.
        distance = booklet.sheet[legal[0]].range
        if all(booklet.sheet[page].range != distance for page in pages):
            names = {str(page): booklet.sheet[page].name for page in legal}
            pages = [int(page) for page in Vocabulary("", names).with_words(text)] or pages
    if not pages:
        escape = Name(_("escape"), also=WORDS["escape"])
        offers = [*(booklet.sheet[page].name for page in legal), escape]
        near = "" if text.isdigit() else suggestion(text, offers)
        raise MalformedMove(
            _("There is no maneuver “{name}”.", name=shortened(text)),
            fix=f"{near} {list_of_legal(legal)}".strip(),
        )
    allowed = [page for page in pages if page in legal]
    if len(allowed) > 1:
        raise ambiguous(booklet, text, allowed)
    page = (allowed or pages)[0]
    fight.check(me, page)
    return page


def named_fighter(fight: Fight, text: str) -> int:
    return find_fighter(text, [(fighter.name, fighter.shown) for fighter in fight.fighters])
