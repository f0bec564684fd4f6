"""Which folder of house rules this run uses."""

import os

DEFAULT_FOLDER = "house-rules"

_chosen: str | None = None


def choose_house_rules(folder: str | None) -> None:
    global _chosen
    _chosen = folder


def named_house_rules() -> str | None:
    """The folder that `--rules` or `KUBIK_RULES` names, if either does."""
    return _chosen or os.environ.get("KUBIK_RULES") or None
