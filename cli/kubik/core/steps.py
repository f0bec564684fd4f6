"""Which lines of the prompt a Markdown file may offer as steps.

A file may be a stranger's, so all that is not plainly allowed here is only text.
"""

import re
import unicodedata

from kubik.core.i18n import _, language
from kubik.core.names import fold_name, simplify_signs

# The words that a step may begin with, in English and Russian, and the command that each runs.
STEP_COMMANDS = {
    ("battle", "бой"): "battle",
    ("check", "проверка"): "roll",
    ("trap", "ловушка"): "trap",
    ("damage", "урон"): "hero damage",
    ("heal", "лечить"): "hero heal",
    ("condition", "эффект"): "hero condition",
    ("give", "дать"): "hero give",
    ("loot", "добыча"): "loot",
    ("treasure", "клад"): "treasure",
    ("xp", "опыт"): "advance",
    ("table", "таблица"): "table",
    ("travel", "путь"): "travel",
    ("rest", "отдых"): "hero rest",
    ("shop", "лавка"): "shop",
    ("person", "кто"): "person",
    ("quest", "задание"): "quest",
}
# With nothing after it, any other word is a mention of the command, and no line to run.
_WHOLE_BY_THEMSELVES = ("treasure", "travel", "rest", "shop", "person")
# After these comes free text, where a question mark is no wildcard.
_BEFORE_TEXT = ("person", "quest")
_LONGEST_STEP = 300

_QUOTES = re.compile("[\"']")
_FLAG = re.compile(r"--|(?<![^\s,])-(?![dкд][0-9%])[^\W\d]")
# A slash divides only in a word that is all dice, such as `2d6/2`.
_DIVIDED_DICE = re.compile(r"(?<!\S)\(?[0-9]*[dкд][0-9]+[-+*()0-9]*/[0-9]+(?![^\s,])")
_PATH = re.compile(
    r"""
    [/\\~]
    | \.[a-z]{2}                    # a file's ending, or a hidden file
    | (?<![^\s,*×])\.\.?(?![^\s,])  # a folder as one dot or two
    | (?<![^\s,*×])[a-z]:\S         # a drive of Windows
    """,
    re.VERBOSE,
)
# A star counts things, as in `goblin*6` and `3d6 * 10`. Any other would be a wildcard.
_COUNTING_STAR = re.compile(r"(?<=[\w)]) ?\* ?(?=[0-9(]|[dкд][0-9])|(?<=[0-9)]) ?\* ?(?=\w)")


def find_step_word(line: str) -> str:
    """Returns the allowed word that the line begins with, in English, or an empty text."""
    first = fold_name(line.partition(" ")[0])
    return next((words[0] for words in STEP_COMMANDS if first in words), "")


def make_step(word: str, rest: str) -> str:
    """Returns a line that begins with this English word, put in the user's language."""
    english, russian = next(words for words in STEP_COMMANDS if words[0] == word)
    return f"{russian if language() == 'ru' else english} {rest}"


def is_meant_as_step(line: str) -> bool:
    """Whether the line begins as a step does, whatever else it holds."""
    word = find_step_word(line)
    first, _space, rest = line.partition(" ")
    return bool(word) and first.isalpha() and (bool(rest) or word in _WHOLE_BY_THEMSELVES)


def is_step(line: str) -> bool:
    return is_meant_as_step(line) and not find_step_objection(line)


def find_step_objection(line: str) -> str:
    """Returns what a line holds that no step may, as a sentence, or an empty text.

    Quotes and lookalike signs hide nothing, since the line is judged without them.
    """
    if len(line) > _LONGEST_STEP:
        return _("A step has at most {n} characters.", n=_LONGEST_STEP)
    if any(unicodedata.category(sign).startswith("C") for sign in line):
        return _("A step may hold no invisible characters.")
    bare = " ".join(_QUOTES.sub("", simplify_signs(line)).lower().split())
    if "!" in bare:
        return _("A step may hold no “!”.")
    if _FLAG.search(bare):
        return _("A step may hold no flag.")
    has_wildcard = "*" in _COUNTING_STAR.sub("", bare)
    if "?" in bare and find_step_word(line) not in _BEFORE_TEXT:
        has_wildcard = True
    if has_wildcard or _PATH.search(_DIVIDED_DICE.sub("", bare)):
        return _("A step may hold no path.")
    return ""


def is_command_of_step(words: list[str], line: str) -> bool:
    """Whether the words of a command are one that the line's first word is there to run."""
    for spellings, command in STEP_COMMANDS.items():
        if spellings[0] == find_step_word(line):
            return words[: len(command.split())] == command.split()
    return False
