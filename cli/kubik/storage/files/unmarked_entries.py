"""The entries that kubik wrote before it marked them, known by their words in either language.

These are the words of stored journals. They stay as they are when today's texts change.
"""

import re
from functools import cache

_LIST = r"[^.]+(?:\.[^ .][^.]*)*"
_CARD_CLAUSE = (
    r"(?:a check of |проверка \(|condition “|эффект «|roll “|бросок «|learns “|изучает «|forgets “"
    r"|забывает «|puts on |надевает «|takes off |снимает «|takes up |берёт в руки «|puts away "
    r"|убирает «|uses |применяет «|casts |творит заклинание «|“.+” has run out\.$"
    r"|rests$|отдыхает$|.*[0-9] → [-−]?[0-9])"
)
# The first that fits is the entry's kind.
_PATTERNS = {
    "undo": r"(?:Taken back|Отменено): (?P<command>.+)"
    r"|The last change is taken back\.|Последнее изменение отменено\.",
    "redo": r"(?:Done again|Возвращено): .+",
    "party": r"(?:The party|Отряд): (?P<names>.+)\.",
    "battle": r"(?:A battle|Бой): (?P<heroes>.+?) (?:against|×|против) (?P<foes>.+)\.",
    "summary": r"(?:The battle ends after|Бой длился) (?P<rounds>[0-9]{1,9}) (?:round|раунд)\w*\."
    rf"(?:.*? (?:Fallen|Потери): (?P<fallen>{_LIST})\.)?"
    rf"(?:.*? (?:Fled|Бегство): (?P<fled>{_LIST})\.)?.*",
    "loot": r"(?:Loot|Добыча): (?P<things>.+)\.",
    "turn": r"(?:Round|Раунд) [0-9]+ · (?P<turn>.+)|[^:]+ → [^:]+: [-+−0-9].*",
    "file": r".+ now has a card here: .+|.+: создана карточка .+"
    r"|(?:Saved to|Сохранено в|A new card:|Новая карточка:) .+\."
    r"|\S+ is (?:removed|put back)\.|Файл .+ (?:удалён|восстановлен)\."
    r"|(?:The hand edits of|Ручные правки из) .+\.|There is no party here\.|Отряда здесь нет\.",
    "card": rf"(?P<name>[^:]+): (?P<clauses>{_CARD_CLAUSE}.*)",
}
# The patterns would take long over a huge text.
_LONGEST_ENTRY = 3_000
# Every such entry has one of these signs, and most notes have none.
_HAS_SIGN = re.compile(r"[:·]|\.$")


@cache
def _compile_patterns() -> dict[str, re.Pattern[str]]:
    return {kind: re.compile(pattern) for kind, pattern in _PATTERNS.items()}


def recognise_entry(text: str) -> tuple[str, dict[str, str]]:
    """Returns the kind of an entry with no mark, and its parts. Any other text is a `note`."""
    if len(text) <= _LONGEST_ENTRY and _HAS_SIGN.search(text):
        for kind, pattern in _compile_patterns().items():
            parts = pattern.fullmatch(text)
            if parts:
                return kind, parts.groupdict("")
    return "note", {}
