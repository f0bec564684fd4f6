"""Using a thing, on oneself or on somebody else."""

from dataclasses import replace
from typing import NamedTuple

from kubik.el5.character import pools
from kubik.el5.items import consumables, equipment
from kubik.workspace.draft import Draft
from kubik.workspace.workspace import Workspace


class Use(NamedTuple):
    """Uses up a potion, a meal or a book of the card's own, on themselves or `on` another."""

    card: str
    thing: str
    on: str | None = None
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        for user in work.open_all([self.card], living=not self.force):
            pools.require_alive(user.creature, work.library.el5, self.force)
            patient = (
                user if self.on is None else work.find(work.expand_one_name(self.on), own=True)
            )
            patient.require_own()
            if patient not in work.named:
                work.named.append(patient)
            use_thing(user, self.thing, patient, work, self.force)


def use_thing(
    user: Draft,
    thing: str,
    patient: Draft,
    work: Workspace,
    force: bool = False,
    amount: int | None = None,
) -> None:
    """Takes the thing from the user, and applies it to the patient.

    An `amount` of healing was called from real dice.
    """
    rules = work.library.el5
    at = equipment.find_item(user.hero, thing, rules)
    item = user.hero.items[at]
    if consumables.is_remedy(item, item.kind):
        pools.require_valid_target(patient.creature, item.revives, rules, force)
    user.card = consumables.consume_item(user.hero, at, rules)
    if item.teaches:
        patient.card = consumables.read_book(patient.hero, item, rules, force)
    patient.card, used, begun = consumables.apply_item(
        patient.creature, item, work.dice, rules, amount
    )
    patient.renewed += begun
    work.emit(user, replace(used, on=None if patient is user else patient.shown))
