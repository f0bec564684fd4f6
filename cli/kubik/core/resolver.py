"""Who is meant by a word. The order of precedence for fighters is written here.

A word is tried against all the candidates one rank at a time, and the first rank that anybody
fits decides. `workspace/finding.py` puts files and ready-made cards among these ranks.

A word that has found somebody in a release must go on finding them, so a new rank goes last.
"""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from kubik.core.errors import AmbiguousMove, KubikError, MalformedMove
from kubik.core.fields import BaseCard, replace_card_name
from kubik.core.i18n import _
from kubik.core.names import (
    fold_name,
    has_name_prefix,
    is_case_of,
    is_case_of_part,
    join_alternatives,
    shorten_text,
    stem_name,
    suggest_name,
)

T = TypeVar("T")
Meaning_co = TypeVar("Meaning_co", covariant=True)
# A shorter word in the other alphabet is more likely a tag typed in the wrong keyboard layout.
_SHORTEST_TRANSLATED_START = 3


class Candidate(NamedTuple, Generic[Meaning_co]):
    """Something that a word may mean, with its spellings. An empty spelling fits no word.

    `shown` is its name in the user's language, and `name` the one that files hold. A fighter who
    has fallen is not `active`, and gives way to the others when a word is not a whole name.
    """

    meaning: Meaning_co
    shown: str
    name: str = ""
    russian: str = ""
    tag: str = ""
    aliases: Sequence[str] = ()
    active: bool = True


class Handle(NamedTuple):
    """What a fighter answers to besides their name."""

    tag: str = ""
    aliases: Sequence[str] = ()


NO_HANDLE = Handle()


class Rank(NamedTuple):
    """One way for a word to fit. If several fit, it is ambiguous, unless the `first_wins`.

    A rank that goes `by_stem` cannot tell Иван from Иванов, so of several it keeps those of whom
    the word is a true case.
    """

    fits: Callable[[Candidate[Any], str], bool]
    first_wins: bool = False
    active_only: bool = False
    by_stem: bool = False


def _is_among(text: str, *spellings: str) -> bool:
    wanted = fold_name(text)
    return any(spelling and fold_name(spelling) == wanted for spelling in spellings)


def _is_whole_spelling(candidate: Candidate[Any], text: str) -> bool:
    return _is_among(text, candidate.tag, candidate.name, candidate.shown, *candidate.aliases)


def _is_start_in_any_language(candidate: Candidate[Any], text: str) -> bool:
    first_word, _space, _rest = fold_name(text).partition(" ")
    if len(first_word) < _SHORTEST_TRANSLATED_START:
        return False
    return has_name_prefix(candidate.name, text) or has_name_prefix(candidate.russian, text)


def _is_form_in_any_language(candidate: Candidate[Any], text: str) -> bool:
    names = (candidate.name, candidate.russian)
    return any(name and stem_name(name) == stem_name(text) for name in names)


def _list_names(candidate: Candidate[Any]) -> tuple[str, ...]:
    return (candidate.shown, candidate.name, candidate.russian)


def _is_case_of_name(candidate: Candidate[Any], text: str) -> bool:
    return any(is_case_of(text, name) for name in _list_names(candidate))


def _is_case_in_any_language(candidate: Candidate[Any], text: str) -> bool:
    return any(is_case_of_part(text, name) for name in _list_names(candidate))


TAG = Rank(lambda each, text: _is_among(text, each.tag), first_wins=True)
EXACT_NAME = Rank(lambda each, text: text.strip() == each.name, first_wins=True)
NAME = Rank(lambda each, text: _is_among(text, each.name, each.shown), first_wins=True)
ALIAS = Rank(lambda each, text: _is_among(text, *each.aliases), first_wins=True)
# Only for candidates whose meaning is their place in the fight, from 0.
PLACE = Rank(lambda each, text: text.strip() == str(each.meaning + 1))
WHOLE_SPELLING = Rank(_is_whole_spelling)
# The whole name in another number or Russian case.
FORM = Rank(lambda each, text: stem_name(text) == stem_name(each.shown), by_stem=True)
START = Rank(lambda each, text: has_name_prefix(each.shown, text))
ACTIVE_FORM = FORM._replace(active_only=True)
ACTIVE_START = START._replace(active_only=True)
TRANSLATED_NAME = Rank(lambda each, text: _is_among(text, each.name, each.russian))
TRANSLATED_FORM = Rank(_is_form_in_any_language, active_only=True, by_stem=True)
TRANSLATED_START = Rank(_is_start_in_any_language, active_only=True)
# The cases that a stem misses, such as «Андрея» and «Пса».
CASE = Rank(lambda each, text: is_case_of(text, each.shown))
CASE_OF_WORDS = Rank(lambda each, text: is_case_of_part(text, each.shown))
ACTIVE_CASE = CASE._replace(active_only=True)
ACTIVE_CASE_OF_WORDS = CASE_OF_WORDS._replace(active_only=True)
TRANSLATED_CASE = Rank(_is_case_in_any_language, active_only=True)

