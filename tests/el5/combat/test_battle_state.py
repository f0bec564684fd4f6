"""A fight is a value: any state can be kept, and stepped again or differently."""

import random
from dataclasses import replace

import pytest

from kubik.core.errors import IllegalMove
from kubik.dice.source import ListedDice, RandomDice
from kubik.el5.character.card import Attack, Beast, Monster, Pool
from kubik.el5.combat.battle import Turn
from kubik.el5.combat.battle_clock import begin, declared, waited, with_fighter
from kubik.el5.combat.combatant import Combatant
from kubik.el5.combat.players import best_attack, veteran
from kubik.el5.combat.ranks import Ranks
from kubik.storage.files.cards import read_card
from kubik.storage.locating import CARD_FOLDERS, locate
from tests.support import LIBRARY, RULES, read


def beast(name, side, time_factor=500, life=30):
    claw = Attack(name="claw", damage=(4, 9))
    card = Monster(
        name=name, monster=Beast((9, 9, 9), time_factor), life=Pool(maximum=life), attacks=(claw,)
    )
    return Combatant(name, name, side, card, RULES)


def ready(*fighters):
    battle = begin(fighters, 200)
    for me, fighter in enumerate(fighters):
        battle = declared(battle, me, fighter.strikes[0])
    return waited(battle)[0]


def played(battle, dice):
    states = [battle]
    while not battle.ending:
        battle = battle.step(veteran(battle, battle.order()[0], None), dice)[0]
        states.append(battle := battle if battle.ending else waited(battle)[0])
    return states


def test_a_fight_resumes_from_any_turn_to_the_same_end():
    generator = random.Random(1)
    faces = [generator.randint(1, 6) for _ in range(500)]
    battle, dice, marks = (
        ready(beast("a", 0, 700), beast("b", 1), beast("c", 1)),
        ListedDice(faces),
        [],
    )
    while not battle.ending:
        marks.append((battle := waited(battle)[0], dice.used))
        battle = battle.step(veteran(battle, battle.order()[0], None), dice)[0]
    assert any(state.landing for state, _used in marks)
    assert all(played(state, ListedDice(faces[used:]))[-1] == battle for state, used in marks)


def test_the_step_is_checked():
    battle = ready(beast("a", 0), beast("b", 0), beast("c", 1))
    with pytest.raises(IllegalMove, match="for enemies"):
        battle.step(Turn(battle.fighters[0].strikes[0], 1), RandomDice(random.Random(1)))


def test_new_numbers_count_from_the_next_turn_and_stretch_the_wait():
    battle = ready(beast("a", 0, 1000), beast("b", 1, 250))
    slower = beast("b", 1, 110)
    slower = Combatant("b", "b", 1, replace(slower.card, life=Pool(maximum=30, current=7)), RULES)
    changed = with_fighter(battle, 1, slower)
    # Half a round of two had passed; the other 1.5 rounds grow by 250/110.
    assert changed.states[1].due / changed.round_ticks == pytest.approx(0.5 + 1.5 * 250 / 110)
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
    kubik("duel ragna troll --moves attack,attack,attack --seed 5 --record a")
    resumed = kubik.json("duel --script a --player veteran --seed 5")
    assert resumed == kubik.json("duel ragna troll --seed 5")


def test_the_remembered_ranks_and_best_strikes_are_those_worked_out_afresh():
    """Through deaths, flights, conditions and a back row."""
    cards = ["elwin", "isolde", "pip", "tarn", "witch", "shaman", "spider", "goblin", "poacher"]
    fighters = [
        Combatant(
            card,
            card,
            int(at > 3),
            read_card(locate(card, CARD_FOLDERS), LIBRARY).card,
            RULES,
            row=("back" if at == 0 else None),
        )
        for at, card in enumerate(cards)
    ]
    generator, strikes = random.Random(1), set()
    for _fight in range(8):
        battle = waited(begin(fighters, 200))[0]
        while not battle.ending:
            standing = tuple(state.stands for state in battle.states)
            assert battle.ranks == Ranks(battle.fighters, standing)
            me = battle.acting()[0]
            speeds = {
                strike.id: max(
                    min(strike.traits.targets, len(targets))
                    * battle.fighters[me].rates(strike)[battle.fighters[at]]
                    / battle.states[at].life
                    for at in targets
                )
                for strike in battle.usable(me)
                if not strike.for_friends and (targets := battle.targets(me, strike))
            }
            best = best_attack(battle, me)
            assert (best and best.id) == max(speeds, key=speeds.get, default=None)
            strikes.add((me, best and best.id))
            turn = Turn() if battle.stopped_by(me) else veteran(battle, me, generator)
            battle = waited(battle.step(turn, RandomDice(generator))[0])[0]
    assert len(strikes) > len(fighters)
