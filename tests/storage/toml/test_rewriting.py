"""What a person wrote in a battle's file or a record stays when kubik saves it again."""

import re
import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kubik.storage.toml import rewriting
from kubik.storage.toml.rewriting import rewrite_toml
from kubik.storage.toml.writer import format_toml
from tests.support import Terminal, read, write

BATTLE = Path("current-battle.toml")

PLAIN = st.integers(0, 3) | st.sampled_from(["a", "b # c"])
TABLES = st.recursive(
    st.dictionaries(st.sampled_from(["name", "x"]), PLAIN | st.lists(PLAIN, max_size=3)),
    lambda inner: st.dictionaries(
        st.sampled_from(["name", "x", "y"]), PLAIN | inner | st.lists(inner, max_size=3)
    ),
    max_leaves=8,
)


def comment_every_line(text):
    lines = (f"# note {n}a\n{line} # note {n}b\n" for n, line in enumerate(text.splitlines()))
    return "".join(lines)


def find_notes(text):
    return re.findall(r"# note \w+", text)


@pytest.mark.slow
@given(TABLES, TABLES)
def test_any_values_can_follow_any_others_and_no_comment_is_lost(old, new):
    before = comment_every_line(format_toml({"format": 1, **old}))
    after = rewrite_toml(before.encode(), format_toml({"format": 1, **new})).decode()
    assert tomllib.loads(after) == {"format": 1, **new}
    assert sorted(find_notes(after)) == sorted(find_notes(before))


def test_comments_stay_by_their_values():
    old = """\
format = 1
life = 9  # hurt
moves = [
    50,  # bold
]

[[timers]]
# from the trap
name = "stunned"

[[timers]]
name = "poisoned"
rounds = 3  # spider

[clock]
now = 1
"""
    values = tomllib.loads(old) | {"life": 7, "moves": [50, 36, 8]}
    values["timers"] = [{"name": "poisoned", "rounds": 2}]
    new = rewrite_toml(old.encode(), format_toml(values)).decode()
    assert "life = 7  # hurt\n" in new and "    50,  # bold\n    36, 8,\n" in new
    assert '# from the trap\n[[timers]]\nname = "poisoned"\nrounds = 2  # spider\n' in new


def test_a_file_that_no_longer_reads_still_gives_its_comments():
    new = rewrite_toml(b"# top\nformat = oops # mine\n", "# kubik's\nformat = 1\n")
    assert new == b"# top\nformat = 1\n# mine\n"


@pytest.mark.parametrize(
    ("heading", "line_end", "encoding"),
    [("kubik's", "\n", "cp1251"), ("kubik's", "\r\n", "utf-8"), ("mine", "\n", "utf-8")],
)
def test_a_file_with_only_a_heading_keeps_it_and_its_form(heading, line_end, encoding):
    def format_as_saved(life):
        return f'# {heading}\nname = "Самурай"\nlife = {life}\n'.replace("\n", line_end)

    fresh = format_toml({"name": "Самурай", "life": 2}, "kubik's")
    assert rewrite_toml(format_as_saved(1).encode(encoding), fresh) == format_as_saved(2).encode(
        encoding
    )


def fight_on(kubik):
    kubik("hero condition ragna poisoned --rounds 2")
    kubik("battle add goblin")
    kubik.play(*["pass"] * 6)


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_battle_with_comments_goes_on_as_one_without(kubik, monkeypatch, encoding):
    for folder in ("plain", "commented"):
        Path(folder).mkdir()
        with monkeypatch.context() as patch:
            patch.chdir(folder)
            kubik("party ragna pip")
            kubik("battle start goblin --manual --seed 1")
            if folder == "commented":
                before = comment_every_line(BATTLE.read_text("utf-8"))
                write(BATTLE, before.replace("\n", "\r\n").encode(encoding))
            fight_on(kubik)
    after = ("commented" / BATTLE).read_bytes().decode(encoding)
    assert tomllib.loads(after) == read("plain" / BATTLE) != tomllib.loads(before)
    assert find_notes(after) == find_notes(before)
    assert after.count("\n") == after.count("\r\n")


def test_a_battle_that_nobody_wrote_in_is_saved_without_the_editor(kubik, monkeypatch):
    monkeypatch.delattr(rewriting, "Text")
    kubik("party ragna pip")
    kubik("battle start goblin --manual --seed 1")
    fight_on(kubik)
    assert len(read(BATTLE)["fighters"]) == 4


@pytest.mark.parametrize(
    ("begin", "more"),
    [
        ("samurai samurai --moves 50 --moves 58", "--moves 36 --moves 20"),
        ("ragna orc --moves attack --seed 1", "--moves attack,attack --seed 1"),
    ],
)
def test_a_record_that_is_resumed_keeps_its_comments(kubik, begin, more):
    kubik(f"duel {begin} --record fight")
    before = comment_every_line(Path("fight.toml").read_text("utf-8"))
    write("fight.toml", before)
    kubik(f"duel --script fight {more} --record copy")
    kubik(f"duel --script fight {more} --record fight --force")
    assert read("fight.toml") == read("copy.toml") != tomllib.loads(before)
    assert find_notes(Path("fight.toml").read_text("utf-8")) == find_notes(before)


def test_a_script_keeps_its_comments_and_another_fight_replaces_them(kubik):
    fighter = '[[fighters]]\ncard = "samurai"\nmoves = [{}] # note {}\n'
    write("fight.toml", fighter.format(50, "one") + fighter.format(58, "two"))
    kubik("duel --script fight --record fight --force")
    assert "moves = [50] # note one\n" in Path("fight.toml").read_text("utf-8")
    assert read("fight.toml")["outcome"]["rounds"] == 1
    kubik("duel samurai samurai --seed 1 --record fight --force")
    assert not find_notes(Path("fight.toml").read_text("utf-8"))


def test_a_live_fight_keeps_the_comments_of_its_record(kubik):
    kubik("duel samurai samurai --moves 56 --moves 56,8 --record fight")
    write("fight.toml", Path("fight.toml").read_bytes() + b"# note mine\n")
    terminal = Terminal("duel --script fight --record fight --force --player human")
    terminal.answer("Samurai, your move", "8")
    terminal.until("Samurai, your move")
    terminal.child.sendeof()
    terminal.finish()
    assert read("fight.toml")["outcome"]["rounds"] == 2
    assert find_notes(Path("fight.toml").read_text("utf-8")) == ["# note mine"]
