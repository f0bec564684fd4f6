"""The rulings and the names of a battle, as they are typed at the prompt in either language."""

from pathlib import Path

import pytest

from tests.creatures import by_fighter, list_events, write_idler, write_monster
from tests.support import Screen, hero_card, snapshot, write

DAGGER = '[skills]\ndagger = { units = 4, knowledge = 2, status = "advanced" }'


@pytest.fixture(autouse=True)
def table(empty_folder, kubik):
    hero_card("Борин")
    hero_card("Мира")
    write_idler("орк", 1000)
    kubik("party борин мира")


def start_battle(kubik):
    """Begins a battle in Russian, so that the orcs' tags are о1 and о2."""
    kubik("--lang ru battle start 2 орк")


def play_in_russian(kubik, *lines, code=0):
    return " ".join(kubik.play(*lines, code=code, flags="--lang ru").split())


@pytest.mark.parametrize(
    ("english", "russian", "said", "told"),
    [
        ("о2 8 +2 5", "о2 8 +2 5", "8 + 2 = 10, hit, 5", "8 + 2 = 10, попадание, 5"),
        ("о2 5,3 5", "о2 5,3 5", ": 15, hit, 5", ": 15, попадание, 5"),
        ("5,3 -13", "5,3 -13", "15 − 13 = 2, miss", "15 − 13 = 2, промах"),
        ("+20", "+20", " + 20 = ", " + 20 = "),
        ("-20", "-20", " − 20 = ", " − 20 = "),
        ("defend", "защита", "Борин defends.", "Борин уходит в защиту."),
        ("guard мира", "прикрыть миру", "Борин guards Мира.", "Мира под защитой."),
        ("surrender о1", "сдаётся о1", "орк 1 surrenders.", "орк 1 сдаётся."),
        ("о1 surrenders", "о1 сдается", "орк 1 surrenders.", "орк 1 сдаётся."),
        ("surrender о1 and о2", "сдаются о1 и о2", "Victory", "Победа"),
        ("flee party", "бежать отряд", "Мира flees", "Мира пытается бежать"),
        ("battle manual", "бой вручную", "The game master plays", "За монстров ходит ведущий."),
        ("battle auto monsters", "бой авто монстры", "play themselves", "Монстры ходят сами."),
        ("auto monsters", "авто монстры", "play themselves", "Монстры ходят сами."),
    ],
)
def test_a_ruling_is_typed_in_either_language(kubik, english, russian, said, told):
    start_battle(kubik)
    before = Path("current-battle.toml").read_bytes()
    assert said in kubik.play(english)
    write("current-battle.toml", before)
    assert told in play_in_russian(kubik, russian)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("бой 4 волка засада", "Засада! Враг бьёт первым."),
        ("battle 4 wolves ambush", "Засада! Враг бьёт первым."),
        ("бой 4 волка врасплох", "Враг застигнут врасплох"),
        ("battle surprised 4 wolves", "Враг застигнут врасплох"),
    ],
)
def test_an_ambush_is_one_more_word(kubik, line, told):
    assert told in play_in_russian(kubik, line)
    assert told in Path("journal.md").read_text("utf-8")


@pytest.mark.slow
def test_tab_offers_the_words_of_rulings(kubik):
    write_idler("мирный")
    screen = Screen("--lang ru play")
    screen.complete("бой орк мирный вра", "врасплох")
    screen.answer("врасплох", "")
    for typed, completed in [
        ("защ", "защита"),
        ("прикрыть мир", "прикрыть мира"),
        ("сдаётся мон", "сдаётся монстры"),
        ("бежать от", "бежать отряд"),
        ("авто м", "авто монстры"),
        ("бой вру", "бой вручную"),
    ]:
        screen.complete(f"\x15{typed}", completed)
    screen.answer("вручную", "\x15выход")
    assert screen.finish()[1] == 0


@pytest.fixture
def thief(kubik):
    """Борин can stab in the back, and is the first to act. An orc is hit on a 3."""
    hero_card(
        "Борин",
        role="thief",
        top='techniques = ["backstab"]',
        more=DAGGER,
        speed=18,
    )
    kubik("hero buy борин dagger --equip")


@pytest.mark.parametrize(
    "line",
    ["удар в спину о1 12", "о1 12 удар в спину", "удар в спину по орку 1 12", "backstab о1 12"],
)
def test_the_longest_name_of_a_strike_wins(kubik, thief, line):
    said = play_in_russian(kubik, "бой 2 орк врасплох", line)
    assert "Борин → орк 1, удар в спину: 12, попадание" in said


