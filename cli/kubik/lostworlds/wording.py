"""A picture's instructions in words, built from its data."""

from collections import Counter

from kubik.core.i18n import _, pgettext
from kubik.core.names import either
from kubik.lostworlds.booklet import (
    COLOURS,
    Booklet,
    LastingState,
    Picture,
    Range,
    Selectors,
    StateIds,
)


def _things(booklet: Booklet, selectors: Selectors, joint: str, distance: Range | None) -> str:
    """A maneuver is named with its group, and not at all if it adds nothing at this `distance`."""
    broad = tuple(each for each in selectors if not isinstance(each, int))

    def counts(each: int | str) -> bool:
        if not isinstance(each, int):
            return True
        return distance in (None, booklet.sheet[each].range) and not booklet.picks(broad, each)

    def name(each: int | str) -> str:
        if isinstance(each, int):
            is_far = distance == "far" == booklet.sheet[each].range
            return (
                str(booklet.sheet[each].name) if is_far else _("“{name}”", name=booklet.title(each))
            )
        return _(COLOURS[each][1]) if each in COLOURS else str(booklet.tags[each])

    selectors = tuple(filter(counts, selectors)) or selectors
    words = [*map(name, selectors)]
    # "green maneuvers or yellow maneuvers" is shorter without the first noun.
    for at in range(len(words) - 1):
        if selectors[at] in COLOURS and selectors[at + 1] in COLOURS:
            words[at] = words[at].rsplit(" ", 1)[0]
    return either(words, joint)


def _phrases(booklet: Booklet, rule: Picture | LastingState, distance: Range | None) -> list[str]:
    def any_of(selectors: Selectors) -> str:
        return _things(booklet, selectors, _(" or "), distance)

    def sparing(phrase: str, spared: Selectors) -> str:
        things = _things(booklet, spared, _(" and "), distance) if spared else ""
        return _("{ban} but {things}", ban=phrase, things=things) if spared else phrase

    phrases = [_("only {things}", things=any_of(rule.only))] if rule.only else []
    if rule.never:
        banned = _things(booklet, rule.never, pgettext("after “no”", " or "), distance)
        phrases.append(sparing(_("no {things}", things=banned), rule.except_))
    if rule.bonus and rule.bonus.amount:
        amount = f"{rule.bonus.amount:+}".replace("-", "−")
        phrase = _("{amount} on any hit", amount=amount)
        if rule.bonus.for_:
            things = _things(booklet, rule.bonus.for_, _(" and "), distance)
            phrase = _("{amount} on {things}", amount=amount, things=things)
        phrases.append(sparing(phrase, rule.bonus.except_))
    return phrases


def instruction(booklet: Booklet, page: int) -> str:
    """What the picture tells the booklet's owner about the next round."""
    picture = booklet.orders[page]
    phrases = [_("extended range")] if picture.range == "far" else []
    return "; ".join(phrases + _phrases(booklet, picture, picture.range)) or _("no restrictions")


def state_text(booklet: Booklet, id: str) -> str:
    """A state's name, and what it does."""
    state = booklet.all_states[id]
    return ": ".join(filter(None, (str(state.name), "; ".join(_phrases(booklet, state, None)))))


def state_names(booklet: Booklet, states: StateIds) -> list[str]:
    counts = Counter(states).items()
    return [f"{booklet.all_states[id].name}" + f" ×{n}" * (n > 1) for id, n in counts]


def list_of_legal(pages: tuple[int, ...], name: str = "") -> str:
    """A sentence with these maneuvers' pages, which may say whose they are."""
    moves = ", ".join(map(str, pages))
    if name:
        return _("{name} may play: {moves}.", name=name, moves=moves)
    return _("Legal moves: {moves}.", moves=moves)
