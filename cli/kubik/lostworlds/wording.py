"""A picture's instructions in words, built from its data."""

from collections import Counter

from kubik.core.i18n import _, pgettext
from kubik.core.names import join_alternatives
from kubik.lostworlds.booklet import (
    COLOURS,
    Booklet,
    LastingState,
    Picture,
    Range,
    Selectors,
    StateIds,
)


def _name_selector(booklet: Booklet, selector: int | str, distance: Range | None) -> str:
    """Names a colour, a tag or a maneuver. At extended range, a maneuver needs no group."""
    if isinstance(selector, int):
        maneuver = booklet.sheet.get(selector)
        if maneuver is None:  # The sheet is only half typed.
            return str(selector)
        if distance == "far" and maneuver.range == "far":
            return str(maneuver.name)
        return _("“{name}”", name=booklet.title(selector))
    if selector in COLOURS:
        _colour, maneuvers = COLOURS[selector]
        return _(maneuvers)
    return str(booklet.tags[selector])


def _drop_idle_pages(booklet: Booklet, selectors: Selectors, distance: Range | None) -> Selectors:
    """Leaves out the maneuvers of the other range, and those that a colour or a tag covers.

    If that would leave nothing, all stay.
    """
    colours_and_tags = tuple(each for each in selectors if not isinstance(each, int))
    kept = []
    for selector in selectors:
        if isinstance(selector, int) and selector in booklet.sheet:
            is_in_range = distance in (None, booklet.sheet[selector].range)
            if not is_in_range or booklet.is_selected(colours_and_tags, selector):
                continue
        kept.append(selector)
    return tuple(kept) or selectors


def _list_selectors(
    booklet: Booklet, selectors: Selectors, joint: str, distance: Range | None
) -> str:
    """Lists in words what the selectors pick at this `distance`, with `joint` before the last."""
    selectors = _drop_idle_pages(booklet, selectors, distance)
    words = [_name_selector(booklet, selector, distance) for selector in selectors]
    # "green maneuvers or yellow maneuvers" is shorter without the first noun.
    for at in range(len(words) - 1):
        if selectors[at] in COLOURS and selectors[at + 1] in COLOURS:
            words[at] = words[at].rsplit(" ", 1)[0]
    return join_alternatives(words, joint)


def _describe_rule(
    booklet: Booklet, rule: Picture | LastingState, distance: Range | None
) -> list[str]:
    """Returns a phrase each for what a picture or a state allows, forbids and adds."""

    def add_exceptions(phrase: str, exceptions: Selectors) -> str:
        if not exceptions:
            return phrase
        things = _list_selectors(booklet, exceptions, _(" and "), distance)
        return _("{ban} but {things}", ban=phrase, things=things)

    phrases = []
    if rule.only:
        allowed = _list_selectors(booklet, rule.only, _(" or "), distance)
        phrases.append(_("only {things}", things=allowed))
    if rule.never:
        banned = _list_selectors(booklet, rule.never, pgettext("after “no”", " or "), distance)
        phrases.append(add_exceptions(_("no {things}", things=banned), rule.except_))
    if rule.bonus and rule.bonus.amount:
        amount = f"{rule.bonus.amount:+}".replace("-", "−")
        if rule.bonus.for_:
            things = _list_selectors(booklet, rule.bonus.for_, _(" and "), distance)
            phrase = _("{amount} on {things}", amount=amount, things=things)
        else:
            phrase = _("{amount} on any hit", amount=amount)
        phrases.append(add_exceptions(phrase, rule.bonus.except_))
    return phrases


def instruction(booklet: Booklet, page: int) -> str:
    """Returns what the picture tells the booklet's owner about the next round."""
    picture = booklet.orders[page]
    phrases = _describe_rule(booklet, picture, picture.range)
    if picture.range == "far":
        phrases.insert(0, _("extended range"))
    return "; ".join(phrases) or _("no restrictions")


def state_effects(booklet: Booklet, id: str) -> str:
    return "; ".join(_describe_rule(booklet, booklet.all_states[id], None))


def state_text(booklet: Booklet, id: str) -> str:
    """Returns a state's name, and what it does."""
    name = str(booklet.all_states[id].name)
    return ": ".join(part for part in (name, state_effects(booklet, id)) if part)


def name_colours(booklet: Booklet, colours: Selectors) -> str:
    """Returns words such as "orange and red maneuvers"."""
    return _list_selectors(booklet, colours, _(" and "), None)


def state_names(booklet: Booklet, states: StateIds) -> list[str]:
    """Returns the name of each state, with its count if it has stacked."""
    names = []
    for id, count in Counter(states).items():
        name = str(booklet.all_states[id].name)
        names.append(f"{name} ×{count}" if count > 1 else name)
    return names


def list_of_legal(pages: tuple[int, ...], name: str = "") -> str:
    """Returns a sentence with these maneuvers' pages, which may say whose they are."""
    moves = ", ".join(map(str, pages))
    if name:
        return _("{name} may play: {moves}.", name=name, moves=moves)
    return _("Legal moves: {moves}.", moves=moves)
