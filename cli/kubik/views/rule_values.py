"""Single rules and their values, in words and as JSON."""

from collections.abc import Sequence
from typing import Any

from kubik.core.i18n import _
from kubik.storage.tables.library import Library
from kubik.storage.tables.rule_keys import COMMON_RULES, RuleKey
from kubik.storage.tables.table_files import Tables
from kubik.views.plain import print_json, show_wrapped
from kubik.workspace.campaign_events import RuleSet


def name_rule(key: RuleKey) -> str:
    return str(COMMON_RULES.get(key, key.dotted))


def format_rule_value(value: Any) -> str:
    if value is None:
        return "—"
    if isinstance(value, bool):
        return _("on") if value else _("off")
    if isinstance(value, list):
        return ", ".join(map(format_rule_value, value)) or "—"
    return str(value)


def format_rule_change(event: RuleSet) -> str:
    name = name_rule(RuleKey(event.table, tuple(event.key.split("."))))
    old, new = format_rule_value(event.old), format_rule_value(event.value)
    change = new if old == new else f"{old} → {new}"
    return _("The rule “{name}”: {change}.", name=name, change=change)


def show_rules(keys: Sequence[RuleKey], tables: Tables) -> None:
    """Prints each rule's value, and kubik's own where the house rules have another."""
    width = max(len(name_rule(key)) for key in keys)
    for key in keys:
        value = key.read_value(tables)
        default = key.read_value(Library.built_in().tables)
        remark = _("by default {value}", value=format_rule_value(default))
        show_wrapped(
            name_rule(key).ljust(width + 2),
            (format_rule_value(value), "bold"),
            ("" if value == default else f" · {remark}", "dim"),
        )


def print_rules_json(keys: Sequence[RuleKey], tables: Tables) -> None:
    rules = [
        {
            "table": key.table,
            "key": ".".join(key.place),
            "value": key.read_value(tables),
            "default": key.read_value(Library.built_in().tables),
        }
        for key in keys
    ]
    print_json({"rules": rules})
