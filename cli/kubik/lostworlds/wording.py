"""A picture's instructions in words, built from its data."""

from kubik.i18n import _
from kubik.lostworlds.booklet import COLOURS, Booklet, Restriction, Selectors
from kubik.names import either


def _things(booklet: Booklet, selectors: Selectors, joint: str) -> str:
    words = [
        str(booklet.sheet[selector].name)
        if isinstance(selector, int)
        else _(COLOURS[selector][1])
        if selector in COLOURS
        else str(booklet.tags[selector])
        for selector in selectors
    ]
    # "green maneuvers or yellow maneuvers" is shorter without the first noun.
    for at in range(len(words) - 1):
        if selectors[at] in COLOURS and selectors[at + 1] in COLOURS:
            words[at] = words[at].rsplit(" ", 1)[0]
    return either(words, joint)


def restriction_phrases(booklet: Booklet, restriction: Restriction) -> list[str]:
    phrases = []
    if restriction.only:
        phrases.append(_("only {things}", things=_things(booklet, restriction.only, _(" or "))))
    if restriction.never:
        phrase = _("no {things}", things=_things(booklet, restriction.never, _(" or ")))
        if restriction.except_:
            spared = _things(booklet, restriction.except_, _(" and "))
            phrase = _("{ban} but {things}", ban=phrase, things=spared)
        phrases.append(phrase)
    return phrases


def instruction(booklet: Booklet, page: int) -> str:
    """What the picture tells the booklet's owner about the next round."""
    picture = booklet.pictures[page]
    phrases = [_("extended range")] if picture.range == "far" else []
    phrases += restriction_phrases(booklet, picture)
    if picture.bonus:
        amount = f"{picture.bonus.amount:+}"
        if picture.bonus.for_:
            things = _things(booklet, picture.bonus.for_, _(" and "))
            phrases.append(_("{amount} on {things}", amount=amount, things=things))
        else:
            phrases.append(_("{amount} on any hit", amount=amount))
    return "; ".join(phrases) or _("no restrictions")


def list_of_legal(pages: tuple[int, ...]) -> str:
    return _("Legal moves: {moves}.", moves=", ".join(map(str, pages)))
