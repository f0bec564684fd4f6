"""A real battle. A bare hero has time factor 950, needs 1 against these monsters, and deals 2–8."""

import shutil
from pathlib import Path

import pytest

from tests.support import ROOT, hero_card, monster, read, snapshot, visible, write

MAGE = {"role": "mage", "more": "[skills]\nfire-magic = 1\nair-magic = 1\nwater-magic = 1"}
SPELLS = 'spells = ["spark", "stun", "healing-water"]'


def fighters(battle):
    return {each["name"]: each for each in battle["fighters"]}


def blows(battle):
    return [event for event in battle["events"] if event["type"] == "struck"]


def turns(kubik, count, words="pass"):
    """Who has each of the next turns."""
    names = [kubik.json("battle")["turn"]]
    return names + [kubik.json(f"battle do {words}")["turn"] for _ in range(count - 1)]


def trio(kubik):
    """Three against one, all striking at the same instants."""
    for name in ("ant", "bee", "cat", "owl"):
        monster(name, life=50)
    kubik("battle start ant bee cat vs owl --manual")


def test_monsters_play_up_to_a_heros_turn_and_the_card_changes_as_it_goes(kubik):
    hero_card(), monster("ogre", time_factor=1000, damage=7, more="", armor=20)
    write("ogre.toml", Path("ogre.toml").read_text() + "\nattack = 20")
    battle = kubik.json("battle start bo vs ogre")
    assert (battle["round"], battle["turn"], battle["over"]) == (1, "Bo", False)
    assert read("bo.toml")["life"]["current"] == fighters(battle)["Bo"]["life"] == 93
    mine, _its = blows(kubik.json("battle do 14 5"))
    assert (mine["fighter"], mine["against"], mine["roll"], mine["damage"]) == ("Bo", "ogre", 14, 5)
    assert (
        mine.keys() >= kubik.json("duel bo ogre --max-rounds 1")["rounds"][0]["actions"][0].keys()
    )
    assert "current" not in Path("ogre.toml").read_text()
    assert kubik.json("hero show ogre")["life"]["current"] == 995
    assert kubik.json("hero show ogre.toml")["life"]["current"] == 1000


def test_the_order_is_that_of_a_duel(kubik):
    for name, time_factor in (("ant", 940), ("bee", 470), ("cat", 333)):
        monster(name, time_factor)
    duel = kubik.json("duel ant vs bee cat --max-rounds 6")
    order = [action["fighter"] for each in duel["rounds"] for action in each["actions"]]
    kubik("battle start ant vs bee cat --manual")
    assert turns(kubik, len(order), "") == order


def test_a_slower_strike_adds_its_difference_to_the_next_wait(kubik):
    monster("ant", 1000), monster("owl", 100)
    slow = '\n[[attacks]]\nname = "bite"\ndamage = [0, 0]\ntime_factor = 250'
    write("ant.toml", Path("ant.toml").read_text() + slow)
    kubik("battle start ant vs owl --manual")
    # At ½ it bites, which takes 2 rounds and not ½: it waits 2 + 1½, and later 2 again.
    assert [kubik.json(f"battle do {words}")["round"] for words in ("bite", "", "")] == [4, 5, 6]


