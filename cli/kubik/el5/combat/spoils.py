"""What heroes take from a battle that has ended: experience, coins and things."""

from collections.abc import Callable, Mapping

from kubik.core.errors import KubikError
from kubik.core.events import Event
from kubik.dice.source import Dice
from kubik.el5.character.card import Hero
from kubik.el5.combat.battle import Battle
from kubik.el5.combat.ranks import SIDES
from kubik.el5.events import Looted, Received
from kubik.el5.items import equipment, loot, trade
from kubik.el5.progression import advancement


class Spoils:
    """Hands a battle's gains to the `heroes`, whose cards are given and kept by their places.

    `events` pairs what happened with the place of the hero whom it concerns, if it concerns one.
    """

    def __init__(self, battle: Battle, heroes: Mapping[int, Hero]) -> None:
        self.battle = battle
        self.heroes = dict(heroes)
        self.events: list[tuple[int | None, Event]] = []

    def award_experience(self, deed: str) -> None:
        """Puts on each card what its hero has earned."""
        for me, hero in self.heroes.items():
            xp = self.battle.fighters[me].xp
            if xp:
                hero, earned = advancement.award_xp(hero, xp, deed, self.battle.rules)
                self.events.append((me, earned))
                self.heroes[me] = hero

    def share_loot(self, dice: Dice, warn: Callable[[KubikError], None]) -> None:
        """Gives the heroes who stand what their enemies leave, by dying or by surrendering.

        Coins are split among them, and the first of them carries the things.
        """
        fighters = self.battle.fighters
        for side in SIDES:
            takers = [me for me in self.heroes if fighters[me].side == side and fighters[me].stands]
            if takers:
                self._give_loot(self._roll_loot(side, dice, warn), takers)

    def _roll_loot(self, side: int, dice: Dice, warn: Callable[[KubikError], None]) -> Looted:
        """Rolls for all that this side's beaten enemies leave. Unreadable coins are a warning."""
        rules = self.battle.rules
        coins = 0
        loots = []
        for me, fighter in enumerate(self.battle.fighters):
            beast = fighter.profile.beast
            is_beaten = self.battle.status(me) in ("dead", "surrendered")
            if fighter.side == side or not is_beaten or not beast or not beast.loot:
                continue
            loots.append(beast.loot)
            try:
                coins += loot.roll_loot_coins(beast.loot, dice, rules)
            except KubikError as error:
                warn(KubikError(error.message, file=fighter.shown, key="monster.loot.coins"))
        return Looted(coins, loot.roll_loot_items(loots, dice, rules))

    def _give_loot(self, found: Looted, takers: list[int]) -> None:
        if found.coins:
            for me, share in zip(takers, trade.split_coins(found.coins, len(takers)), strict=True):
                self.heroes[me] = trade.receive_coins(self.heroes[me], share)
                self.events.append((me, Received(share)))
        if found.coins or found.items:
            self.events.append((None, found))
        carrier = takers[0]
        for item in found.items:
            self.heroes[carrier], _at = equipment.add_item(
                self.heroes[carrier], item, self.battle.rules
            )
            self.events.append((carrier, Received(item=item)))
