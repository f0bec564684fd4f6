"""Reading a line such as `person Old Prokhor the elder, lame`: where its name ends."""

import re
from collections.abc import Sequence

from kubik.prompt.entry_lines import cut_quoted_name, cut_real_flags, join_command, read_correction
from kubik.prompt.short_forms import short_forms
from kubik.queries.campaign_entries import count_name_words
from kubik.storage.files import CAMPAIGN
from kubik.storage.files.campaign import Person
from kubik.workspace.workspace import Workspace

_REAL_FLAGS = ("--erase", "--rename", "--forget", "--seed")
_MOST_WORDS_IN_NAME = 4
_DASH_BEFORE_TEXT = re.compile(r"^[-–—]\s+")


def read_person_line(line: str, work: Workspace) -> list[str]:
    """Returns the words for `kubik person`. A name in quotes gets the colon that makes it exact."""
    line, flags = cut_real_flags(line, _REAL_FLAGS)
    name, text = cut_quoted_name(line)
    has_colon = name.endswith(":")
    if name:
        name = name.rstrip(",:") + ":"
    elif line:
        words = line.split()
        count = _measure_name(words, work.load(CAMPAIGN).people)
        name, text = " ".join(words[:count]), " ".join(words[count:])
        has_colon = name.endswith(":")
    correction = [] if has_colon else read_correction(text, short_forms()["person"])
    if correction:
        return join_command([name], [*correction, *flags])
    return join_command([name, _DASH_BEFORE_TEXT.sub("", text)], flags)


def _measure_name(words: list[str], people: Sequence[Person]) -> int:
    """Returns how many of the first words are the name.

    A known name is whole, unless capitalised words go on from it to a colon. A new one ends with
    its capitalised words, or, if it begins with a small letter, at a colon.
    """
    capitalised = _count_capitalised(words)
    if words[capitalised - 1].endswith(":"):
        return capitalised
    known = count_name_words(words, people)
    if known:
        return known
    if words[0][0].islower():
        for count, word in enumerate(words[:_MOST_WORDS_IN_NAME], 1):
            if word.endswith(":"):
                return count
            if word.endswith(","):
                break
    return capitalised


def _count_capitalised(words: list[str]) -> int:
    """Counts the first word and the capitalised ones after it, up to a comma or a colon."""
    count = 1
    for word in words[1:_MOST_WORDS_IN_NAME]:
        is_capitalised = len(word) > 1 and word[0].isupper()
        if words[count - 1].endswith((",", ":")) or not is_capitalised:
            break
        count += 1
    return count
