"""What the prompt adds to an error: a wrong keyboard layout, and fixes in its own short words."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress

from kubik.core.errors import BadMove, KubikError, MalformedMove, UsageError, flatten
from kubik.core.i18n import _
from kubik.core.names import fold, shortened, suggestion
from kubik.el5.combat.turn_words import parse_turn
from kubik.prompt.short_forms import in_language, is_dice, short_forms
from kubik.workspace.open_battle import OpenBattle
from kubik.workspace.workspace import Workspace

_LATIN_KEYS = "`qwertyuiop[]asdfghjkl;'zxcvbnm,."
_RUSSIAN_KEYS = "ёйцукенгшщзхъфывапролджэячсмитьбю"
_OTHER_LAYOUT = str.maketrans(_LATIN_KEYS + _RUSSIAN_KEYS, _RUSSIAN_KEYS + _LATIN_KEYS)


def unknown_command(line: str, commands: Collection[str], battle: OpenBattle | None) -> UsageError:
    word = line.split()[0]
    over = battle and battle.turn is None
    return UsageError(
        _("There is no command “{name}”.", name=shortened(word)),
        fix=_in_other_layout(line, commands, None)
        or suggestion(word, [*(form.word for form in short_forms().values()), *commands])
        or (
            _("For the experience and the loot, type end.")
            if over
            else _("Type help for the short words.")
        ),
    )


def explain(
    error: KubikError, line: str, commands: Collection[str], workspace: Callable[[], Workspace]
) -> None:
    for each in flatten(error):
        each.fix = _in_short_words(str(each.fix))
    if isinstance(error, MalformedMove) and error.text:
        # A word that means nothing in a turn may have been meant as a command.
        words = (form.word for form in short_forms().values() if line.startswith(error.text))
        near = suggestion(error.text, words) * ("?" not in str(error.fix))
        layout = _in_other_layout(line, commands, workspace().battle())
        error.fix = layout or f"{near} {error.fix}".strip()


def _in_other_layout(line: str, commands: Collection[str], battle: OpenBattle | None) -> str:
    """A suggestion, if the same keys would have made sense in the other layout."""
    other = line.lower().translate(_OTHER_LAYOUT)
    first = other.split()[0]
    makes_sense = fold(first) in short_forms() or first in commands or is_dice(first)
    if battle and (me := battle.turn) is not None and not makes_sense:
        with suppress(BadMove):
            makes_sense = bool(parse_turn(battle.state, me, other.split(), battle.names()))
    hint = _(
        "The keyboard may be in the other layout. Did you mean “{line}”?", line=shortened(other)
    )
    return hint * (makes_sense and other != line.lower())


def _in_short_words(text: str) -> str:
    """A fix that suggests commands, as they would be typed here."""
    forms = [form for form in short_forms().values() if form.in_hints]
    words = {form.alone: form.word for form in forms if form.alone}
    words |= {" ".join(form.command): form.word for form in forms}
    for command in sorted(words, key=len, reverse=True):
        text = re.sub(rf"kubik {command}\b", words[command], text)
    for form in forms:
        for flag, spellings in form.flags.items():
            pattern = rf"(\b{form.word}(?: \w+)?) {flag.rstrip('=')}\b"
            text = re.sub(pattern, rf"\1 {in_language(spellings)}", text)
    overrule = (
        _("The game master may allow it with {flag}.", flag="--force"),
        _("To overrule it, end the line with “!”."),
    )
    return text.replace(*overrule).replace("--force", "!")
