"""`kubik roll --hero`: each card tries for a number that its characteristic or skill lowers."""

from collections.abc import Iterator
from typing import NamedTuple

from kubik.actions.notes import LogChecks
from kubik.commands.card_rolls import needs_a_characteristic, throws_of
from kubik.commands.plain_roll import typed_throws
from kubik.commands.session import Session
from kubik.core.errors import KubikError, UsageError, enforce
from kubik.core.i18n import _
from kubik.dice.rolling import Roll
from kubik.el5.character.derived import check_bonus
from kubik.el5.events import Checked
from kubik.el5.progression.skills import lacking
from kubik.views import rolls as roll_view
from kubik.views.el5.checks import Attempt, show_attempts, show_need
from kubik.views.odds import work_out
from kubik.views.rolls import Throw
from kubik.workspace.drafts import Draft


def _throws(drafts: list[Draft], words: list[str], session: Session) -> dict[Draft, list[Throw]]:
    """Dice that are spelt out come before a roll of that name."""
    try:
        return dict.fromkeys(drafts, typed_throws(words, session.warn))
    except UsageError as error:
        if error.position != 0 or not any(draft.card.rolls for draft in drafts):
            raise
    return throws_of(drafts, words, session)


class GroupCheck(NamedTuple):
    attempts: list[Attempt]
    stat: str | None
    skill: str | None

    @classmethod
    def of(
        cls,
        words: list[str],
        heroes: list[str],
        need: int | None,
        stat: str | None,
        skill: str | None,
        force: bool,
        session: Session,
    ) -> "GroupCheck":
        """Those without the skill are left out, and if that is everybody the check is refused."""
        if need is None or not heroes or not (stat or skill):
            raise needs_a_characteristic()
        work, rules = session.workspace(), session.library.el5
        drafts = [work.find(each) for each in work.spread(heroes, living=True)]
        stat, skill = stat and rules.find("stat", stat), skill and rules.find("skill", skill)
        if skill and not force:
            unskilled = {draft: lacking(draft.creature, skill, rules) for draft in drafts}
            drafts = [draft for draft in drafts if not unskilled[draft]]
            reasons = [reason for each in unskilled.values() for reason in each]
            enforce(reasons, force=bool(drafts))
            for reason in reasons:
                session.warn(KubikError(reason, fix=_("They are left out of the check.")))
        throws = _throws(drafts, words, session)
        if any(each[1:] for each in throws.values()):
            raise UsageError(_("Only one roll can stand here."))
        attempts = [
            Attempt(
                draft.name,
                draft.creature,
                need,
                check_bonus(draft.creature, stat, skill, rules),
                throws[draft][0].expression,
            )
            for draft in drafts
            if draft in throws
        ]
        return cls(attempts, stat, skill)

    def tell(self, rolls: Iterator[Roll], times: int, as_json: bool, session: Session) -> None:
        """Each card takes `times` of the rolls, which are shown as they come."""
        first, *others = self.attempts
        throws, events = [Throw(attempt.expression) for attempt in self.attempts], {}

        def tries() -> Iterator[tuple[Attempt, Roll]]:
            for at, attempt in enumerate(self.attempts):
                successes = 0
                for _try, roll in zip(range(times), rolls, strict=False):
                    successes += roll.total >= attempt.need
                    events[at] = Checked(
                        self.stat, self.skill, attempt.need, roll.total, times, successes
                    )
                    yield attempt, roll

        chance = None if others else work_out(first.expression).at_least(first.need)
        if as_json:
            more = {"asked": first.asked, "modifier": first.asked - first.need, "chance": chance}
            rows = (
                {"hero": each.name, "need": each.need, **roll_view.roll_json(roll, each.need)}
                for each, roll in tries()
            )
            need = first.asked if others else first.need
            roll_view.stream_json(throws, rows, need, {"asked": first.asked} if others else more)
        elif chance is None or session.parent:
            show_attempts(tries())
        else:
            show_need(first, chance)
            roll_view.show_rolls(throws, (roll for _each, roll in tries()), first.need)
        session.perform(LogChecks([(self.attempts[at][:2], event) for at, event in events.items()]))
