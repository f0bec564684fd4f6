"""The prompt's guesses at a line that means nothing: a slip in a word, or the wrong layout."""

from collections.abc import Collection

from kubik.core.advice import Advice, join_advice
from kubik.core.errors import BadMove, MalformedMove, UsageError
from kubik.core.i18n import _
from kubik.core.names import shorten_text, suggest_name
from kubik.core.resolver import BATTLE_ORDER, match_candidates
from kubik.el5.combat.turn_words import parse_turn
from kubik.prompt.short_forms import find_form, list_forms
from kubik.prompt.splitting import is_dice
from kubik.views.play import battle_over_hint, help_word_hint
from kubik.workspace.open_battle import OpenBattle

_LATIN_KEYS = "`qwertyuiop[]asdfghjkl;'zxcvbnm,."
_RUSSIAN_KEYS = "ёйцукенгшщзхъфывапролджэячсмитьбю"
_OTHER_LAYOUT = str.maketrans(_LATIN_KEYS + _RUSSIAN_KEYS, _RUSSIAN_KEYS + _LATIN_KEYS)


def unknown_command_error(
    line: str, commands: Collection[str], battle: OpenBattle | None
) -> UsageError:
    """Returns the error for a line that is no command, when no turn is waiting."""
    word = line.split()[0]
    if (
        battle
        and battle.turn is None
        and match_candidates(word, battle.list_candidates(), BATTLE_ORDER)
    ):
        return UsageError(_("The battle is over."), fix=battle_over_hint())
    known = [*(form.word for form in list_forms()), *commands]
    fix = _suggest_other_layout(line, commands, None) or suggest_name(word, known)
    if not fix:
        fix = battle_over_hint() if battle and battle.turn is None else help_word_hint()
    return UsageError(_("There is no command “{name}”.", name=shorten_text(word)), fix=fix)


def extend_turn_fix(
    error: MalformedMove, line: str, commands: Collection[str], battle: OpenBattle | None
) -> str | Advice:
    """Returns the fix for a word that means nothing in a turn, and may have been a command."""
    layout = _suggest_other_layout(line, commands, battle)
    if layout:
        return layout
    # If the word is near one of the turn's own, the fix offers that already.
    if not line.startswith(error.text) or _is_near_turn_word(error.text, battle):
        return error.fix
    return join_advice(suggest_name(error.text, [form.word for form in list_forms()]), error.fix)


def _is_near_turn_word(word: str, battle: OpenBattle | None) -> bool:
    if not battle or battle.turn is None:
        return False
    names = [str(strike.name) for strike in battle.state.usable(battle.turn)]
    names += [fighter.shown for fighter in battle.state.fighters]
    names += [form.word for form in list_forms() if form.is_turn]
    return bool(suggest_name(word, names))


def _suggest_other_layout(line: str, commands: Collection[str], battle: OpenBattle | None) -> str:
    """Returns a suggestion if the same keys would have made sense in the other layout."""
    other = line.lower().translate(_OTHER_LAYOUT)
    if other == line.lower() or not _makes_sense(other, commands, battle):
        return ""
    return _(
        "The keyboard may be in the other layout. Did you mean “{line}”?", line=shorten_text(other)
    )


def _makes_sense(line: str, commands: Collection[str], battle: OpenBattle | None) -> bool:
    words = line.split()
    if find_form(words[0]) or words[0] in commands or is_dice(words[0]):
        return True
    if not battle or battle.turn is None:
        return False
    try:
        parse_turn(battle.state, battle.turn, words, battle.list_candidates())
    except BadMove:
        return False
    return True
