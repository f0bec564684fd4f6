"""A battle changes as it is played. A copy of it is played apart, and a refusal changes nothing."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

from kubik.core.errors import IllegalMove, UsageError
from kubik.dice.source import ListedDice, RandomDice
from kubik.el5.character.card import Attack, Beast, Monster, Pool
from kubik.el5.combat.clock import advance_clock
from kubik.el5.combat.players import best_attack, play_veteran
from kubik.el5.combat.profile import CombatProfile
from kubik.el5.combat.ranks import Ranks
from kubik.el5.combat.referee import LiveReferee
from kubik.el5.combat.roster import begin_battle, update_fighter
from kubik.el5.combat.turn_loop import TurnLoop
from kubik.el5.combat.turns import Turn
from kubik.storage.files.cards import read_card
from kubik.storage.locating import CARD_FOLDERS
from kubik.workspace.sources import require_source
from tests.support import LIBRARY, RULES, read


def beast(name, side, time_factor=500, life=30):
    claw = Attack(name="claw", damage=(4, 9))
    card = Monster(
        name=name, monster=Beast((9, 9, 9), time_factor), life=Pool(maximum=life), attacks=(claw,)
    )
    return CombatProfile(name, name, side, card, RULES)


def begin_with_first_strikes(*profiles):
    battle = begin_battle(profiles, 200)
    for me, profile in enumerate(profiles):
        battle.declare(me, profile.strikes[0])
    advance_clock(battle)
    return battle


def begin_mixed_battle():
    """Returns a battle that will have deaths, flights, conditions and a back row."""
    names = ["elwin", "isolde", "pip", "tarn", "witch", "shaman", "spider", "goblin", "poacher"]
    profiles = []
    for at, name in enumerate(names):
        card = read_card(require_source(name, CARD_FOLDERS, Path()), LIBRARY).card
        side = 0 if at < 4 else 1
        profiles.append(CombatProfile(name, name, side, card, RULES, row=None if at else "back"))
    return begin_battle(profiles, 200)


def describe(battle):
    """Returns every attribute of the battle and of its fighters, as they are now."""
    fighters = [dict(vars(fighter)) for fighter in battle.fighters]
    return vars(battle) | {"fighters": fighters, "hits": [*battle.hits], "acted": [*battle.acted]}


def test_a_copy_from_any_turn_plays_to_the_same_end():
    generator = random.Random(1)
    faces = [generator.randint(1, 6) for _ in range(500)]
    battle = begin_with_first_strikes(beast("a", 0, 700), beast("b", 1), beast("c", 1))
    dice = ListedDice(faces)
    copies = []
    while not battle.ending:
        advance_clock(battle)
        copies.append((battle.copy(), dice.used))
        battle.step(play_veteran(battle, battle.order()[0], None), dice)
    assert any(copy.hits for copy, _used in copies)
    for copy, used in copies:
        assert not copy.ending
        TurnLoop(copy, ListedDice(faces[used:]), None).play()
        assert describe(copy) == describe(battle)


@pytest.mark.slow
def test_a_copy_has_every_attribute_and_leaves_the_original_alone():
    class Copying(TurnLoop):
        def record(self, events):
            before = describe(self.battle)
            copy = self.battle.copy()
            assert describe(copy) == before
            TurnLoop(copy, self.dice, self.generator).play()
            assert describe(self.battle) == before

    for seed in range(3):
        generator = random.Random(seed)
        Copying(begin_mixed_battle(), RandomDice(generator), generator).play()


def test_a_refused_turn_changes_nothing():
    battle = begin_with_first_strikes(beast("a", 0), beast("b", 0), beast("c", 1))
    claw = battle.fighters[0].readied
    before = describe(battle)
    with pytest.raises(IllegalMove, match="for enemies"):
        battle.step(Turn(claw, 1), RandomDice(random.Random(1)))
    # The roll hits, and there is no face left for the damage.
    with pytest.raises(UsageError, match="Too few dice"):
        battle.step(Turn(claw, 2), ListedDice([6, 6]))
    with pytest.raises(UsageError, match="Too few dice"):
        battle.step(Turn(flees=True), ListedDice([6]))
    assert describe(battle) == before


def test_ctrl_c_in_the_middle_of_a_live_turn_takes_that_turn_back(monkeypatch):
    def interrupt():
        raise KeyboardInterrupt

    battle = begin_battle([beast("a", 0), beast("b", 1)], 200)
    # Both act at one instant, so the second has struck and paid when its hits are to land.
    monkeypatch.setattr(battle, "end_instant", interrupt)
    dice = ListedDice([6, 6, 1, 6, 6, 1])
    referee = LiveReferee(battle, dice, None, [play_veteran, play_veteran], [(), ()])
    with pytest.raises(KeyboardInterrupt):
        referee.play()
    assert [event.fighter for event in referee.events] == [0]
    assert (referee.battle.life(0), referee.battle.life(1)) == (30, 26)
    assert referee.battle.acting() == [1]


def test_new_numbers_count_from_the_next_turn_and_stretch_the_wait():
    battle = begin_with_first_strikes(beast("a", 0, 1000), beast("b", 1, 250))
    slower = replace(beast("b", 1, 110).card, life=Pool(maximum=30, current=7))
    changed = battle.copy()
    update_fighter(changed, 1, CombatProfile("b", "b", 1, slower, RULES))
    # Half a round of two had passed; the other 1.5 rounds grow by 250/110.
    assert changed.fighters[1].due / changed.round_ticks == pytest.approx(0.5 + 1.5 * 250 / 110)
    assert (changed.life(1), changed.order()[0], battle.life(1)) == (7, 0, 30)


@pytest.mark.parametrize("player", ["veteran", "random"])
def test_a_resumed_record_does_not_throw_its_earlier_dice_again(kubik, player):
    kubik(
        f"duel ragna troll --moves attack,attack,attack --player - --player {player} "
        "--seed 5 --record a"
    )
    kubik(f"duel --script a --player {player} --seed 5 --record b")
    earlier, whole = read("a.toml")["dice"], read("b.toml")["dice"]
    assert whole[: len(earlier)] == earlier
    assert whole[len(earlier) : len(earlier) + 6] != earlier[:6]


def test_a_resumed_fight_of_veterans_is_the_fight_that_was_never_stopped(kubik):
    kubik("duel ragna minotaur --moves attack,attack,attack --seed 5 --record a")
    resumed = kubik.json("duel --script a --player veteran --seed 5")
    assert resumed == kubik.json("duel ragna minotaur --seed 5")


def find_best_attack_afresh(battle, me):
    """Returns the id of the strike that fells somebody soonest, by trying each on each."""
    speeds = {}
    for strike in battle.usable(me):
        targets = [battle.fighters[at] for at in battle.targets(me, strike)]
        if targets and not strike.for_friends:
            rates = battle.fighters[me].profile.rates(strike)
            struck = min(strike.traits.targets, len(targets))
            speeds[strike.id] = max(struck * rates[each.profile] / each.life for each in targets)
    return max(speeds, key=speeds.get, default=None)


def test_the_remembered_ranks_and_best_strikes_are_those_worked_out_afresh():
    strikes = set()

    class Checking(TurnLoop):
        def choose_turn(self, me):
            battle = self.battle
            profiles = tuple(fighter.profile for fighter in battle.fighters)
            fresh = Ranks(profiles, tuple(fighter.stands for fighter in battle.fighters))
            for name in ("profiles", "friends", "enemies", "sheltered", "near"):
                assert getattr(battle.ranks, name) == getattr(fresh, name)
            best = best_attack(battle, me)
            best_id = best.id if best else None
            assert best_id == find_best_attack_afresh(battle, me)
            strikes.add((me, best_id))
            return super().choose_turn(me)

    opening = begin_mixed_battle()
    generator = random.Random(1)
    for _fight in range(8):
        Checking(opening.copy(), RandomDice(generator), generator).play()
    assert len(strikes) > len(opening.fighters)
