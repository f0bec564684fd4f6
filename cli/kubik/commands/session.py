"""One run of kubik: its house rules, and the way from a command to the actions and the views."""

import os
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from kubik.commands.options import dice_source
from kubik.dice.source import Dice
from kubik.errors import KubikError

# These load only when they are used, since a roll needs no tables and no files.
if TYPE_CHECKING:
    from kubik.actions.performing import Action, Result
    from kubik.actions.workspace import Workspace
    from kubik.storage.cards import Loaded
    from kubik.storage.library import Library


class Session:
    """`line` is the command as it was typed, and `house_rules` the folder named for it, if any."""

    def __init__(self, line: str) -> None:
        self.line = line
        self.house_rules = os.environ.get("KUBIK_RULES") or None
        self._warned: set[tuple[str, str, str]] = set()

    @cached_property
    def library(self) -> "Library":
        from kubik.storage.library import Library

        return Library.at(self.house_rules)

    def warn(self, warning: KubikError) -> None:
        """Once only, however often a card is read."""
        from kubik.views.errors import warn

        if (key := (warning.file, warning.key, warning.message)) not in self._warned:
            self._warned.add(key)
            warn(warning)

    def workspace(self) -> "Workspace":
        """For reading: nothing that is changed in it is saved."""
        from kubik.actions.workspace import Workspace

        return Workspace(self.library, dice_source(None, None), self.warn)

    def read(self, card: str) -> "Loaded":
        return self.workspace().read(card)

    def perform(
        self, action: "Action", dry_run: bool = False, dice: Callable[[], Dice] | None = None
    ) -> "Result":
        from kubik.actions.performing import Occasion, perform

        dice = dice or (lambda: dice_source(None, None))
        return perform(action, Occasion(self.library, dice, self.warn, self.line, dry_run))

    def show(self, result: "Result", as_json: bool, **more: Any) -> None:
        from kubik.views.results import show_result

        show_result(result, self.library, as_json, **more)