def test_the_words_of_a_turn_come_in_any_order_and_default_to_the_last(kubik):
    hero_card(top=SPELLS, **MAGE), monster("imp", 1), monster("owl", 1)
    kubik("battle start bo vs 2 imp owl")
    expected = ("spark", "imp 2", 14, 12)
    for words in ("spark i2 14 12", "14 i2 12 искра", "imp 2 14 12", "14 12"):
        (blow,) = blows(kubik.json(f"battle do {words}"))
        assert (blow["with"], blow["against"], blow["roll"], blow["damage"]) == expected
    assert blows(kubik.json("battle do ow fi --dice 5,2,7"))[0]["damage"] == 8
    kubik("hero damage bo 50")
    assert blows(kubik.json("battle do bo 9"))[0]["healed"] == 9
    result = kubik.run("battle do spark o 3 99")
    assert ("outside the range" in result.stderr, "893/1000" in result.stdout) == (True, True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("imp 14 9 9", "can mean"),
        ("s", "spark or stun"),
        ("zork", "Strikes: fists, spark, stun, healing water, cantrip. Enemies: i1, i2."),
        ("i1 i2", "one target"),
        ("spark stun", "one thing"),
        ("i1 19", "from 1 to 18"),
        ("i1 1 2 3", "do not fit"),
        ("spark bo", "for enemies"),
        ("use rope", "no “rope”"),
    ],
)
def test_a_bad_turn_names_the_cause_and_costs_nothing(kubik, words, cause):
    hero_card(top=SPELLS, **MAGE), monster("imp", 1)
    kubik("battle start bo vs 2 imp")
    before = snapshot()
    assert cause in kubik.error(f"battle do {words}")
    assert snapshot() == before


@pytest.mark.parametrize("gone", ["battle remove {}", "hero damage {} 50"])
@pytest.mark.parametrize(
    ("who", "order"),
    [("ant", "bee cat owl bee"), ("bee", "cat owl ant cat"), ("cat", "bee owl ant bee")],
)
def test_nobody_is_skipped_when_somebody_falls_or_leaves(kubik, gone, who, order):
    trio(kubik)
    kubik("battle do pass"), kubik(gone.format(who))
    assert turns(kubik, 4) == order.split()


def test_blows_at_one_instant_all_land_and_each_shows_its_own_life(kubik):
    trio(kubik)
    lives = [blows(kubik.json(f"battle do 9 {damage}"))[0]["life"] for damage in (20, 30, 1)]
    assert (lives, kubik.json("battle")["turn"]) == ([30, 0, 0], "owl")
    battle = kubik.json("battle do ant 9 7")
    assert (battle["over"], battle["turn"], fighters(battle)["ant"]["life"]) == (True, None, 43)
    assert "over" in kubik.error("battle do")
    kubik("battle end")
    assert kubik("duel ant bee vs owl --max-rounds 1").count("owl 49/50") == 1


@pytest.mark.slow
@pytest.mark.parametrize("acted", range(4))
@pytest.mark.parametrize("sleeper", ["ant", "cat"])
def test_two_rounds_cost_two_turns_whoever_has_acted(kubik, acted, sleeper):
    trio(kubik)
    turns(kubik, acted + 1)
    events = kubik.json(f"hero condition {sleeper} asleep --rounds 2")["events"]
    for _turn in range(12):
        events += kubik.json("battle do pass")["events"]
    lost = [e for e in events if e["type"] == "passed" and e["condition"] == "asleep"]
    assert [event["fighter"] for event in lost] == [sleeper] * 2


@pytest.mark.slow
@pytest.mark.parametrize("acted", range(4))
@pytest.mark.parametrize("bearer", ["ant", "cat"])
def test_one_round_of_weak_armour_meets_one_blow_of_each_enemy(kubik, acted, bearer):
    for name in ("ant", "bee", "cat", "owl"):
        monster(name, armor=5)
    kubik("battle start ant cat vs bee owl --manual"), turns(kubik, acted + 1)
    (
        kubik(f"hero condition {bearer} blinded --rounds 1"),
        kubik(f"hero condition {bearer} poisoned --rounds 2"),
    )
    weak = []
    for _turn in range(10):
        foe = kubik.json("battle")["turn"] in ("bee", "owl")
        battle = kubik.json(f"battle do {f'{bearer} 18' if foe else 'pass'}")
        weak += [blow["fighter"] for blow in blows(battle) if blow["need"] == 10]
    struck = {0: 4, 1: 5, 3: 5}.get(acted, 6)
    assert (sorted(weak), fighters(battle)[bearer]["life"]) == (["bee", "owl"], 1000 - 8 - struck)


