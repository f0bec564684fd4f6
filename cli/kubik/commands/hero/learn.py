"""`kubik hero learn`."""

from typing import Annotated

from kubik.commands.cards import CardArgument
from kubik.commands.changing import change_hero
from kubik.commands.framework import command
from kubik.commands.options import DryRun, Json, Overrule, argument, integer, option
from kubik.el5 import equipment, money, pools, skills
from kubik.el5.card import Hero
from kubik.el5.rulebook import Rulebook
from kubik.el5.sums import Line, Sum
from kubik.errors import UsageError
from kubik.i18n import N_, _
from kubik.views.el5.arithmetic import inline

_MOST_AT_ONCE = 100


def _lessons(
    hero: Hero,
    skill: str,
    units: int,
    knowledge: int,
    wishes: list[str],
    rules: Rulebook,
    force: bool,
) -> tuple[Hero, list[Line]]:
    fees = []
    for _unit in range(units):
        hero = skills.add_unit(hero, skill, rules, wishes, force)
        reached = hero.mastery(skill).units
        fees.append(Line(_("unit {n}", n=reached), reached * rules.training.unit_fee))
    for _point in range(knowledge):
        hero = skills.add_knowledge(hero, skill, rules, wishes, force)
        reached = hero.mastery(skill).knowledge
        fees.append(Line(_("knowledge {n}", n=reached), reached * rules.training.knowledge_fee))
    skills.require_granted(hero, wishes, rules)
    return hero, fees


@command(
    N_("Learn from a teacher or a book: a skill, a status, a spell or a technique."),
    "kubik hero learn borin dagger",
    "kubik hero learn borin sword --status advanced",
    "kubik hero learn mira stone --cost 0",
    details=N_("A skill gains one unit unless a flag says otherwise. The fees are house values."),
)
def learn(
    card: CardArgument,
    words: Annotated[list[str], argument(N_("WHAT"), N_("A skill, a spell or a technique."))],
    units: Annotated[int, integer("--units", N_("Gain this many units."), 0, _MOST_AT_ONCE)] = 0,
    knowledge: Annotated[
        int, integer("--knowledge", N_("Gain this much knowledge."), 0, _MOST_AT_ONCE)
    ] = 0,
    status: Annotated[
        str | None, option("--status", N_("STATUS"), N_("advanced, expert, master or grandmaster."))
    ] = None,
    spells: Annotated[
        list[str] | None,
        option("--spell", N_("SPELL"), N_("Prefer this among what new knowledge brings.")),
    ] = None,
    cost: Annotated[
        str | None, option("--cost", N_("AMOUNT"), N_("The teacher's fee, if not the usual."))
    ] = None,
    force: Overrule = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    def change(hero: Hero, rules: Rulebook, notes: list[str]) -> Hero:
        pools.require_alive(hero, rules, force)
        id, in_skill = rules.find("lesson", " ".join(words)), bool(units or knowledge or status)
        if id in rules.skills:
            wishes = [rules.find("feat", spell) for spell in spells or []]
            hero, fees = _lessons(
                hero, id, units if in_skill else 1, knowledge, wishes, rules, force
            )
            if status:
                hero, fee = skills.raise_status(
                    hero, id, rules.find("status", status), rules, force
                )
                fees.append(Line(rules.name("status", hero.mastery(id).status), fee))
        elif in_skill:
            raise UsageError(_("--units, --knowledge and --status are for skills."))
        else:
            hero, feat = skills.learn_feat(hero, id, rules, force), skills.feats(rules)[id]
            fees = [Line(str(feat.name), feat.level * rules.training.spell_fee)]
        total = Sum(tuple(fees))
        if cost is None:
            notes.append(
                _(
                    "fee: {parts} = {coins}",
                    parts=inline(total),
                    coins=money.in_coins(total.total, rules),
                )
            )
        return equipment.pay(
            hero, total.total if cost is None else money.coins_in(cost, rules), rules, force
        )

    change_hero(card, change, dry_run, as_json)
