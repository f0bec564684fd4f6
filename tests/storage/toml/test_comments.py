"""Every word that a player wrote stays, and stays with what it was written about."""

import re
from collections import Counter
from difflib import SequenceMatcher
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kubik.storage.toml import outline
from tests.support import RULES, hero_card, read, write

HEAD = 'game = "el5"\nname = "Bo"\nrace = "human"\nrole = "warrior"\ncoins = 500\n'
STATS = "stats = { " + ", ".join(f"{stat} = 10" for stat in RULES.stats.names) + " }\n"
HELMET = '# Cursed\n[[items]]\nname = "helmet" # a gift\nnote = "hums"\n'
TORCH = '# From grandfather\n[[items]]\nname = "torch"\n'
LIFE = "# Wounded\n[life]\nbase = 90\n"


def write_card(*sections):
    return write("bo.toml", "\n".join((HEAD + STATS, *sections)))


def read_sections(path="bo.toml"):
    return [f"{each.strip()}\n" for each in Path(path).read_text("utf-8").split("\n\n")[1:]]


def test_a_dropped_thing_takes_its_comments_and_no_others(kubik):
    write_card(HELMET, TORCH, LIFE)
    kubik("hero drop bo helmet")
    assert read_sections() == [TORCH, LIFE]


def test_a_new_thing_goes_after_the_last_and_parts_no_table_from_its_comment(kubik):
    write_card(HELMET, TORCH, LIFE)
    kubik("hero buy bo rope")
    helmet, torch, rope, life = read_sections()
    assert (helmet, torch, life) == (HELMET, TORCH, LIFE)
    assert rope.startswith('[[items]]\nname = "rope"')


def test_things_on_both_sides_of_another_table_stay_there(kubik):
    write_card(HELMET, LIFE, TORCH)
    kubik("hero damage bo 5")
    assert read_sections() == [HELMET, LIFE + "current = 85\n", TORCH]


@pytest.mark.parametrize("items", ["", 'items = ["rope"]', 'items = [\n  "rope", # old\n]'])
def test_a_gift_brings_its_comments_and_its_own_keys(kubik, items):
    write_card(HELMET + "# and glows\n[items.history]\nfound = 2020-05-01 # in May\n", TORCH, LIFE)
    hero_card("Jo", top=items)
    kubik("hero give jo helmet --from bo")
    assert read_sections() == [TORCH, LIFE]
    helmet = read("jo.toml")["items"][-1]
    assert (helmet["note"], str(helmet["history"]["found"])) == ("hums", "2020-05-01")
    kubik("hero give bo helmet --from jo")
    assert "#" not in Path("jo.toml").read_text().replace("# old", "")
    _torch, back, _life = read_sections()
    assert sorted(re.findall("#.*", back)) == ["# Cursed", "# a gift", "# and glows", "# in May"]


def test_a_gift_that_joins_a_stack_adds_its_words_to_it_once(kubik):
    write_card(HELMET + "count = 3\n", LIFE)
    hero_card("Jo", more='# Mine\n[[items]]\nname = "helmet"\nnote = "dented"')
    kubik("hero give jo helmet --from bo")
    kubik("hero give jo helmet --from bo")
    assert read_sections() == [HELMET + "count = 1\n", LIFE]
    assert (
        Path("jo.toml")
        .read_text()
        .endswith(
            '# Mine\n# Cursed\n# note = "hums"\n[[items]]\nname = "helmet" # a gift\n'
            'note = "dented"\ncount = 3\n'
        )
    )


def test_of_two_like_things_the_one_that_goes_takes_its_own_comment(kubik):
    second = TORCH.replace("grandfather", "the inn")
    write_card(TORCH, second, LIFE)
    kubik("hero drop bo torch")
    assert read_sections() == [second, LIFE]


def test_a_member_of_the_party_leaves_with_their_comment(kubik):
    hero_card()
    hero_card("Jo")
    write("party.toml", 'members = [\n  # late\n  "bo.toml",\n  "jo.toml" # the host\n]\n')
    kubik("party --remove bo")
    kubik("party --add pip")
    assert (
        Path("party.toml").read_text() == 'members = [\n  "jo.toml", # the host\n  "pip.toml"\n]\n'
    )


def test_the_work_grows_in_step_with_the_card(kubik, monkeypatch):
    """A change outlines the text a few times, whatever its length, and diffs no long lists."""
    write_card(*(f'# {n}\n[[items]]\nname = "pebble {n}"\nkind = "gear"\n' for n in range(300)))
    calls = Counter()
    build_outline = outline.Outline.__init__
    set_sequences = SequenceMatcher.set_seqs

    def count_outline(self, text):
        calls["outlines"] += 1
        build_outline(self, text)

    def count_lines(self, old, new):
        calls["lines"] += len(old)
        set_sequences(self, old, new)

    monkeypatch.setattr(outline.Outline, "__init__", count_outline)
    monkeypatch.setattr(SequenceMatcher, "set_seqs", count_lines)
    kubik("hero buy bo rope")
    kubik("hero drop bo 'pebble 150'")
    assert 0 < calls["outlines"] < 8
    assert calls["lines"] < 8


