"""The user's cache of solved fights. Whatever goes wrong with it, the fight is solved again."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

import numpy as np

from kubik import __version__
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.solver import CALLED_OFF, depths
from kubik.lostworlds.solver.solution import ValueTable
from kubik.lostworlds.solver.values import TOLERANCE
from kubik.storage.user_cache import find_cache_folder

_KEPT = 100
_NAME_DIGITS = 32
_DIGEST_BYTES = 32


def _solution_path(opening: Fight) -> Path:
    """Returns the file named for all that a solution depends on: not names, not experience."""
    fighters = [(fighter.style(), fighter.body_points) for fighter in opening.fighters]
    key = hashlib.sha256(ascii((__version__, CALLED_OFF, TOLERANCE, fighters)).encode()).hexdigest()
    return find_cache_folder() / f"{key[:_NAME_DIGITS]}.solved"


def _digest(path: Path, body: bytes) -> bytes:
    return hashlib.sha256(path.stem.encode() + body).digest()


def load_solution(opening: Fight) -> ValueTable | None:
    """Returns the cached solution of this fight, which may have been solved from the other side."""
    table = _read_table(opening)
    if table:
        return table
    table = _read_table(opening._replace(fighters=opening.fighters[::-1]))
    return table.swap_sides() if table else None


def _read_table(opening: Fight) -> ValueTable | None:
    path = _solution_path(opening)
    with suppress(OSError, ValueError):
        raw = path.read_bytes()
        if raw[:_DIGEST_BYTES] == _digest(path, raw[_DIGEST_BYTES:]):
            keys, _end, values = raw[_DIGEST_BYTES:].partition(b"\0")
            first, second = depths(opening)
            shaped = np.frombuffer(values, "<f8").reshape(first + 1, second + 1, -1)
            return ValueTable(keys.decode().split("\n"), shaped.copy())
    return None


def save_solution(opening: Fight, table: ValueTable) -> bool:
    """Caches a solution, and drops the oldest ones. Returns whether that went well."""
    path = _solution_path(opening)
    body = "\n".join(table.keys).encode() + b"\0" + table.values.astype("<f8").tobytes()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # A half-written file fails its digest, so no more care is needed.
        path.write_bytes(_digest(path, body) + body)
        for old in sorted(path.parent.glob("*.solved"), key=os.path.getmtime)[:-_KEPT]:
            old.unlink()
    except OSError:
        return False
    return True
