"""`kubik quest`."""

from collections.abc import Sequence
from typing import Annotated

from kubik.actions.campaign_entries import Correction
from kubik.actions.quests import CloseQuest, CorrectQuest, ForgetQuest, NoteQuest, QuestTerms
from kubik.commands.entry_options import Erase, Forget, Rename
from kubik.commands.framework import command
from kubik.commands.options import (
    DryRun,
    Json,
    argument,
    count_option,
    flag,
    option,
    refuse_together,
)
from kubik.commands.session import Session
from kubik.core.advice import advise, suggest_command
from kubik.core.errors import UsageError
from kubik.core.i18n import N_, _
from kubik.queries.campaign_entries import WHOLE_WORDS, find_entry
from kubik.storage.files import CAMPAIGN
from kubik.storage.files.campaign import Quest
from kubik.views import campaign_entries as view
from kubik.views.plain import paragraph, print_json, shell_word
from kubik.workspace.performing import Action


@command(
    N_("Take, list or close a quest."),
    'kubik quest The bell --coins "10 ecu" --xp 200',
    'kubik quest bell --note "It is in the crypt"',
    "kubik quest bell --done",
    "kubik quest",
    details=N_(
        "A quest that is done pays once: its coins go to the stash, and each living hero of the "
        "party gets its experience, as their alignment weighs a quest. Henchmen get none.\n"
        "A name alone shows a known quest, and takes a new one."
    ),
)
def quest(
    session: Session,
    words: Annotated[list[str] | None, argument(N_("NAME"), N_("The quest."))] = None,
    coins: Annotated[str | None, option("--coins", N_("AMOUNT"), N_("What it pays."))] = None,
    xp: Annotated[int | None, count_option("--xp", N_("The experience for each hero."), 0)] = None,
    note: Annotated[str, option("--note", N_("TEXT"), N_("Add a line to it."))] = "",
    done: Annotated[bool, flag("--done", N_("Close it, and pay the reward."))] = False,
    failed: Annotated[bool, flag("--failed", N_("Close it with no reward."))] = False,
    erase: Erase = None,
    rename: Rename = None,
    forget: Forget = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    name = _join_name(words or [], session)
    terms = QuestTerms(coins, xp, note.strip())
    correction = Correction(erase, rename)
    has_terms = terms != QuestTerms()
    is_correction = correction != Correction()
    changes = {"--forget": forget, "--rename" if erase is None else "--erase": is_correction}
    refuse_together({"--done": done, "--failed": failed, **changes})
    refuse_together({_name_first_flag(terms): has_terms, **changes})
    action: Action
    if done or failed:
        action = CloseQuest(name, "done" if done else "failed", terms)
    elif not name and (has_terms or forget or is_correction):
        raise UsageError(_("{name} is missing.", name=_("NAME")))
    elif forget:
        action = ForgetQuest(name)
    elif is_correction:
        action = CorrectQuest(name, correction)
    elif has_terms:
        action = NoteQuest(name, terms)
    else:
        quests = session.workspace().load(CAMPAIGN).quests
        known = find_entry(name, quests, WHOLE_WORDS) if name else None
        if known or not name:
            _show_quests(quests, known, session, as_json)
            return
        action = NoteQuest(name, terms)
    session.show(session.perform(action, dry_run), as_json, advise=True)


def _name_first_flag(terms: QuestTerms) -> str:
    if terms.coins is not None:
        return "--coins"
    return "--note" if terms.xp is None else "--xp"


def _join_name(words: list[str], session: Session) -> str:
    """Returns the name. Refuses a line of the prompt, whose `done` would become a part of it."""
    name = " ".join(words).strip()
    if len(words) > 1 and session.typed_line is None:
        from kubik.prompt.quest_lines import read_quest_line

        meant = read_quest_line(name, session.workspace())
        if any(word.startswith("--") for word in meant):
            command = suggest_command("quest", *map(shell_word, meant))
            raise UsageError(
                _("“{text}” is more than a name.", text=name),
                fix=advise(_("Put a name in quotes, or write: {command}"), command=command),
            )
    return name


def _show_quests(
    quests: Sequence[Quest], chosen: Quest | None, session: Session, as_json: bool
) -> None:
    """Shows the `chosen` quest, or else all."""
    if as_json:
        print_json({"quests": [view.quest_json(each) for each in ([chosen] if chosen else quests)]})
    elif chosen:
        view.show_quest(chosen, session.library)
    elif quests:
        view.show_quests(quests, session.library)
    else:
        taking = suggest_command("quest", _("TITLE"))
        advice = advise(_("There are no quests yet. Take one: {command}"), command=taking)
        paragraph(session.word_advice(advice))
