"""The random part of the address of a folder's screen.

It outlasts a run, so that open pages find the screen again. It is kept in the user's cache, so that
a campaign's folder can be shared without it.
"""

import hashlib
import os
import re
import secrets
from pathlib import Path

from kubik.storage.identity import real_path
from kubik.storage.user_cache import find_cache_folder

_TOKEN_BYTES = 16
_TOKEN = re.compile(rb"[A-Za-z0-9_-]{22}")
_NAME_DIGITS = 32
_OWNER_ONLY = 0o600


def make_token() -> str:
    return secrets.token_urlsafe(_TOKEN_BYTES)


def _token_path(root: Path) -> Path:
    key = hashlib.sha256(os.fsencode(real_path(root))).hexdigest()
    return find_cache_folder() / f"{key[:_NAME_DIGITS]}.token"


def load_token(root: Path) -> str | None:
    """Returns the folder's token, or None if there is no whole one."""
    try:
        raw = _token_path(root).read_bytes()
    except OSError:
        return None
    return raw.decode() if _TOKEN.fullmatch(raw) else None


def save_token(root: Path, token: str) -> bool:
    """Keeps the folder's token, and returns whether that went well."""
    path = _token_path(root)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(_OWNER_ONLY)
        path.write_bytes(token.encode())
    except OSError:
        return False
    return True
