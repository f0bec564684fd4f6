"""When a word of the prompt gives way to the name of a card, a fighter or a strike.

All words do, but for those of `reserved_words.toml`. So a new word takes no line from a name.
"""

import tomllib
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import Any

from kubik.core.errors import AmbiguousMove, BadMove, MalformedMove
from kubik.core.names import fold_name, has_name_prefix
from kubik.prompt.short_forms import ShortForm
from kubik.workspace.workspace import Workspace


@cache
def _read_reserved_words() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("reserved_words.toml").read_text("utf-8"))


@cache
def _list_first_words() -> set[str]:
    return {fold_name(word) for word in _read_reserved_words()["first"].split()}


def is_reserved(first_word: str) -> bool:
    """Whether a line that begins with this word is a command, whoever has such a name."""
    return fold_name(first_word) in _list_first_words()


def names_turn(words: list[str], work: Workspace) -> bool:
    """Whether a turn is waiting, and each of the words is a number or a name in it.

    The turn may be illegal or ambiguous: it is then refused, and no command runs in its place.
    """
    words = list(takewhile(lambda word: not word.startswith("--"), words))
    battle = work.battle()
    if not battle or battle.turn is None:
        return False
    refusal = _try_turn(words, work)
    if isinstance(refusal, AmbiguousMove):
        # Reading may have stopped at the first word.
        refusal = _try_turn(words[1:], work)
    return not isinstance(refusal, MalformedMove)


def _try_turn(words: list[str], work: Workspace) -> BadMove | None:
    """Returns why the words would be refused as the waiting turn, if they would."""
    from kubik.el5.combat.turn_words import parse_turn

    battle = work.battle()
    expanded: list[str] = []
    for word in words:
        expanded += work.tags_in(word) or [word]
    try:
        if battle and battle.turn is not None:
            parse_turn(battle.state, battle.turn, expanded, battle.list_candidates())
    except BadMove as refusal:
        return refusal
    return None


def yields_to_name(form: ShortForm, word: str, work: Workspace) -> bool:
    """Whether a word of the form's own, such as a flag's, must be read as a name in this line."""
    name = form.words[0]
    if (
        not is_reserved(name)
        or word.lower() in _read_reserved_words()["after"].get(name, "").split()
    ):
        return False
    if not {"cards", "fighters"} & set(form.tab):
        return False  # Tab offers no cards where the form takes none.
    if work.is_at_table(word) or work.is_card_name(word, loosely=True):
        return True
    return bool(form.turn) and _names_strike(word, work)


def _names_strike(word: str, work: Workspace) -> bool:
    battle = work.battle()
    if not battle or battle.turn is None:
        return False
    strikes = battle.state.fighters[battle.turn].profile.strikes
    return any(has_name_prefix(str(strike.name), word) for strike in strikes)
