"""Adding experience, from a recorded fight or the game master, and spending it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle
from typing import TYPE_CHECKING, NamedTuple

from kubik.core.errors import UsageError
from kubik.core.i18n import _
from kubik.workspace.drafts import Draft
from kubik.workspace.workspace import Workspace

if TYPE_CHECKING:
    from kubik.core.endings import Fate


class Progress(NamedTuple):
    """What one card gains. A choice is the name of its flag, and what was typed after it."""

    xp: int | None = None
    deed: str | None = None
    choices: tuple[tuple[str, str], ...] = ()
    spells: tuple[str, ...] = ()
    alignment: str | None = None


class Advance(NamedTuple):
    """`progress` is one for all, or one for each card. `fighter` is its name in the `fights`."""

    cards: Sequence[str]
    progress: Sequence[Progress]
    fights: Sequence[str] = ()
    fighter: str | None = None
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        drafts = work.open_all(self.cards, own=False, living=not self.force)
        for draft, own in zip(drafts, cycle(self.progress)):
            if own != Progress() or self.fights:
                draft.require_own()
                fates = [self._counted(draft, fight) for fight in self.fights]
                advance = _advance_el5 if draft.card.game == "el5" else _advance_lost_worlds
                advance(draft, own, fates, work, self.force)

    def _counted(self, draft: Draft, typed: str) -> "Fate":
        from kubik.queries.records import fate_in

        id, fate = fate_in(typed, draft.card, self.fighter, self.force)
        draft.card = replace(draft.card, fights=(*draft.card.fights, id))
        return fate


def _advance_el5(
    draft: Draft, progress: Progress, fates: list["Fate"], work: Workspace, force: bool
) -> None:
    from kubik.el5.character import pools
    from kubik.el5.character.card import Monster
    from kubik.el5.progression import advancement, skills

    rules = work.library.el5
    if any(kind == "raise" for kind, _text in progress.choices):
        raise UsageError(
            _(
                "{name} is an Enchanted Land card, and --raise is for Lost Worlds.",
                name=draft.card.shown_name,
            ),
            fix=_("Spend a level with --skill, --knowledge, --life or --crystals."),
        )
    pools.require_alive(draft.creature, rules, force)
    for fate in fates:
        draft.card = pools.wounded(draft.creature, fate, rules)
    if isinstance(draft.card, Monster) and progress == Progress():
        return
    hero, deed = draft.hero, rules.find("deed", progress.deed) if progress.deed else None
    # With both --xp and --fight, the deed is that of --xp and the fight is a plain kill.
    fought_for = deed if deed and progress.xp is None else advancement.FIGHT_DEED
    for xp, reason in [*((f.xp, fought_for) for f in fates if f.xp), (progress.xp or 0, deed)]:
        hero, earned = advancement.award(hero, xp, reason, rules)
        work.tell(draft, *[earned] * bool(xp))
    wishes = [rules.find("feat", spell) for spell in progress.spells]
    for kind, text in progress.choices:
        id = "" if kind in rules.pools else rules.find("stat" if kind == "stat" else "skill", text)
        hero, raised = advancement.choose(hero, (kind, id), work.dice, rules, wishes, force)
        work.tell(draft, *raised)
    skills.require_granted(hero, wishes, rules)
    if progress.alignment:
        alignment = rules.find("alignment", progress.alignment)
        hero = advancement.change_alignment(hero, alignment, rules, force)
    draft.card = hero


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
    card = advancement.gain(card, progress.xp or 0)
    for fate in fates:
        card = advancement.gain(card, fate.xp, fate.on, fate.status == "dead")
        work.tell(draft, advancement.Fought(fate.xp, fate.on))
    for text in rows:
        row, xp = advancement.find_row(card, booklet, text), card.xp
        card = advancement.raise_row(card, booklet, rules, row, force)
        work.tell(draft, advancement.Raised(row, xp - card.xp))
    draft.card = card
