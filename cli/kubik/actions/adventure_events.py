"""What happens in an adventure. `views/adventure_events.py` words it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from kubik.core.events import Event

# Every result's view loads this module, and few of them need Markdown.
if TYPE_CHECKING:
    from kubik.core.names import Name
    from kubik.markdown.adventure import Adventure, Scene
    from kubik.markdown.scene_content import SceneContent
    from kubik.queries.offers import NumberedStep


@dataclass(eq=False, repr=False)
class AdventureBegan(Event):
    kind = "adventure_began"
    file: str
    adventure: "Adventure"


@dataclass(eq=False, repr=False)
class AdventureClosed(Event):
    kind = "adventure_closed"
    file: str


@dataclass(eq=False, repr=False)
class SceneShown(Event):
    """A scene with its steps. If the party has only now come there, this is its new `place`.

    `cards` are the names of the cards in it, by their lines.
    """

    kind = "scene_shown"
    scene: "Scene"
    content: "SceneContent"
    steps: "list[NumberedStep]"
    cards: "dict[int, Name]"
    following: "Scene | None"
    place: str = ""


@dataclass(eq=False, repr=False)
class ReadAloud(Event):
    """These `texts` were shown to the players. With none, the last were put away."""

    kind = "read_aloud"
    scene: str
    texts: list[str]


@dataclass(eq=False, repr=False)
class StepTaken(Event):
    kind = "step_taken"
    number: int
    line: str


@dataclass(eq=False, repr=False)
class StepSkipped(Event):
    kind = "step_skipped"
    number: int
    line: str
