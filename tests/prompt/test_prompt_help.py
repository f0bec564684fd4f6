"""`help` at the prompt: one screen for each page, with lines that can be typed."""

import re
import shutil
from pathlib import Path

import pytest

from kubik.commands.app import Kubik
from kubik.commands.session import Session
from kubik.core.i18n import use_language
from kubik.prompt.help import _read_help, list_help_words
from kubik.prompt.parsing import LineParser
from kubik.prompt.short_forms import list_forms
from tests.support import Screen

LANGUAGES = pytest.mark.parametrize("language", ["en", "ru"])
HELP = {"en": "help", "ru": "помощь"}
NAMES = {"en": ["Borin", "Mira", "Pip"], "ru": ["Борин", "Мира", "Пип"]}


@pytest.fixture
def party(kubik, language):
    for card, name in zip(("ragna", "elwin", "pip"), NAMES[language], strict=True):
        kubik(f"hero copy {card} {name}")
    kubik(f"hero set {NAMES[language][0]} rolls.axe=1d20 rolls.топор=1d20")
    kubik(f"party {' '.join(NAMES[language])}")
    kubik("person Prokhor lame"), kubik("person Прохор хромой"), kubik("quest Bell")
    kubik("quest Колокол")


def list_pages(language):
    with use_language(language):
        return [f"{HELP[language]} {word}" for word in dict.fromkeys(list_help_words())]


def test_the_help_explains_every_word_and_no_other():
    assert set(_read_help()["words"]) == {form.words[0] for form in list_forms()}


@LANGUAGES
def test_the_first_page_has_every_word(kubik, language):
    said = kubik.play(HELP[language], flags=f"--lang {language}")
    with use_language(language):
        assert {form.word for form in list_forms()} <= set(said.split())


@pytest.mark.slow
@LANGUAGES
def test_every_page_fits_the_screen_in_the_middle_of_a_battle(kubik, party, language):
    kubik(f"--lang {language} battle start 6 goblin chief --seed 1")
    screen = Screen(f"--lang {language} play")
    for line in [HELP[language], *list_pages(language)]:
        screen.answer(">", line)
        assert f"> {line}\n" in screen.visible()
        assert not re.search("Space: |Пробел: |Error|Ошибка", screen.visible()), screen.visible()


def test_the_russian_help_has_no_latin_letter(kubik):
    assert not re.findall("[A-Za-z]+", kubik.play("помощь", *list_pages("ru"), flags="--lang ru"))


@pytest.mark.slow
@LANGUAGES
def test_every_example_is_understood(kubik, party, language, tmp_path_factory, monkeypatch):
    """The rules may refuse one, as when a hero has no such thing, but no parser does."""
    said = kubik.play(*list_pages(language), flags=f"--lang {language}")
    rows = [row for row in said.splitlines() if row.startswith("  ") or "  " in row]
    examples = dict.fromkeys(row.strip().split("  ")[0] for row in rows if "…" not in row)
    folder, misread = Path.cwd(), []
    for example in examples:
        monkeypatch.chdir(shutil.copytree(folder, tmp_path_factory.mktemp("copy") / "evening"))
        if re.search(r"\b[gг][123]\b|^(healing water|целебная вода)", example):
            kubik(f"--lang {language} battle start {NAMES[language][1]} vs 6 goblin --seed 1")
        with use_language(language):
            parser = LineParser(Kubik.commands_in_full(), Session(Kubik, "").workspace)
            words = parser.parse(example).words
        # These need a terminal or an earlier fight, or run until they are stopped.
        needs_more = {"--paper", "human", "--review"} & set(words) or words == ["league", "play"]
        if words[0] not in ("help", "quit", "screen") and not needs_more:
            result = kubik.run(["--lang", language, *words])
            if result.exit_code == 2:
                misread.append((example, result.stderr))
    assert misread == [], "\n".join(map(str, misread))
    assert len(examples) > len(list_forms())


def test_a_command_with_no_short_form_gets_its_own_help_and_a_slip_a_suggestion(kubik):
    assert "Usage: kubik duel" in kubik.play("help duel")
    assert "Usage: kubik hero buy" in kubik.play("help hero buy", "buy --help")
    assert "Did you mean “things”?" in kubik.play("help thngs", code=1)
