"""The questions of a guided `hero new`. Only what the rules allow is offered."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _, ngettext
from kubik.core.names import Name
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
from kubik.el5.terms import STATS
from kubik.prompt.questions import ask, choose, confirm
from kubik.storage.tables.library import Library
from kubik.views.el5.card import hints
from kubik.views.el5.choices import described
from kubik.views.el5.shop import show_shop
from kubik.views.el5.stats import show_stats
from kubik.views.errors import warn
from kubik.views.narrator import Narrator
from kubik.views.plain import paragraph, say


class Guide(Chooser):
    def __init__(self, library: Library, seeded: bool) -> None:
        super().__init__(library.el5)
        self.seeded = seeded
        self._greeted = False
        self.narrator = Narrator(library)

    def _names(self, kind: str, ids: Iterable[str]) -> dict[str, Name]:
        return {id: self.rules.vocabularies[kind].names[id] for id in ids}

    def _about(self, kind: str) -> Callable[[str], str]:
        return lambda id: described(kind, id, self.rules)

    def _pick(
        self,
        question: str,
        kind: str,
        ids: list[str],
        default: str,
        vet: Callable[[str], None] = lambda answer: None,
    ) -> str:
        if not self._greeted:
            paragraph(
                _(
                    "Answer with a number or a name. Enter takes what stands in brackets, "
                    "? describes the choices, and Tab completes."
                ),
                "dim",
            )
            self._greeted = True
        return choose(question, self._names(kind, ids), default, self._about(kind), vet)

    def race(self) -> str:
        return self._pick(_("Race"), "race", list(self.rules.races), super().race())

    def dice(self, given: Dice) -> tuple[Dice, bool]:
        if isinstance(given, ListedDice) or self.seeded:
            return super().dice(given)
        say()
        if confirm(_("Shall kubik roll the dice? Answer no to throw your own.")):
            return given, False
        paragraph(
            _("Type the faces that you throw. An empty answer leaves a throw to kubik."), "dim"
        )
        return _TableDice(self.rules, given), True

    def role(self, race: str, rolls: Mapping[str, StatRoll]) -> str:
        say()
        show_stats(rolls, self.rules)
        rules, stats = self.rules, steps.values(rolls)

        def vet(answer: str) -> None:
            if role := rules.vocabularies["role"].get(answer):
                reasons = (
                    *eligibility.race_objections(race, role, rules),
                    *eligibility.stat_objections(stats, role, rules),
                )
                if reasons:
                    raise UsageError(
                        " ".join((_("“{name}” is not on offer.", name=answer), *reasons))
                    )

        allowed = eligibility.allowed_roles(race, stats, rules)
        return self._pick(_("Role"), "role", allowed, super().role(race, rolls), vet)

    def alignment(self, allowed: list[str]) -> str:
        return self._pick(_("Alignment"), "alignment", allowed, allowed[0])

    def skills(self, hero: Hero) -> Hero:
        rules, role = self.rules, self.rules.roles[hero.role]
        even = steps.even_spread(hero.role, rules)
        say()
        paragraph(
            _(
                "Spread {units} units over: {skills}. Any that you leave go to the others.",
                units=role.units,
                skills=rules.listed("skill", role.skills),
            )
        )

        def parse(answer: str) -> Hero:
            given = parse_units([part for part in answer.split(",") if part.strip()], rules)
            return steps.with_skills(hero, steps.even_spread(hero.role, rules, given), rules)

        default = ", ".join(
            f"{rules.name('skill', skill)} {units}" for skill, units in even.items()
        )
        return ask(
            _("Skills") + f" [{default}]:",
            parse,
            self._names("skill", role.skills),
            self._about("skill"),
        )

    def spells(self, hero: Hero) -> list[str]:
        chosen, each = [], self.rules.training.learned_per_knowledge
        for school, knowledge in steps.starting_knowledge(hero, self.rules).items():
            for level in range(1, knowledge + 1):
                offered = skills.on_offer(school, level, self.rules)
                for _spell in range(each if len(offered) > each else 0):
                    chosen.append(self._pick(_("Spell"), "spell", offered, offered[0]))
                    offered.remove(chosen[-1])
        return chosen

    def shopping(self, hero: Hero, purse: Sum) -> Hero:
        rules, outfitted = self.rules, super().shopping(hero, purse)
        say()
        paragraph(self.narrator.words(MoneyRolled(purse), hero))
        things = ", ".join(item_name(item, rules) for item in outfitted.items)
        price = money.in_coins(hero.coins - outfitted.coins, rules)
        paragraph(_("A kit for {price}: {things}.", price=price, things=things))
        if confirm(_("Buy this kit?")):
            say()
            return outfitted
        show_shop({id: w for id, w in rules.shop.items() if w.price <= hero.coins}, rules, hero)
        while True:
            question = _(
                "{coins} left. What to buy (Enter to finish)?",
                coins=money.in_coins(hero.coins, rules),
            )
            bought = ask(
                question,
                partial(self._buy_all, hero),
                self._names("ware", rules.shop),
                self._about("ware"),
            )
            if bought is None:
                say()
                return hero
            hero = bought

    def _buy_all(self, hero: Hero, answer: str) -> Hero | None:
        """All of a list with commas, or none of it."""
        wares = self.rules.vocabularies["ware"]
        names = [name.strip() for name in answer.split(",") if name.strip()]
        for id in [wares.get_loosely(name) or wares.find(name) for name in names]:
            hero = self._buy(hero, id)
        return hero if names else None

    def _buy(self, hero: Hero, id: str) -> Hero:
        rules = self.rules
        hero, place = trade.buy(hero, id, rules)
        try:
            hero = (
                hero
                if rules.shop[id].kind in ("gear", "food")
                else equipment.equip(hero, place, rules)
            )
        except KubikError as error:
            warn(error.message)
        for hint in hints(hero, rules):
            warn(hint)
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
        def parse(answer: str) -> list[int]:
            faces = [sign for sign in answer if sign not in " ,;"]
            if not faces:
                return self.spare.throw_many(count, sides, lowest)
            if len(faces) != count or not set(faces) <= {str(n + lowest) for n in range(sides)}:
                example = " ".join("6325"[:count])
                raise UsageError(_("Give each die's face, such as {example}.", example=example))
            return [*map(int, faces)]

        dice = ngettext("{n} die", "{n} dice", count)
        return ask(f"{next(self.labels)}, {dice}:", parse)

    def finish(self) -> None:
        pass
