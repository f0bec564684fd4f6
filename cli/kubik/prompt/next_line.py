"""What an empty line stands for outside a battle: the next step, or the rest of a journey."""

from contextlib import suppress
from typing import NamedTuple

from kubik.core.errors import KubikError
from kubik.core.i18n import _, ngettext
from kubik.core.names import shorten_text
from kubik.core.steps import find_step_word
from kubik.prompt.short_forms import short_forms
from kubik.queries.offers import find_next_step, find_offer
from kubik.storage.files import CAMPAIGN
from kubik.storage.files.adventure_state import Offer
from kubik.workspace.workspace import Workspace

_LONGEST_EXITS = 78


class NextLine(NamedTuple):
    """A `line` that could be typed, and its `meaning`. With no line, that is only a reminder."""

    line: str = ""
    meaning: str = ""


def find_next_line(work: Workspace) -> NextLine:
    """Returns the line. It is empty if nothing waits, or the campaign cannot be read."""
    with suppress(KubikError, OSError):
        if work.has_file(CAMPAIGN) and not work.battle():
            return _choose_next_line(work)
    return NextLine()


def _choose_next_line(work: Workspace) -> NextLine:
    campaign = work.load(CAMPAIGN)
    offer = find_offer(campaign)
    step = find_next_step(offer)
    days = campaign.journey.left
    if days and (step is None or _has_just_set_out(offer)):
        meaning = ngettext("{n} day left", "{n} days left", days)
        return NextLine(short_forms()["travel"].word, meaning)
    if step:
        return NextLine(f"{short_forms()['step'].word} {step.number}", step.line)
    return NextLine(meaning=_describe_exits(work)) if campaign.adventure.file else NextLine()


def _describe_exits(work: Workspace) -> str:
    """Returns where the party can go from its scene, which Enter never chooses."""
    from kubik.queries.adventures import require_open_adventure
    from kubik.queries.scenes import list_current_exits

    exits = list_current_exits(require_open_adventure(work).adventure, work)
    if not exits:
        return ""
    names = ", ".join(scene.name for scene in exits)
    return shorten_text(_("Type scene and an exit: {exits}", exits=names), _LONGEST_EXITS)


def _has_just_set_out(offer: Offer) -> bool:
    """Whether the scene's step picked last began a journey, which the later steps wait for."""
    picked = [offer.steps[number - 1] for number in offer.done if number <= len(offer.steps)]
    return bool(offer.scene and picked) and find_step_word(picked[-1]) == "travel"
