"""`kubik roll NAME --hero CARD`: the rolls that cards keep under names."""

from collections.abc import Sequence

from kubik.commands.session import Session
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _
from kubik.dice.misreadings import misreadings
from kubik.dice.named_rolls import no_such_roll, roll_named
from kubik.views.rolls import Throw
from kubik.workspace.drafts import Draft


def needs_a_characteristic() -> UsageError:
    return UsageError(
        _("--hero goes with the name of a roll on the card, or with --need and --stat or --skill."),
        fix=_("Write it like this: {example}", example="--need 14 --hero pip --stat dexterity"),
    )


def throws_of(
    drafts: Sequence[Draft], words: Sequence[str], session: Session
) -> dict[Draft, list[Throw]]:
    """Those without the roll are left out, and if that is everybody it is refused."""
    found = {}
    for draft in drafts:
        try:
            named = roll_named(" ".join(words), draft.card.rolls)
        except KubikError as error:
            raise error.in_file(draft.file if error.key else "") from None
        if named:
            name, expressions = named
            found[draft] = [Throw(each, name, draft.name, draft.shown) for each in expressions]
    if not found:
        names = [name for draft in drafts for name in draft.card.rolls]
        raise no_such_roll(" ".join(words), [draft.shown for draft in drafts], names)
    for draft in (draft for draft in drafts if draft not in found):
        session.warn(KubikError(_("{name} has no such roll, and is left out.", name=draft.shown)))
    for warning in misreadings(*(throw.expression for each in found.values() for throw in each)):
        session.warn(warning)
    return found


def card_throws(words: Sequence[str], heroes: Sequence[str], session: Session) -> list[Throw]:
    if not words:
        raise needs_a_characteristic()
    work = session.workspace()
    drafts = [work.find(each) for each in work.spread(heroes, living=True)]
    found = throws_of(drafts, words, session)
    return [throw for draft in drafts for throw in found.get(draft, ())]
