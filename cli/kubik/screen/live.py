"""The players' document, kept in step with the files however many pages ask for it."""

import hashlib
import json
import os
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from kubik.core.errors import KubikError
from kubik.core.i18n import language, use_language
from kubik.screen.document import take_snapshot
from kubik.storage.paths import MARKER, read_if_present
from kubik.workspace.workspace import Workspace

_SECONDS_BETWEEN_LOOKS = 0.2


class Publication(NamedTuple):
    """The document as it is sent, and a `version` that changes with it."""

    body: bytes
    version: str


class LiveDocument:
    """Follows a folder, in the language of whoever made it. Any thread may ask for the `latest`.

    The files are looked at only when a page asks, and parsed only when their bytes have changed.
    Each fault in them goes to `warn`, and the last good state stays.
    """

    def __init__(
        self, open_workspace: Callable[[], Workspace], warn: Callable[[KubikError], None]
    ) -> None:
        self._open_workspace = open_workspace
        self._warn = warn
        self._language = language()
        self._lock = threading.Lock()
        self._work = open_workspace()
        self._snapshot = take_snapshot(self._work, None)
        self._publication = self._publish()
        self._looked_at = time.monotonic()

    @property
    def troubles(self) -> list[KubikError]:
        return self._snapshot.troubles

    def latest(self) -> Publication:
        with self._lock, use_language(self._language):
            if time.monotonic() - self._looked_at >= _SECONDS_BETWEEN_LOOKS:
                try:
                    self._follow_files()
                except KubikError as error:
                    self._warn(error)
                self._looked_at = time.monotonic()
            return self._publication

    def _follow_files(self) -> None:
        work = self._open_workspace()
        # A reader would settle a command that was stopped halfway, and the screen writes nothing.
        if os.path.lexists(work.root / MARKER):
            return
        has_same_rules = work.library is self._work.library
        if has_same_rules and not self.troubles and not _has_changed(self._work):
            return
        snapshot = take_snapshot(work, self._snapshot)
        if _has_changed(work):
            return  # It may hold a part of a command. The next look gets the whole.
        self._work = work
        self._snapshot = snapshot
        self._publication = self._publish()
        for trouble in snapshot.troubles:
            self._warn(trouble)

    def _publish(self) -> Publication:
        body = json.dumps(self._snapshot.document).encode()
        return Publication(body, hashlib.sha256(body).hexdigest())


def _has_changed(work: Workspace) -> bool:
    """Whether any file that the workspace has read is different now."""
    return any(read_if_present(path) != content for path, content in work.seen.items())
