"""Taking, changing and closing quests, and paying their rewards."""

from dataclasses import replace
from typing import NamedTuple

from kubik.actions.campaign_entries import (
    Correction,
    add_note,
    clean_name,
    clean_text,
    drop_entry,
    swap_entry,
)
from kubik.actions.stash import pay_into_stash
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _
from kubik.el5.character import pools
from kubik.el5.items import money
from kubik.el5.progression import advancement
from kubik.queries.campaign_entries import WHOLE_NAME, WHOLE_WORDS, find_entry, require_quest
from kubik.storage.files import CAMPAIGN
from kubik.storage.files.campaign import Quest, QuestStatus
from kubik.workspace.campaign_events import QuestChanged, QuestClosed, QuestDropped, QuestTaken
from kubik.workspace.draft import Draft
from kubik.workspace.henchmen import takes_share
from kubik.workspace.workspace import Workspace

_QUEST_DEED = "quest"


class QuestTerms(NamedTuple):
    """What to write down for a quest: a sum as typed, experience, and a line. None changes none."""

    coins: str | None = None
    xp: int | None = None
    note: str = ""

    @property
    def has_reward(self) -> bool:
        return self.coins is not None or self.xp is not None

    def amend(self, quest: Quest, work: Workspace) -> Quest:
        """Returns the quest on these terms."""
        if self.coins is not None:
            quest = replace(quest, coins=money.parse_coins(self.coins, work.library.el5))
        if self.xp is not None:
            quest = replace(quest, xp=self.xp)
        return add_note(quest, clean_text(self.note))


class NoteQuest(NamedTuple):
    """Takes a quest, or changes the terms of a known one.

    A reward needs a known quest's whole name, so that a new quest never changes another's.
    """

    name: str
    terms: QuestTerms

    def apply_to(self, work: Workspace) -> None:
        quests = work.load(CAMPAIGN).quests
        has_reward = self.terms.has_reward
        known = find_entry(self.name, quests, WHOLE_NAME if has_reward else WHOLE_WORDS)
        if known is None:
            quest = self.terms.amend(Quest(clean_name(self.name)), work)
            _save_quests((*quests, quest), work)
            work.emit(None, QuestTaken(quest.name, quest))
            return
        if has_reward:
            _require_open(known, fix=_("Give a new quest another name."))
        quest = self.terms.amend(known, work)
        _save_quests(swap_entry(quests, known, quest), work)
        work.emit(None, QuestChanged(quest.name, clean_text(self.terms.note), has_reward, quest))


class CloseQuest(NamedTuple):
    """Ends a quest with this `status`, and pays for one that is done.

    The `name` may be empty if only one quest is open. `terms` are the last word on its reward.
    """

    name: str
    status: QuestStatus
    terms: QuestTerms

    def apply_to(self, work: Workspace) -> None:
        quests = work.load(CAMPAIGN).quests
        known = require_quest(self.name, quests) if self.name else _find_only_open(quests)
        _require_open(known, fix=_("A quest is closed only once."))
        quest = replace(self.terms.amend(known, work), status=self.status)
        _save_quests(swap_entry(quests, known, quest), work)
        work.emit(None, QuestClosed(quest.name, quest.status, clean_text(self.terms.note), quest))
        if quest.status == "done":
            pay_into_stash(quest.coins, work)
            _award_experience(quest.xp, work)


class CorrectQuest(NamedTuple):
    name: str
    correction: Correction

    def apply_to(self, work: Workspace) -> None:
        quests = work.load(CAMPAIGN).quests
        known = require_quest(self.name, quests)
        corrected = self.correction.correct(known, quests, work)
        _save_quests(swap_entry(quests, known, corrected), work)


class ForgetQuest(NamedTuple):
    """Takes a quest out of the campaign. What it has paid stays paid."""

    name: str

    def apply_to(self, work: Workspace) -> None:
        quests = work.load(CAMPAIGN).quests
        known = require_quest(self.name, quests)
        _save_quests(drop_entry(quests, known), work)
        work.emit(None, QuestDropped(known.name))


def _save_quests(quests: tuple[Quest, ...], work: Workspace) -> None:
    work.save(CAMPAIGN, work.load(CAMPAIGN)._replace(quests=quests))


def _find_only_open(quests: tuple[Quest, ...]) -> Quest:
    open_quests = [quest for quest in quests if quest.status == "open"]
    if not open_quests:
        raise KubikError(_("No quest is open."))
    if len(open_quests) > 1:
        names = ", ".join(quest.name for quest in open_quests)
        fix = _("Choose from: {choices}.", choices=names)
        raise UsageError(_("Several quests are open."), fix=fix)
    return open_quests[0]


def _require_open(quest: Quest, fix: str) -> None:
    if quest.status == "done":
        raise KubikError(_("The quest “{name}” is done already.", name=quest.name), fix=fix)
    if quest.status == "failed":
        raise KubikError(_("The quest “{name}” has failed already.", name=quest.name), fix=fix)


def _award_experience(xp: int, work: Workspace) -> None:
    """Gives each living hero of the party this experience, as their alignment weighs a quest."""
    if not xp:
        return
    rules = work.library.el5

    def award(draft: Draft) -> None:
        draft.require_own()
        pools.require_alive(draft.creature, rules, False)
        draft.card, earned = advancement.award_xp(draft.hero, xp, _QUEST_DEED, rules)
        work.emit(draft, earned)

    members = [work.find(name, own=True) for name in work.expand_names(["party"])]
    heroes = [draft for draft in dict.fromkeys(members) if takes_share(draft, work)]
    if all(draft.is_dead(work.library) for draft in heroes):
        raise KubikError(_("There is no living hero to get the experience."))
    work.named.extend(heroes)
    work.keep_fit(heroes, award)
