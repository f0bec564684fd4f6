"""Putting steps on offer, from a scene or from a table's result."""

from collections.abc import Iterable
from dataclasses import replace

from kubik.core.steps import is_step
from kubik.queries.offers import NumberedStep, find_offer_of, list_steps
from kubik.storage.files import CAMPAIGN
from kubik.storage.files.adventure_state import Offer
from kubik.storage.paths import ForeignFile
from kubik.workspace.workspace import Workspace


def offer_steps(lines: Iterable[str], work: Workspace) -> list[NumberedStep]:
    """Offers those of a result's lines that are steps, in place of an earlier result's.

    The scene's steps wait until these are done with. If the campaign's file is somebody else's,
    nothing is offered.
    """
    tidied = (" ".join(line.split()) for line in lines)
    offer = Offer(steps=tuple(line for line in tidied if is_step(line)))
    try:
        store_offer(offer, work)
    except ForeignFile as error:
        if offer.steps:
            work.warn(error)
        return []
    return list_steps(offer)


def offer_scene_steps(offer: Offer, work: Workspace) -> list[NumberedStep]:
    """Offers a scene's steps, in place of any result's. What was done there before stays done."""
    store_offer(Offer(), work)
    earlier = find_offer_of(offer.scene, work.load(CAMPAIGN))
    if earlier:
        done = _renumber(earlier.done, earlier, offer)
        offer = replace(offer, done=done, skipped=_renumber(earlier.skipped, earlier, offer))
    store_offer(offer, work)
    return list_steps(offer)


def _renumber(numbers: Iterable[int], old: Offer, new: Offer) -> tuple[int, ...]:
    """Returns the numbers that these steps have since the file was edited, if they remain."""
    found = []
    for number in numbers:
        if number <= len(old.steps):
            line = old.steps[number - 1]
            twins_before = old.steps[: number - 1].count(line)
            twins = [at for at, each in enumerate(new.steps, 1) if each == line]
            found += twins[twins_before : twins_before + 1]
    return tuple(found)


def store_offer(offer: Offer, work: Workspace) -> None:
    """Keeps the offer in place of that of the same scene. One with no steps only withdraws it.

    A scene that the party has left is remembered only if something was done or skipped there.
    """
    campaign = work.load(CAMPAIGN)
    offers = [offer if each.scene == offer.scene else each for each in campaign.offers]
    if offer not in offers:
        offers.append(offer)
    in_sight = ("", campaign.adventure.scene)
    kept = tuple(
        each
        for each in offers
        if each.steps and (each.scene in in_sight or each.done or each.skipped)
    )
    if kept != campaign.offers:
        work.save(CAMPAIGN, campaign._replace(offers=kept))
