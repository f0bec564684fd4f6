"""The options that `person` and `quest` share."""

from collections.abc import Mapping
from typing import Annotated

from kubik.commands.options import flag, option
from kubik.core.errors import UsageError
from kubik.core.i18n import N_, _

Erase = Annotated[
    str | None, option("--erase", N_("NOTE"), N_("Erase a note: its number, its words, or last."))
]
Rename = Annotated[str | None, option("--rename", N_("NAME"), N_("Change the name."))]
Forget = Annotated[bool, flag("--forget", N_("Take this one out of the campaign."))]


def refuse_together(choices: Mapping[str, bool]) -> None:
    """Raises if more than one of these arguments and flags was given."""
    given = [name for name, is_given in choices.items() if is_given]
    if len(given) > 1:
        raise UsageError(_("{first} does not go with {second}.", first=given[0], second=given[1]))
