"""Brings the manual up to date with the program; with --check, only says what is stale.

It writes docs/commands.md from the help, and runs each page's examples in order in an empty folder:
- a `toml` block whose first line is `# PATH.toml` is saved under that path;
- in a `sh` block each `kubik` line must succeed, but for one that needs a person: it is marked
  `# asks`, or takes a MESSAGE;
- in a `console` block each `$ kubik` line is run, and what follows it is its output;
- in a `play` block each line after a prompt is given to `kubik play`, and the same holds.
Without --check it also redraws the README's pictures.
"""

import io
import json
import os
import re
import shlex
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from rich.console import Console
from rich.text import Text
from typer.testing import CliRunner

from kubik.commands.app import Kubik, app

ROOT = Path(__file__).resolve().parent.parent
BLOCK = re.compile(r"^```(toml|sh|console|play)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PICTURES = {"fight": "kubik duel --script first-duel", "card": "kubik hero show elwin"}
SETTINGS = {"COLUMNS": "80", "KUBIK_RULES": None, "NO_COLOR": None, "FORCE_COLOR": None}


def run(line: str, language: str = "en", typed: str = "", **settings: str) -> tuple[int, str]:
    words, environment = shlex.split(line, comments=True)[1:], {"KUBIK_LANG": language}
    result = CliRunner().invoke(
        app, words, typed, env=SETTINGS | environment | settings, catch_exceptions=False
    )
    return result.exit_code, result.output


def reference() -> str:
    page = "# Commands\n\nGenerated from `--help` by `.tools/manual.py`.\n"
    commands = Kubik.commands_in_full()
    names = [f"{name} {part}" for name in Kubik.members for part in ("", *commands[name])]
    for command in (f"kubik {name}".strip() for name in ("", *names)):
        page += f"\n## {command}\n\n```text\n{run(f'{command} --help')[1]}```\n"
    return page


def played(line: str, seed: int, language: str) -> str:
    """The line after its prompt, and the answer."""
    code, battle = run("kubik battle --json")
    prompt = (not code and json.loads(battle)["turn"]) or {"en": "kubik", "ru": "кубик"}[language]
    code, output = run(f"kubik play --seed {seed}", language, f"{line}\n")
    if code:
        sys.exit(f"{line}\n{output}")
    return f"{prompt}> {line}\n{output}"


def with_fresh_output(page: Path) -> str:
    language = "ru" if page.stem.endswith("-ru") else "en"

    def refreshed(block: re.Match[str]) -> str:
        kind, body = block.groups()
        if kind == "console":
            lines = re.findall(r"^\$ (.*)", body, re.MULTILINE)
            return "```console\n" + "".join(f"$ {x}\n{run(x, language)[1]}" for x in lines) + "```"
        if kind == "play":
            lines = enumerate(re.findall(r"^\w+> (.*)", body, re.MULTILINE))
            return "```play\n" + "".join(played(x, seed, language) for seed, x in lines) + "```"
        if kind == "toml" and (name := re.match(r"# (\S+\.toml)\n", body)):
            Path(name[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(name[1]).write_text(body, "utf-8")
        for line in body.splitlines() if kind == "sh" else ():
            if line.startswith("kubik ") and not re.search(
                "# (asks|спросит)|MESSAGE|СООБЩЕНИЕ", line
            ):
                code, output = run(line, language)
                if code:
                    sys.exit(f"{page.name}: {line}\n{output}")
        return block[0]

    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        return BLOCK.sub(refreshed, page.read_text("utf-8"))


def picture(line: str) -> str:
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        _code, output = run(line, FORCE_COLOR="1", TERM="xterm-256color")
    console = Console(record=True, width=80, file=io.StringIO())
    console.print(Text.from_ansi(output.rstrip()))
    svg = console.export_svg(title=line, unique_id="kubik")
    # The reader's own monospace font will do, and the picture then loads nothing.
    return re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)


def main() -> int:
    checking, stale = "--check" in sys.argv, False
    with tempfile.TemporaryDirectory() as cache:
        os.environ["KUBIK_CACHE"] = cache
        pages = {p: with_fresh_output(p) for p in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}
    pages[ROOT / "docs" / "commands.md"] = reference()
    if not checking:
        pages |= {ROOT / "docs" / f"{name}.svg": picture(line) for name, line in PICTURES.items()}
    for path, text in pages.items():
        if not checking:
            path.write_text(text, "utf-8", newline="\n")
        elif path.read_text("utf-8") != text:
            print(f"stale: {path.name}; run python .tools/manual.py")
            stale = True
    return stale


if __name__ == "__main__":
    sys.exit(main())
