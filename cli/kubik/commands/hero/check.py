"""`kubik hero check`."""

from typing import Annotated, Any

from kubik.commands.framework import command
from kubik.commands.options import Json, argument
from kubik.commands.session import Session
from kubik.core.errors import KubikError, Problems, flatten_errors
from kubik.core.i18n import N_, _, ngettext
from kubik.storage.files.cards import LoadedCard, find_card_doubts
from kubik.storage.games import game_of
from kubik.storage.paths import path_text
from kubik.views.errors import error_json, warn
from kubik.views.hints import advise_on_no_cards
from kubik.views.plain import paragraph, print_json


@command(
    N_("List all that is wrong with cards."),
    "kubik hero check ragna",
    "kubik hero check",
    details=N_(
        "An error keeps a card from opening, and makes the exit code 1. A warning is a key that "
        "looks misspelt, or something that the rules would not have allowed."
    ),
)
def check(
    session: Session,
    cards: Annotated[
        list[str] | None, argument(N_("CARD"), N_("The cards; all in this folder by default."))
    ] = None,
    as_json: Json = False,
) -> None:
    library = session.library
    errors: list[KubikError] = []
    warnings: list[KubikError] = []
    checked: list[dict[str, Any]] = []
    work = session.workspace(quiet=True)
    names = work.expand_names(cards or ()) or [path_text(path) for path in work.list_cards()]
    for typed in names:
        try:
            loaded = work.find(typed).as_loaded(library)
        except KubikError as error:
            errors += flatten_errors(error)
            checked.append({"card": typed, "ok": False})
            continue
        found = [*loaded.parsed.warnings, *find_card_doubts(loaded.card, library)]
        found += game_of(loaded.card).find_cautions(loaded.card, library)
        warnings += [warning.in_file(loaded.source.label) for warning in found]
        checked.append({"card": typed, "ok": True, "unused": loaded.parsed.unused})
        if not as_json:
            _show_findings(loaded, found, session)
    if as_json:
        print_json(
            {
                "ok": not errors,
                "cards": checked,
                "problems": [error_json(error) for error in errors],
                "warnings": [error_json(warning) for warning in warnings],
            }
        )
    elif not checked:
        paragraph(session.word_advice(advise_on_no_cards()))
    if errors:
        raise Problems(errors)


def _show_findings(loaded: LoadedCard, warnings: list[KubikError], session: Session) -> None:
    """Shows the warnings about a card that opens, their number, and its unused keys."""
    for warning in warnings:
        session.explain(warning)
        warn(warning)
    verdict = ngettext("{n} warning", "{n} warnings", len(warnings)) if warnings else _("in order")
    paragraph(f"{loaded.source.label}: {verdict}")
    if loaded.parsed.unused:
        keys = ", ".join(loaded.parsed.unused)
        paragraph(_("Kept, but of no meaning to kubik: {keys}", keys=keys), "dim", "  ")
