"""The prompt: from a pipe, and on an emulated screen of 80×24."""

import random
import re
import subprocess
from pathlib import Path

import pytest

from kubik.commands.app import Kubik
from kubik.prompt.short_forms import short_forms
from tests.support import KUBIK, RULES, Screen, hero_card, monster, read, visible, write


def cards():
    return {path: raw for path, raw in visible().items() if path.name != "journal.md"}


@pytest.fixture
def party(kubik):
    for card, name in (("ragna", "Борин"), ("elwin", "Мира"), ("pip", "Пип")):
        kubik(f"hero copy {card} {name}")
    kubik("party борин мира пип")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("english", "russian", "command"),
    [
        ("party борин мира", "отряд борин мира", "party борин мира"),
        ("party - пип", "отряд - пип", "party --remove пип"),
        ("back мира", "назад мира", "party --back мира"),
        ("damage борин пип 12", "урон бор пип 12", "hero damage борин,пип 12"),
        ("damage мира 3 crystals", "урон мира мк 3", "hero damage мира 3 --pool crystals"),
        (
            "condition пип poisoned 3",
            "эффект пип отравлен 3",
            "hero condition пип poisoned --rounds 3",
        ),
        ("give party 4 ecu", "дать отряд 4 экю", "hero give party --coins 400"),
        ("give мира torch from пип", "дать мире факел от пипа", "hero give мира torch --from пип"),
        (
            "hand пип мира torch and sack",
            "передать пип мире факел и мешок",
            "hero give мира torch sack --from пип",
        ),
        (
            "xp пип and мира 5 for quest",
            "опыт пипу и мире 5 за задание",
            "advance пип мира --xp 5 --for quest",
        ),
        (
            "condition пип asleep for 2 rounds",
            "эффект пип спит на 2 раунда",
            "hero condition пип asleep --rounds 2",
        ),
        ("buy борин 2 rations", "купить борин паёк 2", "hero buy борин rations --count 2"),
        (
            "sell борин helmet for 1 ecu",
            "продать борин шлем за 1 экю",
            "hero sell борин helmet --price 100",
        ),
        ("unequip борин short sword", "снять борин короткий меч", "hero unequip борин short sword"),
        ("cast мира spark", "колдовать мира искра", "hero cast мира spark"),
        ("rest 2 rate 50", "отдых 2 процент 50", "hero rest party --nights 2 --rate 50"),
        (
            "monster Gnash 7 like orc",
            "монстр Gnash 7 как орк",
            "hero new Gnash --monster --like orc --level 7",
        ),
        ("use борин rations", "применить борин паёк", "hero use борин rations"),
        (
            "xp party 300 good deed",
            "опыт 300 доброе дело",
            "advance party --xp 300 --for good-deed",
        ),
        ("level борин sword !", "уровень борин меч !", "advance борин --skill sword --force"),
        ("kubik hero set пип coins=1", "hero set пип coins=1", "hero set пип coins=1"),
    ],
)
def test_a_short_form_does_what_its_command_does(kubik, party, english, russian, command):
    kubik(command)
    expected = cards()
    for line in (english, russian):
        kubik("undo")
        assert cards() != expected
        kubik.play(line)
        assert cards() == expected
        assert kubik.json("history")["history"][0]["command"] == line


def test_every_short_form_names_a_command_and_has_a_russian_word():
    commands = Kubik.commands_in_full()
    for form in short_forms().values():
        first, *rest = form.command
        assert first in ("help", "quit") or set(rest[:1]) <= set(commands[first] or rest)
        assert re.fullmatch("[а-яё]+", form.words[1])
        assert not re.search("[a-z]", "".join(form.example[1:]))


