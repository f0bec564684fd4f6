"""`kubik attack`."""

import random
from typing import Annotated, NamedTuple

from kubik.commands.cards import as_creature, open_card
from kubik.commands.changing import Draft, save_changes
from kubik.commands.framework import command
from kubik.commands.options import (
    DryRun,
    Faces,
    Json,
    Overrule,
    Seed,
    argument,
    dice_source,
    flag,
    integer,
    option,
)
from kubik.commands.settings import open_library
from kubik.dice.source import ListedDice, RandomDice
from kubik.el5 import derived, pools, strikes
from kubik.el5.card import Creature
from kubik.el5.refusal import enforce
from kubik.el5.rulebook import Rulebook
from kubik.el5.strikes import Strike
from kubik.el5.terms import REACHES
from kubik.errors import UsageError
from kubik.i18n import N_, _
from kubik.storage.library import Library
from kubik.views.changes import Report, reports_json, show_reports
from kubik.views.el5.attack import Outcome, attack_json, show_attack
from kubik.views.plain import print_json


class Request(NamedTuple):
    weapon: str | None
    armor_class: int | None
    attack: int
    faces: str | None
    seed: int | None
    force: bool


def _chosen_strike(attacker: Creature, request: Request, rules: Rulebook) -> Strike:
    options = strikes.strikes(attacker, rules)
    strike = (
        next(iter(options), None)
        if request.weapon is None
        else strikes.find_strike(options, request.weapon)
    )
    if strike is None:
        raise strikes.no_such_strike(options, request.weapon or _("weapon"))
    pools.require_alive(attacker, rules, request.force)
    crystals = pools.gauge(attacker, "crystals", rules).current
    enforce([*strike.objections, *strikes.lacks_crystals(strike, crystals)], request.force)
    return strike


def _strike(
    attacker: Creature | None, target: Creature | None, request: Request, rules: Rulebook
) -> Outcome:
    strike = _chosen_strike(attacker, request, rules) if attacker else None
    armor_class, title = request.armor_class or 0, ""
    if attacker and strike:
        title = f"{attacker.shown_name}{f' → {target.shown_name}' if target else ''}, {strike.name}"
    if target and strike:
        pools.require_alive(target, rules, request.force)
        armor_class = derived.armor_class(target, rules).total[REACHES.index(strike.reach)]
    attack = request.attack + (strike.attack.total if strike else 0)
    dice = dice_source(request.seed, request.faces)
    need = strikes.need_to_hit(armor_class, attack, rules.combat.to_hit)
    hit = strikes.HEALING if strike and strike.heals else strikes.roll_to_hit(need, dice)
    outcome = Outcome(title, strike, armor_class, attack, hit)
    if strike and hit.hit:
        # Nobody owns a die for every range of damage, so its face may be left to the computer.
        unlisted = isinstance(dice, ListedDice) and not dice.left
        rolled = strikes.roll_damage(
            strike, RandomDice(random.Random(request.seed)) if unlisted else dice
        )
        outcome = outcome._replace(rolled=rolled, amount=strike.amount(rolled))
    dice.finish()
    return outcome


def _applied(
    typed: list[str], request: Request, library: Library, dry_run: bool
) -> tuple[Outcome, list[Report]]:
    rules, outcomes = library.el5, []

    def change(drafts: list[Draft]) -> None:
        attacker, target = drafts[0], drafts[-1]
        victim = None if request.armor_class is not None else as_creature(target.card)
        outcome = _strike(as_creature(attacker.card), victim, request, rules)
        outcomes.append(outcome)
        if outcome.strike:
            attacker.card = pools.shifted(
                as_creature(attacker.card), "crystals", -outcome.strike.crystals, rules
            )
            amount = outcome.amount if outcome.strike.heals else -outcome.amount
            target.card = pools.shifted(
                as_creature(target.card), "life", amount if victim else 0, rules
            )

    reports = save_changes(list(dict.fromkeys(typed)), library, change, dry_run)
    return outcomes[-1], [report for report in reports if report.changes()]


@command(
    N_("Strike one blow in Enchanted Land."),
    "kubik attack ragna goblin",
    "kubik attack elwin orc --with spark",
    "kubik attack --ac -1 --attack 4 --dice 5,2",
    details=N_(
        "--dice takes the two dice of the roll to hit. After a hit a third face, from 1 up, may "
        "give the damage within its range; without it kubik rolls the damage."
    ),
)
def attack(
    attacker: Annotated[str | None, argument(N_("ATTACKER"), N_("The card that strikes."))] = None,
    target: Annotated[str | None, argument(N_("TARGET"), N_("The card that is struck."))] = None,
    weapon: Annotated[
        str | None, option("--with", N_("WHAT"), N_("An equipped weapon, a spell or a technique."))
    ] = None,
    armor_class: Annotated[
        int | None, integer("--ac", N_("The armour class, in place of a target."))
    ] = None,
    bonus: Annotated[int, integer("--attack", N_("The attack; with a card, it is added."))] = 0,
    apply: Annotated[
        bool, flag("--apply", N_("Take the life and the crystals off the cards."))
    ] = False,
    faces: Faces = None,
    seed: Seed = None,
    force: Overrule = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    typed = [card for card in (attacker, target) if card is not None]
    if (target is None) == (armor_class is None) or (not typed and (apply or weapon)):
        raise UsageError(
            _("Give an attacker and a target, or --ac in place of the target."),
            fix=_("See: {command} --help", command="kubik attack"),
        )
    library, request = open_library(), Request(weapon, armor_class, bonus, faces, seed, force)
    reports: list[Report] = []
    if apply:
        outcome, reports = _applied(typed, request, library, dry_run)
    else:
        cards = [*(as_creature(open_card(each, library).card) for each in typed), None, None]
        outcome = _strike(cards[0], cards[1], request, library.el5)
    if as_json:
        print_json(attack_json(outcome) | reports_json(reports, dry_run))
    else:
        show_attack(outcome, bonus, library.el5)
        show_reports(reports, dry_run)
