"""From a short form and the words after it to the words of a command."""

import re
from itertools import takewhile

from kubik.core.errors import UsageError
from kubik.core.i18n import _
from kubik.prompt.precedence import yields_to_name
from kubik.prompt.short_forms import SLOT, ShortForm, find_key
from kubik.prompt.slots import SlotMatcher, SlotValues, is_amount
from kubik.prompt.splitting import is_dice
from kubik.workspace.workspace import Workspace

_WORDS_BEFORE_OWNER = ("for", "to", "для")
# In a turn these stand before a target.
_WORDS_BEFORE_HOLDER = ("into", "в")
_MOST_WORDS_IN_NAME = 3


def expand_form(form: ShortForm, words: list[str], work: Workspace) -> list[str]:
    """Returns the command that a form stands for. `words` are those after the form's own."""
    phrase = _match_phrase(form, words, work)
    if phrase:
        return phrase
    subcommand = find_key(form.subcommands, words[0]) if words else ""
    if subcommand:
        words = [subcommand, *words[1:]]
    ordered = _put_owner_first(form, _put_source_first(form, words, work), work)
    plain, flags = _separate_flags(form, ordered, work)
    if form.alone and not plain:
        return _replace_flags(form.alone.split(), flags)
    if form.by_name:
        named_roll = _match_named_roll(plain, flags, work)
        if named_roll:
            return [*fill_slots(form.by_name, named_roll, form), *flags]
    if form.turn and _is_turn(plain, work):
        if plain[:1] == words[:1] and _begins_with_name(plain, work):
            words = words[1:]
        rest = [word for word in words if not _is_skipped(form, word, work)]
        return fill_slots(form.turn, {"rest": rest}, form)
    values = SlotMatcher(form, work).match_words(plain)
    return [*fill_slots(_drop_overridden_flags(form.runs, flags), values, form), *flags]


def _drop_overridden_flags(template: str, flags: list[str]) -> str:
    """Returns the template without a fixed `--flag=value` for which another value is given."""
    given = tuple(flag.partition("=")[0] + "=" for flag in flags)
    parts = template.split()
    return " ".join(part for part in parts if SLOT.search(part) or not part.startswith(given))


def _match_phrase(form: ShortForm, words: list[str], work: Workspace) -> list[str]:
    """Returns the command for which all the words, but for real flags, are a phrase, if any."""
    plain = list(takewhile(lambda word: not word.startswith("--"), words))
    command = find_key(form.phrases, " ".join(plain))
    if not command or yields_to_name(form, plain[0], work):
        return []
    return [*command.split(), *words[len(plain) :]]


def _replace_flags(command: list[str], flags: list[str]) -> list[str]:
    """Adds the flags to a command, in place of its own of the same names."""
    given = {flag.partition("=")[0] for flag in flags}
    kept = [word for word in command if word.partition("=")[0] not in given]
    return [*kept, *flags]


def _put_source_first(form: ShortForm, words: list[str], work: Workspace) -> list[str]:
    """Turns `mira rope from stash` into `stash mira rope`, by the form's `owner_words`.

    A line that begins with all the cards that the form needs stays as it is.
    """
    needed = len({"giver", "cards"} & set(form.slots))
    marks = [at for at, word in enumerate(words) if word.lower() in form.owner_words]
    if not marks or all(work.is_at_table(word) for word in words[:needed]):
        return words
    for at in marks:
        after = words[at + 1 :]
        length = _measure_card_name(after, work)
        if length:
            return [" ".join(after[:length]).rstrip(","), *words[:at], *after[length:]]
    return words


def _put_owner_first(form: ShortForm, words: list[str], work: Workspace) -> list[str]:
    """Turns `rope for sam` into `sam rope`."""
    if "cards" not in form.slots or len(words) < 3:
        return words
    *thing, preposition, owner = words
    prepositions = _WORDS_BEFORE_OWNER if form.turn else _WORDS_BEFORE_OWNER + _WORDS_BEFORE_HOLDER
    if preposition.lower() not in prepositions:
        return words
    if work.is_at_table(owner) and not work.is_at_table(thing[0]):
        return [owner, *thing]
    return words


