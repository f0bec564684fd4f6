"""The parts of `campaign.toml` that hold the open adventure and the steps on offer."""

from dataclasses import dataclass

from kubik.core.fields import Positive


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
