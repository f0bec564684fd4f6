"""`kubik person` and `people`."""

from typing import Annotated

from kubik.actions.campaign_entries import Correction
from kubik.actions.people import CorrectPerson, ForgetPerson, InventPerson, NotePerson
from kubik.commands.entry_options import Erase, Forget, Rename
from kubik.commands.framework import command
from kubik.commands.options import DryRun, Json, Seed, argument, refuse_together
from kubik.commands.session import Session
from kubik.core.advice import advise, suggest_command
from kubik.core.errors import UsageError
from kubik.core.i18n import N_, _
from kubik.queries import campaign_entries as entries
from kubik.storage.files import CAMPAIGN
from kubik.views import campaign_entries as view
from kubik.views.plain import paragraph, print_json
from kubik.workspace.performing import Action


@command(
    N_("Note, recall or invent somebody."),
    "kubik person Prokhor the elder, lame",
    "kubik person Prokhor",
    "kubik person",
    'kubik person Prokhor --erase lame --rename "Old Prokhor"',
    details=N_(
        "A name alone shows the notes, and where the journal mentions it. With nothing at all, "
        "somebody is invented and noted down.\n"
        "A known name may be in any Russian case, or be one word of several. Put a new name of "
        "several words in quotes, and a colon after one that is like a known one."
    ),
    signed_arguments=True,
)
def person(
    session: Session,
    name: Annotated[str | None, argument(N_("NAME"), N_("Who it is."))] = None,
    words: Annotated[list[str] | None, argument(N_("TEXT"), N_("What to note of them."))] = None,
    erase: Erase = None,
    rename: Rename = None,
    forget: Forget = False,
    seed: Seed = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    correction = Correction(erase, rename)
    is_correction = correction != Correction()
    if name is None and (forget or is_correction):
        raise UsageError(_("{name} is missing.", name=_("NAME")))
    action: Action = InventPerson()
    if name is not None:
        name, text = _split_off_name([name, *(words or ())], session)
        is_exact = name.endswith(":")
        name = name.rstrip(",:")
        correcting = "--erase" if erase is not None else "--rename"
        refuse_together({_("TEXT"): bool(text), "--forget": forget, correcting: is_correction})
        if forget:
            action = ForgetPerson(name)
        elif is_correction:
            action = CorrectPerson(name, correction)
        elif text:
            action = NotePerson(name, text, is_exact)
        else:
            _recall_person(name, session, as_json)
            return
    session.show(session.perform(action, dry_run, session.seed if seed is None else seed), as_json)


def _split_off_name(words: list[str], session: Session) -> tuple[str, str]:
    """Returns the name and the text. A known name of several words needs no quotes."""
    count = 1
    if len(words) > 1 and not words[0].endswith(":"):
        count = entries.count_name_words(words, session.workspace().load(CAMPAIGN).people) or 1
    return " ".join(words[:count]), " ".join(words[count:]).strip()


def _recall_person(name: str, session: Session, as_json: bool) -> None:
    """Shows the notes on somebody, and the journal's mentions. Either will do without the other."""
    from kubik.queries.journal_search import find_mentions

    work = session.workspace()
    everybody = work.load(CAMPAIGN).people
    known = entries.find_entry(name, everybody, entries.ANY_PART)
    mentions = find_mentions(known.name if known else name, work)
    if not known and not mentions:
        raise entries.unknown_person_error(name, everybody)
    if as_json:
        found = [view.person_json(known)] if known else []
        print_json({"people": found, "mentions": view.mentions_json(mentions)})
        return
    if known:
        view.show_person(known)
    view.show_mentions(mentions)


@command(N_("List the people whom the party has met."), "kubik people")
def people(session: Session, as_json: Json = False) -> None:
    everybody = session.workspace().load(CAMPAIGN).people
    if as_json:
        print_json({"people": [view.person_json(each) for each in everybody]})
    elif everybody:
        view.show_people(everybody)
    else:
        noting = suggest_command("person", _("Prokhor"), _("elder"))
        advice = advise(_("Nobody is noted down yet. Begin: {command}"), command=noting)
        paragraph(session.word_advice(advice))
