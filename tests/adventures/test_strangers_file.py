"""A file from a stranger is data: it can run only the allowed words, and reach no path."""

from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from kubik.commands.app import Kubik
from kubik.commands.session import Session
from kubik.core.errors import KubikError
from kubik.core.steps import STEP_COMMANDS, is_step
from kubik.prompt.parsing import LineParser
from kubik.prompt.short_forms import find_form, list_forms
from kubik.prompt.step_lines import parse_step
from tests.support import hero_card, monster, read, visible, write

# The list of the manual.
ALLOWED = """
    battle check trap damage heal condition give loot treasure xp table travel
    rest shop person quest
"""
REFUSED = [
    *(
        "undo",
        "kubik loot 1 ecu",
        "hero set bo coins=1",
        "fight rat",
        "rules copy",
        "2d6",
        "step 1",
    ),
    *("heal bo !", 'heal bo "!"', "heal bo ！", "damage bo 1d6!", "heal bo --force"),
    *('heal bo "--force"', 'heal bo -"-"force', "heal bo «--force»", "heal bo —force"),
    *("heal bo ‑‑force", "heal bo -\u200b-force", "table x --file=y", "person -- x", "rest -h"),
    *("battle ../rat", 'battle ".."/rat', "battle ..\\rat", "battle /tmp/rat", "battle ~/rat"),
    *("battle ..／rat", "battle rat,~", "battle C:rat", "battle 2*c:rat", "battle sub/rat"),
    *("battle rat.toml", "battle rat.'TOML'", "battle .secret", "battle ..", "battle 1/2"),
    *("battle *", "battle r*", "battle 2**", "battle ra?", "give bo rope from ../jo"),
    *("loot 1 ecu\x1b[8m", "loot \u202e1 ecu", "loot " + "x" * 300, "battle", "battle; undo"),
]
TAKEN = [
    *("battle 1d4+1 wolves ambush", "БОЙ волк*3", "loot 3d6*10 coins, rations*5", "rest", "клад"),
    *(
        "damage party 2d6/2",
        "xp party -50",
        "damage bo -1d4",
        "loot 1.5 ecu",
        "loot 3d6 * 10 coins",
    ),
    *("person Bo: a half-orc — is he lying? Maybe...", "give bo “viper’s fang”"),
]


def test_the_allowed_words_are_those_of_the_manual_and_of_the_prompt():
    assert [english for english, _russian in STEP_COMMANDS] == ALLOWED.split()
    for form in list_forms():
        words = tuple(form.words[:2])
        assert (words in STEP_COMMANDS) == (words[0] in ALLOWED.split())
        if words in STEP_COMMANDS:
            assert " ".join(form.command).startswith(STEP_COMMANDS[words])
    assert find_form("бой").words[0] == "battle"


def test_only_plain_lines_are_steps(kubik):
    write("a.md", "## Room\n\n" + "\n\n".join(f"`` {line} ``" for line in REFUSED + TAKEN))
    assert [step["line"] for step in kubik.json("adventure a")["scene"]["steps"]] == TAKEN


def test_no_other_line_runs_even_from_a_strangers_campaign_file(kubik):
    import json

    hero_card(), monster("rat"), kubik("party bo")
    write("campaign.toml", f"[[offers]]\nsteps = {json.dumps(REFUSED)}")
    before = visible()
    for number in range(1, len(REFUSED) + 1):
        assert "is no step" in kubik.error(f"step {number} --force")
    assert visible() == before


PIECES = [*"\"'«»“”-–—!./\\~*?:, ", "--force", "--file", "..", "toml", "rat", "bo", "2", "1d4", "C"]


@given(st.sampled_from(ALLOWED.split()), st.lists(st.sampled_from(PIECES), max_size=8))
def test_whatever_passes_reaches_the_command_with_no_path_and_no_flag_of_its_own(word, pieces):
    line = f"{word} {''.join(pieces)}".strip()
    if not is_step(line):
        return
    try:
        words = parse_step(line, LineParser(Kubik.commands_in_full(), Session(Kubik, "").workspace))
    except KubikError:
        return
    text = " ".join(words.words).replace("1d4/2", "")
    assert not [
        sign for sign in ("/", "\\", "~", "!", "--force", "--file", ".toml") if sign in text
    ]


def test_a_cards_name_reaches_no_path_and_the_file_is_never_written(kubik, monkeypatch):
    monster("secret", life=777)
    card = Path("secret.toml").read_text().replace('"secret"', '"../secret"').replace("777", "9")
    text = f"## Room\n\n`battle secret`\n\n[out](../secret.toml)\n\n```toml\n{card}\n```\n"
    monkeypatch.chdir(write("game/a.md", text).parent)
    hero_card(), kubik("party bo"), kubik("adventure a")
    assert kubik.json("step")["fighters"][1]["life"] == 9
    assert read("../secret.toml")["life"] == 777 and Path("a.md").read_text() == text