def test_a_condition_hurts_each_round_and_stepping_back_restores_one_that_ran_out(kubik):
    hero_card(), monster("owl", 1)
    kubik("battle start bo vs owl"), kubik("hero condition bo poisoned --rounds 3")
    while read("bo.toml").get("conditions"):
        before, battle = visible(), kubik.json("battle")
        kubik("battle do pass")
    assert (read("bo.toml")["life"]["current"], kubik.json("battle")["round"]) == (88, 4)
    kubik("undo")
    assert (visible(), kubik.json("battle")) == (before, battle)
    assert fighters(battle)["Bo"]["conditions"] == [{"name": "poisoned", "rounds": 1}]


def test_a_changed_time_factor_stretches_what_is_left_of_the_wait(kubik):
    monster("ant", 500), monster("owl", 250)
    kubik("battle start ant vs owl --manual"), kubik("hero condition owl slowed")
    # At round 1 the owl had one round left to wait, which becomes two; then it waits four.
    assert turns(kubik, 9) == ["ant"] * 3 + ["owl"] + ["ant"] * 4 + ["owl"]


def test_timed_conditions_end_with_the_battle_and_others_stay(kubik):
    hero_card(), monster("owl", 1)
    kubik("hero condition bo blessed --rounds 9"), kubik("hero condition bo 'owes a debt'")
    assert kubik.json("attack bo owl")["attack"] == 2
    kubik("battle start bo vs owl"), kubik("battle end")
    assert read("bo.toml")["conditions"] == [{"name": "owes a debt"}]
    assert "“poisoned”" in kubik.run("hero condition bo poisned").stderr
    assert "no condition" in kubik.error("hero condition bo asleep --remove")


def test_what_is_written_as_a_bare_name_can_be_changed(kubik):
    hero_card(top="items = ['rope', 'torch']\nconditions = ['отравлен', 'owes a debt']")
    kubik("hero buy bo rope"), kubik("hero condition bo poisoned --rounds 2")
    card = read("bo.toml")
    assert (card["items"][0]["count"], card["items"][1]) == (2, "torch")
    assert card["conditions"] == [{"name": "poisoned", "rounds": 2}, "owes a debt"]


def test_a_stun_costs_a_blow_and_attack_leaves_it_on_the_card(kubik):
    hero_card(top=SPELLS, **MAGE), monster("owl", 250)
    kubik("attack bo owl --with stun --apply")
    assert read("owl.toml")["conditions"] == [{"name": "stunned", "rounds": 1}]
    assert "cannot act" in kubik.error("attack owl bo")
    kubik("hero condition owl stunned --remove"), kubik("battle start bo vs owl --manual")
    assert fighters(kubik.json("battle do stun 9"))["owl"]["conditions"][0]["name"] == "stunned"
    while (battle := kubik.json("battle"))["turn"] != "owl":
        kubik("battle do pass")
    assert (battle["round"], fighters(battle)["owl"]["conditions"]) == (4, [])


@pytest.mark.parametrize(("cured", "round"), [(False, 5), (True, 3)])
@pytest.mark.parametrize("line", ["battle do stun 9", "attack bo owl --with stun --apply"])
def test_any_stun_in_a_battle_costs_one_blow_unless_it_is_taken_off(kubik, line, cured, round):
    hero_card(top=SPELLS, **MAGE), monster("owl", 200)
    kubik("battle start bo vs owl --manual"), kubik(line)
    kubik.run("hero condition owl stunned --remove" * cured)
    while (battle := kubik.json("battle"))["turn"] != "owl":
        kubik("battle do pass")
    assert battle["round"] == round


