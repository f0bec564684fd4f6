"""Time passing. Whatever takes days goes through `pass_days`."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from kubik.actions.camp import Camp
from kubik.actions.wages import pay_wages
from kubik.core import limits
from kubik.core.advice import advise, suggest_command
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _, format_thousands
from kubik.el5.character import lingering
from kubik.el5.day_events import ConditionWorked, DayBegan
from kubik.storage.files import CAMPAIGN, PARTY
from kubik.storage.paths import ForeignFile
from kubik.workspace.draft import Draft
from kubik.workspace.henchmen import takes_share
from kubik.workspace.workspace import Workspace


class SetDay(NamedTuple):
    """Moves the campaign to the day of this `number`, or if it `is_step` on by so many days.

    Going back to an earlier day only corrects the count.
    """

    number: int
    is_step: bool = False

    def apply_to(self, work: Workspace) -> None:
        campaign = work.load(CAMPAIGN)
        day = campaign.day + self.number if self.is_step else self.number
        if day > campaign.day:
            pass_days(day - campaign.day, work)
            return
        if day < campaign.day:
            work.save(CAMPAIGN, campaign._replace(day=day))
            work.warn(_describe_going_back(campaign.day, day))
        work.emit(None, DayBegan(day, passed=0))


def _describe_going_back(old: int, new: int) -> KubikError:
    """Returns a warning, since `day 3` may have been meant as `day +3`."""
    cause = _("It was day {old}. Only the count goes back, and nothing else changes.", old=old)
    fix = advise(
        _("If days were to pass: {undo}, and then {step}"),
        undo=suggest_command("undo"),
        step=suggest_command("day", f"+{new}"),
    )
    return KubikError(cause, fix=fix)


def pass_days(days: int, work: Workspace, camp: Camp | None = None) -> None:
    """Lets days pass for the party: the count moves on, conditions work, and wages fall due.

    With a `camp`, each day ends in a night's rest. If some of the party's heroes are not in it,
    the days pass for its sleepers alone. For whoever is away from the party, time stands still.
    """
    sleepers = camp.sleepers if camp else []
    members = list_living_members(work)
    is_for_party = camp is None or _is_whole_party(sleepers, members, work)
    if not is_for_party:
        _live_days(days, sleepers, camp, work)
        return
    is_counted = _count_days(days, work, is_optional=camp is not None)
    days_lived = _live_days(days, list(dict.fromkeys([*sleepers, *members])), camp, work)
    if is_counted:
        pay_wages(days_lived, work)


def list_living_members(work: Workspace) -> list[Draft]:
    """Returns the party's own cards that are alive. One that does not open is a warning."""
    members = []
    for member in work.party().members:
        try:
            draft = work.load_card(member)
        except KubikError as error:
            work.warn(error)
            continue
        if draft.is_own and not draft.is_dead(work.library):
            members.append(draft)
    return members


def _is_whole_party(sleepers: Sequence[Draft], members: Sequence[Draft], work: Workspace) -> bool:
    """Whether all the party's heroes sleep; in a party with none, all its members."""
    needed = [draft for draft in members if takes_share(draft, work)] or members
    return bool(needed) and all(draft in sleepers for draft in needed)


def _count_days(days: int, work: Workspace, is_optional: bool) -> bool:
    """Moves the campaign's day on, and returns whether it could.

    If that `is_optional`, somebody else's file under the campaign's name is only a warning.
    """
    if not work.is_foreign(PARTY):
        work.party(strict=True)  # With a damaged party, wages would be skipped in silence.
    try:
        campaign = work.load(CAMPAIGN)
    except ForeignFile as error:
        if not is_optional:
            raise
        work.warn(error)
        return False
    day = campaign.day + days
    if day > limits.LAST_DAY:
        raise day_range_error()
    work.save(CAMPAIGN, campaign._replace(day=day))
    work.emit(None, DayBegan(day, days))
    return True


def day_range_error() -> UsageError:
    return UsageError(
        _("A campaign's days run from 1 to {last}.", last=format_thousands(limits.LAST_DAY))
    )


def _live_days(
    days: int, drafts: Sequence[Draft], camp: Camp | None, work: Workspace
) -> dict[Draft, int]:
    """Takes the cards through the days, and returns how many of them each began alive."""
    _warn_of_battle(drafts, work)
    days_lived = dict.fromkeys(drafts, days)
    life: dict[Draft, Counter[str]] = defaultdict(Counter)
    living = list(drafts)
    for day in range(1, days + 1):
        afflicted = [draft for draft in living if lingering.has_timed_conditions(draft.creature)]
        if not afflicted and camp is None:
            break
        for draft in afflicted:
            was_dead = draft.is_dead(work.library)
            aftermath = lingering.live_one_day(draft.creature, work.library.el5)
            draft.card = aftermath.card
            life[draft].update(aftermath.life)
            if draft.is_dead(work.library) and not was_dead:
                days_lived[draft] = day
                living.remove(draft)
        if camp:
            camp.spend_night(living)
    for draft, changes in life.items():
        _report_conditions(draft, changes, work)
    if camp:
        camp.report()
    return days_lived


def _report_conditions(draft: Draft, changes: Counter[str], work: Workspace) -> None:
    if draft not in work.named:
        work.named.append(draft)
    for condition, change in changes.items():
        if change:
            work.emit(draft, ConditionWorked(condition, change))


def _warn_of_battle(drafts: Sequence[Draft], work: Workspace) -> None:
    battle = work.battle()
    if not battle or battle.turn is None:
        return
    if any(battle.place_of(draft) is not None for draft in drafts):
        work.warn(KubikError(_("A battle is under way, and time passes even so.")))
