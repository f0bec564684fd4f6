"""Tab completion for PowerShell, which kubik explains and never installs.

Typer's installer would set the execution policy to Unrestricted, and misreads the profile's path
if the user's name is not in Latin letters.
"""

from kubik.core.i18n import _
from kubik.views.plain import paragraph, say

_NAMES = {"powershell", "pwsh"}


def is_for_powershell(words: list[str]) -> bool:
    """Whether this runs in PowerShell, or the words name it."""
    import shellingham  # type: ignore[import-untyped]

    try:
        shell = shellingham.detect_shell()[0]
    except (shellingham.ShellDetectionFailure, RuntimeError):
        shell = ""
    return not _NAMES.isdisjoint([shell, *words])


def explain_completion() -> None:
    paragraph(_("Nothing was changed. Open your profile with notepad $PROFILE, and add this line:"))
    say("  kubik --show-completion | Out-String | Invoke-Expression")
    paragraph(_("PowerShell reads the profile only if its execution policy allows scripts."))
