"""One run of kubik: its house rules, and the way from a command to the actions and the views."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from kubik.commands.options import dice_source
from kubik.core.advice import Advice
from kubik.core.errors import KubikError

# These load only when they are used, since a roll needs no tables and no files.
if TYPE_CHECKING:
    from kubik.actions.shown_turn import ShownTurn
    from kubik.core.events import Event
    from kubik.prompt.typed_line import TypedLine
    from kubik.screen.server import ScreenServer
    from kubik.storage.files.cards import LoadedCard
    from kubik.storage.tables.library import Library
    from kubik.workspace.performing import Action, Result
    from kubik.workspace.workspace import Workspace


class Program(Protocol):
    """The whole of kubik, for the prompt to run its lines with."""

    def run(self, words: list[str], session: "Session") -> int: ...

    def run_or_raise(self, words: list[str], session: "Session") -> int | None: ...

    def commands_in_full(self) -> Mapping[str, Sequence[str]]: ...

    def takes_flag(self, words: Sequence[str], flag: str) -> bool: ...


class Session:
    """One run of a command, in a shell or at the prompt.

    `line` is the command as it was typed, and `command` its name, such as `battle do`, from the
    moment that it starts. `house_rules` is the folder named for it, if any. A line of the prompt
    has a `parent` and a `typed_line`, and may have a `seed`. The prompt's own session keeps the
    players' `screen`, while that runs.

    The next action that is performed tells the `earlier_events` first, and goes through
    `wrap_action` if that is set. A step sets it, and says here if it `is_dry_run`.
    """

    def __init__(self, program: Program, line: str, parent: "Session | None" = None) -> None:
        self.program = program
        self.line = line
        self.parent = parent
        self.command = ""
        # The one place that chooses the folder to work in. All else is given it.
        self.root = Path()
        self.house_rules: str | None = os.environ.get("KUBIK_RULES") or None
        if parent:
            self.house_rules = parent.house_rules
        self.seed: int | None = None
        self.typed_line: TypedLine | None = None
        self.screen: ScreenServer | None = None
        self.has_saved = False
        self.earlier_events: list[Event] = []
        self.wrap_action: Callable[[Action], Action] | None = None
        self.is_dry_run = False
        self._warned: set[tuple[str, str, str]] = set()
        self._last_library: Library | None = None

    def for_line(self, line: str, seed: int | None = None) -> "Session":
        """Returns the session for one line of the prompt that this session runs."""
        session = Session(self.program, line, self)
        session.seed = seed
        return session

    def stop_screen(self) -> None:
        if self.screen:
            self.screen.stop()
            self.screen = None

    def list_commands(self) -> Mapping[str, Sequence[str]]:
        return self.program.commands_in_full()

    def takes_flag(self, words: Sequence[str], flag: str) -> bool:
        return self.program.takes_flag(words, flag)

    def run_command(self, words: list[str]) -> int:
        return self.program.run(words, self)

    @property
    def shown_turn(self) -> "ShownTurn | None":
        """The turn that a person saw at the prompt, if the command may apply to no other."""
        return self.typed_line.find_held_turn(self.command) if self.typed_line else None

    def word_advice(self, advice: str | Advice) -> str:
        """Returns the advice as it can be followed here: in a shell, or at the prompt."""
        if self.typed_line and isinstance(advice, Advice):
            return self.typed_line.word_advice(advice)
        return str(advice)

    def explain(self, error: KubikError) -> None:
        """Lets the prompt, if this is a line of it, put the error's fix in its own words."""
        if self.typed_line:
            self.typed_line.explain(error)

    @cached_property
    def library(self) -> "Library":
        """The tables. The prompt keeps them from line to line, until the house rules change."""
        from kubik.storage.tables.library import Library

        library = Library.at(self.house_rules, self.root)
        if self.parent:
            last = self.parent._last_library
            if last and last.stamp == library.stamp:
                return last
            self.parent._last_library = library
        return library

    def warn(self, warning: KubikError) -> None:
        """Shows a warning once, however often a card is read; about a file, once a prompt."""
        from kubik.views.errors import warn

        warned = self.parent._warned if self.parent and warning.file else self._warned
        key = (warning.file, warning.key, warning.message)
        if key not in warned:
            warned.add(key)
            self.explain(warning)
            warn(warning)

    def workspace(self, quiet: bool = False) -> "Workspace":
        """Returns a workspace for reading: nothing that is changed in it is saved."""
        from kubik.workspace.workspace import Workspace

        warn = (lambda warning: None) if quiet else self.warn
        return Workspace(self.root, self.library, dice_source(None, None), warn)

    def read(self, card: str) -> "LoadedCard":
        return self.workspace().read(card)

    def perform(
        self,
        action: "Action",
        dry_run: bool = False,
        seed: int | None = None,
        faces: str | None = None,
        faces_needed: int | None = None,
    ) -> "Result":
        """Applies an action to the files, and saves its changes unless this is a `dry_run`."""
        from kubik.views.results import ResultView
        from kubik.workspace.performing import ActionContext, perform

        dry_run = dry_run or self.is_dry_run
        result = perform(
            self._complete_action(action),
            ActionContext(
                self.root,
                self.library,
                lambda: dice_source(seed, faces, faces_needed),
                self.warn,
                self.line,
                dry_run,
                seed,
                lambda result: ResultView(result, self.library).journal(),
                # The seed that a prompt gives to each of its lines is not one that was asked for.
                are_dice_named=faces is not None or seed not in (None, self.seed),
            ),
        )
        if not dry_run:
            self.has_saved = True
        return result

    def _complete_action(self, action: "Action") -> "Action":
        if self.earlier_events:
            from kubik.actions.earlier_events import AfterEvents

            action = AfterEvents(self.earlier_events, action)
            self.earlier_events = []
        if self.wrap_action:
            action = self.wrap_action(action)
            self.wrap_action = None
        shown_turn = self.shown_turn
        if shown_turn is not None:
            from kubik.actions.shown_turn import AtShownTurn

            action = AtShownTurn(action, shown_turn)
        return action

    def show(self, result: "Result", as_json: bool, advise: bool = False, **more: Any) -> None:
        from kubik.views.results import ResultView

        at_prompt = self.parent is not None
        ResultView(result, self.library).show(as_json, advise, at_prompt, self.word_advice, **more)