@pytest.mark.slow
def test_an_evening_in_russian_needs_no_latin_letter(kubik, party):
    Path("journal.md").unlink()
    said = kubik.play(
        "проверка отряд ловкость 14", "проверка пип ловкость воровство 14 12", "2к6+3",
        "заметка Это — «д'Артаньян» !", "бой 3 гоблина вожак", "г2 14", "", "в 17 20", "отмена",
        "вернуть", "эффект г2 отравлен 3", "добавить 2 волка", "убрать г3", "урон г1-г2 2к6 + 1",
        "attack г1 3", "лечить борин 2к6",
        "бой", "пас", "бежать 1", "карточка вож", "авто", "конец", "отдых 3 !", "журнал", "помощь",
        "выход", "не дойдёт",
        flags="--lang ru",
    )  # fmt: skip
    assert "Это — «д'Артаньян» !" in said and "Бой длился" in said
    assert not re.findall("[A-Za-z]+", said)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lines", "fix"),
    [
        ([",jq 2 uj,kbyf"], "Did you mean “бой 2 гоблина”?"),
        (["гтвщ"], "Did you mean “undo”?"),
        (["battle 2 goblins", "п2 14"], "Did you mean “g2 14”?"),
        (["battle 2 goblins", "undoo"], "Did you mean “undo”?"),
        (["battle 2 goblins", "damage goblin 3"], "Goblin 1 (g1) or Goblin 2 (g2)"),
        (["damage борин"], "damage g1 g2 12"),
        (["check party dexterty 14"], "Did you mean “dexterity”?"),
        (["buy борин plate armour"], "with “!” at the end of the line."),
        (["battle rat", "torch"], "To use a thing: use torch."),
        (["pass"], "Begin one: battle CARD"),
        (['give "борин'], "NAME is missing"),
        (["play"], "already"),
    ],
)
def test_a_bad_line_is_explained_is_not_run_and_does_not_end_the_prompt(kubik, party, lines, fix):
    kubik.play(*lines[:-1])
    before = visible()
    said = kubik.play(lines[-1], "1d1", code=1)
    assert fix in said and "1d1: [1] = 1" in said
    assert visible() == before


@pytest.mark.slow
def test_house_rules_that_change_during_the_evening_count(party):
    screen = Screen("play")
    write("house-rules/el5/shop.toml", "[rope]\nprice = 1")
    screen.answer("kubik>", "buy пип rope"), screen.until("kubik>")
    write("house-rules/el5/shop.toml", "[rope]\nprice = 2")
    screen.answer("kubik>", "buy пип rope")
    assert "coins 978 → 976" in screen.until("kubik>")


LINES = [
    "give {a} {n} from {b}", "give party {n} from {b}", "damage {f} {n}", "heal {f} {n} !",
    "condition {f} {c} {r}", "condition {f} {c}", "back {a}", "front {a}", "rest", "pass", "flee",
    "battle 2 imp", "add imp", "remove {f}", "end", "undo", "undo", "redo", "unequip {a} helmet",
    *["", "{r}", "{f} 17 {n}"] * 3,
]  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_any_lines_keep_life_and_coins_in_bounds_and_can_all_be_undone(kubik, seed):
    pick, names = random.Random(seed), ["борин", "мира", "пип"]
    for card, name in zip(("ragna", "elwin", "isolde"), names, strict=True):
        kubik(f"hero copy {card} {name}")
    monster("imp", 700, damage=9, life=40, armor=8, more='morale = 50\ntactics = "random"')
    kubik(f"party {' '.join(names)}")
    start, purse, done = cards(), sum(read(f"{name}.toml")["coins"] for name in names), 0
    kubik("battle start 2 imp --seed 1")
    for _restart in range(12):
        lines = [
            pick.choice(LINES).format(
                a=pick.choice(names), b=pick.choice(names), f=pick.choice([*names, "i1", "i2"]),
                c=pick.choice(list(RULES.conditions)), n=pick.randint(1, 70), r=pick.randint(1, 4),
            )
            for _line in range(pick.randint(1, 6))
        ]  # fmt: skip
        if len(kubik.json("history")["history"]) <= 4 + len(lines):
            lines = [line for line in lines if line != "undo"]
        done += kubik.run(f"play --seed {seed}", "\n".join(lines) + "\n").exit_code == 0
        heroes = kubik.json(f"hero list {' '.join(names)}")["cards"]
        assert sum(hero["card"]["coins"] for hero in heroes) == purse
        assert all(0 <= h["card"]["life"]["current"] <= h["life"]["maximum"] for h in heroes)
        if Path("current-battle.toml").exists():
            lives = {each["name"]: each["life"] for each in kubik.json("battle")["fighters"]}
            assert all(lives.get(h["name"]) in (None, h["life"]["current"]) for h in heroes)
            assert all(0 <= life <= 40 for name, life in lives.items() if "imp" in name)
    depth = len(kubik.json("history")["history"]) - 4
    kubik.play(*["undo"] * depth)
    assert (cards(), done > 0, depth > 5) == (start, True, True)