# Each comment names its owner, so a card can be checked for strays.
THINGS = ("helmet", "torch", "rope")


@st.composite
def cards(draw):
    """Draws the text of one hero, in any layout."""
    serial = iter(range(1000))

    def draw_comment(owner, before, after=""):
        comment = f"{before}# {owner} {next(serial)}{after}"
        return comment if draw(st.booleans()) else ""

    def draw_line(owner, text, indent=""):
        return draw_comment(owner, indent, "\n") + indent + text + draw_comment(owner, " ") + "\n"

    def draw_pairs(owner, keys, prefix=""):
        return "".join(draw_line(owner, f"{prefix}{key} = {value}") for key, value in keys.items())

    def format_inline(keys):
        return "{ " + ", ".join(f"{key} = {value}" for key, value in keys.items()) + " }"

    top = [draw_line("top", text) for text in (*HEAD.splitlines(), STATS.strip())]
    below = []
    for name, keys in (("life", {"base": 90, "current": 80}), ("skills", {"sword": 2})):
        match draw(st.sampled_from(("section", "dotted", "inline"))):
            case "section":
                below.append(draw_line(name, f"[ {name} ]") + draw_pairs(name, keys))
            case "dotted":
                top.append(draw_pairs(name, keys, f'"{name}" . '))
            case _:
                top.append(draw_line(name, f"{name} = {format_inline(keys)}"))
    items = {id: {"name": f'"{id}"', "note": f"'''{id} # [x]'''"} for id in THINGS}
    if draw(st.booleans()):
        commas = [",", ",", draw(st.sampled_from((",", "")))]
        rows = (
            draw_line(id, format_inline(items[id]) + c, "  ")
            for id, c in zip(items, commas, strict=True)
        )
        top.append(f"items = [\n{''.join(rows)}]\n")
    else:
        for id, keys in items.items():
            bonus = draw_line(id, "[items.bonus]") + draw_pairs(id, {"luck": 0})
            section = draw_line(id, "[[items]]") + draw_pairs(id, keys)
            if draw(st.booleans()):
                section += bonus
            below.append(section)
    gap = draw(st.sampled_from(("", "\n", "\n# free\n\n")))
    return "".join(draw(st.permutations(top))) + gap + gap.join(draw(st.permutations(below)))


# What a change may alter in a line: any value but a name, and a comma or spaces at its end.
CHANGEABLE_END = r"(?<!name) = .*|,\s*$| *$"


def locate_comments(text):
    """Returns each comment that has an owner, with the start of the line it stands on or above."""
    found = {}
    waiting = []
    without_notes = re.sub("'''.*?'''", "", text)
    for row in without_notes.splitlines():
        code, sign, comment = row.partition("#")
        if sign and "free" not in comment:
            waiting.append(comment.strip())
        if code.strip():
            found |= dict.fromkeys(waiting, re.sub(CHANGEABLE_END, "", code))
            waiting = []
    return found


def list_rows(text):
    return [row for row in text.splitlines() if row]


def is_subsequence(some, rows):
    """Whether all of `some` are among the rows, in the same order."""
    remaining = iter(rows)
    return all(row in remaining for row in some)


CHANGES = {
    "hero damage bo 5": (1, None),
    "hero learn bo sword --cost 0": (1, None),
    "hero learn bo axe --cost 0": (1, None),
    "hero equip bo helmet": (1, None),
    "hero buy bo torch": (2, None),
    "hero buy bo shovel": (2, None),
    "hero condition bo poisoned": (0, None),
    "hero set bo crystals.current=1 effects.luck=1": (0, None),
    **{f"hero drop bo {id}": (0, id) for id in THINGS},
    **{f"hero give jo {id} --from bo": (0, id) for id in THINGS},
}


@pytest.mark.slow
@settings(max_examples=150)
@given(cards(), st.sampled_from(sorted(CHANGES)))
def test_a_change_alters_only_its_own_lines_in_any_layout(kubik, text, change):
    """`CHANGES` has how many old lines may be rewritten, and the thing that leaves."""
    most_rewritten, leaving = CHANGES[change]
    path = write("bo.toml", text)
    hero_card("Jo")
    kubik(change)
    after = path.read_text()
    comments = locate_comments(text)
    staying = {comment: at for comment, at in comments.items() if comment.split()[0] != leaving}
    assert locate_comments(after) == staying
    assert after.count("# free") == text.count("# free")
    if "give" in change:
        brought = locate_comments(Path("jo.toml").read_text())
        assert brought.keys() == comments.keys() - staying.keys()
        assert read("jo.toml")["items"][0]["note"] == f"{leaving} # [x]"
    old = list_rows(text)
    new = list_rows(after)
    if leaving:
        assert is_subsequence(new, old)
        assert leaving not in after
    else:
        rewritten = Counter(old) - Counter(new)
        assert rewritten.total() <= most_rewritten
        assert is_subsequence([row for row in old if row not in rewritten], new)
