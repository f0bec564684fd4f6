"""What a stored file needs of the `Library`, which itself depends on the registry of files."""

from collections.abc import Hashable
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from kubik.el5.rulebook import Rulebook


class RuleSource(Hashable, Protocol):
    """Something that loads the rules of Enchanted Land when they are first asked for."""

    @property
    def el5(self) -> "Rulebook": ...
