"""Turns the rules' frozen values into plain data."""

from collections.abc import Mapping
from dataclasses import is_dataclass
from typing import Any

from kubik.storage.toml.record_fields import list_fields


def dump(value: Any, whole: bool = False) -> Any:
    """Returns plain data for TOML or JSON.

    A field at its default is left out, unless `whole` or its class lists it as `ALWAYS_WRITTEN`.
    """
    record_fields = list_fields(value.__class__)
    if record_fields or is_dataclass(value):
        always_written = getattr(value, "ALWAYS_WRITTEN", ())
        data = {}
        for key, field in record_fields.items():
            inner = getattr(value, field.name)
            if whole or inner != field.default or key in always_written:
                data[key] = dump(inner, whole)
        return data
    if isinstance(value, Mapping):
        return {str(key): dump(inner, whole) for key, inner in value.items()}
    if isinstance(value, tuple | list):
        return [dump(inner, whole) for inner in value]
    return value
