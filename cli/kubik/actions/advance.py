"""Adding experience, from a recorded fight or the game master, and spending it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle
from typing import TYPE_CHECKING, NamedTuple

from kubik.core.errors import UsageError
from kubik.core.games import ByGame
from kubik.core.i18n import _
from kubik.workspace.draft import Draft
from kubik.workspace.henchmen import refuse_henchman
from kubik.workspace.holders import names_party
from kubik.workspace.workspace import Workspace

if TYPE_CHECKING:
    from kubik.core.endings import Fate
    from kubik.el5.character.card import Hero


class Progress(NamedTuple):
    """What one card gains. A choice is the name of its flag, and what was typed after it."""

    xp: int | None = None
    deed: str | None = None
    choices: tuple[tuple[str, str], ...] = ()
    spells: tuple[str, ...] = ()
    alignment: str | None = None


class Advance(NamedTuple):
    """Counts recorded `fights` on the cards, and gives them their `progress`.

    There is one progress for all, or one for each card. `fighter` is the card's name in the fights.
    Experience for the whole party passes its henchmen by.
    """

    cards: Sequence[str]
    progress: Sequence[Progress]
    fights: Sequence[str] = ()
    fighter: str | None = None
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        drafts = work.open_all(self.cards, own=False, living=not self.force)
        gains = dict(zip(drafts, cycle(self.progress)))
        gaining = [draft for draft in drafts if self.fights or gains[draft] != Progress()]
        fit = work.keep_fit(gaining, lambda draft: self._require_fit(draft, gains[draft], work))
        for draft in fit:
            fates = [self._count_fight(draft, fight, work) for fight in self.fights]
            _ADVANCE_CARD[draft.card.game](draft, gains[draft], fates, work, self.force)

    def _require_fit(self, draft: Draft, progress: Progress, work: Workspace) -> None:
        """Refuses whoever cannot advance at all. A choice that is refused stops everybody."""
        if progress.xp and names_party(self.cards):
            refuse_henchman(draft, work)
        draft.require_own()
        _REQUIRE_FIT[draft.card.game](draft, progress, work, self.force)

    def _count_fight(self, draft: Draft, typed: str, work: Workspace) -> "Fate":
        """Notes on the card that the record is counted, and returns the card's fate in it."""
        from kubik.queries.records import read_fate

        fight_id, fate = read_fate(typed, draft.card, self.fighter, self.force, work)
        draft.card = replace(draft.card, fights=(*draft.card.fights, fight_id))
        return fate


def _require_fit_el5(draft: Draft, progress: Progress, work: Workspace, force: bool) -> None:
    """Refuses the dead, and a monster for anything but the wounds of a fight."""
    from kubik.el5.character import pools
    from kubik.el5.character.card import as_hero

    pools.require_alive(draft.creature, work.library.el5, force)
    if progress != Progress():
        as_hero(draft.creature)


def _accept_any_card(draft: Draft, progress: Progress, work: Workspace, force: bool) -> None:
    """Any card of Lost Worlds may advance."""


def _advance_el5(
    draft: Draft, progress: Progress, fates: list["Fate"], work: Workspace, force: bool
) -> None:
    from kubik.el5.character import pools
    from kubik.el5.character.card import Monster
    from kubik.el5.progression import advancement

    rules = work.library.el5
    if any(kind == "raise" for kind, _text in progress.choices):
        raise UsageError(
            _(
                "{name} is an Enchanted Land card, and --raise is for Lost Worlds.",
                name=draft.card.shown_name,
            ),
            fix=_("Spend a level with --skill, --knowledge, --life or --crystals."),
        )
    for fate in fates:
        draft.card = pools.apply_fight_losses(draft.creature, fate, rules)
    if isinstance(draft.card, Monster) and progress == Progress():
        return
    draft.card = _award_experience(draft, progress, fates, work)
    draft.card = _spend_levels(draft, progress, work, force)
    if progress.alignment:
        alignment = rules.find("alignment", progress.alignment)
        draft.card = advancement.change_alignment(draft.hero, alignment, rules, force)


def _award_experience(
    draft: Draft, progress: Progress, fates: list["Fate"], work: Workspace
) -> "Hero":
    from kubik.el5.progression import advancement

    rules = work.library.el5
    hero = draft.hero
    deed = rules.find("deed", progress.deed) if progress.deed else None
    # With both --xp and --fight, the deed is that of --xp and the fight is a plain kill.
    fought_for = deed if deed and progress.xp is None else advancement.FIGHT_DEED
    awards: list[tuple[int, str | None]] = [(fate.xp, fought_for) for fate in fates if fate.xp]
    awards.append((progress.xp or 0, deed))
    for xp, reason in awards:
        hero, earned = advancement.award_xp(hero, xp, reason, rules)
        if xp:
            work.emit(draft, earned)
    return hero


def _spend_levels(draft: Draft, progress: Progress, work: Workspace, force: bool) -> "Hero":
    from kubik.el5.progression import advancement, skills

    rules = work.library.el5
    hero = draft.hero
    wishes = [rules.find("feat", spell) for spell in progress.spells]
    for kind, text in progress.choices:
        if kind in rules.pools:
            chosen = ""
        elif kind == "stat":
            chosen = rules.find("stat", text)
        else:
            chosen = rules.find("skill", text)
        hero, events = advancement.make_level_choice(
            hero, (kind, chosen), work.dice, rules, wishes, force
        )
        work.emit(draft, *events)
    skills.require_wished_feats(hero, wishes, rules)
    return hero


def _advance_lost_worlds(
    draft: Draft, progress: Progress, fates: list["Fate"], work: Workspace, force: bool
) -> None:
    from kubik.lostworlds import advancement

    card, booklet, rules = work.library.booklets.with_rules(draft.card)
    rows = [text for kind, text in progress.choices if kind == "raise"]
    if progress.deed or progress.spells or progress.alignment or len(rows) < len(progress.choices):
        raise UsageError(
            _(
                "{name} is a Lost Worlds card, which takes --fight, --xp and --raise.",
                name=card.shown_name,
            )
        )
    card = advancement.add_gains(card, progress.xp or 0)
    for fate in fates:
        card = advancement.add_gains(card, fate.xp, fate.on, fate.status == "dead")
        work.emit(draft, advancement.Fought(fate.xp, fate.on))
    for text in rows:
        row = advancement.find_row(card, booklet, text)
        raised = advancement.raise_row(card, booklet, rules, row, force)
        work.emit(draft, advancement.Raised(row, cost=card.xp - raised.xp))
        card = raised
    draft.card = card


_ADVANCE_CARD = ByGame(el5=_advance_el5, lost_worlds=_advance_lost_worlds)
_REQUIRE_FIT = ByGame(el5=_require_fit_el5, lost_worlds=_accept_any_card)
