"""What a sheet's numbers do not say: how the fighter plays, their states, height and raises."""

from collections.abc import Iterable

from kubik.core.i18n import _
from kubik.lostworlds.booklet import DISARMED, Booklet, Picture, Rules
from kubik.lostworlds.card import Card, body_points, height_of
from kubik.lostworlds.wording import name_colours, state_effects


def list_fighter_notes(card: Card, booklet: Booklet, rules: Rules) -> list[tuple[str, str]]:
    """Returns labelled lines, of which some may be empty."""
    notes = [(_("style"), str(booklet.about or ""))]
    for id in (*(id for id in booklet.states if id != DISARMED), DISARMED):
        notes.append((str(booklet.all_states[id].name), _describe_state(booklet, id)))
    if rules.height_colours:
        height = _(
            "{height}. The difference from the opponent's height is added to the damage of "
            "{maneuvers}.",
            height=height_of(card, booklet),
            maneuvers=name_colours(booklet, rules.height_colours),
        )
        notes.append((_("height"), height))
    return notes


def raise_note(card: Card, booklet: Booklet, rules: Rules) -> tuple[str, str]:
    text = _(
        "It costs {cost} experience, and adds 1 to the damage of one row. Raising every row of a "
        "colour adds {n} to the body points.",
        cost=body_points(card, booklet, rules),
        n=rules.body_per_colour,
    )
    return _("a raise"), text


def _name_pictures(pictures: Iterable[Picture]) -> str:
    return ", ".join(dict.fromkeys(str(picture.name) for picture in pictures))


def _describe_state(booklet: Booklet, id: str) -> str:
    """Returns what a state does, and which pictures bring and end it; nothing if none brings it."""
    pictures = booklet.pictures.values()
    bringing = [each for each in pictures if id in each.states_gained(hurt=False)]
    wounding = [each for each in pictures if id in each.gains_if_hurt and each not in bringing]
    ending = [each for each in pictures if id in each.states_lost()]
    if not bringing and not wounding:
        return ""
    sentences = []
    effects = state_effects(booklet, id)
    if effects:
        sentences.append(f"{effects}.")
    if booklet.all_states[id].stacks:
        sentences.append(_("It counts once for each time that it is gained."))
    if bringing:
        sentences.append(_("Comes with: {pictures}.", pictures=_name_pictures(bringing)))
    if wounding:
        sentences.append(
            _("Comes with damage from: {pictures}.", pictures=_name_pictures(wounding))
        )
    if ending:
        sentences.append(_("Ends with: {pictures}.", pictures=_name_pictures(ending)))
    else:
        sentences.append(_("It lasts to the end of the fight."))
    return " ".join(sentences)
