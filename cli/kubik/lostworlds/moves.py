"""Moves as people write them: a maneuver by number or name, or one of five words."""

from typing import Literal, NamedTuple

from kubik.core.errors import MalformedMove
from kubik.core.i18n import _
from kubik.core.names import Name, Vocabulary, fold_name, shorten_text, suggest_name
from kubik.core.resolver import find_duelist, make_candidate
from kubik.lostworlds.advancement import ambiguity_error
from kubik.lostworlds.booklet import Booklet
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.wording import list_of_legal

Kind = Literal["maneuver", "escape", "resign", "wait", "join", "hit"]

WORDS: dict[Kind, tuple[str, ...]] = {
    "escape": ("escape", "удрать", "удираю", "бежать"),
    "resign": ("resign", "сдаюсь", "сдаться"),
    "wait": ("wait", "ждать", "жду"),
    "join": ("join", "напасть", "против"),
    "hit": ("hit", "бить", "ударить"),
}


class Move(NamedTuple):
    """A move as it was written. `text` is the maneuver, or the fighter to join or to hit."""

    kind: Kind
    text: str = ""


def parse_move(written: int | str) -> Move:
    """Reads a move. Only `join` and `hit` take a name; all else is left to be a maneuver."""
    text = str(written).strip()
    first, _space, rest = text.partition(" ")
    for kind, words in WORDS.items():
        takes_name = kind in ("join", "hit")
        if fold_name(first) in words and bool(rest) == takes_name:
            return Move(kind, rest)
    return Move("maneuver", text)


def find_maneuver(fight: Fight, me: int, text: str) -> int:
    """Returns the legal maneuver that `text` names, or raises.

    A name that fits several means the one that is legal now, if one is.
    """
    booklet = fight.fighters[me].booklet
    legal = fight.legal_maneuvers(me)
    pages = _match_maneuvers(booklet, legal, text)
    if not pages:
        raise _unknown_maneuver_error(booklet, legal, text)
    allowed = [page for page in pages if page in legal]
    if len(allowed) > 1:
        raise ambiguity_error(booklet, text, allowed)
    page = allowed[0] if allowed else pages[0]
    fight.check_maneuver(me, page)
    return page


def _match_maneuvers(booklet: Booklet, legal: tuple[int, ...], text: str) -> list[int]:
    """Returns every maneuver that `text` may mean, legal or not."""
    pages = booklet.pages_named(text)
    if text.isdigit():
        return pages
    distance = booklet.sheet[legal[0]].range
    if any(booklet.sheet[page].range == distance for page in pages):
        return pages
    # `block` or `swing` at extended range can only mean the maneuvers of that range.
    names = {str(page): booklet.sheet[page].name for page in legal}
    with_these_words = [int(page) for page in Vocabulary("", names).find_with_words(text)]
    return with_these_words or pages


def _unknown_maneuver_error(booklet: Booklet, legal: tuple[int, ...], text: str) -> MalformedMove:
    offers = [booklet.sheet[page].name for page in legal]
    offers.append(Name(_("escape"), also=WORDS["escape"]))
    near = "" if text.isdigit() else suggest_name(text, offers)
    return MalformedMove(
        _("There is no maneuver “{name}”.", name=shorten_text(text)),
        fix=f"{near} {list_of_legal(legal)}".strip(),
    )


def named_fighter(fight: Fight, text: str) -> int:
    """Returns the place of the fighter whom `text` names."""
    standing = fight.standing()
    candidates = [
        make_candidate(place, fighter.name, fighter.card, active=place in standing)
        for place, fighter in enumerate(fight.fighters)
    ]
    return find_duelist(text, candidates)
