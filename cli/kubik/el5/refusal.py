"""A restriction of the rules, which the game master may overrule."""

from collections.abc import Iterable

from kubik.errors import KubikError, Problems
from kubik.i18n import _


def enforce(objections: Iterable[str], force: bool, fix: str = "") -> None:
    """Raises the objections, unless there are none or `force` overrules them."""
    errors = [KubikError(objection) for objection in dict.fromkeys(objections)]
    if errors and not force:
        errors[-1].fix = (fix + " " + _("The game master may allow it with --force.")).strip()
        raise errors[0] if len(errors) == 1 else Problems(errors)
