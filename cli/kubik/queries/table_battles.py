"""The battle that a table's result amounts to, if it names only monsters."""

import re

from kubik.core.errors import KubikError
from kubik.core.names import fold_name
from kubik.core.numerals import parse_whole
from kubik.core.steps import is_step, make_step
from kubik.workspace.sources import find_inflected_file
from kubik.workspace.workspace import Workspace

_LONGEST_TEXT = 200
_MOST_WORDS_IN_NAME = 3
_ASIDE = re.compile(r"\([^()]*\)")
_BETWEEN_GROUPS = re.compile(r"[,;+&]| (?:and|with|led by|plus|и|с|со|во главе с) ", re.I)
_COUNT_LAST = re.compile(r"(?P<name>.+?) ?(?:[*×]| [xх]|\() ?(?P<count>[0-9]+)\)?")
_COUNT_WORDS = {
    1: "a an one один одна одно",
    2: "two два две двое пара",
    3: "three три трое",
    4: "four четыре четверо",
    5: "five пять пятеро",
    6: "six шесть шестеро",
    7: "seven семь семеро",
    8: "eight восемь",
    9: "nine девять",
    10: "ten десять",
}


def make_battle_step(text: str, work: Workspace) -> str:
    """Returns the step for a text that names only monsters, such as `3 wolves and a bear`.

    For any other text it is empty.
    """
    if len(text) > _LONGEST_TEXT:
        return ""
    words = []
    for group in filter(str.strip, _BETWEEN_GROUPS.split(text.strip(" .!"))):
        count, name = _split_off_count(group.strip())
        if not _is_monster(name, work):
            # `goblin chief` would be two cards.
            name = name.replace(" ", "-")
            if not _is_monster(name, work):
                return ""
        if count:
            words.append(f"{count} {name}" if count > 1 else name)
    step = make_step("battle", " ".join(words))
    return step if words and is_step(step) else ""


def _split_off_count(group: str) -> tuple[int, str]:
    counted_last = _COUNT_LAST.fullmatch(group)
    if counted_last:
        return int(counted_last["count"]), counted_last["name"].lower()
    group = " ".join(_ASIDE.sub("", group).lower().split())
    first, _space, name = group.partition(" ")
    count = parse_whole(first.rstrip("x×х"))
    for number, spellings in _COUNT_WORDS.items():
        if fold_name(first) in spellings.split():
            count = number
    return (1, group) if count is None else (count, name)


def _is_monster(name: str, work: Workspace) -> bool:
    """Whether this is a monster's whole name, in any number and case. It is never a path."""
    words = name.replace("-", " ").replace("'", "").split()
    if not 0 < len(words) <= _MOST_WORDS_IN_NAME or not all(word.isalpha() for word in words):
        return False
    try:
        if not work.is_card_name(name, loosely=False) and not find_inflected_file(name, work.root):
            return False
        drafts = work.find_newcomers(name.split())
    except KubikError:
        return False
    from kubik.el5.character.card import Monster

    return len(drafts) == 1 and isinstance(drafts[0].card, Monster)
