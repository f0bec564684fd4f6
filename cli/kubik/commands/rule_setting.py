"""`kubik rules set`."""

from typing import Annotated

from kubik.actions.house_rules import SetRule
from kubik.commands.framework import command
from kubik.commands.options import DryRun, Json, argument, flag
from kubik.commands.session import Session
from kubik.core.errors import UsageError
from kubik.core.i18n import N_, _
from kubik.storage.tables.rule_keys import COMMON_RULES, split_off_key
from kubik.views.rule_values import print_rules_json, show_rules
from kubik.views.tables import RUSSIAN_TITLES


@command(
    N_("Change one rule, in the house rules."),
    "kubik rules set share_experience off",
    "kubik rules set races.elf.life 40-90",
    "kubik rules set share_experience --reset",
    "kubik rules set",
    details=N_(
        "A key is a table and the steps within it, with dots between them. Its end will do if "
        "only one key ends so. With no value the rule is shown, and with no key the common ones."
    ),
    signed_arguments=True,
)
def set_rule(
    session: Session,
    name: Annotated[str | None, argument(N_("KEY"), N_("The rule."))] = None,
    words: Annotated[
        list[str] | None, argument(N_("VALUE"), N_("A number, a list, a text, on or off."))
    ] = None,
    reset: Annotated[bool, flag("--reset", N_("Go back to kubik's own value."))] = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    tables = session.library.tables
    keys = list(COMMON_RULES)
    if name is None and reset:
        raise UsageError(_("{name} is missing.", name=_("KEY")))
    if name is not None:
        key, value = split_off_key([name, *(words or ())], tables, RUSSIAN_TITLES)
        if value and reset:
            cause = _("{first} does not go with {second}.", first="--reset", second=_("VALUE"))
            raise UsageError(cause)
        if value or reset:
            action = SetRule(key, None if reset else " ".join(value))
            session.show(session.perform(action, dry_run), as_json)
            return
        keys = [key]
    if as_json:
        print_rules_json(keys, tables)
    else:
        show_rules(keys, tables)
