"""The rule tables, with the source of each value."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

from kubik.core.i18n import _, language
from kubik.storage.tables.table_files import Value
from kubik.views.plain import Part, paragraph, print_json

RUSSIAN_TITLES = {
    "el5/alignments": "мировоззрения",
    "el5/combat": "бой",
    "el5/conditions": "эффекты",
    "el5/levels": "уровни",
    "el5/money": "деньги",
    "el5/pools": "очки",
    "el5/preparing": "подготовка",
    "el5/races": "расы",
    "el5/roles": "роли",
    "el5/shop": "лавка",
    "el5/skills": "навыки",
    "el5/spells": "заклинания",
    "el5/stats": "характеристики",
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


def _key(value: Value) -> str:
    return ".".join(map(str, value.place))


def _reads(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_reads, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def show_tables(tables: Mapping[str, Sequence[Value]]) -> None:
    from kubik.views.terminal import show, table

    sources, rows = _source_names(), []
    for name, values in tables.items():
        counts = Counter(value.source for value in values)
        title = RUSSIAN_TITLES.get(name, "") if language() == "ru" else ""
        yours = sum(value.yours for value in values)
        rows.append(
            [f"{name} {title}", *(str(n or "") for n in (*map(counts.__getitem__, sources), yours))]
        )
    show(table((_("table"), *sources.values(), _("yours")), rows, "<>>>>>"))
    paragraph(_("These count the values by source. To read a table: kubik rules show races"), "dim")


def show_values(name: str, values: Sequence[Value]) -> None:
    from kubik.views.terminal import show, table

    sources = _source_names()
    rows: list[list[Part]] = []
    # The spellings of one name stand in one row.
    for (key, source, yours), group in groupby(values, _row_of):
        label = _("house (yours)") if yours else sources[source]
        text = " / ".join(_reads(value.value) for value in group)
        rows.append([key, text, (label, "yellow" if source == "house" else "dim")])
    grid = table((name, _("value"), _("source")), rows)
    grid.columns[0].no_wrap = grid.columns[2].no_wrap = True
    show(grid)


def _row_of(value: Value) -> tuple[str, str, bool]:
    spelling = value.place[-1] in ("en", "ru", "also")
    return _key(value).rpartition(".")[0] if spelling else _key(value), value.source, value.yours


def print_tables_json(tables: Mapping[str, Sequence[Value]]) -> None:
    print_json(
        {"tables": {name: Counter(v.source for v in values) for name, values in tables.items()}}
    )


def print_values_json(name: str, values: Sequence[Value]) -> None:
    rows = [
        {"key": _key(v), "value": v.value, "source": v.source, "yours": v.yours} for v in values
    ]
    print_json({"table": name, "values": rows})
