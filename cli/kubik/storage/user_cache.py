"""The user's cache: a folder outside every campaign, which is safe to delete."""

import os
from pathlib import Path

import platformdirs


def find_cache_folder() -> Path:
    """Returns the folder, which may not exist yet."""
    folder = os.environ.get("KUBIK_CACHE") or platformdirs.user_cache_dir("kubik", appauthor=False)
    return Path(folder)
