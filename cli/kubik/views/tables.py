"""The rule tables, with the source of each value."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

from kubik.core.i18n import _, language
from kubik.storage.tables.table_files import SourcedValue
from kubik.views.plain import Part, paragraph, print_json

RUSSIAN_TITLES = {
    "el5/alignments": "мировоззрения",
    "el5/combat": "бой",
    "el5/conditions": "эффекты",
    "el5/levels": "уровни",
    "el5/money": "деньги",
    "el5/pools": "очки",
    "el5/preparing": "подготовка",
    "el5/travel": "путь",
    "el5/races": "расы",
    "el5/roles": "роли",
    "el5/shop": "лавка",
    "el5/skills": "навыки",
    "el5/spells": "заклинания",
    "el5/stats": "характеристики",
    "el5/tactics": "тактика",
    "el5/techniques": "приёмы",
    "el5/training": "обучение",
    "lost-worlds/berserker": "берсерк",
    "lost-worlds/fencer": "фехтовальщица",
    "lost-worlds/game": "игра",
    "lost-worlds/samurai": "самурай",
    "lost-worlds/spearman": "копейщик",
}


def _source_names() -> dict[str, str]:
    return {"printed": _("printed"), "derived": _("derived"), "fan": _("fan"), "house": _("house")}


def _dotted_key(value: SourcedValue) -> str:
    return ".".join(map(str, value.place))


def _format_value(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_format_value, value))
    if isinstance(value, bool):
        return str(value).lower()
    return str(value)


def _count_sources(values: Sequence[SourcedValue]) -> Counter[str]:
    return Counter(value.source for value in values)


def show_tables(tables: Mapping[str, Sequence[SourcedValue]]) -> None:
    """Prints a row for each table, with the number of its values from each source."""
    from kubik.views.terminal import make_table, show_blocks

    source_names = _source_names()
    rows = []
    for name, values in tables.items():
        title = RUSSIAN_TITLES.get(name, "") if language() == "ru" else ""
        by_source = _count_sources(values)
        counts = [by_source[source] for source in source_names]
        counts.append(len([value for value in values if value.yours]))
        rows.append([f"{name} {title}", *(str(count or "") for count in counts)])
    show_blocks(make_table((_("table"), *source_names.values(), _("yours")), rows, "<>>>>>"))
    paragraph(_("These count the values by source. To read a table, add its name."), "dim")


def show_values(name: str, values: Sequence[SourcedValue]) -> None:
    """Prints one table's values, each with its source."""
    from kubik.views.terminal import make_table, show_blocks

    source_names = _source_names()
    rows: list[list[Part]] = []
    for (key, source, yours), group in groupby(values, _row_key):
        label = _("house (yours)") if yours else source_names[source]
        text = " / ".join(_format_value(value.value) for value in group)
        rows.append([key, text, (label, "yellow" if source == "house" else "dim")])
    table = make_table((name, _("value"), _("source")), rows)
    key_column, _value_column, source_column = table.columns
    key_column.no_wrap = True
    source_column.no_wrap = True
    show_blocks(table)


def _row_key(value: SourcedValue) -> tuple[str, str, bool]:
    """Returns what the values of one row share. The spellings of one name stand in one row."""
    key = _dotted_key(value)
    if value.place[-1] in ("en", "ru", "also"):
        key = key.rpartition(".")[0]
    return key, value.source, value.yours


def print_tables_json(tables: Mapping[str, Sequence[SourcedValue]]) -> None:
    print_json({"tables": {name: _count_sources(values) for name, values in tables.items()}})


def print_values_json(name: str, values: Sequence[SourcedValue]) -> None:
    rows = [
        {"key": _dotted_key(each), "value": each.value, "source": each.source, "yours": each.yours}
        for each in values
    ]
    print_json({"table": name, "values": rows})
