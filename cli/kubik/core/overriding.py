"""`override`, which `typing` has only from Python 3.12.

With it, mypy reports a method whose original in the base class has been renamed.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing_extensions import override as override
else:

    def override(method):
        return method
