"""One run of kubik: its house rules, and the way from a command to the actions and the views."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol

from kubik.commands.options import dice_source
from kubik.core.errors import KubikError

# These load only when they are used, since a roll needs no tables and no files.
if TYPE_CHECKING:
    from kubik.actions.shown_turn import ShownTurn
    from kubik.storage.files.cards import Loaded
    from kubik.storage.tables.library import Library
    from kubik.workspace.performing import Action, Result
    from kubik.workspace.workspace import Workspace


class Program(Protocol):
    """The whole of kubik, for the prompt to run its lines with."""

    def run(self, words: list[str], session: "Session") -> int: ...

    def commands_in_full(self) -> Mapping[str, Sequence[str]]: ...

    def takes(self, words: list[str], flag: str) -> bool: ...


class Session:
    """`line` is the command as it was typed, and `house_rules` the folder named for it, if any.

    A line of the prompt has a `parent`, may have a `seed`, and lets the prompt `explain` an error.
    If a person typed it, `shown_turn` is where the battle stood when they were asked.
    """

    def __init__(self, program: Program, line: str, parent: "Session | None" = None) -> None:
        self.program = program
        self.line = line
        self.parent = parent
        self.house_rules: str | None = (
            parent.house_rules if parent else os.environ.get("KUBIK_RULES") or None
        )
        self.seed: int | None = None
        self.shown_turn: ShownTurn | None = None
        self.has_saved = False
        self.explain: Callable[[KubikError], None] = lambda error: None
        self._warned: set[tuple[str, str, str]] = set()
        self._last_library: Library | None = None

    def for_line(self, line: str, seed: int | None = None) -> "Session":
        session = Session(self.program, line, self)
        session.seed = seed
        return session

    @cached_property
    def library(self) -> "Library":
        """The prompt keeps the tables from line to line, until a file of house rules changes."""
        from kubik.storage.tables.library import Library

        library = Library.at(self.house_rules)
        if self.parent:
            last = self.parent._last_library
            library = self.parent._last_library = (
                last if last and last.stamp == library.stamp else library
            )
        return library

    def warn(self, warning: KubikError) -> None:
        """Once only, however often a card is read; about a file, once for the whole prompt."""
        from kubik.views.errors import warn

        warned = (self.parent if self.parent and warning.file else self)._warned
        if (key := (warning.file, warning.key, warning.message)) not in warned:
            warned.add(key)
            self.explain(warning)
            warn(warning)

    def workspace(self, quiet: bool = False) -> "Workspace":
        """For reading: nothing that is changed in it is saved."""
        from kubik.workspace.workspace import Workspace

        warn = (lambda warning: None) if quiet else self.warn
        return Workspace(self.library, dice_source(None, None), warn)

    def read(self, card: str) -> "Loaded":
        return self.workspace().read(card)

    def perform(
        self,
        action: "Action",
        dry_run: bool = False,
        seed: int | None = None,
        faces: str | None = None,
        faces_needed: int | None = None,
    ) -> "Result":
        from kubik.views.results import ResultView
        from kubik.workspace.performing import Occasion, perform

        result = perform(
            action,
            Occasion(
                self.library,
                lambda: dice_source(seed, faces, faces_needed),
                self.warn,
                self.line,
                dry_run,
                seed,
                lambda result: ResultView(result, self.library).journal(),
            ),
        )
        self.has_saved |= not dry_run
        return result

    def show(self, result: "Result", as_json: bool, advise: bool = False, **more: Any) -> None:
        from kubik.views.results import ResultView

        ResultView(result, self.library).show(as_json, advise, bool(self.parent), **more)
