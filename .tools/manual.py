"""Brings the manual up to date with the program; with --check, only says what is stale.

It writes docs/commands.md from the help, and runs each page's examples in order in an empty folder:
- a `toml` block whose first line is `# PATH.toml` is saved under that path, and so is an `md`
  block that begins with `<!-- PATH.md -->`;
- in a `sh` block each `kubik` line must succeed, but for one that needs a person: it is marked
  `# asks`, takes a MESSAGE, or starts the screen;
- in a `console` block each `$ kubik` line is run, and what follows it is its output;
- in a `play` block each line after a prompt is given to `kubik play`, and the same holds.
It also draws the pictures, from the program's own output.
"""

import io
import os
import random
import re
import shlex
import sys
import tempfile
import textwrap
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

from rich.console import Console
from rich.text import Text
from typer.testing import CliRunner

from kubik.commands.app import Kubik, app
from kubik.core.i18n import _, use_language
from kubik.dice.source import RandomDice
from kubik.storage.tables.library import Library
from kubik.views.plain import format_parts
from kubik.views.presenter import battle_view
from kubik.workspace.open_battle import OpenBattle
from kubik.workspace.workspace import Workspace

ROOT = Path(__file__).resolve().parent.parent
BLOCK = re.compile(r"^(`{3,4})(toml|md|sh|console|play)\n(.*?)^\1$", re.MULTILINE | re.DOTALL)
COLOURED = {"FORCE_COLOR": "1", "TERM": "xterm-256color"}
# What is typed in the picture of a battle, after the party has been named.
BATTLES = {
    "en": ("party ragna elwin pip", "battle 3 goblins chief", "g2 14", "fire arrow g2 17 28", ""),
    "ru": ("отряд рагна эльвин пип", "бой 3 гоблина вожак", "г2 14", "стрела г2 17 28", ""),
}
PAGE_WIDTH = 100
SETTINGS = {"COLUMNS": "80", "KUBIK_RULES": None, "NO_COLOR": None, "FORCE_COLOR": None}


def run(line: str, language: str = "en", typed: str = "", **settings: str) -> tuple[int, str]:
    words, environment = shlex.split(line, comments=True)[1:], {"KUBIK_LANG": language}
    result = CliRunner().invoke(
        app, words, typed, env=SETTINGS | environment | settings, catch_exceptions=False
    )
    return result.exit_code, result.output


@contextmanager
def empty_folder() -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        yield


def reference() -> str:
    page = "# Commands\n\nGenerated from `--help` by `.tools/manual.py`.\n"
    commands = Kubik.commands_in_full()
    names = [f"{name} {part}" for name in Kubik.members for part in ("", *commands[name])]
    for command in (f"kubik {name}".strip() for name in ("", *names)):
        page += f"\n## {command}\n\n```text\n{run(f'{command} --help')[1]}```\n"
    return page


def prompt(language: str) -> str:
    with use_language(language):
        battle = open_battle()
        if not battle or battle.turn is None:
            return _("kubik") + ">"
        return battle.state.fighters[battle.turn].shown + ">"


def open_battle() -> OpenBattle | None:
    return Workspace(Path(), Library.built_in(), RandomDice(random.Random()), print).battle()


def play_line(line: str, seed: int, language: str, **settings: str) -> str:
    """Gives a line to the prompt. Returns it after the prompt, with the answer."""
    asked = f"{prompt(language)} {line}".rstrip()
    code, output = run(f"kubik play --seed {seed}", language, f"{line}\n", **settings)
    if code:
        sys.exit(f"{line}\n{output}")
    return f"{asked}\n{output}"


