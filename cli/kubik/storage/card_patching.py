"""Changing a card's text in the places where its values changed, and nowhere else."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass
from difflib import SequenceMatcher
from functools import reduce
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, InlineTable

from kubik.errors import KubikError, flatten
from kubik.fields import BaseCard
from kubik.i18n import _
from kubik.storage.cards import Loaded, parse_card, read_card
from kubik.storage.library import Library
from kubik.storage.schema import Place, dotted, dump, key_of
from kubik.storage.text import Text


def edited(loaded: Loaded, card: BaseCard, library: Library) -> bytes:
    """The card's file with the new values. It is read back and compared before it is trusted."""
    source = loaded.source
    if card == loaded.card:
        return source.text.raw
    try:
        # Whatever a command has computed must be a valid card, within all limits.
        expected = parse_card(dump(card), library, source.label).card
    except KubikError as error:
        flatten(error)[-1].fix = _("The card was not changed.")
        raise
    for place in loaded.parsed.ignored:
        if "items" not in place and _at(loaded.card, place) != _at(card, place):
            raise KubikError(
                _("kubik would write here, but the card holds something else under this key."),
                fix=_("Rename or remove it."),
                file=source.label,
                key=dotted(place),
            )
    # A new table reads best as a section, but among dotted keys only an inline one fits.
    for inline in (False, True):
        with suppress(TOMLKitError, KubikError):
            document = tomlkit.parse(source.text.content)
            _Editor(loaded.parsed.spellings, inline).table(document, loaded.card, card, ())
            raw = source.text.rewritten(document.as_string())
            if read_card(source._replace(text=Text(raw, source.label)), library).card == expected:
                return raw
    raise KubikError(
        _("This change cannot be written into the card's layout, so nothing was changed."),
        fix=_("Give each table of the card one [section], or make the change by hand."),
        file=source.label,
    )


def _at(card: BaseCard, place: Place) -> Any:
    return reduce(getattr, map(str, place), card)


def _entries(value: Any) -> dict[str, Any] | None:
    if is_dataclass(value):
        return {key_of(field.name): getattr(value, field.name) for field in fields(value)}
    return dict(value) if isinstance(value, Mapping) else None


def _inline(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    table = tomlkit.inline_table()
    table.update({key: _inline(value) for key, value in data.items()})
    return table


class _Editor:
    def __init__(self, spellings: Mapping[Place, str], inline: bool) -> None:
        self.spellings = spellings
        self.inline = inline

    def table(self, node: Any, old: Any, new: Any, place: Place) -> None:
        before, after = _entries(old) or {}, _entries(new) or {}
        for key in before | after:
            if before.get(key) != after.get(key):
                self._entry(node, key, before.get(key), after.get(key), (*place, key))

    def _entry(self, node: Any, key: str, old: Any, new: Any, place: Place) -> None:
        written = self.spellings.get(place, key)
        present = node.get(written)
        if new is None:
            node.pop(written, None)
        elif isinstance(present, dict) and _entries(new) is not None:
            self.table(present, old, new, place)
        elif isinstance(present, list) and new and is_dataclass(new[0]):
            self._records(present, old, new, place)
        elif isinstance(present, list) and not isinstance(present, AoT):
            _edit_list(present, old, new)
        elif isinstance(present, AoT):
            del node[written]
        else:
            # A table that replaces a plain value stays on that value's line.
            on_one_line = present is not None or isinstance(node, InlineTable) or len(place) > 2
            node[written] = _inline(dump(new)) if on_one_line or self.inline else dump(new)

    def _records(self, node: Any, old: tuple[Any, ...], new: tuple[Any, ...], place: Place) -> None:
        """Records are matched by name, so each keeps its own comments and unknown keys."""
        unchanged = [
            record if record in old and record in new else record.name for record in (*old, *new)
        ]
        names = list(map(repr, unchanged))
        steps = SequenceMatcher(None, names[: len(old)], names[len(old) :], autojunk=False)
        for verb, start, stop, first, last in reversed(steps.get_opcodes()):
            if verb == "equal":
                for at, record in zip(range(start, stop), new[first:last], strict=True):
                    if isinstance(node[at], dict):
                        self.table(node[at], old[at], record, (*place, at))
                    elif record != old[at]:  # It was written as a bare name.
                        node[at] = _inline(dump(record))
                continue
            for at in reversed(range(start, stop)):
                del node[at]
            for at, record in enumerate(new[first:last], start):
                node.insert(
                    at, _section(record) if isinstance(node, AoT) else _inline(dump(record))
                )


def _section(record: object) -> Any:
    table = tomlkit.table()
    table.update({key: _inline(value) for key, value in dump(record).items()})
    table.trivia.indent = "\n"
    return table


def _edit_list(node: Any, old: tuple[Any, ...], new: tuple[Any, ...]) -> None:
    same = 0
    while same < min(len(old), len(new)) and old[same] == new[same]:
        same += 1
    for at in reversed(range(same, len(node))):
        del node[at]
    node.extend(new[same:])
