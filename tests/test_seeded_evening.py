"""A seed gives the same evening on every Python.

Of a seeded generator, Python promises to keep only the sequence of `random()`. The computer's
players and the prompt also call `choice`, `choices` and `getrandbits`, and Pythons differ in how
they add up floats.

`seeded_evening.txt` is what kubik prints on Python 3.11. There `$ kubik` begins a command,
`>` begins a line typed into it, and all else is output.
"""

from pathlib import Path

import pytest

EVENING = Path(__file__).with_name("seeded_evening.txt")
COMMAND = "$ kubik "
TYPED = "> "


def read_commands(transcript):
    """Lists each command of a transcript with the lines that are typed into it."""
    commands = []
    for line in transcript.splitlines():
        if line.startswith(COMMAND):
            typed = []
            commands.append((line.removeprefix(COMMAND), typed))
        elif line.startswith(TYPED):
            typed.append(line.removeprefix(TYPED))
    return commands


@pytest.mark.slow
def test_a_seeded_evening_goes_as_it_was_recorded(kubik):
    recorded = EVENING.read_text("utf-8")
    played = []
    for command, typed in read_commands(recorded):
        result = kubik.run(command, "".join(f"{line}\n" for line in typed))
        assert result.exit_code == 0, result.output
        played.append(COMMAND + command)
        played.extend(TYPED + line for line in typed)
        played.extend(result.output.splitlines())
    assert played == recorded.splitlines()
