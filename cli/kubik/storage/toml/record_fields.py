"""The fields of a record, which is a dataclass or a named tuple, by their keys in a file."""

from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from typing import Any, NamedTuple


class RecordField(NamedTuple):
    """One field of a record. Its `default` is `dataclasses.MISSING` if it has none."""

    name: str
    type: Any
    default: Any


def key_of(name: str) -> str:
    """Returns the key of a field: the one named `for_` has the key `for`."""
    return name.removesuffix("_")


@cache
def list_fields(kind: Any) -> dict[str, RecordField]:
    """Returns the fields of a record's class by their keys, and nothing for another type."""
    found = []
    if is_dataclass(kind):
        for field in fields(kind):
            default = field.default if field.default_factory is MISSING else field.default_factory()
            found.append(RecordField(field.name, field.type, default))
    else:
        # Named tuples share no base class but `tuple`, and are known by this attribute.
        for name in getattr(kind, "_fields", ()):
            default = kind._field_defaults.get(name, MISSING)
            found.append(RecordField(name, kind.__annotations__[name], default))
    return {key_of(field.name): field for field in found}
