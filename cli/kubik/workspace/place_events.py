"""Where the party goes. `views/place.py` words it."""

from dataclasses import dataclass

from kubik.core.events import Event


@dataclass(eq=False, repr=False)
class Arrived(Event):
    """The party is in this `place`, or in none that has a name."""

    kind = "arrived"
    place: str
