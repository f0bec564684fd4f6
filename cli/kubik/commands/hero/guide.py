"""The questions of a guided `hero new`. Only what the rules allow is offered."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from kubik.commands.hero.dialogue import Dialogue, StepBack
from kubik.commands.hero.guide_dice import KeptDice, TableDice
from kubik.core.errors import KubikError, UsageError
from kubik.core.events import Event
from kubik.core.i18n import _
from kubik.core.names import Name, fold_name
from kubik.core.overriding import override
from kubik.dice.source import Dice, ListedDice
from kubik.el5.character.card import Hero, item_name
from kubik.el5.creation import eligibility, steps
from kubik.el5.creation.new_hero import Chooser, Wishes, make_hero, parse_units
from kubik.el5.creation.steps import StatRoll
from kubik.el5.creation.typed_lists import count_without_dice, split_skills
from kubik.el5.events import MoneyRolled
from kubik.el5.items import equipment, money, trade
from kubik.el5.items.list_tokens import split_words
from kubik.el5.items.lists import parse_list
from kubik.el5.progression import skills
from kubik.el5.sums import Sum
from kubik.el5.terms import SUNDRY_KINDS
from kubik.storage.tables.library import Library
from kubik.views.el5.card import list_alerts
from kubik.views.el5.choices import format_description
from kubik.views.el5.shop import name_shelves, show_shop
from kubik.views.el5.stats import show_stats
from kubik.views.narrator import Narrator
from kubik.views.plain import say


class Guide(Chooser):
    """Makes each choice of a new hero by asking the player, who may step back."""

    def __init__(self, library: Library, seeded: bool) -> None:
        super().__init__(library.el5)
        self.seeded = seeded
        self.narrator = Narrator(library)
        self.dialogue = Dialogue()
        self._dice: KeptDice | None = None
        self._are_stats_shown = False

    def lead(self, name: str, wishes: Wishes, dice: Dice) -> tuple[Hero, list[Event]]:
        """Returns the hero that the player's answers make, and the rolls that made them."""
        self.dialogue.tell(
            _(
                "Answer with a number or a name. Enter takes what stands in brackets, "
                "? describes the choices, Tab completes, and “back” returns to the last question."
            ),
            "dim",
        )
        return self.dialogue.run(lambda: make_hero(name, wishes, self, dice))

    def _get_names(self, kind: str, ids: Iterable[str]) -> dict[str, Name]:
        return {id: self.rules.vocabularies[kind].names[id] for id in ids}

    def _make_describer(self, kind: str) -> Callable[[str], str]:
        return lambda id: format_description(kind, id, self.rules)

    def _ask_for_id(
        self,
        question: str,
        kind: str,
        ids: list[str],
        default: str,
        vet: Callable[[str], None] = lambda answer: None,
    ) -> str:
        """Offers these ids of one kind. `vet` may refuse an answer with a reason of its own."""
        return self.dialogue.choose(
            question, self._get_names(kind, ids), default, self._make_describer(kind), vet
        )

    @override
    def choose_race(self) -> str:
        return self._ask_for_id(_("Race"), "race", list(self.rules.races), super().choose_race())

    @override
    def choose_dice(self, given: Dice) -> tuple[Dice, bool]:
        self._dice = self._dice or KeptDice(given)
        self._dice.rewind()
        are_listed = isinstance(given, ListedDice)
        if are_listed or self.seeded or self._asks_kubik_to_roll():
            # Rolls that the player has seen stand, as real ones do, whatever the race is now.
            return self._dice, are_listed or self._are_stats_shown
        self.dialogue.tell(
            _("Type the faces that you throw. An empty answer leaves a throw to kubik."), "dim"
        )
        return TableDice(self.dialogue, self._dice, self.rules), True

    def _asks_kubik_to_roll(self) -> bool:
        self.dialogue.tell()
        return self.dialogue.confirm(_("Shall kubik roll the dice? Answer no to throw your own."))

    def _show_rolls(self, rolls: Mapping[str, StatRoll]) -> None:
        """Shows the characteristics. Sets that were thrown away before them never come back."""
        if self._dice:
            self._dice.keep_last(len(rolls))
        self._are_stats_shown = True
        if not self.dialogue.replaying:
            say()
            show_stats(rolls, self.rules)

    @override
    def choose_role(self, race: str, rolls: Mapping[str, StatRoll]) -> str:
        self._show_rolls(rolls)
        rules = self.rules
        stats = steps.stat_values(rolls)

        def refuse_barred_role(answer: str) -> None:
            role = rules.vocabularies["role"].get(answer)
            if not role:
                return
            reasons = [
                *eligibility.race_objections(race, role, rules),
                *eligibility.stat_objections(stats, role, rules),
            ]
            if reasons:
                raise UsageError(" ".join([_("“{name}” is not on offer.", name=answer), *reasons]))

        allowed = eligibility.allowed_roles(race, stats, rules)
        if not allowed and self.dialogue.can_step_back:
            self.dialogue.warn(_("These rolls allow no role."))
            raise StepBack
        return self._ask_for_id(
            _("Role"), "role", allowed, super().choose_role(race, rolls), refuse_barred_role
        )

    @override
    def choose_alignment(self, allowed: list[str]) -> str:
        return self._ask_for_id(_("Alignment"), "alignment", allowed, allowed[0])

    @override
    def spread_units(self, hero: Hero) -> Hero:
        rules = self.rules
        role = rules.roles[hero.role]
        even = steps.spread_units_evenly(hero.role, rules)
        self.dialogue.tell()
        self.dialogue.tell(
            _(
                "Spread {units} units over: {skills}. Any that you leave go to the others.",
                units=role.units,
                skills=rules.join_names("skill", role.skills),
            )
        )

        def parse_skills(answer: str) -> Hero:
            given = parse_units(split_skills(answer), rules)
            return steps.set_starting_skills(
                hero, steps.spread_units_evenly(hero.role, rules, given), rules
            )

        default = ", ".join(
            f"{rules.name('skill', skill)} {units}" for skill, units in even.items()
        )
        return self.dialogue.ask(
            _("Skills") + f" [{default}]:",
            parse_skills,
            self._get_names("skill", role.skills),
            self._make_describer("skill"),
        )

    @override
    def choose_spells(self, hero: Hero) -> list[str]:
        chosen = []
        per_level = self.rules.training.learned_per_knowledge
        for school, knowledge in steps.starting_knowledge(hero, self.rules).items():
            for level in range(1, knowledge + 1):
                offered = skills.feats_at_level(school, level, self.rules)
                if len(offered) <= per_level:
                    continue  # The hero gets them all, so there is nothing to ask.
                for _choice in range(per_level):
                    spell = self._ask_for_id(_("Spell"), "spell", offered, offered[0])
                    chosen.append(spell)
                    offered.remove(spell)
        return chosen

    @override
    def buy_equipment(self, hero: Hero, purse: Sum) -> Hero:
        rules = self.rules
        outfitted = super().buy_equipment(hero, purse)
        self.dialogue.tell()
        self.dialogue.tell(self.narrator.words(MoneyRolled(purse), hero))
        things = ", ".join(item_name(item, rules) for item in outfitted.items)
        price = money.format_coins(hero.coins - outfitted.coins, rules)
        self.dialogue.tell(_("A kit for {price}: {things}.", price=price, things=things))
        if self.dialogue.confirm(_("Buy this kit?")):
            self.dialogue.tell()
            return outfitted
        return self._ask_for_purchases(hero)

    def _ask_for_purchases(self, hero: Hero) -> Hero:
        """Buys the things and shows the shelves that are named, until an answer is empty."""
        rules = self.rules
        shelves = ", ".join(name_shelves().values())
        self.dialogue.tell()
        self.dialogue.tell(_("Name things to buy, or a shelf to see: {shelves}.", shelves=shelves))
        while True:
            question = _(
                "{coins} left. What to buy (Enter to finish)?",
                coins=money.format_coins(hero.coins, rules),
            )
            bought = self.dialogue.ask(
                question,
                partial(self._read_purchase, hero),
                self._get_names("ware", rules.shop),
                self._make_describer("ware"),
            )
            if bought is None:
                self.dialogue.tell()
                return hero
            if isinstance(bought, str):
                self.dialogue.forget_answer()
                self._show_shelf(bought, hero)
            else:
                hero = bought

    def _read_purchase(self, hero: Hero, answer: str) -> Hero | str | None:
        """Returns the shelf that the answer names, or else the hero with what it lists."""
        for shelf, title in name_shelves().items():
            if fold_name(answer) in (shelf, fold_name(title)):
                return shelf
        return self._buy_wares(hero, answer)

    def _show_shelf(self, shelf: str, hero: Hero) -> None:
        """Shows what the hero can afford of one shelf."""
        affordable = {
            id: ware
            for id, ware in self.rules.shop.items()
            if trade.shelf_of(ware) == shelf and ware.price <= hero.coins
        }
        say()
        if affordable:
            show_shop(affordable, self.rules, hero)
        else:
            self.dialogue.tell(_("All that is on this shelf costs more."))

    def _buy_wares(self, hero: Hero, answer: str) -> Hero | None:
        """Buys all of a list, or none of it. Returns None for an empty answer."""
        rules = self.rules
        wares = rules.vocabularies["ware"]
        entries = parse_list(split_words(answer), rules, loosely=True, with_money=False)
        if not entries:
            return None
        old_alerts = list_alerts(hero, rules)
        warnings = []
        for thing in count_without_dice(entries, rules).things:
            id = wares.get_loosely(thing.name) or wares.find(thing.name)
            hero, place = trade.buy_ware(hero, id, rules, thing.number)
            if rules.shop[id].kind not in SUNDRY_KINDS:
                try:
                    hero = equipment.equip(hero, place, rules)
                except KubikError as error:
                    warnings.append(error.message)
        warnings += [alert for alert in list_alerts(hero, rules) if alert not in old_alerts]
        for warning in warnings:
            self.dialogue.warn(warning)
        return hero
