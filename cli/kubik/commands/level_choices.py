"""`advance` with no flags: what a card could spend, and on a terminal the questions about it."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from kubik.actions.advance import Progress
from kubik.commands.session import Session
from kubik.core.i18n import _
from kubik.core.names import Name
from kubik.dice.source import ListedDice
from kubik.prompt.questions import ask, on_terminal, picked, show_menu
from kubik.storage.tables.library import Library
from kubik.views.errors import warn
from kubik.views.plain import paragraph, say
from kubik.views.presenter import presenter
from kubik.workspace.drafts import Draft

_LATER = "later"


def consult(cards: list[str], session: Session, as_json: bool) -> tuple[list[Progress], list[Any]]:
    """What was chosen for each card, and for JSON what could be."""
    progress, options, library = [], [], session.library
    try:
        for draft in session.workspace().open_all(cards, own=False, living=True):
            options.append({"card": draft.card.name, **presenter(draft.card, library).options()})
            may_ask = draft.is_own and on_terminal()
            questions = _levels if draft.card.game == "el5" else _raises
            progress.append(Progress() if as_json else questions(draft, library, may_ask))
    except (EOFError, KeyboardInterrupt):
        say()
        warn(_("Nothing was changed."))
        raise
    return progress, options


def _levels(draft: Draft, library: Library, may_ask: bool) -> Progress:
    from kubik.el5.character.card import Hero
    from kubik.el5.progression import advancement
    from kubik.el5.progression.advancement import Choice
    from kubik.views.el5.choices import described_choice
    from kubik.views.el5.sheet import choice_as_typed, choice_flag, choice_name, progress_text

    rules, chosen = library.el5, []
    hero = advancement.gain(draft.hero, 0, rules)
    # Experience written in by hand brings its levels now.
    xp, progress = None if hero == draft.hero else 0, progress_text(hero, rules)
    state = _("{name}: level {level}, xp {xp}", name=hero.shown_name, level=hero.level, xp=progress)
    paragraph(state, "bold")

    def spend(hero: Hero, names: Mapping[str, Name], answer: str) -> tuple[Hero, list[Choice]]:
        """Several choices may be given at once, with commas."""
        picks = []
        for flag in (picked(part.strip(), names) for part in answer.split(",") if part.strip()):
            if flag != _LATER:
                picks.append(choices[flag])
                hero = advancement.choose(hero, picks[-1], ListedDice([1]), rules, [], False)[0]
        return hero, picks

    while allowed := advancement.open_choices(hero, rules):
        choices = {choice_flag(choice): choice for choice in allowed}
        names = {flag: choice_name(choice, rules) for flag, choice in choices.items()}
        if not may_ask:
            for flag, name in names.items():
                say(f"  {choice_as_typed(choices[flag], rules)}".ljust(32), (str(name), "dim"))
            break
        names[_LATER] = Name(_("later"))
        show_menu(names)
        about = {f: described_choice(c, hero, allowed[c], rules) for f, c in choices.items()}
        about[_LATER] = _("the choice waits on the card")
        question = _("What to raise") + f" [{names[_LATER]}]:"
        hero, picks = ask(question, partial(spend, hero, names), names, about.__getitem__)
        chosen += picks
        if not picks:
            break
    return Progress(xp, choices=tuple(chosen))


def _raises(draft: Draft, library: Library, may_ask: bool) -> Progress:
    from kubik.lostworlds import advancement
    from kubik.lostworlds.card import Card
    from kubik.views.lostworlds.card import show_options

    card, booklet, rules = library.booklets.with_rules(draft.card)
    show_options(card, booklet, rules)

    def raised(card: Card, answer: str) -> tuple[str, Card]:
        row = answer and advancement.find_row(card, booklet, answer)
        return row, advancement.raise_row(card, booklet, rules, row) if row else card

    rows: list[tuple[str, str]] = []
    while may_ask and advancement.can_pay(card, booklet, rules):
        question = _(
            "Experience {xp}, free raises {free}. Raise which row (Enter to finish)?",
            xp=card.xp,
            free=card.free_raises,
        )
        row, card = ask(
            question,
            partial(raised, card),
            {
                row: Name(advancement.row_title(booklet, row).removeprefix(f"{row} "))
                for row in advancement.open_rows(card, booklet)
            },
        )
        if not row:
            break
        rows.append(("raise", row))
    return Progress(choices=tuple(rows))
