"""`advance` with no flags: what a card could spend, and on a terminal the questions about it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from kubik.actions.advance import Progress
from kubik.commands.session import Session
from kubik.core.advice import Advice, suggest_command
from kubik.core.games import ByGame
from kubik.core.i18n import _
from kubik.core.names import Name
from kubik.dice.source import ListedDice
from kubik.prompt.questions import ask, is_on_terminal, pick_id, show_menu
from kubik.views.errors import warn
from kubik.views.hints import name_card_in_command
from kubik.views.plain import paragraph, say
from kubik.views.presenter import make_presenter
from kubik.workspace.draft import Draft

# Only the game of the card gets loaded.
if TYPE_CHECKING:
    from kubik.el5.character.card import Hero
    from kubik.el5.progression.advancement import Choice
    from kubik.el5.rulebook import Rulebook

_LATER = "later"
_FLAG_COLUMN = 32


def ask_for_progress(
    cards: list[str], session: Session, as_json: bool
) -> tuple[list[Progress], list[Any]]:
    """Returns what was chosen for each card, and for JSON what could be.

    Among several cards a monster, which has no levels to spend, is passed over.
    """
    from kubik.el5.character.card import Monster

    library = session.library
    progress = []
    options = []
    try:
        drafts = session.workspace().open_all(cards, own=False, living=True)
        for draft in drafts:
            is_left_out = len(drafts) > 1 and isinstance(draft.card, Monster)
            if not is_left_out:
                presenter = make_presenter(draft.card, library)
                options.append({"card": draft.card.name, **presenter.options_json()})
            if as_json or is_left_out:
                progress.append(Progress())
            else:
                may_ask = draft.is_own and is_on_terminal()
                progress.append(_QUESTIONS[draft.card.game](draft, session, may_ask))
    except (EOFError, KeyboardInterrupt):
        say()
        warn(_("Nothing was changed."))
        raise
    return progress, options


def _ask_for_levels(draft: Draft, session: Session, may_ask: bool) -> Progress:
    from kubik.el5.progression import advancement
    from kubik.views.el5.sheet import progress_text

    rules = session.library.el5
    hero = advancement.grant_due_levels(draft.hero, rules)
    # Experience written in by hand brings its levels now.
    xp = None if hero == draft.hero else 0
    progress = progress_text(hero, rules)
    state = _("{name}: level {level}, xp {xp}", name=hero.shown_name, level=hero.level, xp=progress)
    paragraph(state, "bold")
    if not may_ask:
        _show_level_choices(hero, draft.file, session)
        return Progress(xp)
    chosen = []
    while advancement.open_choices(hero, rules):
        hero, picks = _ask_what_to_raise(hero, rules)
        if not picks:
            break
        chosen += picks
    return Progress(xp, choices=tuple(chosen))


def _show_level_choices(hero: "Hero", file: str, session: Session) -> None:
    """Prints each open choice as it is typed: a flag in a shell, a whole line at the prompt."""
    from kubik.el5.progression import advancement
    from kubik.views.el5.level_choices import choice_as_said, choice_as_typed, choice_name

    rules = session.library.el5
    for choice in advancement.open_choices(hero, rules):
        if session.typed_line:
            command = suggest_command("advance", name_card_in_command(file, hero))
            say(f"  {session.word_advice(Advice(command))} {choice_as_said(choice, rules)}")
        else:
            flag = f"  {choice_as_typed(choice, rules)} ".ljust(_FLAG_COLUMN)
            say(flag, (str(choice_name(choice, rules)), "dim"))


def _ask_what_to_raise(hero: "Hero", rules: "Rulebook") -> tuple["Hero", list["Choice"]]:
    """Asks once. Returns the hero after the choices, and the choices."""
    from kubik.el5.progression import advancement
    from kubik.views.el5.level_choices import choice_effect_text, choice_flag, choice_name

    allowed = advancement.open_choices(hero, rules)
    choices = {choice_flag(choice): choice for choice in allowed}
    names = {}
    descriptions = {}
    for flag, choice in choices.items():
        names[flag] = choice_name(choice, rules)
        descriptions[flag] = choice_effect_text(choice, hero, allowed[choice], rules)
    names[_LATER] = Name(_("later"))
    descriptions[_LATER] = _("the choice waits on the card")
    show_menu(names)
    question = _("What to raise") + f" [{names[_LATER]}]:"
    spend = partial(_spend_levels, hero, rules, choices, names)
    return ask(question, spend, names, lambda flag: descriptions[flag])


def _spend_levels(
    hero: "Hero",
    rules: "Rulebook",
    choices: Mapping[str, "Choice"],
    names: Mapping[str, Name],
    answer: str,
) -> tuple["Hero", list["Choice"]]:
    """Tries the choices of an answer on the hero. Several may be given at once, with commas."""
    from kubik.el5.progression import advancement

    picks = []
    for part in answer.split(","):
        flag = pick_id(part.strip(), names) if part.strip() else _LATER
        if flag != _LATER:
            picks.append(choices[flag])
            # This is only a trial: the real dice are thrown when the choices are saved.
            hero = advancement.make_level_choice(
                hero, choices[flag], ListedDice([1]), rules, [], False
            )[0]
    return hero, picks


def _ask_for_raises(draft: Draft, session: Session, may_ask: bool) -> Progress:
    from kubik.lostworlds import advancement
    from kubik.lostworlds.card import Card
    from kubik.views.lostworlds.card import show_options

    card, booklet, rules = session.library.booklets.with_rules(draft.card)
    show_options(card, booklet, rules)

    def try_raise(card: Card, answer: str) -> tuple[str, Card]:
        if not answer:
            return "", card
        row = advancement.find_row(card, booklet, answer)
        return row, advancement.raise_row(card, booklet, rules, row)

    rows: list[tuple[str, str]] = []
    while may_ask and advancement.can_pay(card, booklet, rules):
        question = _(
            "Experience {xp}, free raises {free}. Raise which row (Enter to finish)?",
            xp=card.xp,
            free=card.free_raises,
        )
        names = {
            row: Name(advancement.row_title(booklet, row).removeprefix(f"{row} "))
            for row in advancement.open_rows(card, booklet)
        }
        row, card = ask(question, partial(try_raise, card), names)
        if not row:
            break
        rows.append(("raise", row))
    return Progress(choices=tuple(rows))


_QUESTIONS = ByGame[Callable[[Draft, Session, bool], Progress]](
    el5=_ask_for_levels, lost_worlds=_ask_for_raises
)