def refresh_page(page: Path) -> str:
    """Runs a page's examples in an empty folder, and returns the page with their output."""
    language = "ru" if page.stem.endswith("-ru") else "en"

    def refresh_block(block: re.Match[str]) -> str:
        _fence, kind, body = block.groups()
        if kind == "console":
            lines = re.findall(r"^\$ (.*)", body, re.MULTILINE)
            session = "".join(f"$ {line}\n{run(line, language)[1]}" for line in lines)
            return f"```console\n{session}```"
        if kind == "play":
            lines = re.findall(r"^\w+>(?: |$)(.*)", body, re.MULTILINE)
            session = "".join(play_line(line, seed, language) for seed, line in enumerate(lines))
            return f"```play\n{wrap_lines(session)}```"
        if kind in ("toml", "md"):
            save_if_named(body)
        else:
            run_commands(body, language, page)
        return block[0]

    with empty_folder():
        return BLOCK.sub(refresh_block, page.read_text("utf-8"))


def wrap_lines(output: str) -> str:
    """Breaks long lines as kubik does on a terminal. Into a pipe, it leaves them whole."""
    wrapped = ""
    for line in output.splitlines():
        margin = re.match("[ ▌]*", line)[0]
        wrapped += textwrap.fill(line, PAGE_WIDTH, subsequent_indent=margin) + "\n"
    return wrapped


def save_if_named(text: str) -> None:
    name = re.match(r"(?:#|<!--) (\S+\.(?:toml|md))(?: -->)?\n", text)
    if name:
        Path(name[1]).parent.mkdir(parents=True, exist_ok=True)
        Path(name[1]).write_text(text, "utf-8")


def run_commands(script: str, language: str, page: Path) -> None:
    for line in script.splitlines():
        needs_person = re.search("# (asks|спросит)|MESSAGE|СООБЩЕНИЕ|^kubik screen", line)
        if line.startswith("kubik ") and not needs_person:
            code, output = run(line, language)
            if code:
                sys.exit(f"{page.name}: {line}\n{output}")


def battle_picture(language: str) -> str:
    """A few turns, and then the prompt with everybody's life under it."""
    with empty_folder():
        _party, *turns = (
            play_line(line, seed, language, **COLOURED)
            for seed, line in enumerate(BATTLES[language])
        )
        with use_language(language):
            status = [
                format_parts(line, True) for line in battle_view(open_battle()).status_lines()
            ]
        return picture("kubik play", "\n".join(("".join(turns) + prompt(language), *status)))


def pictures() -> dict[str, str]:
    with empty_folder():
        fight = "kubik duel --script first-duel"
        drawn = {"fight": picture(fight, run(fight, **COLOURED)[1])}
    return drawn | {"battle": battle_picture("en"), "battle-ru": battle_picture("ru")}


def picture(title: str, output: str) -> str:
    console = Console(record=True, width=80, file=io.StringIO())
    console.print(Text.from_ansi(output.rstrip()))
    svg = console.export_svg(title=title, unique_id="kubik")
    # The reader's own monospace font will do, and the picture then loads nothing.
    return re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)


def essence(path: Path, text: str) -> object:
    """Of a picture, its words and their colours: the frame may change with rich's version."""
    if path.suffix != ".svg":
        return text
    pieces = re.findall(r">([^<]*)</text>", text)
    if sys.platform == "win32":  # There rich may colour through the console, and not with codes.
        return "".join(pieces).replace("&#160;", "").split()
    return pieces, re.findall(r"-r\d+ {(.*)}", text)


def main() -> int:
    checking, stale = "--check" in sys.argv, False
    with tempfile.TemporaryDirectory() as cache:
        os.environ["KUBIK_CACHE"] = cache
        pages = {p: refresh_page(p) for p in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}
    pages[ROOT / "docs" / "commands.md"] = reference()
    pages |= {ROOT / "docs" / f"{name}.svg": svg for name, svg in pictures().items()}
    for path, text in pages.items():
        if not checking:
            path.write_text(text, "utf-8", newline="\n")
        elif essence(path, path.read_text("utf-8")) != essence(path, text):
            print(f"stale: {path.name}; run python .tools/manual.py")
            stale = True
    return stale


if __name__ == "__main__":
    sys.exit(main())
