"""The henchmen's names, for Tab."""

from collections.abc import Sequence

from kubik.workspace.workspace import Workspace


def list_henchman_names(work: Workspace, _typed: Sequence[str]) -> list[str]:
    """Returns a word for each henchman, those who are away too: the name of their file."""
    return [henchman.card.removesuffix(".toml") for henchman in work.party().henchmen]