@pytest.mark.slow
def test_two_prompts_on_one_folder_lose_nothing(kubik):
    hero_card(), monster("owl", 1), kubik("battle start bo vs owl")
    prompts = [
        subprocess.Popen([*KUBIK, "play"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
        for _ in "ab"
    ]
    for prompt in prompts:
        prompt.stdin.write(b"9 2\ngive bo 1\n" * 10), prompt.stdin.close()
    assert [prompt.wait() for prompt in prompts] == [0, 0]
    assert (kubik.json("battle")["fighters"][1]["life"], read("bo.toml")["coins"]) == (960, 5020)


def test_a_turn_typed_for_a_hero_who_has_acted_in_another_terminal_is_refused(kubik):
    hero_card(), hero_card("Jo"), monster("owl", 1), kubik("battle start bo jo vs owl")
    screen = Screen("play")
    screen.until("Bo>"), kubik("battle do 9 2"), screen.answer("Bo>", "9 8")
    assert "no longer waiting" in screen.until("Jo>")
    assert kubik.json("battle")["fighters"][2]["life"] == 998


@pytest.mark.slow
def test_with_twelve_fighters_the_results_the_turn_and_the_needs_fit_the_screen(kubik):
    hero_card("Борин", speed=3, constitution=20), monster("волк", 1500), monster("оса", 1300)
    kubik("--lang ru battle start борин vs 6 волк 5 оса --seed 1")
    kubik("hero heal борин"), kubik("hero condition в1,в2,в3,о1,о2 poisoned --rounds 9")
    screen = Screen("--lang ru play --seed 1")
    screen.answer("Борин>", "о3 14 5")
    shown = screen.visible()
    assert "Борин → оса 3, кулаки: 14, попадание, 5 · 995/1000" in shown
    assert re.search(r"в1–в6 о1–о5 → Борин: \d+ удар", shown)
    assert "ходит Борин" in shown and "в1–в6 о1–о5 нужно 1 · цель о3" in shown
    assert re.search(r"\nБорин>\nБорин \d+/120\nв1 99\d отравлен 7 ", shown)


@pytest.mark.slow
def test_tab_completes_commands_names_strikes_and_things_and_the_arrow_recalls(party):
    screen = Screen("--lang ru play")
    for typed, whole in (("прод", "продать"), (" бор", "борин"), (" короткий м", "короткий меч")):
        screen.complete(typed, whole)
    screen.answer("кубик>", "")
    assert "короткий меч 1 → 0" in screen.answer("кубик>", "бой мира против крыса").replace(
        "\n ", ""
    )
    screen.complete("огн", "огненная стрела")
    screen.child.send("\x03")
    screen.asked = False
    screen.until("Мира>")
    screen.complete("\x1b[A", "бой мира против крыса")
    screen.child.send("\x15"), screen.child.sendeof()
    assert screen.finish()[1] == 0


@pytest.mark.slow
def test_levels_are_chosen_at_the_prompt(kubik):
    hero_card(top="xp = 700", more="[skills]\nsword = 1\naxe = 1")
    screen = Screen("play")
    screen.answer("kubik>", "level bo"), screen.answer("What to raise", "? sword")
    assert "sword: sword 1 → 2" in screen.answer("What to raise", "sword, axe")
    assert "level 0 → 2" in screen.until("kubik>")
    assert read("bo.toml")["skills"] == {"sword": {"units": 2}, "axe": {"units": 2}}


@pytest.mark.slow
def test_a_human_plays_a_duel_at_the_same_prompt_and_no_card_changes(kubik):
    hero_card(), monster("owl", 500, life=20, reward=9)
    before, screen = visible(), Screen("duel bo owl --player human --record a")
    assert "fists 2–8: o need 1" in screen.answer("Bo>", "zork")
    assert "neither a fighter" in screen.answer("Bo>", "14 8")
    assert "12/20" in screen.answer("Bo>", "quit")
    screen.finish()
    screen = Screen("duel --script a --record b")
    screen.answer("Bo>", "3 8"), screen.answer("Bo>", "o 3 4")
    assert "Victory for Bo" in screen.finish()[0]
    assert visible().items() >= before.items()
    replay = kubik.run("duel --script b")
    assert ("Victory for Bo" in replay.stdout, replay.stderr) == (True, "")
    assert "xp 0 → 9" in kubik("advance bo --fight b")
    assert "terminal" in kubik.error("duel bo owl --player human", 2)


@pytest.mark.parametrize(
    "line",
    ["cast bo healing water jo 12", "колдовать целебная вода на jo 12", "cast bo heal jo 12"],
)
def test_a_spell_cast_in_a_battle_is_the_casters_turn(kubik, line):
    hero_card(role="mage", top='spells = ["healing-water"]', more="[skills]\nwater-magic = 1")
    hero_card("Jo", speed=6), monster("ant", time_factor=1)
    kubik("hero damage jo 50"), kubik("battle start bo jo vs ant")
    kubik.play(line)
    assert (read("jo.toml")["life"]["current"], kubik.json("battle")["turn"]) == (62, "Jo")


def test_undo_and_redo_take_a_number_and_stop_at_the_first_refusal(kubik):
    hero_card(), kubik.play(*["damage bo 1"] * 4, "отмена 3")
    assert read("bo.toml")["life"]["current"] == 99
    assert kubik.play("redo 9", code=1).count("Error") == 1
    assert read("bo.toml")["life"]["current"] == 96


@pytest.mark.slow
def test_a_difficulty_replaces_the_usual_one_and_the_suggested_line_runs(kubik):
    said = kubik.play("party pip", "encounter easy from rat")
    assert "Warning: --difficulty" not in said and "  easy: " in said
    line, count = re.search(r"(?m)^  (battle rat\*(\d))$", said).groups()
    kubik.play(line)
    assert len(kubik.json("battle")["fighters"]) == 1 + int(count)


@pytest.mark.parametrize(
    ("line", "change"),
    [
        ("buy 2 torches for lev", "torch 0 → 2"),
        ("give rope to lev", "rope 0 → 1"),
        ("купить павлу 3 пайка", "rations 0 → 3"),
        ("дать льву 2 мешка", "sack 0 → 2"),
        ("дать льву 3 стрелы", "стрелы 0 → 3"),
        ("дать льву зелье", "Did you mean “healing potion”?"),
        ("buy lev plate armor", "needs the skill heavy armour"),
        ("проверка павла на силу 12", "Павел: need 12"),
    ],
)
def test_lines_as_people_word_them(kubik, line, change):
    hero_card("Lev"), hero_card("Лев"), hero_card("Павел")
    assert change in kubik.play(line)


def test_a_stray_word_does_not_become_a_surname(kubik):
    assert "“kobold” fits nothing" in kubik.play("new Sam kobold thief", code=1)
    assert visible() == {}
    kubik.play("new Sam the Bold halfling rogue", 'new "old tom" thief', "party old tom")
    assert read("sam-the-bold.toml")["race"] == "hobbit"
    assert read("party.toml")["members"] == ["old-tom.toml"]


def test_a_preposition_is_no_tag_and_is_passed_over_before_a_name(kubik):
    hero_card("Бо"), monster("вол", 1), monster("гад", 1)
    said = kubik.play("бой бо против вол 2 гад", "в г2 9 1", "по вол 9 2", flags="--lang ru")
    assert re.findall(r"Бо → ([^,]*),", said) == ["гад 2", "вол"]
    assert [each["tag"] for each in kubik.json("battle")["fighters"]] == ["б", "вол", "г1", "г2"]
    assert "ends the battle early" in kubik.play("end")


def test_a_fix_can_be_typed_where_it_is_given(kubik):
    assert "kubik hero show --help" in kubik.error("show pip", 2)
    assert "Write it like this: sell borin rope" in kubik.play("sell", code=1)
    hero_card(speed=6)
    assert "Name it: party bo" in kubik.play("party")
    assert "Compare: shop armor for Bo" in kubik.play("buy bo chain mail")


@pytest.mark.slow
def test_monsters_named_with_a_difficulty_make_up_the_groups(kubik):
    kubik("party pip")
    found = kubik.json("encounter easy rats")["suggestions"]
    assert {(each["party"][0]["name"], *{*each["monsters"]}) for each in found} == {("Pip", "rat")}


def test_the_end_explains_why_somebody_earned_nothing(kubik):
    write("house-rules/el5/combat.toml", "share_experience = false")
    hero_card(), hero_card("Jo"), monster("imp", 1, life=1, reward=10)
    assert "struck the last blow" in kubik.play("battle bo jo vs imp", "9 1", "pass", "end")
    assert "last blow" not in kubik.play("battle bo vs imp", "9 1", "end")