WHOLE_RANKS = (TAG, NAME, ALIAS)
PARTIAL_RANKS = (ACTIVE_FORM, ACTIVE_START, FORM, START)
TRANSLATED_RANKS = (TRANSLATED_NAME, TRANSLATED_FORM, TRANSLATED_START)
CASE_RANKS = (ACTIVE_CASE, ACTIVE_CASE_OF_WORDS, CASE, CASE_OF_WORDS)
LAST_RANKS = (*TRANSLATED_RANKS, *CASE_RANKS, TRANSLATED_CASE)

BATTLE_ORDER = (*WHOLE_RANKS, *PARTIAL_RANKS, *LAST_RANKS)
# Scripts and records hold names and places, so in a duel those come before a tag.
DUEL_ORDER = (EXACT_NAME, NAME, PLACE, *BATTLE_ORDER)
# In a turn strikes compete with the fighters, and a blow must not go astray: so all whole
# spellings are one rank, and the fallen need a whole one. LAST_TURN_RANKS follow.
TURN_ORDER = (WHOLE_SPELLING, ACTIVE_FORM, ACTIVE_START)
LAST_TURN_RANKS = (*TRANSLATED_RANKS, ACTIVE_CASE, ACTIVE_CASE_OF_WORDS, TRANSLATED_CASE)


def match_candidates(
    text: str, candidates: Sequence[Candidate[T]], order: Sequence[Rank]
) -> list[Candidate[T]]:
    """Returns those who fit the first rank that anybody fits."""
    for rank in order:
        eligible = [each for each in candidates if each.active or not rank.active_only]
        fitting = [each for each in eligible if rank.fits(each, text)]
        if rank.by_stem and len(fitting) > 1:
            fitting = _keep_true_cases(text, fitting)
        if fitting:
            return fitting[:1] if rank.first_wins else fitting
    return []


def _keep_true_cases(text: str, fitting: list[Candidate[T]]) -> list[Candidate[T]]:
    """Returns those whose very name the text is, or else a case of it, or else all of them."""
    named = [each for each in fitting if _is_among(text, *_list_names(each))]
    return named or [each for each in fitting if _is_case_of_name(each, text)] or fitting


def resolve_name(
    text: str, candidates: Sequence[Candidate[T]], order: Sequence[Rank], error: type[KubikError]
) -> T | None:
    """Returns what the text means, or None. Raises that kind of `error` if it is ambiguous."""
    fitting = match_candidates(text, candidates, order)
    if len(fitting) > 1:
        raise ambiguous_name_error(text, fitting, error)
    return fitting[0].meaning if fitting else None


def find_duelist(text: str, fighters: Sequence[Candidate[int]]) -> int:
    """Returns the place of the fighter whom a duel's move or flag names, or raises."""
    place = resolve_name(text, fighters, DUEL_ORDER, AmbiguousMove)
    if place is None:
        raise unknown_name_error(text, fighters, MalformedMove)
    return place


def describe_candidate(candidate: Candidate[T]) -> str:
    """Returns the name to show, with the tag if there is one."""
    return f"{candidate.shown} ({candidate.tag})" if candidate.tag else candidate.shown


def ambiguous_name_error(
    text: str, fitting: Sequence[Candidate[T]], error: type[KubikError]
) -> KubikError:
    """Returns the error that lists what the text can mean."""
    readings = join_alternatives([describe_candidate(each) for each in fitting])
    cause = _("“{text}” can mean {readings}.", text=text.strip(), readings=readings)
    if any(each.tag for each in fitting):
        return error(cause, fix=_("Type a little more of the name, or the tag."))
    return error(cause, fix=_("Type a little more of the name."))


def unknown_name_error(
    text: str, fighters: Sequence[Candidate[T]], error: type[KubikError]
) -> KubikError:
    """Returns the error for a name that fits nobody. It offers the nearest name, or else all."""
    fix = suggest_name(text, [each.shown for each in fighters])
    if not fix:
        fix = _("Choose from: {choices}.", choices=", ".join(map(describe_candidate, fighters)))
    cause = _("Nobody in this fight is called “{name}”.", name=shorten_text(text.strip()))
    return error(cause, fix=fix)


def make_candidate(
    meaning: T, name: str, card: BaseCard, handle: Handle = NO_HANDLE, active: bool = True
) -> Candidate[T]:
    """Returns the candidate for somebody with this card, who goes by `name` in the fight."""
    russian = replace_card_name(name, card.name, card.name_ru or card.name)
    return Candidate(
        meaning, card.shown_as(name), name, russian, handle.tag, handle.aliases, active
    )


def make_handles(tags: Sequence[str], file_names: Sequence[str]) -> list[Handle]:
    """Returns each fighter's tag and aliases: `g1` for the tag `g`, and a file's unshared name."""
    stems = [file_name.removesuffix(".toml") for file_name in file_names]
    handles = []
    for tag, stem in zip(tags, stems, strict=True):
        aliases = []
        if tag.isalpha():
            aliases.append(f"{tag}1")
        if stems.count(stem) == 1:
            aliases.append(stem)
        handles.append(Handle(tag, aliases))
    return handles