def test_the_back_row_is_out_of_melee_while_anybody_stands_in_front(kubik):
    hero_card(), hero_card("Jo"), monster("owl", 1), monster("imp", 1, more='row = "back"')
    kubik("party bo jo --back bo"), kubik("battle start owl imp")
    kubik("battle do pass")
    assert "Bo is in the back row" in kubik.error("battle do fists")
    kubik("battle do")
    assert "imp is in the back row" in kubik.error("battle do imp")
    assert "back row" in kubik.error("attack owl bo --apply")
    kubik("battle remove owl jo")
    assert blows(kubik.json("battle do imp"))[0]["fighter"] == "Bo"


def test_rows_count_in_a_duel_and_in_its_record(kubik):
    hero_card(), hero_card("Jo"), monster("ogre", damage=60)
    kubik("party bo jo --back bo")
    fight = kubik.json("duel party vs ogre --seed 1 --record fight")
    hits = [a["against"] for each in fight["rounds"] for a in each["actions"] if a["damage"] == 60]
    assert hits == ["Jo", "Jo", "Bo", "Bo"]
    Path("party.toml").unlink()
    assert kubik.json("duel --script fight") == fight | {"record": None}


def test_flight_needs_ten_less_ones_own_speed_plus_the_best_enemys(kubik):
    hero_card(speed=12), monster("owl", 1), monster("hare", 1, more="speed = 18")
    kubik("battle start bo vs owl hare")
    (failed,) = kubik.json("battle do flee 11")["events"]
    assert (failed["need"], failed["success"]) == (10 - 1 + 3, False)
    battle = kubik.json("battle do бежать 12")
    assert (fighters(battle)["Bo"]["status"], battle["over"]) == ("fled", True)


def test_a_monster_that_loses_heart_flees_and_is_worth_half(kubik):
    hero_card(), monster("imp", 500, life=10, reward=70, more="morale = 50")
    kubik("battle start bo vs imp")
    assert fighters(kubik.json("battle do 9 5 --dice 1,1"))["imp"]["status"] == "standing"
    kubik("hero damage imp 1"), kubik("battle do pass")
    assert fighters(kubik.json("battle do pass --dice 6,6"))["imp"]["status"] == "fled"
    kubik("battle end")
    assert read("bo.toml")["xp"] == 35


@pytest.mark.parametrize(
    ("tactics", "victim"),
    [("weakest", "Al"), ("toughest", "Bo"), ("casters", "Cy"), ("revenge", "Di")],
)
def test_tactics(kubik, tactics, victim):
    (
        hero_card("Al"),
        hero_card("Bo", constitution=18),
        hero_card("Cy", intellect=18),
        hero_card("Di"),
    )
    monster("ogre", more=f'tactics = "{tactics}"')
    kubik("hero damage al 50"), kubik("battle start al bo cy di vs ogre"), turns(kubik, 4)
    assert blows(kubik.json("battle do 9"))[-1]["against"] == victim


def test_regeneration_and_conditions_work_in_a_duel(kubik):
    hero_card(), monster("troll", 1, more="regeneration = 3")
    kubik("hero damage troll 500"), kubik("hero condition bo poisoned --rounds 2")
    fight = kubik.json("duel bo troll --moves pass,pass,pass,pass,pass --max-rounds 4")
    assert [each["life"] for each in fight["fighters"]] == [92, 512]


def test_the_end_gives_experience_by_alignment_and_loot(kubik):
    hero_card(top='alignment = "killing"'), hero_card("Jo")
    loot = 'loot = { coins = "1d6*100+1", items = ["rope"], chance = 50 }'
    monster("imp", 1, life=4, reward=40, more=loot)
    kubik("party bo jo"), kubik("battle start 2 imp")
    kubik("battle do i1 9 4"), kubik("battle do 9 4")
    battle = kubik.json("battle end --dice 2,1,50,51")
    bo, jo = read("bo.toml"), read("jo.toml")
    assert (bo["xp"], jo["xp"], bo["coins"], jo["coins"]) == (80, 40, 5151, 5151)
    assert [(item["id"], item.get("count", 1)) for item in bo["items"]] == [("rope", 1)]
    assert (battle["over"], Path("current-battle.toml").exists()) == (True, False)
    kubik("undo"), kubik("battle end --for quest")
    assert read("bo.toml").get("xp", 0) == 0


