"""Trying each step of an adventure once, in a rehearsal, to find those that cannot run."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from kubik.actions.battle import StartBattle
from kubik.actions.health import SetCondition
from kubik.core.errors import KubikError, flatten_errors
from kubik.core.names import shorten_text
from kubik.core.steps import find_step_word
from kubik.markdown.adventure import Scene
from kubik.markdown.scene_content import WrittenStep
from kubik.storage.files import CAMPAIGN
from kubik.storage.files.adventure_state import Journey
from kubik.workspace.performing import Action
from kubik.workspace.rehearsal import Rehearsal

# From a step's line to its action, if it has one. It raises as the step itself would.
BuildAction = Callable[[str], Action | None]


class SoundStep(NamedTuple):
    """A step of a `scene` that can run, and the `action` that it stands for."""

    scene: Scene
    written: WrittenStep
    action: Action

    @property
    def word(self) -> str:
        return find_step_word(self.written.text)


class StepTrials:
    """Sorts steps into the `sound` and the `problems`. The party is as new for each of them.

    A battle stays open to the end of its scene, since the steps after it may name its fighters.
    """

    def __init__(self, file: str, rehearsal: Rehearsal, build_action: BuildAction) -> None:
        self.file = file
        self.rehearsal = rehearsal
        self.build_action = build_action
        self.sound: list[SoundStep] = []
        self.problems: list[KubikError] = []

    def try_scene(self, scene: Scene, steps: Iterable[WrittenStep]) -> None:
        self.rehearsal.leave_battle()
        for step in steps:
            action = self.try_step(step)
            if action is not None:
                self.sound.append(SoundStep(scene, step, action))

    def try_step(self, step: WrittenStep) -> Action | None:
        """Returns the step's action, if it has one and that can be applied."""
        self.rehearsal.restore_party()
        self.rehearsal.begin_action()
        self._reopen_campaign()
        try:
            action = self.build_action(step.text)
            self._apply(action)
        except KubikError as error:
            self.problems += [self._blame_step(each, step) for each in flatten_errors(error)]
            return None
        return action

    def _apply(self, action: Action | None) -> None:
        if isinstance(action, StartBattle):
            self.rehearsal.leave_battle()
        if isinstance(action, SetCondition):
            # Whether anybody has the condition to take off depends on how the game has gone.
            action = action._replace(remove=False)
        if action is None:
            return
        try:
            action.apply_to(self.rehearsal)
        except KubikError:
            if isinstance(action, StartBattle):
                self.rehearsal.leave_battle()
            raise
        battle = self.rehearsal.battle()
        if battle:
            battle.take_in_cards()

    def _reopen_campaign(self) -> None:
        """Lets each of several endings close the same quest, and a lone `travel` go on."""
        campaign = self.rehearsal.load(CAMPAIGN)
        quests = tuple(replace(quest, status="open") for quest in campaign.quests)
        self.rehearsal.save(CAMPAIGN, campaign._replace(quests=quests, journey=Journey(left=1)))

    def _blame_step(self, error: KubikError, step: WrittenStep) -> KubikError:
        cause = f"{error.file}: {error.message}" if error.file else error.message
        key = shorten_text(step.text)
        return KubikError(cause, fix=error.fix, file=self.file, line=step.line, key=key)
