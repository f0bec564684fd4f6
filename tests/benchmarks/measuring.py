"""Timing and reporting, shared by the benchmarks."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

SCRIPTS = Path(sys.executable).parent
KUBIK = str(SCRIPTS / "kubik")


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def medians(works, repeats):
    """The works take turns, so that a busy spell of the machine slows them all alike."""
    times = [[seconds(work) for work in works] for _ in range(repeats)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def command(*words, **options):
    return lambda: subprocess.run(words, check=True, stdout=subprocess.DEVNULL, **options)


def cost(*words, **options):
    """The seconds and the peak megabytes of one whole process."""
    started = time.perf_counter()
    child = subprocess.Popen(words, stdout=subprocess.DEVNULL, **options)
    _pid, status, usage = os.wait4(child.pid, 0)
    if status:
        raise RuntimeError(f"{words} failed")
    return time.perf_counter() - started, usage.ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )


def report(case, measured, target="", met=None):
    verdict = {None: "", True: "met", False: "MISSED"}[met]
    print(f"{case:42} {measured:52} {target:14} {verdict}".rstrip(), flush=True)
