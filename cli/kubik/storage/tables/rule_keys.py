"""Finding one value of the tables by its key, as a person types that."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from kubik.core.advice import advise, suggest_command
from kubik.core.errors import UsageError
from kubik.core.i18n import _
from kubik.core.names import (
    Name,
    fold_name,
    join_alternatives,
    shorten_text,
    stem_name,
    suggest_name,
)
from kubik.storage.tables.house_rules import TableData, get_subtable, index_keys_by_spelling
from kubik.storage.tables.table_files import Tables

_MOST_LISTED = 8


class RuleKey(NamedTuple):
    """A `place` in a `table`, by the keys that the table itself has."""

    table: str
    place: tuple[str, ...]

    @property
    def dotted(self) -> str:
        """The key in full, as it can be typed: `combat.to_hit.base`."""
        return ".".join((self.table.partition("/")[2], *self.place))

    def read_value(self, tables: Tables) -> Any:
        """Returns what stands at this place, or None if nothing does."""
        data = tables.read_data(self.table) if self.table in tables.names() else {}
        for step in self.place[:-1]:
            data = get_subtable(data, step)
        return data.get(self.place[-1])


# The rules that game masters change most, each with a name in both languages.
COMMON_RULES = {
    RuleKey("el5/combat", ("share_experience",)): Name(
        "share_experience", "делить опыт", ("общий опыт", "опыт поровну")
    ),
    RuleKey("el5/combat", ("hero_reward",)): Name("hero_reward", "опыт за героя"),
    RuleKey("el5/combat", ("to_hit", "unhittable")): Name("unhittable", "неуязвимость"),
    RuleKey("el5/combat", ("flight", "need")): Name("flight.need", "бегство", ("побег",)),
    RuleKey("el5/combat", ("flight", "reward_percent")): Name(
        "flight.reward_percent", "опыт за беглеца"
    ),
    RuleKey("el5/combat", ("defence",)): Name("defence", "защита", ("defense",)),
    RuleKey("el5/combat", ("cantrip", "allowed")): Name("cantrip.allowed", "щелчок", ("cantrip",)),
    RuleKey("el5/levels", ("formula",)): Name("formula", "уровни по формуле"),
    RuleKey("el5/money", ("sale_percent",)): Name("sale_percent", "процент продажи", ("продажа",)),
    RuleKey("el5/money", ("starting_coins",)): Name("starting_coins", "начальные деньги"),
    RuleKey("el5/pools", ("life", "rest")): Name("life.rest", "лечение за ночь"),
    RuleKey("el5/pools", ("crystals", "rest")): Name("crystals.rest", "кристаллы за ночь"),
    RuleKey("el5/training", ("unit_fee",)): Name("unit_fee", "плата за навык"),
    RuleKey("el5/training", ("spell_fee",)): Name("spell_fee", "плата за заклинание"),
}
_MOST_WORDS_IN_NAME = 3


def split_off_key(
    words: Sequence[str], tables: Tables, titles: Mapping[str, str]
) -> tuple[RuleKey, Sequence[str]]:
    """Returns the rule that the first words name, and the words after them.

    `titles` are other names for the tables.
    """
    for count in range(min(_MOST_WORDS_IN_NAME, len(words)), 0, -1):
        common = _find_common_rule(" ".join(words[:count]))
        if common:
            return common, words[count:]
    return _find_rule(words[0], tables, titles), words[1:]


def _find_common_rule(text: str) -> RuleKey | None:
    for key, name in COMMON_RULES.items():
        if stem_name(text) in map(stem_name, name.spellings):
            return key
    return None


def _find_rule(text: str, tables: Tables, titles: Mapping[str, str]) -> RuleKey:
    """Returns the one value whose key ends with these dotted steps. A whole key comes first."""
    steps = text.split(".")
    found = list(_follow_from_table(steps, tables, titles))
    if not found:
        for table in tables.names():
            places = _find_endings(steps, tables.read_data(table), ())
            found += [RuleKey(table, place) for place in places]
        shortest = [key for key in found if len(key.place) == len(steps)]
        found = shortest or found
    if not found:
        listing = advise(_("See the list: {command}"), command=suggest_command("rules", "set"))
        raise UsageError(
            _("There is no rule “{name}”.", name=shorten_text(text)),
            fix=suggest_name(text, COMMON_RULES.values()) or listing,
        )
    if len(found) > 1:
        readings = join_alternatives(_shorten_list([key.dotted for key in found]))
        raise UsageError(_("“{text}” can mean {readings}.", text=text, readings=readings))
    _require_single_value(found[0], tables)
    return found[0]


def _require_single_value(key: RuleKey, tables: Tables) -> None:
    value = key.read_value(tables)
    if isinstance(value, dict):
        choices = ", ".join(_shorten_list([f"{key.dotted}.{inner}" for inner in value]))
        raise UsageError(
            _("“{name}” holds several values.", name=key.dotted),
            fix=_("Choose from: {choices}.", choices=choices),
        )


def _shorten_list(texts: list[str]) -> list[str]:
    return texts if len(texts) <= _MOST_LISTED else [*texts[:_MOST_LISTED], "…"]


def _follow_from_table(
    steps: Sequence[str], tables: Tables, titles: Mapping[str, str]
) -> Iterator[RuleKey]:
    """Yields the key if its first step is a table. Its last may be one that the entry lacks."""
    if len(steps) < 2 or not steps[-1]:
        return
    for table in tables.names():
        names = (table, table.partition("/")[2], titles.get(table, table))
        if fold_name(steps[0]) not in map(fold_name, names):
            continue
        data = tables.read_data(table)
        place = _follow_steps(steps[1:], data)
        parent = _follow_steps(steps[1:-1], data)
        if place is not None:
            yield RuleKey(table, place)
        elif parent and isinstance(RuleKey(table, parent).read_value(tables), dict):
            yield RuleKey(table, (*parent, steps[-1].lower()))


def _follow_steps(steps: Sequence[str], data: TableData) -> tuple[str, ...] | None:
    """Returns the table's own keys for the steps, or None if they lead nowhere."""
    place = []
    for step in steps:
        key = index_keys_by_spelling(data).get(fold_name(step))
        if key is None:
            return None
        place.append(key)
        data = get_subtable(data, key)
    return tuple(place)


def _find_endings(
    steps: Sequence[str], data: TableData, above: tuple[str, ...]
) -> Iterator[tuple[str, ...]]:
    """Yields each place, at any depth, whose last keys are these steps."""
    place = _follow_steps(steps, data)
    if place:
        yield (*above, *place)
    for key, inner in data.items():
        if isinstance(inner, dict):
            yield from _find_endings(steps, inner, (*above, key))
