"""Russian names in every case, and names with a phone's apostrophes, quotes, dashes and spaces."""

from itertools import permutations

import pytest

from kubik.core.declension import list_related_forms
from kubik.core.errors import KubikError
from kubik.core.names import fold_name, is_case_of
from kubik.core.resolver import BATTLE_ORDER, Candidate, resolve_name
from tests.support import RULES, hero_card

# Nominative, genitive, dative, accusative, instrumental and prepositional, as a grammar has them.
DECLENSIONS = [
    line.split(", ")
    for line in """\
Борин, Борина, Борину, Борина, Борином, Борине
Андрей, Андрея, Андрею, Андрея, Андреем, Андрее
Николай, Николая, Николаю, Николая, Николаем, Николае
Кай, Кая, Каю, Кая, Каем, Кае
Василий, Василия, Василию, Василия, Василием, Василии
Юрий, Юрия, Юрию, Юрия, Юрием, Юрии
Игорь, Игоря, Игорю, Игоря, Игорем, Игоре
Любовь, Любови, Любови, Любовь, Любовью, Любови
Рысь, Рыси, Рыси, Рысь, Рысью, Рыси
Мышь, Мыши, Мыши, Мышь, Мышью, Мыши
Мира, Миры, Мире, Миру, Мирой, Мире
Ольга, Ольги, Ольге, Ольгу, Ольгой, Ольге
Маша, Маши, Маше, Машу, Машей, Маше
Ева, Евы, Еве, Еву, Евой, Еве
Добрыня, Добрыни, Добрыне, Добрыню, Добрыней, Добрыне
Зоя, Зои, Зое, Зою, Зоей, Зое
Аглая, Аглаи, Аглае, Аглаю, Аглаей, Аглае
Лидия, Лидии, Лидии, Лидию, Лидией, Лидии
Ия, Ии, Ии, Ию, Ией, Ии
Илья, Ильи, Илье, Илью, Ильёй, Илье
Дарья, Дарьи, Дарье, Дарью, Дарьей, Дарье
Данило, Данилы, Даниле, Данилу, Данилой, Даниле
Лихо, Лиха, Лиху, Лихо, Лихом, Лихе
Павел, Павла, Павлу, Павла, Павлом, Павле
Лев, Льва, Льву, Льва, Львом, Льве
Пёс, Пса, Псу, Пса, Псом, Псе
Ёж, Ежа, Ежу, Ежа, Ежом, Еже
Ян, Яна, Яну, Яна, Яном, Яне
Артём, Артёма, Артёму, Артёма, Артёмом, Артёме
Ефим, Ефима, Ефиму, Ефима, Ефимом, Ефиме
Уголёк, Уголька, Угольку, Уголька, Угольком, Угольке
Волчок, Волчка, Волчку, Волчка, Волчком, Волчке
Игрок, Игрока, Игроку, Игрока, Игроком, Игроке
Боец, Бойца, Бойцу, Бойца, Бойцом, Бойце
Горец, Горца, Горцу, Горца, Горцем, Горце
Заяц, Зайца, Зайцу, Зайца, Зайцем, Зайце
Кремень, Кремня, Кремню, Кремня, Кремнем, Кремне
Огонь, Огня, Огню, Огня, Огнём, Огне
Соловей, Соловья, Соловью, Соловья, Соловьём, Соловье
Петров, Петрова, Петрову, Петрова, Петровым, Петрове
Серый, Серого, Серому, Серого, Серым, Сером
Тихий, Тихого, Тихому, Тихого, Тихим, Тихом
Леший, Лешего, Лешему, Лешего, Лешим, Лешем
Хромой, Хромого, Хромому, Хромого, Хромым, Хромом
Рыжая, Рыжей, Рыжей, Рыжую, Рыжей, Рыжей
Белая, Белой, Белой, Белую, Белой, Белой
Синяя, Синей, Синей, Синюю, Синей, Синей
Старый Сергей, Старого Сергея, Старому Сергею, Старого Сергея, Старым Сергеем, Старом Сергее
Баба-Яга, Бабы-Яги, Бабе-Яге, Бабу-Ягу, Бабой-Ягой, Бабе-Яге
Глеб из Леса, Глеба из Леса, Глебу из Леса, Глеба из Леса, Глебом из Леса, Глебе из Леса
""".splitlines()
]
EVERYBODY = [Candidate(cases[0], cases[0]) for cases in DECLENSIONS]


