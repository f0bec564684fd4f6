"""`kubik hero show`."""

from typing import Annotated

from kubik.commands.framework import command
from kubik.commands.options import CardArgument, Json, Overwrite, choice, option
from kubik.commands.session import Session
from kubik.core.errors import UsageError
from kubik.core.i18n import N_, _
from kubik.storage.paths import os_path
from kubik.views.plain import print_document, print_each_json, say
from kubik.views.presenter import card_json, make_presenter
from kubik.views.sheet import Sheet

_FORMATS = ("text", "markdown", "html")
_FORMAT_BY_ENDING = {".md": "markdown", ".html": "html", ".htm": "html"}


def _format_sheets(sheets: list[Sheet], format: str) -> str:
    """Returns the sheets as one document in this format."""
    if format == "html":
        from kubik.views.sheet_html import format_html

        return format_html(sheets)
    if format == "markdown":
        from kubik.views.sheet_markdown import format_markdown

        return "\n".join(map(format_markdown, sheets))
    from kubik.views.sheet_terminal import sheet_text

    return "\n".join(map(sheet_text, sheets))


@command(
    N_("Show a card with all that follows from it."),
    "kubik hero show ragna",
    "kubik hero show samurai --format html --out samurai.html",
)
def show(
    session: Session,
    card: CardArgument,
    format: Annotated[
        str | None,
        choice(
            "--format",
            N_("FORMAT"),
            N_("text, markdown for a chat, or html for printing."),
            _FORMATS,
        ),
    ] = None,
    out: Annotated[
        str | None, option("--out", N_("FILE"), N_("Write the sheet to this file."))
    ] = None,
    force: Overwrite = False,
    as_json: Json = False,
) -> None:
    library = session.library
    cards = session.workspace().read_all([card])
    if as_json and format not in (None, "text") and out is None:
        raise UsageError(_("{first} does not go with {second}.", first="--json", second="--format"))
    sheets = [make_presenter(loaded.card, library).sheet() for loaded in cards]
    if out is not None:
        from kubik.actions.new_files import SaveDocument

        path = os_path(out)
        if path.suffix.lower() == ".pdf":
            raise UsageError(
                _("kubik writes no PDF."),
                fix=_("Write an .html file, and print it from a browser."),
            )
        text = _format_sheets(sheets, format or _FORMAT_BY_ENDING.get(path.suffix.lower(), "text"))
        result = session.perform(SaveDocument(path, text, force))
    if as_json:
        print_each_json([card_json(loaded, library) for loaded in cards])
    elif out is not None:
        session.show(result, as_json)
    elif format in (None, "text"):
        from kubik.views.sheet_terminal import show_sheet

        for at, sheet in enumerate(sheets):
            if at > 0:
                say()
            show_sheet(sheet)
    else:
        print_document(_format_sheets(sheets, format))
