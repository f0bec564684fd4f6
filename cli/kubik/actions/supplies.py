"""The potions and the food that a `loot` step brings, for an adventure that is played many times.

Reading a list of things is slow, and nothing else in it decides whether the party lives.
"""

from kubik.actions.step_trials import SoundStep
from kubik.dice.counts import has_dice
from kubik.el5.character.card import Item
from kubik.el5.events import Looted
from kubik.el5.items import consumables, equipment
from kubik.workspace.rehearsal import Rehearsal

# A list with dice in it is rolled so many times, and each run takes one of the results.
_ROLLS = 8


class Supplies:
    def __init__(self, step: SoundStep, rehearsal: Rehearsal) -> None:
        self.rehearsal = rehearsal
        rolls = _ROLLS if has_dice(step.written.text) else 1
        self._finds = [self._roll_find(step) for _roll in range(rolls)]

    def _roll_find(self, step: SoundStep) -> list[Item]:
        self.rehearsal.begin_action()
        step.action.apply_to(self.rehearsal)
        found = [event for _card, event in self.rehearsal.events if isinstance(event, Looted)]
        items = [item for event in found for item in event.items]
        return [
            item for item in items if item.kind == "food" or consumables.is_remedy(item, item.kind)
        ]

    def put_in_stash(self) -> None:
        stash = self.rehearsal.stash
        for item in self.rehearsal.luck.choice(self._finds):
            stash.card, _at = equipment.add_item(stash.holder, item, self.rehearsal.library.el5)
