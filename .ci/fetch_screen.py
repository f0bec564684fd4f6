"""Starts the players' screen in this folder, fetches its page and its state, and stops it."""

import json
import re
import subprocess
import sys
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import ifaddr

SCREEN = [sys.executable, "-m", "kubik", "--lang", "en", "screen", "--json", "--port"]
PIPES = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def fetch(url: str) -> bytes:
    return build_opener(ProxyHandler({})).open(url, timeout=60).read()


def main() -> None:
    screen = subprocess.Popen([*SCREEN, "0"], **PIPES)
    try:
        url = json.loads(screen.stdout.readline() or sys.exit(screen.stderr.read()))["url"]
        for name in re.findall(r'(?:src|href)="(.*?)"', fetch(url).decode()):
            print("fetched", name, len(fetch(url + name)))
        print("on the screen:", json.loads(fetch(url + "state.json"))["heroes"][0]["name"])
        second = subprocess.run([*SCREEN, str(urlsplit(url).port)], timeout=120, **PIPES)
        print("a busy port is refused" if b"is busy" in second.stderr else second.stderr)
    finally:
        screen.kill()
    print("network adapters:", len(ifaddr.get_adapters()))


if __name__ == "__main__":
    main()
