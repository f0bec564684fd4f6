"""What `advance` is asked to do, and the recorded fights that it counts."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from kubik.commands.changing import Draft
from kubik.dice.source import Dice
from kubik.errors import KubikError
from kubik.fields import BaseCard
from kubik.i18n import _
from kubik.names import fold

if TYPE_CHECKING:
    from kubik.storage.fights import Fate, Script


class Plan(NamedTuple):
    """A choice is the name of its flag and what was typed after it."""

    xp: int | None = None
    deed: str | None = None
    choices: tuple[tuple[str, str], ...] = ()
    spells: tuple[str, ...] = ()
    alignment: str | None = None
    force: bool = False


class Adviser(Protocol):
    """The part of `advance` that differs between the games."""

    def apply(self, draft: Draft, plan: Plan, fates: Sequence["Fate"], dice: Dice) -> None: ...

    def options(self, card: BaseCard) -> dict[str, Any]:
        """What the card could spend, and on what, for JSON."""

    def consult(self, card: BaseCard, may_ask: bool) -> Plan:
        """Shows the same to a person, and returns what they choose."""


class Records:
    def __init__(self, typed: Sequence[str], fighter: str | None, force: bool) -> None:
        self.fighter = fighter
        self.force = force
        self.scripts: list[tuple[Script, str]] = []
        for each in typed:
            from kubik.storage.fights import load_script

            script, source = load_script(each)
            self.scripts.append((script, source.label))

    def count_for(self, draft: Draft) -> list["Fate"]:
        """The card's fate in each fight, which is marked on the card as counted."""
        fates = []
        for script, label in self.scripts:
            try:
                fates.append(self._fate(draft.card, script))
            except KubikError as error:
                raise error.in_file(label) from None
            draft.card = replace(draft.card, fights=(*draft.card.fights, script.id))
        return fates

    def _fate(self, card: BaseCard, script: "Script") -> "Fate":
        outcome = script.outcome
        if not script.id or not outcome:
            raise KubikError(
                _("This is a script, not the record of a fight."),
                fix=_("Play it first: kubik duel --script FILE --record RECORD"),
            )
        if script.game != card.game:
            raise KubikError(
                _("This fight and {name} are from different games.", name=card.shown_name)
            )
        if script.id in card.fights:
            raise KubikError(
                _("This fight is already counted for {name}.", name=card.shown_name),
                fix=_("A record counts once only. kubik hero undo takes back a mistake."),
            )
        if outcome.result == "unfinished" and not self.force:
            raise KubikError(
                _("This fight is unfinished, and experience comes only at the end."),
                fix=_("Finish it with kubik duel --script, or count it as it stands with --force."),
            )
        wanted = self.fighter or card.name
        fates = {fate.name: fate for fate in outcome.fighters}
        # A script may have given the fighter another name than the card's.
        renamed = [
            entry.name
            for entry in script.fighters
            if isinstance(entry.snapshot, dict) and entry.snapshot.get("name") == wanted
        ]
        for names in ([wanted], [name for name in fates if fold(name) == fold(wanted)], renamed):
            if len(names) == 1 and names[0] in fates:
                return fates[names[0]]
        raise KubikError(
            _("Nobody in this fight is called “{name}”.", name=wanted),
            fix=_("Say which fighter it is with --as: {names}.", names=", ".join(fates)),
        )
