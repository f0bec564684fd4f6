"""The questions of a guided `hero new`. Only what the rules allow is offered."""

from collections.abc import Mapping
from functools import partial

from kubik.commands.prompts import ask, choose, confirm
from kubik.el5 import creation, eligibility, equipment, money, skills, trade
from kubik.el5.card import Hero, item_name
from kubik.el5.creation import StatRoll
from kubik.el5.events import MoneyRolled
from kubik.el5.new_hero import Chooser, parse_units
from kubik.el5.sums import Sum
from kubik.errors import KubikError
from kubik.i18n import _
from kubik.storage.library import Library
from kubik.views.el5.card import hints
from kubik.views.el5.events import El5Narrator
from kubik.views.el5.shop import show_shop
from kubik.views.el5.stats import show_stats
from kubik.views.errors import warn
from kubik.views.plain import paragraph, say


class Guide(Chooser):
    def __init__(self, library: Library) -> None:
        super().__init__(library.el5)
        self.narrator = El5Narrator(library)

    def _pick(self, question: str, kind: str, ids: list[str], default: str) -> str:
        names = self.rules.vocabularies[kind].names
        return choose(question, {id: names[id] for id in ids}, default)

    def race(self) -> str:
        paragraph(_("Answer with a number or a name; Enter takes what stands in brackets."), "dim")
        return self._pick(_("Race"), "race", list(self.rules.races), super().race())

    def role(self, race: str, rolls: Mapping[str, StatRoll]) -> str:
        say()
        show_stats(rolls, self.rules)
        allowed = eligibility.allowed_roles(race, creation.values(rolls), self.rules)
        return self._pick(_("Role"), "role", allowed, super().role(race, rolls))

    def alignment(self, allowed: list[str]) -> str:
        return self._pick(_("Alignment"), "alignment", allowed, allowed[0])

    def skills(self, hero: Hero) -> Hero:
        rules, role = self.rules, self.rules.roles[hero.role]
        even = creation.even_spread(hero.role, rules)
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
            return creation.with_skills(hero, creation.even_spread(hero.role, rules, given), rules)

        default = ", ".join(
            f"{rules.name('skill', skill)} {units}" for skill, units in even.items()
        )
        return ask(_("Skills") + f" [{default}]:", parse)

    def spells(self, hero: Hero) -> list[str]:
        chosen, each = [], self.rules.training.learned_per_knowledge
        for school, knowledge in creation.starting_knowledge(hero, self.rules).items():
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
        show_shop(list(rules.shop.values()), rules)
        while True:
            question = _(
                "{coins} left. What to buy (Enter to finish)?",
                coins=money.in_coins(hero.coins, rules),
            )
            bought = ask(question, partial(self._buy, hero))
            if bought is None:
                say()
                return hero
            hero = bought

    def _buy(self, hero: Hero, answer: str) -> Hero | None:
        if not answer:
            return None
        rules, id = self.rules, self.rules.find("ware", answer)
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
