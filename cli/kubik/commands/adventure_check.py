"""`kubik adventure check`."""

import io
from contextlib import redirect_stdout
from functools import partial
from typing import Annotated, NoReturn

from kubik.actions.adventure_check import check_adventure
from kubik.commands.framework import command
from kubik.commands.options import Json, Seed, argument, integer
from kubik.commands.session import Session
from kubik.core import limits
from kubik.core.errors import KubikError, Problems
from kubik.core.i18n import N_, _
from kubik.core.overriding import override
from kubik.prompt.parsing import LineParser
from kubik.prompt.step_lines import parse_step
from kubik.queries.adventures import find_adventure, require_open_adventure
from kubik.queries.sizing import USUAL_SEED
from kubik.views.adventure_check import print_report_json, show_report
from kubik.views.progress import track_progress
from kubik.workspace.performing import Action
from kubik.workspace.rehearsal import Rehearsal
from kubik.workspace.workspace import Workspace


@command(
    N_("Find an adventure's mistakes, and play it through with the party."),
    "kubik adventure check crypt.md",
    details=N_(
        "It finds broken exits, unknown monsters, and bad steps, cards and tables. Any of them "
        "makes the exit code 1.\n"
        "Then it plays every fight in written order, many times, with wounds carried over. Traps, "
        "healing and rests count, and potions are drunk between fights. With no party here, four "
        "ready-made heroes play. Nothing is changed."
    ),
)
def check(
    session: Session,
    words: Annotated[
        list[str] | None,
        argument(N_("NAME"), N_("A Markdown file or a title; by default the open adventure.")),
    ] = None,
    times: Annotated[
        int | None, integer("--times", N_("Play it through N times."), 1, limits.TIMES)
    ] = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    work = session.workspace()
    found = find_adventure(" ".join(words), work) if words else require_open_adventure(work)
    rehearsal = Rehearsal(work, found.label, USUAL_SEED if seed is None else seed)
    build_action = partial(_build_action, session, rehearsal)
    with track_progress(_("Fighting"), foretells=bool(times)) as report:
        checked = check_adventure(found, rehearsal, build_action, times, report)
    if as_json:
        print_report_json(checked, session.library.el5)
    else:
        show_report(checked, session.library.el5)
    if checked.problems:
        raise Problems(checked.problems)


class _ActionBuilt(Exception):
    """A step's command has come as far as its `action`, which is not to be performed."""

    def __init__(self, action: Action) -> None:
        self.action = action


class _RehearsalSession(Session):
    """Runs a command against a rehearsal, and stops it where it would change the files."""

    def __init__(self, outer: Session, line: str, rehearsal: Rehearsal) -> None:
        super().__init__(outer.program, line, outer)
        self.library = outer.library
        self.seed = rehearsal.seed
        self.rehearsal = rehearsal

    @override
    def workspace(self, quiet: bool = False) -> Workspace:
        return self.rehearsal

    @override
    def warn(self, warning: KubikError) -> None:
        pass

    @override
    def perform(self, action: Action, *options: object, **named: object) -> NoReturn:
        raise _ActionBuilt(action)


def _build_action(session: Session, rehearsal: Rehearsal, line: str) -> Action | None:
    """Returns the action of a step, by the very parser and command that would run it."""
    words = parse_step(line, LineParser(session.list_commands(), lambda: rehearsal)).words
    try:
        with redirect_stdout(io.StringIO()):
            session.program.run_or_raise(words, _RehearsalSession(session, line, rehearsal))
    except _ActionBuilt as built:
        return built.action
    return None
