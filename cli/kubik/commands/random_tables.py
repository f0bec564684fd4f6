"""`kubik table` and `treasure`."""

from typing import Annotated

from kubik.actions.table_rolls import RollOnTable, RollTreasure
from kubik.commands.framework import command
from kubik.commands.options import (
    DryRun,
    Faces,
    Json,
    Seed,
    argument,
    count_option,
    flag,
    integer,
    option,
    whole_number_argument,
)
from kubik.commands.session import Session
from kubik.core import limits
from kubik.core.errors import UsageError
from kubik.core.i18n import N_, _
from kubik.queries.table_shelf import TableShelf
from kubik.views import table_lists
from kubik.views.plain import print_json

# A folder of notes may have many flaws. Each is told again when its table is rolled.
_MOST_FLAWS = 10


@command(
    N_("Roll on a random table, or list the tables."),
    "kubik table",
    "kubik table rumours",
    "kubik table rumours --roll 7",
    "kubik table names --times 5",
    "kubik table --file notes.md",
    details=N_(
        "Tables are read from the Markdown, text, CSV and Foundry JSON files in this folder and "
        "below it. One with the name of a table of kubik's replaces it.\n"
        "Dice in a result are thrown, and links to other tables are rolled. A result that names "
        "only monsters is offered as a battle: see step."
    ),
)
def table(
    session: Session,
    words: Annotated[
        list[str] | None, argument(N_("NAME"), N_("A table's id, or a word of its name."))
    ] = None,
    file: Annotated[str | None, option("--file", N_("FILE"), N_("Read only this file."))] = None,
    roll: Annotated[int | None, integer("--roll", N_("Look up the row for N."))] = None,
    times: Annotated[
        int | None, count_option("--times", N_("Roll N times."), 1, limits.TABLE_RESULTS)
    ] = None,
    rows: Annotated[bool, flag("--rows", N_("Show the whole table, and roll nothing."))] = False,
    faces: Faces = None,
    seed: Seed = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    is_one_table_meant = rows or roll is not None or times is not None
    if not words and not is_one_table_meant:
        _list_tables(session, file, as_json)
        return
    words = words or [_name_only_table(session, file)]
    if rows:
        found = TableShelf(session.workspace(), file).find(" ".join(words))
        table_lists.show_rows(found, as_json)
    else:
        action = RollOnTable(words, file, roll, times or 1)
        seed = session.seed if seed is None else seed
        session.show(session.perform(action, dry_run, seed, faces, faces_needed=1), as_json)


def _name_only_table(session: Session, file: str | None) -> str:
    """Returns the id of a file's only table, which needs no name."""
    tables = TableShelf(session.workspace(), file).read_own().tables if file else ()
    if len(tables) != 1:
        raise UsageError(_("{name} is missing.", name=_("NAME")))
    return tables[0].id


def _list_tables(session: Session, file: str | None, as_json: bool) -> None:
    shelf = TableShelf(session.workspace(), file)
    own = shelf.read_own()
    shipped = shelf.list_shipped()
    if as_json:
        print_json(table_lists.shelf_json([*own.tables, *shipped], own.problems))
    else:
        table_lists.show_shelf(own.tables, shipped, session.word_advice)
    flaws = [warning for each in own.tables for warning in each.warnings]
    for warning in [*own.problems, *flaws[: None if file else _MOST_FLAWS]]:
        session.warn(warning)


@command(
    N_("Roll a hoard that fits the party, and offer it as a step."),
    "kubik treasure",
    "kubik treasure 7",
    acts=True,
    rolls=1,
)
def treasure(
    level: Annotated[
        int | None, whole_number_argument(N_("For which level; by default the party's."), 0)
    ] = None,
) -> RollTreasure:
    return RollTreasure(level)
