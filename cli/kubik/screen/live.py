"""The players' document, which one thread keeps in step with the files for all pages."""

import hashlib
import json
import os
import threading
from collections.abc import Callable
from typing import NamedTuple

from kubik.core.errors import KubikError
from kubik.core.i18n import language, use_language
from kubik.screen.document import take_snapshot
from kubik.storage.paths import MARKER, read_if_present
from kubik.views.failures import word_system_error
from kubik.workspace.workspace import Workspace

_SECONDS_BETWEEN_LOOKS = 0.2


class Publication(NamedTuple):
    """The document as it is sent, and a `version` that changes with it."""

    body: bytes
    version: str


class LiveDocument:
    """Follows a folder from `start` to `stop`, in the language of whoever made it.

    Files are parsed only when their bytes have changed. Each fault in them goes to `warn`, and the
    last good state stays.
    """

    def __init__(
        self, open_workspace: Callable[[], Workspace], warn: Callable[[KubikError], None]
    ) -> None:
        self._open_workspace = open_workspace
        self._warn = warn
        self._work = open_workspace()
        self._snapshot = take_snapshot(self._work, None)
        self.latest = self._encode()
        self._news = threading.Condition()
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._follow_files, args=[language()], daemon=True)

    @property
    def troubles(self) -> list[KubikError]:
        return self._snapshot.troubles

    @property
    def is_live(self) -> bool:
        return self._thread.is_alive()

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join()
        with self._news:
            self._news.notify_all()

    def wait_for_change(self, known: Publication, seconds: float) -> None:
        """Waits until the latest document is another than the `known` one, or for so long."""
        with self._news:
            self._news.wait_for(lambda: self.latest != known or not self.is_live, seconds)

    def _follow_files(self, language_code: str) -> None:
        with use_language(language_code):
            while not self._stopped.wait(_SECONDS_BETWEEN_LOOKS):
                try:
                    self._look_at_files()
                except KubikError as error:
                    self._warn(error)
                except OSError as error:
                    self._warn(word_system_error(error))

    def _look_at_files(self) -> None:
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
        with self._news:
            self.latest = self._encode()
            self._news.notify_all()
        for trouble in snapshot.troubles:
            self._warn(trouble)

    def _encode(self) -> Publication:
        body = json.dumps(self._snapshot.document).encode()
        return Publication(body, hashlib.sha256(body).hexdigest())


def _has_changed(work: Workspace) -> bool:
    """Whether any file that the workspace has read is different now."""
    return any(read_if_present(path) != content for path, content in work.seen.items())