@pytest.mark.parametrize("cases", DECLENSIONS, ids=lambda cases: cases[0])
def test_every_case_is_of_its_own_name_and_of_no_other(cases):
    for form in cases:
        assert [each.shown for each in EVERYBODY if is_case_of(form, each.shown)] == cases[:1]
        assert resolve_name(form, EVERYBODY, BATTLE_ORDER, KubikError) == cases[0]


def test_a_search_for_any_case_finds_the_others():
    for cases in DECLENSIONS:
        words = [fold_name(form).split()[0] for form in cases]
        for typed, written in permutations(words, 2):
            assert written in list_related_forms(typed)


@pytest.mark.parametrize(
    "pair", ["Мира Мирон", "Иван Иванов", "Мирон Мирна", "Карел Карла", "Лев Лёва", "Юрий Юра"]
)
def test_a_name_is_no_case_of_one_that_it_resembles(pair):
    for text, name in permutations(pair.split()):
        assert not is_case_of(text, name)


def test_of_two_names_with_one_stem_the_true_case_wins():
    both = [Candidate(name, name) for name in ("Иван", "Иванна", "Ивана", "Иванов")]
    assert resolve_name("Иваном", both, BATTLE_ORDER, KubikError) == "Иван"
    assert resolve_name("Иваны", both, BATTLE_ORDER, KubikError) == "Ивана"
    with pytest.raises(KubikError, match="can mean Иван or Ивана"):
        resolve_name("Ивану", both, BATTLE_ORDER, KubikError)


@pytest.mark.parametrize("has_party", [False, True])
def test_a_card_is_found_in_a_case_that_its_stem_misses(kubik, has_party):
    hero_card("Андрей")
    hero_card("Пёс")
    if has_party:
        kubik("party андрей пёс")
    kubik.play("урон Андрея 1", "урон андрея и пса 2")
    life = kubik.json("hero show Андреем")["life"]
    assert life["maximum"] - life["current"] == 3
    assert "no such card" in kubik.error("hero show Андреев")


def test_a_fighter_comes_before_the_ready_made_card_in_such_a_case(kubik):
    hero_card("Андрей", speed=25)
    kubik("--lang ru battle start андрей vs оборотня --manual")
    kubik("--lang ru hero damage оборотня 5")
    life = kubik.json("--lang ru hero show оборотня")["life"]
    assert life["maximum"] - life["current"] == 5
    while kubik.json("battle show")["turn"] != "Андрей":
        kubik("battle do pass")
    assert "→ Оборотень" in kubik("--lang ru battle do оборотня 1")


@pytest.mark.parametrize("apostrophe", "'’‘‛ʼʻ´`′＇")
def test_every_apostrophe_is_the_same(kubik, apostrophe):
    assert RULES.vocabularies["ware"].get(f"viper{apostrophe}s fang") == RULES.find(
        "ware", "viper's fang"
    )
    kubik(["hero", "copy", "ragna", "D'Arc"])
    assert kubik.json(["hero", "show", f"d{apostrophe}arc"])["card"]["name"] == "D'Arc"


@pytest.mark.parametrize("gap", "-‐‑‒–—―−\u00a0\u2009\u202f\u3000")
def test_every_dash_and_space_is_the_same(gap):
    assert fold_name(f"Баба{gap}Яга") == "баба яга"


@pytest.mark.parametrize(
    "text",
    ["меч «Заря»", "меч „Заря“", "меч “Заря”", "меч ‘Заря’", 'меч "За\u00adря\u0301"\u200e'],
)
def test_quotes_and_unseen_marks_are_no_part_of_a_name(text):
    assert fold_name(text) == "меч заря"
