"""Hints that name a command, which a shell and the prompt spell differently."""

from collections.abc import Callable

from kubik.core.advice import Advice, advise, suggest_command
from kubik.core.fields import BaseCard
from kubik.core.i18n import _
from kubik.views.plain import card_word

# Returns advice as it can be followed where the command was typed: `Session.word_advice`.
WordAdvice = Callable[[Advice], str]


def name_card_in_command(file: str, card: BaseCard) -> str:
    """Returns the word for a card in a suggested command: its name, if that is its file's too."""
    word = card_word(file)
    return card.shown_name if word == card.shown_name.lower() else word


def advise_on_no_cards() -> Advice:
    return advise(
        _("There are no cards here. Make one ({new}), or see the ready-made ({listing})."),
        new=suggest_command("hero", "new", _("NAME")),
        listing=suggest_command("hero", "list", "--ready-made"),
    )
