"""Draws docs/screen.png: the players' screen on a television and on a phone. It needs Chromium."""

import base64
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from tests.screen.serving import RunningScreen, launch_browser  # noqa: E402
from tests.support import KUBIK  # noqa: E402

EVENING = [
    "adventure bell ready-made",
    "read",
    "loot 12 ecu, 2 garnets, living water",
    "quest The drowned bell 10 ecu",
    "damage pip 34",
    "battle 3 goblins chief",
    *["", "", "", ""],
    "condition ragna poisoned 3",
]
HEIGHT = 720
TELEVISION_WIDTH = 1280
PHONE_WIDTH = 360
GAP = 16
MS_FOR_ANIMATIONS = 1500


def play(lines: list[str], folder: str) -> None:
    typed = "\n".join([*lines, ""]).encode()
    words = [*KUBIK, "play", "--seed", "4"]
    subprocess.run(words, input=typed, cwd=folder, check=True, stdout=subprocess.DEVNULL)


def draw(url: str, folder: str) -> None:
    with sync_playwright() as playwright:
        browser = launch_browser(playwright)
        television = browser.new_page(viewport={"width": TELEVISION_WIDTH, "height": HEIGHT})
        phone = browser.new_page(viewport={"width": PHONE_WIDTH, "height": HEIGHT})
        television.goto(url)
        phone.goto(url)
        phone.locator(".hero", has_text="Pip").click()
        play(["damage tarn 17"], folder)
        television.wait_for_selector(".change")
        television.wait_for_timeout(MS_FOR_ANIMATIONS)
        shots = [base64.b64encode(page.screenshot()).decode() for page in (television, phone)]
        images = "".join(f'<img src="data:image/png;base64,{shot}">' for shot in shots)
        width = TELEVISION_WIDTH + GAP + PHONE_WIDTH
        both = browser.new_page(viewport={"width": width, "height": HEIGHT})
        both.set_content(f'<body style="margin:0;display:flex;gap:{GAP}px">{images}')
        both.screenshot(path=ROOT / "docs" / "screen.png", omit_background=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"KUBIK_LANG": "en", "KUBIK_CACHE": folder}
        play(EVENING, folder)
        screen = RunningScreen(cwd=folder)
        try:
            draw(screen.url, folder)
        finally:
            screen.stop()


if __name__ == "__main__":
    main()
