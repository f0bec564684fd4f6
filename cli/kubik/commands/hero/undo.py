"""`kubik hero undo`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from kubik.commands.cards import CardArgument
from kubik.commands.changing import own_path, tell
from kubik.commands.framework import command
from kubik.commands.games import presenter
from kubik.commands.options import DryRun, Json, flag
from kubik.commands.settings import open_library
from kubik.errors import KubikError
from kubik.i18n import N_, _
from kubik.storage import history
from kubik.storage.cards import load_card, read_card
from kubik.storage.library import Library
from kubik.storage.locating import Source, find_file
from kubik.storage.saving import Write, real, transact
from kubik.storage.text import Text, read_bytes, shown
from kubik.views.changes import Facts, Report, counted_fights


def _facts(raw: bytes, path: Path, library: Library) -> tuple[str, Facts] | None:
    """Undo works on a card that no longer opens, too; it then has no facts to compare."""
    with suppress(KubikError):
        card = read_card(Source(shown(path), path, Text(raw, shown(path))), library).card
        return card.name, {**presenter(card, library).facts(), **counted_fights(card)}
    return None


def _plan(path: Path, force: bool, library: Library) -> tuple[Report, list[Write]]:
    current = read_bytes(path)
    version = history.last_change(real(path), current)
    if version is None:
        raise KubikError(_("There is no change to take back."), file=shown(path))
    if version.successor != history.fingerprint(current) and not force:
        raise KubikError(
            _("The card was edited by hand after kubik last changed it."),
            fix=_(
                "--force takes back those edits too, and keeps them as {file}.",
                file=shown(history.undone(path)),
            ),
            file=shown(path),
        )
    earlier = read_bytes(version.path)
    before, after = _facts(current, path, library), _facts(earlier, path, library)
    name = after[0] if after else shown(path.stem)
    facts = (before[1], after[1]) if before and after else ({}, {})
    report = Report(name, name, shown(path), *facts, notes=[_("The last change is taken back.")])
    return report, [Write(path, current, earlier, version)]


@command(
    N_("Take back the last change to a card."),
    "kubik hero undo borin",
    details=N_("Run it again to go further back, up to 20 changes."),
)
def undo(
    card: CardArgument,
    force: Annotated[bool, flag("--force", N_("Also take back later edits made by hand."))] = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    library = open_library()
    path = find_file(card) or own_path(load_card(card, library))
    tell([transact(lambda: _plan(path, force, library), dry_run)], dry_run, as_json)
