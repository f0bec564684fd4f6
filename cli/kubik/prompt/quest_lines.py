"""Reading a line such as `quest The bell 10 ecu 200 xp: it is in the crypt`."""

import re

from kubik.core.names import fold_name
from kubik.prompt.entry_lines import cut_quoted_name, cut_real_flags, join_command, read_correction
from kubik.prompt.short_forms import ShortForm, find_key, short_forms
from kubik.queries.campaign_entries import ANY_PART, find_entry
from kubik.storage.files import CAMPAIGN
from kubik.workspace.workspace import Workspace

_REAL_FLAGS = (
    *("--coins", "--xp", "--note", "--done", "--failed"),
    *("--erase", "--rename", "--forget"),
)
_STATUS_FLAGS = ("--done", "--failed")
_COLON = re.compile(r":(?:\s+|$)")
# A number that is negative or a roll is taken too, for the command to refuse. So is `1 000`.
_NUMBER = r"(?P<number>[-−]?(?:[0-9]+ (?=0))?[0-9](?:\S*[0-9])?)"
_ENDS_WITH_UNIT = re.compile(rf"(?<!\S){_NUMBER}\s*(?P<unit>[^0-9]+)$")
_ENDS_WITH_LABEL = re.compile(rf"(?<!\S)(?P<unit>\w+) {_NUMBER}$")


def read_quest_line(line: str, work: Workspace) -> list[str]:
    """Returns the words for `kubik quest`: the name, and flags for all that follows it."""
    form = short_forms()["quest"]
    line, real_flags = cut_real_flags(line, _REAL_FLAGS)
    if any(fold_name(quest.name) == fold_name(line) for quest in work.load(CAMPAIGN).quests):
        return join_command([line], real_flags)
    quoted, rest = cut_quoted_name(line)
    if quoted.endswith(":"):
        quoted, rest = quoted.rstrip(":"), f": {rest}"
    head, note = [*_COLON.split(rest, maxsplit=1), ""][:2]
    name, flags = _cut_correction(head, quoted, form, work)
    if not flags:
        name, flags = _cut_terms(head, form, work)
    if note:
        leftover, terms = _cut_terms(note, form, work)
        flags += [f"--note={note}"] if leftover else terms
    return join_command([f"{quoted} {name}".strip()], [*flags, *real_flags])


def _cut_correction(
    text: str, quoted: str, form: ShortForm, work: Workspace
) -> tuple[str, list[str]]:
    """Returns the words before a correction, and its flag, if they name a known quest."""
    words = text.split()
    for at in range(len(words)):
        flags = read_correction(" ".join(words[at:]), form)
        name = " ".join(words[:at])
        is_last_word = at == len(words) - 1
        if not flags or not (name or quoted):
            continue
        if quoted or is_last_word or find_entry(name, work.load(CAMPAIGN).quests, ANY_PART):
            return name, flags
    return text, []


def _cut_terms(text: str, form: ShortForm, work: Workspace) -> tuple[str, list[str]]:
    """Returns the text without the reward and the outcome at its end, and their flags."""
    flags: list[str] = []
    sums: list[str] = []
    while True:
        start, _space, last_word = text.rpartition(" ")
        amount = _ENDS_WITH_UNIT.search(text)
        experience = amount or _ENDS_WITH_LABEL.search(text)
        if find_key(form.flags, last_word) in _STATUS_FLAGS:
            flags.insert(0, find_key(form.flags, last_word))
            text = start
        elif experience and find_key(form.units, experience["unit"]):
            flags.insert(0, f"--xp={experience['number']}")
            text = text[: experience.start()]
        elif amount and work.library.el5.vocabularies["coin"].get_inflected(amount["unit"]):
            sums.insert(0, amount.group())
            text = text[: amount.start()]
        else:
            break
        text = _drop_joints(text, form)
    if sums:
        flags.insert(0, f"--coins={' '.join(sums)}")
    return text, flags


def _drop_joints(text: str, form: ShortForm) -> str:
    """Returns the text without the comma, the dash or the words such as "for" at its end."""
    words = text.split()
    while words and (words[-1].lower() in form.skips or not fold_name(words[-1])):
        words.pop()
    return " ".join(words).rstrip(",")
