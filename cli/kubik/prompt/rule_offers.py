"""What Tab offers after `rule`."""

from collections.abc import Iterator, Sequence

from kubik.core.i18n import _
from kubik.storage.tables.rule_keys import COMMON_RULES, split_off_key
from kubik.views.tables import RUSSIAN_TITLES
from kubik.workspace.workspace import Workspace


def list_rule_words(work: Workspace, typed: Sequence[str]) -> Iterator[str]:
    """Gives the names of the common rules, and after a switch its two values."""
    if not typed:
        yield from map(str, COMMON_RULES.values())
        return
    tables = work.library.tables
    key, value = split_off_key(typed, tables, RUSSIAN_TITLES)
    if not value and isinstance(key.read_value(tables), bool):
        yield _("on")
        yield _("off")
