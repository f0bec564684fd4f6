"""Picking a step on offer, and marking it in one transaction with what it does."""

from dataclasses import replace
from typing import NamedTuple

from kubik.actions.adventure_events import StepSkipped, StepTaken
from kubik.actions.offers import store_offer
from kubik.core.advice import FORCE, advise, suggest_command
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _, ngettext
from kubik.queries.offers import (
    NumberedStep,
    find_first_waiting,
    find_next_step,
    find_scene_offer,
    list_steps,
    read_offer,
)
from kubik.storage.files import CAMPAIGN
from kubik.storage.files.adventure_state import Offer
from kubik.workspace.performing import Action
from kubik.workspace.workspace import Workspace


def pick_step(number: int | None, offer: Offer, force: bool) -> NumberedStep:
    """Returns the step of this number, or else the first that waits. Done, it needs `force`."""
    steps = list_steps(offer)
    if not steps:
        look = suggest_command("scene" if offer.scene else "adventure")
        fix = advise(_("They come from a scene or a table's result. See: {command}"), command=look)
        raise KubikError(_("No steps are on offer."), fix=fix)
    if number is None:
        step = find_first_waiting(offer)
        if step is None:
            again = suggest_command("step", "1", FORCE.name)
            fix = advise(_("To repeat one: {command}"), command=again)
            raise KubikError(_("No step is left to do."), fix=fix)
        return step
    if number > len(steps):
        raise UsageError(
            ngettext("Only {n} step is on offer.", "Only {n} steps are on offer.", len(steps))
        )
    step = steps[number - 1]
    if step.done and not force:
        cause = _("Step {n} is done already: {line}", n=number, line=step.line)
        raise KubikError(cause, fix=advise(_("Repeat it with {flag}."), flag=FORCE))
    return step


def require_same_steps(seen: Offer, work: Workspace) -> None:
    """Refuses to go on if another terminal has changed the offer since it was `seen`."""
    if read_offer(work) != seen:
        cause = _("Meanwhile the steps on offer have changed.")
        raise KubikError(cause, fix=_("This line has changed nothing."))


def require_step_in_file(step: NumberedStep, offer: Offer, work: Workspace) -> None:
    """Refuses a scene's step that has been edited out of the file since it was shown."""
    if not offer.scene:
        return
    from kubik.markdown.scene_content import read_scene_content
    from kubik.queries.adventures import require_open_adventure
    from kubik.queries.scenes import require_current_scene

    found = require_open_adventure(work)
    scene = require_current_scene(found.adventure, work)
    written = read_scene_content(scene, found.adventure).steps
    if step.line not in [each.text for each in written]:
        fix = advise(_("Look at the scene again: {command}"), command=suggest_command("scene"))
        cause = _("This step has changed since it was shown.")
        raise KubikError(cause, fix=fix, file=found.label)


class TakeStep(NamedTuple):
    """Marks a `step` of the `offer` as done, together with the `action` of its line, if any."""

    step: NumberedStep
    offer: Offer
    action: Action | None = None

    def apply_to(self, work: Workspace) -> None:
        require_same_steps(self.offer, work)
        number = self.step.number
        done = (*(each for each in self.offer.done if each != number), number)
        skipped = tuple(each for each in self.offer.skipped if each != number)
        _store_marks(replace(self.offer, done=done, skipped=skipped), work)
        work.emit(None, StepTaken(number, self.step.line))
        if self.action is not None:
            self.action.apply_to(work)


class SkipStep(NamedTuple):
    """Passes over a step of the `offer`: that of this `number`, or the one that Enter would run."""

    number: int | None
    offer: Offer

    def apply_to(self, work: Workspace) -> None:
        require_same_steps(self.offer, work)
        step = None if self.number else find_next_step(self.offer)
        step = step or pick_step(self.number, self.offer, force=True)
        if step.done:
            raise KubikError(_("Step {n} is done already: {line}", n=step.number, line=step.line))
        skipped = tuple(sorted({*self.offer.skipped, step.number}))
        _store_marks(replace(self.offer, skipped=skipped), work)
        work.emit(None, StepSkipped(step.number, step.line))


def _store_marks(offer: Offer, work: Workspace) -> None:
    """Saves the offer. A table's that is done with makes way for a scene that is not."""
    is_spent = not offer.scene and find_next_step(offer) is None
    if is_spent and find_next_step(find_scene_offer(work.load(CAMPAIGN))):
        offer = Offer()
    store_offer(offer, work)
