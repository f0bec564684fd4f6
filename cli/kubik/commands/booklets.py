"""`kubik rules new`, and the pages of a booklet in `kubik rules show`."""

import re
from typing import Annotated

from kubik.commands.framework import command
from kubik.commands.options import DryRun, Json, Overwrite, argument
from kubik.commands.session import Session
from kubik.core.advice import advise, suggest_command
from kubik.core.i18n import N_, _
from kubik.core.names import fold_name
from kubik.storage.paths import os_path, path_text
from kubik.storage.tables.library import HOUSE_RULES, Library
from kubik.storage.tables.table_files import BOOKLET_FOLDER
from kubik.views.plain import paragraph, print_json

_ALL_PAGES = ("pages", "страницы")
_PAGE = re.compile(r"(?:(?:page|movement|страница)[. ])?([0-9]{1,3})", re.IGNORECASE)


@command(
    N_("Start a Lost Worlds booklet, to fill in from paper."),
    "kubik rules new dwarf",
    details=N_(
        "It writes a skeleton into the house rules, with comments on every part. Movement pages "
        "are typed as they are printed. rules check then lists what is still missing."
    ),
)
def new(
    session: Session,
    words: Annotated[list[str], argument(N_("NAME"), N_("The booklet's name."))],
    force: Overwrite = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    from kubik.actions.booklets import StartBooklet

    action = StartBooklet(" ".join(words), os_path(session.house_rules or HOUSE_RULES), force)
    session.library = Library()  # The folder may not be there yet.
    session.show(session.perform(action, dry_run), as_json, path=path_text(action.path))
    if not as_json and not dry_run:
        checking = suggest_command("rules", "check")
        advice = advise(_("To see what is still missing: {command}"), command=checking)
        paragraph(session.word_advice(advice))


def show_pages_if_asked(table: str, key: str, session: Session, as_json: bool) -> bool:
    """Shows the pages that the key names as the paper has them. Returns whether it names any."""
    from kubik.views.lostworlds import pages as view

    number = _PAGE.fullmatch(key.strip())
    if not number and fold_name(key) not in _ALL_PAGES:
        return False
    booklet = session.library.booklets.read_unchecked(table.removeprefix(BOOKLET_FOLDER))
    pages = [int(number[1])] if number else view.list_pages(booklet)
    if as_json:
        print_json({"table": table, "pages": [view.page_json(booklet, page) for page in pages]})
    else:
        view.show_pages(booklet, pages)
    return True