def test_a_potion_takes_the_turn(kubik):
    hero_card(top="items = ['healing potion', 'antidote']"), hero_card("Jo"), monster("owl", 1)
    (
        kubik("hero damage jo 40"),
        kubik("hero condition jo poisoned"),
        kubik("battle start bo jo vs owl"),
    )
    assert kubik.json("battle do use potion jo 25")["turn"] == "Jo"
    kubik("hero use bo antidote --on jo")
    jo = read("jo.toml")
    assert (jo["life"]["current"], jo.get("conditions"), read("bo.toml")["items"]) == (85, None, [])


@pytest.mark.parametrize(
    ("code", "tags"), [("en", "b g1 g2 c y a1 a2"), ("ru", "б г1 г2 вож м т1 т2")]
)
def test_tags_are_in_the_users_alphabet(kubik, code, tags):
    hero_card()
    battle = kubik.json(
        f"--lang {code} battle start bo vs 2 goblins chief young dragon 2 adept --manual"
    )
    assert [each["tag"] for each in battle["fighters"]] == tags.split()


def test_a_tag_never_reads_as_dice_and_never_passes_to_another(kubik):
    hero_card(), monster("крот", 1), monster("dog", 1)
    kubik("--lang ru battle start bo vs 2 крот dog"), kubik("battle remove кр2")
    tags = [each["tag"] for each in kubik.json("battle add крот dog")["fighters"]]
    assert tags == ["б", "кр1", "до", "кр3", "до2"]


def test_reinforcements_join_the_monsters_unless_told_and_32_is_the_limit(kubik):
    hero_card(), monster("owl", 1)
    kubik("battle start bo vs 29 owl"), kubik("battle add pip --side bo")
    assert [each["side"] for each in kubik.json("battle add owl")["fighters"][-2:]] == [1, 2]
    assert "32" in kubik.error("battle add owl", 2)
    kubik("battle end")
    assert "32" in kubik.error("battle start bo vs 999999999 owl", 2)


def test_a_second_battle_does_not_throw_away_the_paused_one(kubik):
    trio(kubik)
    before = snapshot()
    assert "under way" in kubik.error("battle start ragna vs goblin")
    assert snapshot() == before


def test_auto_plays_to_the_last_blow_or_says_that_there_is_none(kubik):
    assert kubik.json("battle start ragna pip vs goblin --seed 1")["over"] is False
    assert kubik.json("battle auto --seed 1")["over"] is True
    monster("a", damage=0), monster("b", damage=0), kubik("battle end")
    assert "getting nowhere" in kubik.run("battle start a vs b").stderr


def test_a_card_edited_in_mid_battle_counts_at_once(kubik):
    path = hero_card()
    hero_card("Jo"), monster("owl", 1), kubik("battle start bo jo vs owl")
    write(path, path.read_text().replace("base = 100", "base = 100\ncurrent = 0"))
    battle = kubik.json("battle")
    assert (battle["turn"], fighters(battle)["Bo"]["status"]) == ("Jo", "dead")
    kubik("hero give jo Ring --bonus strength=8 --equip")
    assert blows(kubik.json("battle do --dice 6,6,1"))[0]["damage"] == 2 + 15


def test_monsters_whom_a_hand_edit_leaves_next_still_play_themselves(kubik):
    path = hero_card(speed=18)
    hero_card("Jo"), monster("owl", 1500), kubik("battle start bo jo vs owl")
    write(path, path.read_text().replace("base = 100", "base = 100\ncurrent = 0"))
    assert "not asked" in kubik.error("battle do owl 9 --by owl")
    assert [blow["fighter"] for blow in blows(kubik.json("battle do owl 9"))][:2] == ["owl", "Jo"]


