"""The parts of `campaign.toml` that hold the open adventure, the steps on offer and a journey."""

from dataclasses import dataclass

from kubik.core.fields import Count, Positive


@dataclass(frozen=True)
class Bookmark:
    """The open adventure's `file`, the `scene` that the party is in, and what `read` showed last.

    An adventure that comes with kubik has a name such as `kubik:en/bell` for its file.
    """

    file: str = ""
    scene: str = ""
    read_aloud: str = ""


@dataclass(frozen=True)
class Offer:
    """Lines of the prompt as they were shown, from a `scene` or else from a table's result.

    The other fields hold the numbers of `steps`, from 1. Each of the `alternatives` may be taken in
    place of the step before it. `done` is in the order in which they were picked.
    """

    scene: str = ""
    steps: tuple[str, ...] = ()
    alternatives: tuple[Positive, ...] = ()
    done: tuple[Positive, ...] = ()
    skipped: tuple[Positive, ...] = ()


@dataclass(frozen=True)
class Journey:
    """The `terrain` that the party travelled through last, and the days that are `left` to go.

    `recent` marks the weather and the encounters that came up lately, so that none comes twice.
    """

    terrain: str = ""
    left: Count = 0
    recent: tuple[str, ...] = ()
