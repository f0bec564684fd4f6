"""The party's chances in the battle that a step would begin."""

from kubik.core.errors import KubikError
from kubik.el5.encounters.forecast import Forecast
from kubik.queries.sizing import size_encounter
from kubik.workspace.workspace import Workspace

_JOINING_WORDS = ("and", "a", "an", "и", ",")


def forecast_step(step: str, work: Workspace) -> Forecast | None:
    """Returns what `encounter` would say of a step that begins a battle, if it can be fought."""
    words = [word.rstrip(",") for word in step.split()[1:] if word not in _JOINING_WORDS]
    try:
        return size_encounter(words, None, work, None, None, lambda share: None).forecast
    except KubikError:
        return None  # Whoever picks the step learns what is wrong with it.