def test_experience_that_a_lost_card_cannot_get_is_named(kubik):
    path = hero_card()
    monster("owl", 1, life=1, reward=70), kubik("battle start bo vs owl"), kubik("battle do")
    path.unlink()
    assert "Bo has earned 70" in kubik.run("battle end --force").stderr


def test_a_hero_who_left_comes_back_under_the_same_tag_and_on_the_same_side(kubik):
    hero_card(), hero_card("Jo"), monster("owl", 1)
    kubik("battle start bo jo vs owl"), kubik("battle remove jo")
    assert "same side" in kubik.error("battle add jo --side monsters", 2)
    jo = fighters(kubik.json("battle add jo"))["Jo"]
    assert (jo["tag"], jo["side"]) == ("j", 1)


@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: write(path, "name = [")])
def test_a_card_that_is_gone_or_broken_has_a_way_on(kubik, spoil):
    path = hero_card()
    hero_card("Jo"), monster("owl", 1), kubik("battle start bo jo vs owl")
    spoil(path)
    message = kubik.error("battle do")
    assert "bo.toml" in message and "kubik battle remove b" in message
    kubik("hero damage owl 5"), kubik("battle remove b")
    assert blows(kubik.json("battle do 9 5"))[0]["life"] == 990
    kubik("battle end")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[clock]", "[clock"),
        ('now = "', 'now = "x'),
        ("side = 2", "side = 1"),
        ("life = 1000", "life = -1"),
        ("damage = [1, 1]", ""),
    ],
)
def test_a_damaged_battle_file_has_a_way_on(kubik, old, new):
    hero_card(), monster("owl", 1), kubik("battle start bo vs owl"), kubik("battle do")
    path = Path("current-battle.toml")
    good = path.read_text()
    damaged = write(path, good.replace(old, new) if old in good else good[:-30]).read_text()
    assert "battle end --force" in kubik.error("battle do")
    assert "current-battle.toml" in kubik.run("hero damage bo 1").stderr
    kubik("battle end --force")
    assert (path.exists(), read("bo.toml")["life"]["current"]) == (False, 99)
    assert Path(".kubik/current-battle.toml.undo/undone.bak").read_text() == damaged


def test_another_file_of_the_battles_name_is_left_alone(kubik):
    write("current-battle.toml", "score = 3")
    for line in ("battle start ragna vs orc", "battle end --force"):
        assert "something else" in kubik.error(line)
    assert Path("current-battle.toml").read_text() == "score = 3"


def test_a_players_own_notes_under_new_keys_do_not_stop_a_card(kubik):
    monster("owl", more='tactics = "swoops"\nloot = 3\nspeed = "fast"\nmorale = "high"')
    hero_card(more='[conditions]\nmood = "grim"')
    assert "monster.tactics" in kubik.run("hero damage bo,owl 1").stderr
    assert (read("owl.toml")["monster"]["speed"], read("bo.toml")["conditions"]) == (
        "fast",
        {"mood": "grim"},
    )
    kubik.error("hero condition bo poisoned")
    assert read("bo.toml")["conditions"] == {"mood": "grim"}


def test_a_frozen_battle_resumes(kubik):
    shutil.copytree(ROOT / "tests/formats/1/table", ".", dirs_exist_ok=True)
    battle = kubik.json("battle")
    saved = read("current-battle.toml")["fighters"]
    assert [(f["tag"], f["life"]) for f in battle["fighters"]] == [
        (f["tag"], f["life"]) for f in saved
    ]
    assert [each["row"] for each in kubik.json("party")["party"]] == ["front", "back"]
    assert fighters(battle)["Goblin 2"]["conditions"] == [{"name": "poisoned", "rounds": 3}]
    assert (
        kubik.json("battle auto")["over"]
        and kubik.json("journal --all")["entries"][1]["text"] == "At the ford"
    )
