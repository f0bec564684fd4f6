"""`kubik step`: a line on offer runs as it would at the prompt, and is marked as done with it."""

from functools import partial
from typing import Annotated

import typer

from kubik.actions.steps import (
    SkipStep,
    TakeStep,
    pick_step,
    require_same_steps,
    require_step_in_file,
)
from kubik.commands.framework import command
from kubik.commands.options import DryRun, Faces, Json, Seed, flag, whole_number_argument
from kubik.commands.session import Session
from kubik.core.advice import FORCE
from kubik.core.errors import UsageError
from kubik.core.i18n import N_, _
from kubik.core.steps import find_step_word
from kubik.prompt.parsing import LineParser
from kubik.prompt.step_lines import parse_step
from kubik.queries.offers import NumberedStep, find_next_step, read_offer
from kubik.storage.files.adventure_state import Offer
from kubik.views.offers import show_next_step, show_picked_step

_STEPS_WITH_TOTALS = ("check", "trap")


@command(
    N_("Run a step on offer, from a scene or from a table's result."),
    "kubik step",
    "kubik step 2",
    "kubik step 1 12 7",
    "kubik step 3 --skip",
    details=N_(
        "A step is a line of the prompt. It and its mark as done are one change, with one undo. "
        "After the number of a check or a trap may come the totals that the players rolled.\n"
        "At the prompt, outside a battle, the number alone is enough, and Enter runs the step "
        "after the one picked last."
    ),
)
def step(
    session: Session,
    numbers: Annotated[
        list[int] | None,
        whole_number_argument(N_("Which step; by default the first that is not done."), 1),
    ] = None,
    skip: Annotated[bool, flag("--skip", N_("Pass over it, and run nothing."))] = False,
    force: Annotated[bool, flag("--force", N_("Run it even if it is done."))] = False,
    faces: Faces = None,
    seed: Seed = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    number = numbers[0] if numbers else None
    totals = numbers[1:] if numbers else []
    offer = _read_seen_offer(session)
    if skip and totals:
        raise UsageError(_("Steps are skipped one at a time."))
    if skip:
        session.show(session.perform(SkipStep(number, offer), dry_run), as_json)
    else:
        picked = pick_step(number, offer, force)
        require_step_in_file(picked, offer, session.workspace())
        words = _parse_picked(picked, totals, session)
        flags = ["--json"] if as_json else []
        if faces is not None:
            flags.append(f"--dice={faces}")
        # For a step that is not done yet, the game master means to overrule its own refusal.
        if force and not picked.done and session.takes_flag(words, FORCE.name):
            flags.append(FORCE.name)
        if not as_json:
            show_picked_step(picked)
        session.seed = seed
        session.is_dry_run = dry_run
        _run_step(picked, offer, _add_flags(words, flags), session)
    if not (as_json or dry_run or session.parent):
        work = session.workspace(quiet=True)
        following = find_next_step(read_offer(work))
        if following and not work.battle():
            show_next_step(following)


def _read_seen_offer(session: Session) -> Offer:
    """Returns the steps on offer, which at the prompt must be those that the person has seen."""
    work = session.workspace()
    sight = session.typed_line.sight if session.typed_line else None
    if sight and sight.work:
        require_same_steps(read_offer(sight.work), work)
    return read_offer(work)


def _parse_picked(picked: NumberedStep, totals: list[int], session: Session) -> list[str]:
    if totals and find_step_word(picked.line) not in _STEPS_WITH_TOTALS:
        raise UsageError(
            _("Only a check or a trap takes the players' totals."),
            fix=_("Steps are picked one at a time."),
        )
    parsed = parse_step(picked.line, LineParser(session.list_commands(), session.workspace))
    if session.typed_line:
        session.typed_line.form = parsed.form
    if totals:
        return [*parsed.words, f"--rolled={','.join(map(str, totals))}"]
    return parsed.words


def _add_flags(words: list[str], flags: list[str]) -> list[str]:
    """Returns the words with the flags, which have to stand before any free text."""
    end = words.index("--") if "--" in words else len(words)
    return [*words[:end], *flags, *words[end:]]


def _run_step(picked: NumberedStep, offer: Offer, words: list[str], session: Session) -> None:
    """Runs the command in this session, whose one action then carries the step's mark."""
    session.line = picked.line
    session.wrap_action = partial(TakeStep, picked, offer)
    exit_code = session.run_command(words)
    if exit_code:
        raise typer.Exit(exit_code)
    has_acted = session.wrap_action is None
    session.wrap_action = None
    if not has_acted:
        session.perform(TakeStep(picked, offer))
