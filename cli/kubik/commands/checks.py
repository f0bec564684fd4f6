"""`kubik roll --hero`: each card tries for a number that its characteristic or skill lowers."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from kubik.actions.notes import LogChecks
from kubik.commands.card_rolls import find_living_heroes, find_named_throws, incomplete_check_error
from kubik.commands.counting import count_odds_with_progress
from kubik.commands.plain_roll import parse_throws
from kubik.commands.session import Session
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _
from kubik.dice.rolling import Roll
from kubik.el5.character.checks import Attempt, find_skilled
from kubik.el5.character.derived import roll_bonus_lines
from kubik.el5.events import Checked
from kubik.views import rolls as roll_view
from kubik.views.el5.checks import show_attempts, show_need
from kubik.views.rolls import Throw
from kubik.workspace.draft import Draft

# Each roll of a check, with the attempt that it was made for.
Tries = Iterator[tuple[Attempt, Roll]]


class GroupCheck(NamedTuple):
    """One check, with an attempt for each card that takes part."""

    attempts: list[Attempt]
    stat: str | None
    skill: str | None

    @property
    def throws(self) -> list[Throw]:
        return [Throw(attempt.expression) for attempt in self.attempts]


def prepare_check(
    words: list[str],
    heroes: list[str],
    need: int | None,
    stat: str | None,
    skill: str | None,
    force: bool,
    session: Session,
) -> GroupCheck:
    """Returns the check that the command line asks for, with nothing rolled yet."""
    if need is None or not heroes or not (stat or skill):
        raise incomplete_check_error()
    rules = session.library.el5
    drafts = find_living_heroes(heroes, session)
    if stat:
        stat = rules.find("stat", stat)
    if skill:
        skill = rules.find("skill", skill)
    if skill and not force:
        places, objections = find_skilled([draft.creature for draft in drafts], skill, rules)
        drafts = [drafts[place] for place in places]
        for objection in objections:
            session.warn(KubikError(objection, fix=_("They are left out of the check.")))
    throws = _find_throws(drafts, words, session)
    if any(len(card_throws) > 1 for card_throws in throws.values()):
        raise UsageError(_("Only one roll can stand here."))
    attempts = []
    for draft in drafts:
        if draft in throws:
            bonuses = roll_bonus_lines(draft.creature, stat, skill, rules)
            expression = throws[draft][0].expression
            attempts.append(Attempt(draft.name, draft.creature, need, bonuses, expression))
    return GroupCheck(attempts, stat, skill)


def _find_throws(
    drafts: list[Draft], words: list[str], session: Session
) -> dict[Draft, list[Throw]]:
    """Returns what each card rolls. Dice that are spelt out come before a roll of that name."""
    try:
        return dict.fromkeys(drafts, parse_throws(words, session.warn))
    except UsageError as error:
        may_be_a_name = error.position == 0 and any(draft.card.rolls for draft in drafts)
        if not may_be_a_name:
            raise
    return find_named_throws(drafts, words, session)


def run_check(
    check: GroupCheck, rolls: Iterator[Roll], times: int, as_json: bool, session: Session
) -> None:
    """Gives each card `times` of the rolls, shows them as they come, and logs the results."""
    # By the attempt's place. They are filled in while the tries are shown.
    events: dict[int, Checked] = {}

    def make_tries() -> Tries:
        for place, attempt in enumerate(check.attempts):
            successes = 0
            for roll in islice(rolls, times):
                if roll.is_success(attempt.need):
                    successes += 1
                events[place] = Checked(
                    check.stat, check.skill, attempt.need, roll.total, times, successes
                )
                yield attempt, roll

    if len(check.attempts) == 1:
        _show_single_check(check, make_tries(), as_json, session)
    else:
        _show_group_check(check, make_tries(), as_json)
    logged = []
    for place, event in events.items():
        attempt = check.attempts[place]
        logged.append(((attempt.name, attempt.card), event))
    session.perform(LogChecks(logged))


def _show_single_check(check: GroupCheck, tries: Tries, as_json: bool, session: Session) -> None:
    """Shows the tries of one card, with its chance unless this is the prompt."""
    attempt = check.attempts[0]
    chance = count_odds_with_progress(attempt.expression).at_least(attempt.need)
    if as_json:
        more = {"asked": attempt.asked, "modifier": attempt.bonus, "chance": chance}
        roll_view.print_rolls_json(check.throws, _make_json_rows(tries), attempt.need, more)
    elif session.parent:
        show_attempts(tries)
    else:
        show_need(attempt, chance)
        roll_view.show_rolls(check.throws, (roll for _attempt, roll in tries), attempt.need)


def _show_group_check(check: GroupCheck, tries: Tries, as_json: bool) -> None:
    if as_json:
        asked = check.attempts[0].asked
        roll_view.print_rolls_json(check.throws, _make_json_rows(tries), asked, {"asked": asked})
    else:
        show_attempts(tries)


def _make_json_rows(tries: Tries) -> Iterator[dict[str, object]]:
    for attempt, roll in tries:
        row = roll_view.roll_json(roll, attempt.need)
        yield {"hero": attempt.name, "need": attempt.need, **row}
