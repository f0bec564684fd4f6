"""`kubik rules`."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from kubik.actions.new_files import CopyTables
from kubik.commands.framework import About, Group, command
from kubik.commands.options import DryRun, Json, Overwrite, argument, option
from kubik.commands.session import Session
from kubik.core.advice import advise, suggest_command
from kubik.core.errors import KubikError, Problems, UsageError
from kubik.core.i18n import N_, _
from kubik.core.names import Name, Vocabulary
from kubik.storage.paths import os_path, path_text
from kubik.storage.tables.library import HOUSE_RULES, Library
from kubik.storage.tables.table_files import Tables, is_booklet, read_built_in_bytes
from kubik.views import tables as view
from kubik.views.errors import error_json
from kubik.views.plain import paragraph, print_json, say


class RulesGroup(Group):
    about = About(
        N_("Read the tables of both games, and keep house rules."),
        ("kubik rules show races", "kubik rules copy races shop", "kubik rules check"),
        N_("House rules are laid out like the built-in tables, and merge over them key by key."),
    )
    members: ClassVar[Mapping[str, str]] = {
        "show": "rules:show",
        "set": "rule_setting:set_rule",
        "copy": "rules:copy",
        "new": "booklets:new",
        "check": "rules:check",
    }


def _find_table(text: str, tables: Tables) -> str:
    names = {
        name: Name(name.partition("/")[2], view.RUSSIAN_TITLES.get(name, ""))
        for name in tables.names()
    }
    return Vocabulary(N_("There is no table “{name}”."), names).find(text.removesuffix(".toml"))


@command(
    N_("Print a table with the source of each value."),
    "kubik rules show",
    "kubik rules show races elf",
    "kubik rules show samurai pictures.7",
    "kubik rules show samurai 2",
    details=N_(
        "Sources: printed is in the rulebook, derived follows from it, fan is from a fan "
        "transcription, and house is ours or yours, where the rulebook has nothing.\n"
        "For a booklet, KEY may be a page's number, or the word pages. They are shown as on paper."
    ),
)
def show(
    session: Session,
    table: Annotated[
        str | None, argument(N_("TABLE"), N_("A table; without one, the list of them."))
    ] = None,
    key: Annotated[str | None, argument(N_("KEY"), N_("Only this entry of the table."))] = None,
    as_json: Json = False,
) -> None:
    tables = session.library.tables
    if table is None:
        listing = {name: tables.list_values(name) for name in tables.names()}
        if as_json:
            view.print_tables_json(listing)
        else:
            view.show_tables(listing)
        return
    name = _find_table(table, tables)
    if key and is_booklet(name):
        from kubik.commands.booklets import show_pages_if_asked

        if show_pages_if_asked(name, key, session, as_json):
            return
    values = tables.find_values(name, key) if key else tables.list_values(name)
    if key and not values:
        raise UsageError(
            _("The table has no key “{name}”.", name=key),
            fix=_("Choose from: {choices}.", choices=", ".join(tables.read_data(name))),
        )
    if as_json:
        view.print_values_json(name, values)
    else:
        view.show_values(name, values)


@command(
    N_("Start house rules from copies of the tables."),
    "kubik rules copy",
    "kubik rules copy races roles --to our-rules",
    details=N_("Keep only the keys that you change: all others then follow kubik's own tables."),
)
def copy(
    session: Session,
    names: Annotated[
        list[str] | None, argument(N_("TABLE"), N_("The tables to copy; all by default."))
    ] = None,
    to: Annotated[
        str | None, option("--to", N_("DIR"), N_("The folder; by default, the one in use."))
    ] = None,
    force: Overwrite = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    tables = Tables(None)
    target = to or session.house_rules or HOUSE_RULES
    chosen = dict.fromkeys(_find_table(name, tables) for name in names or tables.names())
    copies = {os_path(target) / f"{name}.toml": read_built_in_bytes(name) for name in chosen}
    session.library = Library()  # The folder may not be there yet.
    result = session.perform(CopyTables(copies, force), dry_run)
    if as_json:
        session.show(result, as_json, folder=target, files=[path_text(path) for path in copies])
        return
    for path in copies:
        say(path_text(path))
    if dry_run:
        paragraph(_("This was a dry run: nothing was saved."))
    else:
        checking = suggest_command("rules", "check")
        paragraph(
            session.word_advice(advise(_("Edit them, then run: {command}"), command=checking))
        )


@command(
    N_("Validate the house rules, and every booklet against every other."),
    "kubik rules check",
)
def check(
    session: Session,
    folder: Annotated[
        str | None, argument(N_("DIR"), N_("The folder; by default, the one in use."))
    ] = None,
    as_json: Json = False,
) -> None:
    from kubik.storage.tables.checking import find_table_problems

    library = Library.at(folder or session.house_rules, session.root)
    try:
        files = [path_text(path) for path in library.tables.house_files.values()]
    except KubikError as error:
        files = []
        problems = [error]
    else:
        problems = find_table_problems(library, session.warn)
    if as_json:
        reported = [error_json(problem) for problem in problems]
        print_json({"ok": not problems, "files": files, "problems": reported})
    if problems:
        raise Problems(problems)
    if as_json:
        return
    for file in files:
        say(file)
    if files:
        paragraph(_("The house rules are in order."))
    else:
        paragraph(_("There are no house rules, and the built-in tables are in order."))
