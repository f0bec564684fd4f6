"""`kubik note`, `place`, `journal`, `recap` and `find`."""

from typing import TYPE_CHECKING, Annotated

import typer

from kubik.commands.framework import command
from kubik.commands.options import DryRun, Json, argument, flag, whole_number_parser
from kubik.commands.session import Session
from kubik.core.i18n import N_

# Reading the journal needs no action, and starts sooner without them.
if TYPE_CHECKING:
    from kubik.actions.notes import Note

_NO_PLACE = "-"


@command(
    N_("Write a line in the journal."),
    "kubik note The innkeeper knows about the mine",
    signed_arguments=True,
    acts=True,
)
def note(words: Annotated[list[str], argument(N_("TEXT"), N_("What to write."))]) -> "Note":
    from kubik.actions.notes import Note

    return Note(" ".join(words))


@command(
    N_("Say or show where the party is."),
    "kubik place The old crypt",
    "kubik place",
    details=N_("kubik play opens with the place, and a recap lists the evening's places."),
)
def place(
    session: Session,
    words: Annotated[
        list[str] | None, argument(N_("TEXT"), N_("The name of the place, or - for none."))
    ] = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    from kubik.actions.notes import MoveParty
    from kubik.storage.files import CAMPAIGN
    from kubik.views.narrator import Narrator
    from kubik.views.plain import print_json
    from kubik.workspace.place_events import Arrived

    name = " ".join(words or ()).strip()
    if name:
        action = MoveParty("" if name == _NO_PLACE else name)
        session.show(session.perform(action, dry_run), as_json)
        return
    present = Arrived(session.workspace().load(CAMPAIGN).place)
    narrator = Narrator(session.library)
    if as_json:
        print_json(narrator.json(present))
    else:
        narrator.show(present)


@command(N_("Read the journal of the last evening."), "kubik journal", "kubik journal --all")
def journal(
    session: Session,
    everything: Annotated[bool, flag("--all", N_("Read all of it."))] = False,
    as_json: Json = False,
) -> None:
    from kubik.queries.evenings import split_evenings
    from kubik.storage.files.journal import read_journal
    from kubik.views.journal import show_journal

    entries = read_journal(session.warn, session.root)
    if entries and not everything:
        entries = split_evenings(entries)[-1].entries
    show_journal(entries, as_json)


@command(
    N_("Retell the last evening in a few lines."),
    "kubik recap",
    "kubik recap 1",
    details=N_(
        "A recap has at most 20 lines: the days, places, battles, deaths, levels, treasure, "
        "quests, new people and the notes. Nothing that was undone is in it."
    ),
)
def recap(
    session: Session,
    number: Annotated[
        int | None,
        typer.Argument(
            metavar="N", help=N_("The evening; the first is 1."), parser=whole_number_parser(1)
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    from kubik.queries.evenings import split_evenings
    from kubik.queries.recap import make_recap
    from kubik.storage.files.journal import read_journal
    from kubik.views.recap import show_recap

    evenings = split_evenings(read_journal(session.warn, session.root))
    played = max((evening.number for evening in evenings), default=0)
    show_recap(make_recap(evenings, number), played, session.library.el5, as_json)


@command(
    N_("Search things, people, quests and the journal."),
    "kubik find key",
    "kubik find copper key --all",
    details=N_(
        "It finds what has all the words, in any order, number and Russian case. It looks on the "
        "card of every hero in this folder, and in the stash. Nothing that was undone is found."
    ),
)
def find(
    session: Session,
    words: Annotated[list[str], argument(N_("WORD"), N_("What to look for."))],
    everything: Annotated[bool, flag("--all", N_("Show all that is found, in full."))] = False,
    as_json: Json = False,
) -> None:
    from kubik.queries.campaign_search import search_campaign
    from kubik.views.findings import print_findings_json, show_findings

    query = " ".join(words)
    findings = search_campaign(query, session.workspace())
    if as_json:
        print_findings_json(findings)
    else:
        show_findings(findings, query, everything, session.word_advice)
