"""The steps on offer: which they are, and which of them comes next."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from kubik.core.errors import KubikError
from kubik.storage.files import CAMPAIGN
from kubik.storage.files.adventure_state import Offer
from kubik.workspace.files import Files

if TYPE_CHECKING:
    from kubik.storage.files.campaign import Campaign


class NumberedStep(NamedTuple):
    """A step as it is listed.

    One that `is_alternative` may be taken in place of the step before it. It is `skipped` if the
    game master has said so, or has taken another in its place.
    """

    number: int
    line: str
    done: bool = False
    skipped: bool = False
    is_alternative: bool = False

    @property
    def is_waiting(self) -> bool:
        return not self.done and not self.skipped


def find_offer(campaign: "Campaign") -> Offer:
    """Returns the steps that can be picked: a table's if there are any, or else the scene's."""
    return find_offer_of("", campaign) or find_scene_offer(campaign)


def find_scene_offer(campaign: "Campaign") -> Offer:
    scene = campaign.adventure.scene
    return find_offer_of(scene, campaign) or Offer(scene)


def find_offer_of(scene: str, campaign: "Campaign") -> Offer | None:
    return next((offer for offer in campaign.offers if offer.scene == scene), None)


def read_offer(work: Files) -> Offer:
    return find_offer(work.load(CAMPAIGN))


def read_offer_quietly(work: Files) -> Offer:
    """Returns the steps on offer, which are none if the campaign's file is absent or damaged."""
    with suppress(KubikError, OSError):
        if work.contents(CAMPAIGN.path) is not None:
            return read_offer(work)
    return Offer()


def list_steps(offer: Offer) -> list[NumberedStep]:
    steps = []
    for number, line in enumerate(offer.steps, 1):
        is_done = number in offer.done
        is_replaced = any(other in offer.done for other in _list_choice(number, offer))
        is_skipped = not is_done and (is_replaced or number in offer.skipped)
        steps.append(NumberedStep(number, line, is_done, is_skipped, number in offer.alternatives))
    return steps


def _list_choice(number: int, offer: Offer) -> range:
    """Returns the numbers of a step and of all that may be taken in its place."""
    first = number
    while first in offer.alternatives:
        first -= 1
    last = number
    while last + 1 in offer.alternatives:
        last += 1
    return range(first, last + 1)


def find_first_waiting(offer: Offer) -> NumberedStep | None:
    return next((step for step in list_steps(offer) if step.is_waiting), None)


def find_next_step(offer: Offer) -> NumberedStep | None:
    """Returns the first waiting step after the one picked last, which is what Enter runs.

    It never goes back, since a step that the game master has gone past was not wanted.
    """
    last_picked = offer.done[-1] if offer.done else 0
    return next((step for step in list_steps(offer)[last_picked:] if step.is_waiting), None)


def list_step_numbers(work: Files, typed: Sequence[str]) -> list[str]:
    """Returns the numbers of the steps that are not done, for Tab to offer."""
    return [str(step.number) for step in list_steps(read_offer(work)) if not step.done]
