"""A chat's code fence is passed over, and nothing of the card is taken for one."""

import pytest

from tests.support import hero_card, write

MAP = "```\nX marks the spot\n```"
TABLE_OF_SEVERAL_LINES = 'items = [{\n  name = "rope",\n  count = 3,\n}]'
FLAWS = {
    "a table of several lines": lambda text: text,
    "curly quotes": lambda text: text.replace('"human"', "“human”"),
    "a chat's fence": lambda text: f"It's here:\n```toml\n{text}```\nsee you\n",
    "half a fence": lambda text: f"```toml\n{text}",
}


def count_ropes(kubik):
    return kubik.json("hero show bo")["card"]["items"][0]["count"]


@pytest.mark.parametrize("flaw", FLAWS)
@pytest.mark.parametrize("quotes", ['"""', "'''"])
@pytest.mark.parametrize("text", [MAP, MAP.replace("`", "~"), "```"])
def test_a_fence_inside_a_string_is_part_of_the_string(kubik, text, quotes, flaw):
    path = hero_card(top=f"rolls.map = {quotes}\n{text}\n{quotes}\n{TABLE_OF_SEVERAL_LINES}")
    saved = FLAWS[flaw](path.read_text())
    write(path, saved)
    assert (count_ropes(kubik), kubik.json("hero show bo")["card"]["rolls"]) == (3, {"map": text})
    kubik("hero drop bo rope")
    assert path.read_text("utf-8") == saved.replace("count = 3", "count = 2")


def test_keys_written_below_a_chats_fence_count(kubik):
    path = hero_card()
    write(path, f"[file]\n```\n{path.read_text()}```\n\n[[items]]\nname = 'rope'\ncount = 3\n")
    assert count_ropes(kubik) == 3
    kubik("hero drop bo rope")
    assert count_ropes(kubik) == 2


def test_a_fenced_item_pasted_into_a_card_counts_and_so_does_the_card(kubik):
    hero_card(more="```toml\n[[items]]\nname = 'rope'\ncount = 3\n```")
    assert count_ropes(kubik) == 3
