import json
import os
import shlex

import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

from kubik.commands.app import app

# As the program does before it loads numpy.
os.environ.setdefault("OMP_NUM_THREADS", "1")
# Without bytecode, each process that a test starts would compile the program again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


class Kubik:
    """Runs commands in this process. An error that is not kubik's own fails the test."""

    def run(self, line, input=None):
        words = shlex.split(line) if isinstance(line, str) else [str(word) for word in line]
        return CliRunner().invoke(app, words, input, catch_exceptions=False)

    def __call__(self, line):
        """The output of a command that must succeed."""
        result = self.run(line)
        assert result.exit_code == 0, result.output
        return result.stdout

    def json(self, line):
        return json.loads(self(f"{line} --json" if isinstance(line, str) else [*line, "--json"]))

    def play(self, *lines, code=0, flags=""):
        """All that the prompt says to these lines."""
        result = self.run(f"{flags} play --seed 1", "".join(f"{line}\n" for line in lines))
        assert result.exit_code == code, result.output
        return result.output

    def error(self, line, code=1):
        """The message of a command that must fail with this exit code, with / in its paths."""
        result = self.run(line)
        assert result.exit_code == code, result.output
        return result.stderr.replace(os.sep, "/")


@pytest.fixture
def kubik():
    return Kubik()


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, tmp_path_factory, monkeypatch):
    """Every test starts in an empty folder, in English, at 80 columns, with no house rules."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KUBIK_LANG", "en")
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("KUBIK_CACHE", str(tmp_path_factory.mktemp("cache")))
    for name in ("KUBIK_RULES", "FORCE_COLOR", "NO_COLOR", "LANGUAGE"):
        monkeypatch.delenv(name, raising=False)
