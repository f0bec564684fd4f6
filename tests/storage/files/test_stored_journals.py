"""Stored journals are retold and searched as they are. The samples never change."""

import shutil

from tests.support import ROOT

FORMATS = ROOT / "tests" / "formats" / "1"


def open_sample(name):
    shutil.copy(FORMATS / "journals" / f"{name}.md", "journal.md")


def found(kubik, words):
    return [each["text"] for each in kubik.json(f"find {words}")["found"]]


def test_an_english_journal_with_no_marks(kubik):
    """A gift of 500 ecus, a battle with wolves, a death and a battle's first end were undone."""
    open_sample("unmarked-en")
    assert kubik.json("recap")["lines"][1:] == [
        "A battle: Goblin ×3 — won in 4 rounds.",
        "A battle: Ogre — won in 6 rounds.",
        "Pip dies. Elwin dies.",
        "Experience: Pip 370, Elwin 880, Ragna 300.",
        "New levels: Ragna 1, Elwin 1.",
        f"Treasure: {35 + 1200 + 630} coins, ржавый ключ.",
        "Note: Прохор врёт про колокол",
    ]
    assert found(kubik, "wolves") == found(kubik, "50000") == []
    assert found(kubik, "Прохора") == ["Прохор врёт про колокол"]


def test_a_russian_journal_with_no_marks(kubik):
    open_sample("unmarked-ru")
    assert kubik.json("--lang ru recap")["lines"][1:] == [
        "Бой: Гоблин ×3 — победа за 4 раунда.",
        "Бой: Людоед — победа за 6 раундов.",
        "Пип погибает. Эльвин погибает.",
        "Опыт: Пип 370, Эльвин 880, Рагна 300.",
        "Новые уровни: Рагна 1, Эльвин 1.",
        f"Добыча: {35 + 1200 + 630} коинов, ржавый ключ.",
        "Заметки:",
        "• Прохор врёт про колокол",
        "• Дорога: Лужки → Склеп",
    ]
    assert found(kubik, "волками") == found(kubik, "50000") == []
    assert found(kubik, "ключом") == ["Пип: получает «ржавый ключ»; ржавый ключ 0 → 1"]
