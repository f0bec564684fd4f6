"""`advance` for an Enchanted Land card."""

import random
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from kubik.commands.advance.plan import Plan
from kubik.commands.cards import as_creature, as_hero
from kubik.commands.changing import Draft
from kubik.commands.prompts import choose
from kubik.dice.source import Dice, LoggedDice, RandomDice
from kubik.el5 import advancement, pools, skills
from kubik.el5.card import Hero
from kubik.errors import KubikError, UsageError
from kubik.fields import BaseCard
from kubik.i18n import _
from kubik.names import Name
from kubik.storage.library import Library
from kubik.views.el5.sheet import progress_text
from kubik.views.plain import number, paragraph, say, signed

if TYPE_CHECKING:
    from kubik.storage.fights import Fate

Choice = tuple[str, str]
_LATER = "later"


class El5Adviser:
    def __init__(self, library: Library) -> None:
        self.rules = library.el5

    def apply(self, draft: Draft, plan: Plan, fates: Sequence["Fate"], dice: Dice) -> None:
        rules, card = self.rules, as_creature(draft.card)
        if any(kind == "raise" for kind, _text in plan.choices):
            raise UsageError(
                _(
                    "{name} is an Enchanted Land card, and --raise is for Lost Worlds.",
                    name=card.shown_name,
                ),
                fix=_("Spend a level with --skill, --knowledge, --life or --crystals."),
            )
        pools.require_alive(card, rules, plan.force)
        for fate in fates:
            lost = (
                pools.gauge(card, "life", rules).current
                if fate.status == "dead"
                else fate.life_lost
            )
            card = pools.shifted(card, "life", -lost, rules)
            card = pools.shifted(card, "crystals", -fate.crystals_spent, rules)
        draft.card = card
        if isinstance(card, Hero) or plan != Plan(force=plan.force):
            draft.card = self._advanced(as_hero(card), plan, fates, dice, draft)

    def _advanced(
        self, hero: Hero, plan: Plan, fates: Sequence["Fate"], dice: Dice, draft: Draft
    ) -> Hero:
        rules = self.rules
        deed = rules.find("deed", plan.deed) if plan.deed else None
        # With both --xp and --fight, the deed is that of --xp and the fight is a plain kill.
        awards = [
            (fate.xp, deed if deed and plan.xp is None else "kill") for fate in fates if fate.xp
        ]
        for xp, reason in [*awards, (plan.xp or 0, deed)]:
            percent = advancement.share_percent(hero.alignment, reason, xp, rules)
            earned = xp * percent // 100
            hero = advancement.gain(hero, earned, rules)
            if reason and xp:
                weighed = f"{rules.name('deed', reason)}, {rules.name('alignment', hero.alignment)}"
                draft.notes.append(f"{weighed}: {xp} × {number(percent)}% = {signed(earned)}")
        wishes = [rules.find("feat", spell) for spell in plan.spells]
        for choice in plan.choices:
            pools.require_alive(hero, rules, plan.force)
            thrown = LoggedDice((), dice)
            hero = self._chosen(hero, choice, thrown, wishes, plan.force)
            draft.notes += [f"{self._name(choice)}: [{face}]" for face in thrown.log]
        skills.require_granted(hero, wishes, rules)
        if plan.alignment:
            hero = advancement.change_alignment(
                hero, rules.find("alignment", plan.alignment), rules, plan.force
            )
        if hero.choices and not pools.is_dead(hero, rules):
            draft.hints.append(
                _("A level's choice is waiting: see kubik advance {card}", card=draft.word)
            )
        return hero

    def _chosen(
        self, hero: Hero, choice: Choice, dice: Dice, wishes: list[str], force: bool
    ) -> Hero:
        (kind, text), rules = choice, self.rules
        if kind == "skill":
            return advancement.choose_unit(hero, rules.find("skill", text), rules, wishes, force)
        if kind == "knowledge":
            return advancement.choose_knowledge(
                hero, rules.find("skill", text), rules, wishes, force
            )
        if kind == "stat":
            return advancement.choose_stat(hero, rules.find("stat", text), rules, force)
        return advancement.choose_pool(hero, kind, dice, rules, force)

    def _open_choices(self, hero: Hero) -> dict[Choice, Hero]:
        """Each choice that the rules allow now, with the hero as it would leave them."""
        candidates = [(kind, skill) for kind in ("skill", "knowledge") for skill in hero.skills]
        candidates += [("life", ""), ("crystals", "")]
        candidates += [("stat", stat) for stat in self.rules.roles[hero.role].grows]
        allowed = {}
        for choice in candidates:
            with suppress(KubikError):
                allowed[choice] = self._chosen(hero, choice, RandomDice(random.Random()), [], False)
        return allowed

    def _name(self, choice: Choice) -> Name:
        kind, id = choice
        name = self.rules.vocabularies[
            "stat" if kind == "stat" else "skill" if id else "pool"
        ].names[id or kind]
        return Name(_("{skill} (knowledge)", skill=name)) if kind == "knowledge" else name

    def options(self, card: BaseCard) -> dict[str, Any]:
        hero = advancement.gain(as_hero(card), 0, self.rules)
        return {
            "xp": hero.xp,
            "level": hero.level,
            "choices": hero.choices,
            "xp_to_next_level": advancement.xp_to_next_level(hero, self.rules),
            "open": [f"--{kind} {id}".strip() for kind, id in self._open_choices(hero)],
        }

    def consult(self, card: BaseCard, may_ask: bool) -> Plan:
        hero = advancement.gain(as_hero(card), 0, self.rules)
        # Experience written in by hand brings its levels now.
        plan = Plan(xp=None if hero == card else 0)
        state = _(
            "{name}: level {level}, xp {xp}",
            name=hero.shown_name,
            level=hero.level,
            xp=progress_text(hero, self.rules),
        )
        paragraph(state, "bold")
        while allowed := self._open_choices(hero):
            choices = {f"--{kind} {id}".strip(): (kind, id) for kind, id in allowed}
            names = {flag: self._name(choice) for flag, choice in choices.items()}
            if not may_ask:
                for flag, name in names.items():
                    say(f"  {flag}".ljust(32), (str(name), "dim"))
                break
            answer = choose(_("What to raise"), names | {_LATER: Name(_("later"))}, _LATER)
            if answer == _LATER:
                break
            hero = allowed[choices[answer]]
            plan = plan._replace(choices=(*plan.choices, choices[answer]))
        return plan