def _match_named_roll(words: list[str], flags: list[str], work: Workspace) -> SlotValues | None:
    """Finds a roll's name and its owner: by default whoever acts now, or else the party."""
    has_owner = any(flag.startswith("--hero") for flag in flags)
    if not words or has_owner or is_dice(words[0]) or not words[0][:1].isalpha():
        return None
    if _begins_with_name(words, work):
        return {"cards": words[:1], "words": words[1:]}
    battle = work.battle()
    if battle and battle.turn is not None:
        from kubik.dice.named_rolls import find_named_roll

        seat = battle.seats[battle.turn]
        # Then a name at the end is a target, and only a label.
        if find_named_roll(" ".join(words), seat.draft.card.rolls):
            return {"cards": [seat.entry.tag], "words": words}
    if len(words) > 1 and work.is_at_table(words[-1]):
        return {"cards": words[-1:], "words": words[:-1]}
    return {"words": words} if work.has_party() else None


def _is_turn(words: list[str], work: Workspace) -> bool:
    """Whether the words are a turn: in a battle, unless they begin with another fighter's name."""
    battle = work.battle()
    if not battle or battle.turn is None:
        return False
    if not _begins_with_name(words, work):
        return True
    return work.find(work.expand_one_name(words[0]), own=True) is battle.seats[battle.turn].draft


def _begins_with_name(words: list[str], work: Workspace) -> bool:
    return len(words) > 1 and work.is_at_table(words[0])


def _separate_flags(
    form: ShortForm, words: list[str], work: Workspace
) -> tuple[list[str], list[str]]:
    """Returns the words for the slots, and the flags: the form's, and all from a real one on."""
    plain: list[str] = []
    flags: list[str] = []
    is_in_value = False
    remaining = list(words)
    while remaining and not re.match("--[a-z]", remaining[0]):
        measured = _match_measured_flag(form, remaining, work)
        if measured:
            flags.append(measured)
            is_in_value = False
            del remaining[:2]
            continue
        word = remaining.pop(0)
        flag = find_key(form.flags, word)
        name_length = _measure_card_name(remaining, work) if flag in form.card_flags else 0
        if flag in form.card_flags and not name_length:
            flag = ""
        if flag and not yields_to_name(form, word, work):
            flags.append(flag + " ".join(remaining[:name_length]).rstrip(","))
            del remaining[:name_length]
            is_in_value = flags[-1].endswith("=")
        elif is_in_value:
            flags[-1] += word if flags[-1].endswith("=") else f" {word}"
        elif not _is_skipped(form, word, work) or work.find_file(word):
            plain.append(word)
    return plain, flags + remaining


def _measure_card_name(words: list[str], work: Workspace) -> int:
    """Returns how many of the first words name somebody at the table: as many as do, or none."""
    for length in range(min(_MOST_WORDS_IN_NAME, len(words)), 0, -1):
        if work.is_at_table(" ".join(words[:length])):
            return length
    return 0


def _match_measured_flag(form: ShortForm, words: list[str], work: Workspace) -> str:
    """Returns the flag that the first two words make, such as `2 days` or `damage 3d6`, if any."""
    if len(words) < 2:
        return ""
    first, second = (word.rstrip(",") for word in words[:2])
    label = find_key(form.labels, first)
    if label and is_amount(second) and not yields_to_name(form, first, work):
        return f"{label}={second}"
    unit = find_key(form.units, second)
    if not unit or not is_amount(first):
        return ""
    # In `dexterity 12 damage 3d6` the word belongs to the amount after it.
    is_label = find_key(form.labels, second) and len(words) > 2 and is_amount(words[2].rstrip(","))
    return "" if is_label else f"{unit}={first}"


def _is_skipped(form: ShortForm, word: str, work: Workspace) -> bool:
    return word.lower() in form.skips and not yields_to_name(form, word, work)


def fill_slots(template: str, values: SlotValues, form: ShortForm) -> list[str]:
    """Returns a template's words with the values in its slots. A missing one is an error."""
    words = []
    for part in template.split():
        slot = SLOT.search(part)
        if not slot:
            words.append(part)
            continue
        name = slot["name"]
        given = values.get(name)
        if not given and slot["default"]:
            given = [slot["default"]]
        if not given:
            if not slot["optional"]:
                raise UsageError(_("{name} is missing.", name=_name_slot(name)), fix=form.usage)
        elif name in ("rest", "words"):
            words += given
        else:
            separator = "," if name in ("cards", "numbers") else " "
            words.append(part.replace(slot.group(), separator.join(given)))
    return words


def _name_slot(slot: str) -> str:
    """Returns what an error calls a slot."""
    if slot in ("giver", "cards"):
        return _("CARD")
    if slot in ("number", "count", "amount", "dice", "money"):
        return _("a number")
    return _("TEXT") if slot == "text" else _("NAME")
