"""Using a thing, on oneself or on somebody else."""

from typing import NamedTuple

from kubik.actions.drafts import Draft
from kubik.actions.workspace import Workspace
from kubik.el5 import consumables, equipment, pools
from kubik.el5.events import Used


class Use(NamedTuple):
    card: str
    thing: str
    on: str | None = None
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        for user in work.open_all([self.card], living=not self.force):
            pools.require_alive(user.creature, work.library.el5, self.force)
            patient = user if self.on is None else work.find(work.one(self.on), own=True)
            patient.require_own()
            work.named.extend([patient] * (patient not in work.named))
            use_thing(user, self.thing, patient, work, self.force)


def use_thing(
    user: Draft,
    thing: str,
    patient: Draft,
    work: Workspace,
    force: bool = False,
    amount: int | None = None,
) -> None:
    rules = work.library.el5
    at = equipment.find_item(user.hero, thing, rules)
    item = user.hero.items[at]
    if any(item.heals):
        pools.require_alive(patient.creature, rules, force)
    user.card = consumables.used_up(user.hero, at, rules)
    patient.card, healed = consumables.treated(patient.creature, item, work.dice, rules, amount)
    work.tell(user, Used(item, None if patient is user else patient.shown, healed))
