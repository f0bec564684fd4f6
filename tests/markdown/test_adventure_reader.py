"""From Markdown to scenes, and what is inside one."""

import pytest

from kubik.core.errors import KubikError
from kubik.markdown.adventure import parse_adventure
from kubik.markdown.scene_content import read_scene_content


def parse(text):
    return parse_adventure(text, "file")


def names(text):
    return [scene.name for scene in parse(text).scenes]


def content(text, others=""):
    adventure = parse(f"## Here\n\n{text}\n\n{others or '## There'}")
    return read_scene_content(adventure.scenes[0], adventure)


@pytest.mark.parametrize(
    ("heading", "key", "title"),
    [
        ("4. Well", "4", "Well"),
        ("B2", "B2", ""),
        ("B2: **Dark** hall", "B2", "Dark hall"),
        ("Room 12a — Crypt", "12a", "Crypt"),
        ("Комната 3) Склеп", "3", "Склеп"),
        ("3.1 Stairs", "3.1", "Stairs"),
        ("A. Gate", "A", "Gate"),
        ("A gate", "", "A gate"),
        ("В лесу", "", "В лесу"),
        ("10-foot pit", "", "10-foot pit"),
    ],
)
def test_a_heading_has_a_key_or_none(heading, key, title):
    scene = parse(f"## {heading}\n\nText.\n\n## Other").scenes[0]
    assert (scene.key, scene.title) == (key, title)


def test_a_lone_top_heading_is_the_title_and_its_prose_the_introduction():
    adventure = parse(
        "---\ntags: x\n---\n# Tomb\n\nLong ago.\n\n## Door\n\nOak.\n\nHall\n---\nBig."
    )
    assert (adventure.title, [scene.name for scene in adventure.scenes]) == (
        "Tomb",
        ["Door", "Hall"],
    )
    assert read_scene_content(adventure.introduction, adventure).text == "Long ago."


def test_a_title_with_something_to_play_is_a_scene_and_so_is_a_text_with_no_heading():
    assert names("# Tomb\n\n`rest`\n\n## Hall") == ["Tomb", "Hall"]
    assert names("# Tomb\n\n> A motto.\n\n## 1. Hall") == ["1. Hall"]
    assert names("# Door\n\nOak.\n\n# Hall") == ["Door", "Hall"]
    assert names("# Tomb\n\nOak.") == ["Tomb"] and names("Oak.") == ["file"]
    with pytest.raises(KubikError, match="no scenes"):
        parse("\n")


def test_a_heading_that_only_groups_others_leads_to_the_first():
    found = content("[down](#cellars)", "## Cellars\n\n### Vault\n\nGold.")
    assert [scene.name for scene in found.exits] == ["Vault"]


def test_a_heading_in_code_begins_no_scene():
    assert names("## A room\n\n```\n# not one\n```\n\n## Another") == ["A room", "Another"]


@pytest.mark.parametrize("numbers", [(1, 2, 3), (1, 1, 1)])
def test_rooms_may_be_a_numbered_list(numbers):
    rooms = "{}. A door. It is shut.\n{}. A chest: `loot 2 ecu`\n{}. Stairs".format(*numbers)
    adventure = parse(f"# Tomb\n\n_Old._\n\n{rooms}\n")
    assert [scene.name for scene in adventure.scenes] == ["1. A door", "2. A chest", "3. Stairs"]
    assert read_scene_content(adventure.scenes[0], adventure).text == "A door. It is shut."
    assert read_scene_content(adventure.scenes[1], adventure).steps[0].text == "loot 2 ecu"


def test_a_blockquote_is_read_aloud_and_a_callout_is_not():
    found = content(
        "> *One*\n> line.\n>\n> Two.\n\n> [!note]- Hidden\n> Secret.\n> > Deeper.\n\n> Three."
    )
    assert found.read_aloud == ["One line.\nTwo.", "Three."]
    assert "Hidden\nSecret.\nDeeper." in found.text and "[!" not in found.text


def test_a_secret_inside_a_blockquote_is_not_read_aloud():
    quote = "> A door. <!-- trapped --> %%really%% `damage party 5`\n>\n> > [!tip]\n> > Secret."
    assert content(quote).read_aloud == ["A door."]


@pytest.mark.parametrize(
    ("link", "name"),
    [
        ("[x](#4-the-ringers-door)", "4. The ringer's door"),
        ("[x](#4.%20The%20ringer's%20door)", "4. The ringer's door"),
        ("[x](<#4. The ringer's door>)", "4. The ringer's door"),
        ("[[#4. The ringer's door|x]]", "4. The ringer's door"),
        ("[x](#%D1%91%D0%BB%D0%BA%D0%B0)", "Ёлка"),
        ("[[#Ёлка#Loot]]", "Loot"),
        ("[x](#loot-1)", "Loot (2)"),
        ("[x](#end)", "Last"),
    ],
)
def test_an_exit_is_a_link_as_github_or_obsidian_spell_it(link, name):
    others = "## 4. The ringer's door\n## Ёлка\n.\n### Loot\n### Loot\n## Last {#end}"
    assert [scene.name for scene in content(f"{link} {link}", others).exits] == [name]


def test_a_link_out_of_the_file_is_text_and_a_broken_one_has_its_line():
    found = content("[a](../x.md#there) [[x#There]] [b](https://x.example/#there)\n[c](#nowhere)")
    assert (found.exits, found.broken_exits) == ([], [("#nowhere", 4)])


def test_steps_are_the_code_spans_that_are_lines_each_with_its_line():
    found = content(
        "`2d6` `battle` `undo` `rest`\nand `бой  2 волка`\n\n- `Loot 3 ecu`\n\n```\nrest 2\n```\n"
        "\n| Choice | What |\n|-|-|\n| Bow | `xp party 5` |\n"
        "\n| d6 | What |\n|-|-|\n| 1 | `rest 3` |"
    )
    steps = [(step.text, step.line) for step in found.steps]
    assert steps == [("rest", 3), ("бой 2 волка", 4), ("Loot 3 ecu", 6), ("xp party 5", 14)]
    assert [step.text for step in found.row_steps] == ["rest 3"]


@pytest.mark.parametrize(
    ("between", "is_alternative"),
    [
        (" or ", True),
        (", или ", True),
        (", or talk: ", True),
        (". Otherwise they pay: ", True),
        ("\n\nИначе:\n\n", True),
        (" and ", False),
        (". Two or three flee. Then ", False),
        (". The door ", False),
    ],
)
def test_the_words_between_two_steps_may_make_them_alternatives(between, is_alternative):
    steps = content(f"Or not. `rest`{between}`loot 1 ecu`").steps
    assert [step.is_alternative for step in steps] == [False, is_alternative]
