"""A booklet's pages as the paper has them, for proofreading. The booklet may be half typed."""

from collections.abc import Sequence
from typing import Any

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.lostworlds.booklet import Booklet, Picture
from kubik.lostworlds.wording import instruction
from kubik.storage.toml.dumping import dump
from kubik.views.number_text import format_number
from kubik.views.plain import paragraph, say

# On paper the pairs run down the columns: in four rows at close range, and in two at extended.
_CLOSE_ROWS = 4
_FAR_ROWS = 2
_FAR_PAIRS = 8
_PAIR_WIDTH = 8


def list_pages(booklet: Booklet) -> list[int]:
    return sorted({*booklet.pictures, *(theirs for theirs, _own in booklet.cells)})


def _list_pairs(booklet: Booklet, page: int) -> dict[int, int | None]:
    """Returns a movement page's pictures by maneuver: 0 for none, and None for a forgotten one."""
    typed = {}
    for table in booklet.movement.values():
        for own, _picture in zip(table.against, table.rows.get(page, ()), strict=False):
            typed[own] = booklet.cells.get((page, own), 0)
    ranges = {booklet.sheet[own].range for own in typed if typed[own] and own in booklet.sheet}
    pairs: dict[int, int | None] = dict(typed)
    for own, maneuver in booklet.sheet.items():
        if maneuver.range in ranges and not typed.get(own):
            pairs[own] = None
    # Pairs that end in 00 need not be typed, and the paper has every even number.
    if pairs and all(own % 2 == 0 for own in pairs):
        for own in range(min(pairs), max(pairs), 2):
            pairs.setdefault(own, 0)
    return dict(sorted(pairs.items()))


def _require_page(booklet: Booklet, page: int) -> None:
    if page not in booklet.pictures and not _list_pairs(booklet, page):
        raise KubikError(_("The booklet has nothing on page {page}.", page=page))


def page_json(booklet: Booklet, page: int) -> dict[str, Any]:
    _require_page(booklet, page)
    picture = dump(booklet.pictures[page]) if page in booklet.pictures else None
    return {"page": page, "picture": picture, "pairs": list(_list_pairs(booklet, page).items())}


def show_pages(booklet: Booklet, pages: Sequence[int]) -> None:
    for at, page in enumerate(pages):
        _require_page(booklet, page)
        if at > 0:
            say()
        if page in booklet.pictures:
            _show_picture(booklet, page)
        pairs = _list_pairs(booklet, page)
        if pairs:
            _show_movement_page(page, pairs)


def _show_movement_page(page: int, pairs: dict[int, int | None]) -> None:
    say((_("Movement page {page}", page=page), "bold"))
    texts = [_format_pair(own, picture) for own, picture in pairs.items()]
    rows = _CLOSE_ROWS if len(texts) > _FAR_PAIRS else _FAR_ROWS
    for row in range(min(rows, len(texts))):
        say("".join(text.ljust(_PAIR_WIDTH) for text in texts[row::rows]).rstrip())


def _format_pair(own: int, picture: int | None) -> str:
    if picture is None:
        return f"{own:4}-??"
    return f"{own:4}-{picture or '00'}"


def _show_picture(booklet: Booklet, page: int) -> None:
    picture = booklet.pictures[page]
    paragraph(_("Picture {page}: {name}", page=page, name=picture.name), "bold")
    lines = []
    if picture.score is not None:
        lines.append(_("score {score}", score=format_number(picture.score)))
    lines.append(instruction(booklet, page))
    for line in (*lines, *_list_effects(booklet, picture)):
        paragraph(line, indent="  ")


def _list_effects(booklet: Booklet, picture: Picture) -> list[str]:
    effects = []
    for redirect in filter(None, (*picture.redirects, picture.redirect)):
        effects.append(_("if on {page}, turn to {target}", page=redirect.from_, target=redirect.to))
    for id in picture.states_gained(hurt=True):
        effects.append(_("gains “{name}”", name=booklet.all_states[id].name))
    for id in picture.states_lost():
        effects.append(_("“{name}” is over", name=booklet.all_states[id].name))
    if picture.heals > 0:
        effects.append(_("heals {n}", n=picture.heals))
    elif picture.heals < 0:
        effects.append(_("loses {n} more", n=-picture.heals))
    if picture.splits_helm:
        effects.append(_("a hit splits the opponent's helm"))
    return effects
