"""The moves that a game's file has put into messages, kept where `undo` does not reach.

kubik cannot know which messages were really sent, so each one that it has shown counts.
"""

import json
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from kubik.core.errors import KubikError
from kubik.lostworlds.post import Desk, SentMove, find_sent_move, waiting_move
from kubik.storage.files.cards import no_vocabularies
from kubik.storage.history import command_log
from kubik.storage.history.steps import write_durably
from kubik.storage.identity import real_path
from kubik.storage.paths import file_error, read_bytes, read_if_present
from kubik.storage.text import Text
from kubik.storage.toml.dumping import dump
from kubik.storage.toml.schema import Reader
from kubik.storage.toml.syntax import parse_toml


def read_sent_moves(game_file: Path, root: Path) -> list[SentMove]:
    """Returns every move that may have been sent from this file, the latest last."""
    logged = _read_log(root / game_file)
    # An earlier release kept no log: its moves are only in the file and in its undone versions.
    unlogged = read_undone_moves(game_file, root)
    waiting = _read_waiting_move(root / game_file)
    if waiting:
        unlogged.append(waiting)
    return [move for move in unlogged if move not in logged] + logged


def read_undone_moves(game_file: Path, root: Path) -> list[SentMove]:
    """Returns the moves in those versions of the file that `redo` can still bring back."""
    path = real_path(root / game_file)
    moves = []
    for command in command_log.replay_log(path.parent, root).undone:
        for version in command.versions:
            if version.path == path and version.existed:
                move = _read_waiting_move(version.backup)
                if move:
                    moves.append(move)
    return moves


def log_sent_moves(
    game_file: Path,
    earlier: Iterable[SentMove],
    latest: SentMove | None,
    root: Path,
) -> None:
    """Adds to the log the `earlier` moves that it lacks, and makes `latest` its round's last."""
    logged = _read_log(root / game_file)
    added = [move for move in earlier if not find_sent_move(logged, move.game, move.round)]
    if latest and find_sent_move(logged + added, latest.game, latest.round) != latest:
        added.append(latest)
    if not added:
        return
    # Each line begins with its line feed, so that one which was cut short spoils no other.
    lines = "".join("\n" + json.dumps(dump(move)) for move in added)
    log = _log_file(root / game_file)
    try:
        if not log.exists():
            log.touch()
            # It holds the same secrets as the game's file. Not every disk has permissions.
            with suppress(PermissionError):
                shutil.copymode(root / game_file, log)
        write_durably(log, lines.encode(), "ab")
    except OSError as error:
        raise file_error(error, command_log.label_path(log, root)) from None


def _log_file(game_file: Path) -> Path:
    return command_log.backup_folder(real_path(game_file)) / "sent.log"


def _read_log(game_file: Path) -> list[SentMove]:
    moves = []
    for line in (read_if_present(_log_file(game_file)) or b"").splitlines():
        with suppress(ValueError, KubikError):
            moves.append(Reader("", no_vocabularies, strict=True).build(SentMove, json.loads(line)))
    return moves


def _read_waiting_move(file: Path) -> SentMove | None:
    """Returns the file's waiting move; None also if it is gone, damaged or no game by post."""
    with suppress(KubikError):
        data = parse_toml(Text(read_bytes(file), "").content, "")
        return waiting_move(Reader("", no_vocabularies, strict=True).build(Desk, data.get("post")))
    return None
