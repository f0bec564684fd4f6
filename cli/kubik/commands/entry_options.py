"""The options that `person` and `quest` share."""

from typing import Annotated

from kubik.commands.options import flag, option
from kubik.core.i18n import N_

Erase = Annotated[
    str | None, option("--erase", N_("NOTE"), N_("Erase a note: its number, its words, or last."))
]
Rename = Annotated[str | None, option("--rename", N_("NAME"), N_("Change the name."))]
Forget = Annotated[bool, flag("--forget", N_("Take this one out of the campaign."))]
