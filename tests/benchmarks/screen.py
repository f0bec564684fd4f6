"""The players' screen: how soon a change shows, and what open pages cost. It needs Linux."""

import multiprocessing
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from tests.benchmarks.measuring import KUBIK, command, report, seconds
from tests.benchmarks.prompt import Table
from tests.screen.serving import RunningScreen, launch_browser

REQUESTS = int(sys.argv[1]) if sys.argv[1:] else 100_000
PAGES = 20
# As the page asks.
SECONDS_BETWEEN_REQUESTS = 0.5
IDLE_SECONDS = 30
CHANGES = 30
TURNS = 150


class Page:
    """Asks for the state as the page's script does, without a browser's own load on the machine."""

    def __init__(self, url, query=""):
        self.connection = HTTPConnection("127.0.0.1", urlsplit(url).port)
        self.target = urlsplit(url).path + "state.json" + query
        self.version = ""

    def ask(self):
        self.connection.request("GET", self.target, headers={"If-None-Match": self.version})
        response = self.connection.getresponse()
        response.read()
        if response.status not in (200, 304):
            raise RuntimeError(response.status)
        self.version = response.getheader("ETag")

    def follow(self):
        while True:
            self.ask()
            time.sleep(SECONDS_BETWEEN_REQUESTS)


def keep_pages_open(url):
    for _page in range(PAGES):
        threading.Thread(target=Page(url, "?wait").follow, daemon=True).start()
        time.sleep(SECONDS_BETWEEN_REQUESTS / PAGES)
    threading.Event().wait()


def open_pages(url):
    pages = multiprocessing.Process(target=keep_pages_open, args=[url], daemon=True)
    pages.start()
    time.sleep(2)
    return pages


def processor_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def megabytes(pid):
    return int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0]) / 1024


def measure_delay(screen, folder):
    delays = []
    pauses = random.Random(1)
    with sync_playwright() as playwright:
        page = launch_browser(playwright).new_page()
        page.goto(screen.url)
        for day in range(2, 2 + CHANGES):
            time.sleep(pauses.random())
            command(KUBIK, "day", str(day), cwd=folder, stderr=subprocess.DEVNULL)()
            shown = f"() => document.body.textContent.includes('Day {day} ')"
            delays.append(seconds(lambda shown=shown: page.wait_for_function(shown)))
    measured = f"median {statistics.median(delays):.2f}, longest {max(delays):.2f}"
    report("a change shows in a browser, s", measured, "< 1", max(delays) < 1)


def measure_idle_pages(screen):
    pages = open_pages(screen.url)
    before = processor_seconds(screen.process.pid)
    time.sleep(IDLE_SECONDS)
    share = (processor_seconds(screen.process.pid) - before) / IDLE_SECONDS
    pages.kill()
    report(f"{PAGES} idle pages, of a core", f"{share:.1%}", "< 5%", share < 0.05)


def measure_turns(watched, alone):
    """The two prompts alternate, and each has a turn about once a second."""
    watched.child.send(b"screen 0\r")
    watched.child.expect(rb"http://\S+/")
    pages = open_pages(re.search(rb"http://[^\x1b]+/", watched.child.after)[0].decode())
    watched.wait_for_prompt()
    pauses = random.Random(1)
    times = {watched: [], alone: []}
    for _turn in range(TURNS):
        for table, taken in times.items():
            time.sleep(0.25 + pauses.random() / 2)
            taken.append(seconds(table.turn))
    pages.kill()
    for name, average in (("median", statistics.median), ("mean", statistics.mean)):
        slow, plain = average(times[watched]), average(times[alone])
        measured = f"{slow * 1000:.1f}; with no screen {plain * 1000:.1f}: {slow / plain:.2f}x"
        report(f"a turn with {PAGES} pages, {name} ms", measured, "<= 1.1x", slow <= 1.1 * plain)


def measure_memory(screen, table):
    """A turn is played after every hundred requests, so the state keeps changing."""
    page = Page(screen.url)
    sizes = []
    for request in range(1, REQUESTS + 1):
        page.ask()
        if request % 100 == 0:
            table.turn()
        if request % (REQUESTS // 10) == 0:
            sizes.append(megabytes(screen.process.pid))
    measured = " ".join(f"{size:.0f}" for size in sizes)
    report(f"MB, by tenths of {REQUESTS:,} requests", measured, "flat", sizes[-1] < 1.05 * sizes[0])


def main(folder):
    watched, alone = Table(folder / "watched"), Table(folder / "alone")
    measure_turns(watched, alone)
    screen = RunningScreen(cwd=folder / "alone")
    try:
        measure_delay(screen, folder / "alone")
        measure_idle_pages(screen)
        measure_memory(screen, alone)
    finally:
        screen.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        os.environ |= {"KUBIK_LANG": "en", "KUBIK_CACHE": name}
        main(Path(name))
