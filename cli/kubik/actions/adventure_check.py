"""Checking an adventure: what is wrong with its file, and how the party would fare in it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from kubik.actions.playthrough import Playthrough, Playthroughs
from kubik.actions.reward_count import Rewards, count_rewards
from kubik.actions.step_trials import BuildAction, SoundStep, StepTrials
from kubik.core.errors import KubikError
from kubik.markdown.scene_content import read_scene_content
from kubik.queries.adventure_problems import (
    find_card_problems,
    find_table_problems,
    find_text_problems,
)
from kubik.queries.adventures import FoundAdventure
from kubik.workspace.rehearsal import Rehearsal


class AdventureReport(NamedTuple):
    """`party` has the names of those who were played, who may be `is_ready_made`."""

    found: FoundAdventure
    problems: list[KubikError]
    party: list[str]
    is_ready_made: bool
    played: Playthroughs
    rewards: Rewards


def check_adventure(
    found: FoundAdventure,
    rehearsal: Rehearsal,
    build_action: BuildAction,
    times: int | None,
    report: Callable[[float], None],
) -> AdventureReport:
    """Finds the problems, and plays the steps that have none; of alternatives, the first."""
    problems = [*find_card_problems(found, rehearsal.library), *find_table_problems(found)]
    trials = StepTrials(found.label, rehearsal, build_action)
    for scene in found.adventure.parts:
        content = read_scene_content(scene, found.adventure)
        problems += find_text_problems(content, found)
        trials.try_scene(scene, content.steps)
        for step in content.row_steps:
            trials.try_step(step)
    steps = _choose_main_line(trials.sound)
    played = Playthrough(steps, rehearsal).run(times, report)
    return AdventureReport(
        found=found,
        problems=sorted(problems + trials.problems, key=lambda problem: problem.line or 0),
        party=[draft.card.shown_name for draft in rehearsal.members],
        is_ready_made=rehearsal.is_ready_made,
        played=played,
        rewards=count_rewards(steps, played.fights, rehearsal),
    )


def _choose_main_line(steps: Sequence[SoundStep]) -> list[SoundStep]:
    return [step for step in steps if not step.written.is_alternative]