@pytest.mark.parametrize("name", ["last pass", "use the force", "guard breaker", "flee or die"])
def test_a_strikes_name_may_hold_a_word_of_a_turn(kubik, name):
    write_monster("imp", 10, 'name = "claw", damage = [9, 9]', f'name = "{name}", damage = [1, 1]')
    kubik("battle start imp vs орк --manual")
    assert list_events(kubik.json(f"battle do {name} 12"), "struck")[0]["damage"] == 1


def test_a_backstab_needs_an_opening_unless_overruled(kubik, thief):
    start_battle(kubik)
    before = snapshot()
    assert "needs an ambush" in kubik.error("battle do backstab о1 12")
    assert "backstab" not in kubik.json("battle")["needs"]
    assert snapshot() == before
    assert "backstab: 12, hit" in kubik.play("backstab о1 12 !")


def test_a_backstab_finds_a_target_that_is_busy_with_somebody_else(kubik, thief):
    start_battle(kubik)
    kubik("battle do о1 12")
    while kubik.json("battle")["turn"] == "Борин":
        kubik("battle do pass")
    assert list(kubik.json("battle do о2 12")["needs"]["backstab"]) == ["орк 2"]
    assert "Choose from: орк 2." in kubik.error("battle do backstab о1 12")
    assert "backstab: 12, hit" in kubik("battle do backstab о2 12")


def test_a_battle_of_the_first_edition_lets_a_backstab_through(kubik, thief):
    kubik("battle start орк")
    battle = Path("current-battle.toml")
    write(battle, battle.read_text("utf-8").replace("edition = 2\n", ""))
    assert "backstab: 12, hit" in kubik("battle do backstab 12")


def test_a_renamed_fighter_keeps_the_tag_and_goes_by_the_new_name(kubik):
    start_battle(kubik)
    kubik("hero set о1 name=Gorbag")
    kubik("hero set борин name=Балин")
    tags = by_fighter(kubik.json("battle"), "tag")
    assert tags == {"Балин": "б", "Мира": "м", "Gorbag": "о1", "орк 2": "о2"}
    assert "Балин → Gorbag" in kubik("battle do gor 10")
    assert "орк 3" in by_fighter(kubik.json("battle add орк"), "tag")
    for _command in range(4):
        kubik("undo")
    assert list(by_fighter(kubik.json("battle"), "tag")) == ["Борин", "Мира", "орк 1", "орк 2"]


def test_a_new_name_that_is_taken_gets_a_prime(kubik):
    start_battle(kubik)
    kubik("hero set о1 name=Gorbag")
    kubik("hero set о2 name=Gorbag")
    kubik("hero set мира name=gorbag")
    names = list(by_fighter(kubik.json("battle"), "tag"))
    assert names == ["Борин", "gorbag′′", "Gorbag", "Gorbag′"]


def test_a_fighters_russian_name_counts_at_once(kubik):
    kubik("battle start 2 goblin")
    kubik("hero set g1 name_ru=Шныра")
    assert "→ Шныра" in play_in_russian(kubik, "шныра 10")


def test_any_key_that_is_set_on_a_fighter_counts_at_once(kubik):
    start_battle(kubik)
    kubik("hero set о1 life=7 crystals=3 monster.armor_class=5,5,5 monster.reward=500")
    battle = kubik.json("battle")
    assert (by_fighter(battle, "life")["орк 1"], by_fighter(battle, "crystals")["орк 1"]) == (7, 3)
    assert battle["needs"]["fists"] == {"орк 1": 12, "орк 2": 3}
    kubik("hero set о1 monster.row=back")
    assert list(kubik.json("battle")["needs"]["fists"]) == ["орк 2"]
    kubik("hero set о2 monster.time_factor=600")
    assert kubik.json("battle")["next"] == ["Мира", "орк 2", "орк 1"]
    assert by_fighter(kubik.json("hero set о1 life=0"), "xp")["Борин"] == 250


def test_the_chiefs_initial_means_him_although_a_spell_has_a_word_that_begins_so(kubik):
    said = kubik.play("отряд эльвин", "бой крыса вожак врасплох", "в 17 20", flags="--lang ru")
    assert "Эльвин → Вожак, молния: 17" in said
