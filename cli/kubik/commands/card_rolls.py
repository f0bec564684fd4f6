"""`kubik roll NAME --hero CARD`: the rolls that cards keep under names."""

from collections.abc import Sequence

from kubik.actions.health import leave_out_dead
from kubik.commands.session import Session
from kubik.core.advice import advise, suggest_command
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _
from kubik.core.names import as_word
from kubik.dice.misreadings import find_misreadings
from kubik.dice.named_rolls import find_named_roll, unknown_roll_error
from kubik.views.rolls import Throw
from kubik.workspace.draft import Draft


def incomplete_check_error() -> UsageError:
    """Returns the error for flags that make neither a check nor a card's roll."""
    stat = as_word("dexterity", "ловкость")
    example = suggest_command("roll", "--hero", _("party"), "--stat", stat, "--need", "14")
    return UsageError(
        _("Name a roll on the card, or a characteristic or a skill and the number to reach."),
        fix=advise(_("Write it like this: {example}"), example=example),
    )


def find_living_heroes(heroes: Sequence[str], session: Session) -> list[Draft]:
    """Returns the cards that `--hero` names. Among several, the dead are left out."""
    work = session.workspace()
    drafts = [work.find(name) for name in work.expand_names(heroes, living=True)]
    return leave_out_dead(drafts, work)


def find_named_throws(
    drafts: Sequence[Draft], words: Sequence[str], session: Session
) -> dict[Draft, list[Throw]]:
    """Returns the throws that each card keeps under the name in `words`.

    Those without the roll are left out with a warning, and if that is everybody it is refused.
    """
    typed = " ".join(words)
    found: dict[Draft, list[Throw]] = {}
    for draft in drafts:
        throws = _find_card_throws(draft, typed)
        if throws:
            found[draft] = throws
    if not found:
        names = [name for draft in drafts for name in draft.card.rolls]
        raise unknown_roll_error(typed, [draft.shown for draft in drafts], names)
    for draft in drafts:
        if draft not in found:
            message = _("{name} has no such roll, and is left out.", name=draft.shown)
            session.warn(KubikError(message))
    expressions = [throw.expression for throws in found.values() for throw in throws]
    for warning in find_misreadings(*expressions):
        session.warn(warning)
    return found


def _find_card_throws(draft: Draft, typed: str) -> list[Throw]:
    """Returns the throws of one card's roll, or none if it has no roll of that name."""
    try:
        named = find_named_roll(typed, draft.card.rolls)
    except KubikError as error:
        # An error with no key is in what was typed after the name.
        if error.key:
            error.in_file(draft.file)
        raise
    if named is None:
        return []
    name, expressions = named
    return [Throw(expression, name, draft.name, draft.shown) for expression in expressions]


def list_hero_throws(words: Sequence[str], heroes: Sequence[str], session: Session) -> list[Throw]:
    """Returns the throws of the named roll for all the heroes, in their order."""
    if not words:
        raise incomplete_check_error()
    drafts = find_living_heroes(heroes, session)
    found = find_named_throws(drafts, words, session)
    throws: list[Throw] = []
    for draft in drafts:
        throws += found.get(draft, [])
    return throws
