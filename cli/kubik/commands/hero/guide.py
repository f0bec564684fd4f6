"""The questions of a guided `hero new`. Only what the rules allow is offered."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _, ngettext
from kubik.core.names import Name
from kubik.core.overriding import override
from kubik.dice.source import Dice, ListedDice
from kubik.el5.character.card import Hero, item_name
from kubik.el5.creation import eligibility, steps
from kubik.el5.creation.new_hero import Chooser, parse_units
from kubik.el5.creation.steps import StatRoll
from kubik.el5.events import MoneyRolled
from kubik.el5.items import equipment, money, trade
from kubik.el5.progression import skills
from kubik.el5.rulebook import Rulebook
from kubik.el5.sums import Sum
from kubik.el5.terms import STATS, SUNDRY_KINDS
from kubik.prompt.questions import ask, choose, confirm
from kubik.storage.tables.library import Library
from kubik.views.el5.card import list_alerts
from kubik.views.el5.choices import format_description
from kubik.views.el5.shop import show_shop
from kubik.views.el5.stats import show_stats
from kubik.views.errors import warn
from kubik.views.narrator import Narrator
from kubik.views.plain import paragraph, say

_EXAMPLE_FACES = "6325"


class Guide(Chooser):
    """Makes each choice of a new hero by asking the player."""

    def __init__(self, library: Library, seeded: bool) -> None:
        super().__init__(library.el5)
        self.seeded = seeded
        self._greeted = False
        self.narrator = Narrator(library)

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
        if not self._greeted:
            paragraph(
                _(
                    "Answer with a number or a name. Enter takes what stands in brackets, "
                    "? describes the choices, and Tab completes."
                ),
                "dim",
            )
            self._greeted = True
        return choose(
            question, self._get_names(kind, ids), default, self._make_describer(kind), vet
        )

    @override
    def choose_race(self) -> str:
        return self._ask_for_id(_("Race"), "race", list(self.rules.races), super().choose_race())

    @override
    def choose_dice(self, given: Dice) -> tuple[Dice, bool]:
        if isinstance(given, ListedDice) or self.seeded:
            return super().choose_dice(given)
        say()
        if confirm(_("Shall kubik roll the dice? Answer no to throw your own.")):
            return given, False
        paragraph(
            _("Type the faces that you throw. An empty answer leaves a throw to kubik."), "dim"
        )
        return _TableDice(self.rules, given), True

    @override
    def choose_role(self, race: str, rolls: Mapping[str, StatRoll]) -> str:
        say()
        show_stats(rolls, self.rules)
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
        say()
        paragraph(
            _(
                "Spread {units} units over: {skills}. Any that you leave go to the others.",
                units=role.units,
                skills=rules.join_names("skill", role.skills),
            )
        )

        def parse_skills(answer: str) -> Hero:
            given = parse_units([part for part in answer.split(",") if part.strip()], rules)
            return steps.set_starting_skills(
                hero, steps.spread_units_evenly(hero.role, rules, given), rules
            )

        default = ", ".join(
            f"{rules.name('skill', skill)} {units}" for skill, units in even.items()
        )
        return ask(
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
        say()
        paragraph(self.narrator.words(MoneyRolled(purse), hero))
        things = ", ".join(item_name(item, rules) for item in outfitted.items)
        price = money.format_coins(hero.coins - outfitted.coins, rules)
        paragraph(_("A kit for {price}: {things}.", price=price, things=things))
        if confirm(_("Buy this kit?")):
            say()
            return outfitted
        return self._ask_for_purchases(hero)

    def _ask_for_purchases(self, hero: Hero) -> Hero:
        """Shows what the hero can afford, and buys what is named until an answer is empty."""
        rules = self.rules
        affordable = {id: ware for id, ware in rules.shop.items() if ware.price <= hero.coins}
        show_shop(affordable, rules, hero)
        while True:
            question = _(
                "{coins} left. What to buy (Enter to finish)?",
                coins=money.format_coins(hero.coins, rules),
            )
            bought = ask(
                question,
                partial(self._buy_wares, hero),
                self._get_names("ware", rules.shop),
                self._make_describer("ware"),
            )
            if bought is None:
                say()
                return hero
            hero = bought

    def _buy_wares(self, hero: Hero, answer: str) -> Hero | None:
        """Buys all of a list with commas, or none of it. Returns None for an empty answer."""
        wares = self.rules.vocabularies["ware"]
        names = [name.strip() for name in answer.split(",") if name.strip()]
        if not names:
            return None
        ids = [wares.get_loosely(name) or wares.find(name) for name in names]
        for id in ids:
            hero = self._buy_and_equip(hero, id)
        return hero

    def _buy_and_equip(self, hero: Hero, id: str) -> Hero:
        rules = self.rules
        hero, place = trade.buy_ware(hero, id, rules)
        if rules.shop[id].kind not in SUNDRY_KINDS:
            try:
                hero = equipment.equip(hero, place, rules)
            except KubikError as error:
                warn(error.message)
        for alert in list_alerts(hero, rules):
            warn(alert)
        return hero


class _TableDice:
    """Asks for each throw as the rulebook's steps come to it. Enter leaves one to kubik."""

    def __init__(self, rules: Rulebook, spare: Dice) -> None:
        self.spare = spare
        stats = (rules.name("stat", stat) for stat in STATS)
        pools = (rules.name("pool", pool) for pool in steps.POOL_ORDER)
        self.labels = iter((*stats, _("money"), *pools))

    def throw(self, sides: int) -> int:
        return self.throw_many(1, sides)[0]

    def throw_many(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        def parse_faces(answer: str) -> list[int]:
            faces = [sign for sign in answer if sign not in " ,;"]
            if not faces:
                return self.spare.throw_many(count, sides, lowest)
            possible = {str(face) for face in range(lowest, lowest + sides)}
            if len(faces) != count or not possible.issuperset(faces):
                example = " ".join(_EXAMPLE_FACES[:count])
                raise UsageError(_("Give each die's face, such as {example}.", example=example))
            return [int(face) for face in faces]

        dice = ngettext("{n} die", "{n} dice", count)
        return ask(f"{next(self.labels)}, {dice}:", parse_faces)

    def finish(self) -> None:
        pass
