"""A screen in a process of its own, on the loopback address, and a browser to look at it."""

import json
import os
import shutil
import subprocess
import time
from http.client import HTTPConnection
from urllib.parse import urlsplit

from tests.support import KUBIK

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
# Long enough for the screen to look at the files again.
SECONDS_TO_NOTICE = 0.8


def find_browser():
    found = filter(None, map(shutil.which, BROWSERS))
    return os.environ.get("KUBIK_BROWSER") or next(found, None)


def launch_browser(playwright):
    flags = ["--disable-background-networking", "--no-proxy-server"]
    return playwright.chromium.launch(executable_path=find_browser(), args=flags)


def ask(url, target, method="GET", headers=None, body=None):
    """Sends the target as it is written. Returns the response, with its `body`."""
    connection = HTTPConnection("127.0.0.1", urlsplit(url).port, timeout=30)
    try:
        connection.request(method, target, body, headers or {})
        response = connection.getresponse()
        response.body = response.read()
    finally:
        connection.close()
    return response


class RunningScreen:
    def __init__(self, *flags, port=0, **options):
        words = [*KUBIK, "screen", "--json", "--port", str(port), *flags]
        self.process = subprocess.Popen(
            words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options
        )
        line = self.process.stdout.readline()
        assert line, self.process.communicate()[1]
        self.url = json.loads(line)["url"]
        self.port = urlsplit(self.url).port
        self.path = urlsplit(self.url).path

    def get(self, name="", **options):
        return ask(self.url, self.path + name, **options)

    def state(self):
        """The document, with all that has been saved until now."""
        time.sleep(SECONDS_TO_NOTICE)
        return json.loads(self.get("state.json").body)

    def stop(self):
        """Returns all that it has printed on each stream after the address."""
        self.process.kill()
        return [stream.decode(errors="replace") for stream in self.process.communicate()]
