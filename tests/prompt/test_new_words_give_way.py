"""Every word that kubik 0.1 lacked leaves a card, a fighter or a strike of that name its lines."""

import pytest

from kubik.commands.app import Kubik
from kubik.commands.session import Session
from kubik.prompt.parsing import LineParser
from kubik.prompt.precedence import _read_reserved_words, is_reserved
from kubik.prompt.short_forms import find_form, list_forms
from tests.support import hero_card, monster

pytestmark = pytest.mark.slow

COMMANDS = Kubik.commands_in_full()
FIRST_WORDS = [*COMMANDS, *(word for form in list_forms() for word in form.words)]
NEW_FIRST_WORDS = sorted({word for word in FIRST_WORDS if not is_reserved(word)})
STRIKE = '[[attacks]]\nname = "{}"\nkind = "melee"\ndamage = [7, 7]\n'


def list_new_later_words():
    """Each old form's word that takes cards, with each word that it has since come to know."""
    pairs = []
    for form in list_forms():
        name = form.words[0]
        if not is_reserved(name) or not {"cards", "fighters"} & set(form.tab):
            continue
        words = [*form.skips, *COMMANDS.get(name, ())]
        for keyed in (form.flags, form.labels, form.phrases):
            words += [word for spellings in keyed.values() for word in spellings]
        old = _read_reserved_words()["after"].get(name, "").split()
        pairs += [(name, word) for word in dict.fromkeys(words) if word not in old]
    return [(name, word) for name, word in pairs if word.isalpha()]


def begin_battle(kubik, enemy, strike="bite"):
    """The fast Zed acts first, against this enemy and another."""
    monster("Zed", 2000, more=STRIKE.format(strike))
    monster(enemy, 1), monster("Yak", 1)
    kubik(["battle", "start", "Zed.toml", "vs", "Yak.toml", f"{enemy}.toml", "--manual"])


def count_wounds(kubik):
    return [1000 - each["life"] for each in kubik.json("battle show")["fighters"]]


def test_there_are_new_words_to_try():
    assert {"day", "казна", "guard", "сдаётся"} <= set(NEW_FIRST_WORDS)
    assert {("battle", "засада"), ("battle", "surrender")} <= set(list_new_later_words())


@pytest.mark.parametrize("word", NEW_FIRST_WORDS)
@pytest.mark.parametrize("ending", ["", "ix"])
def test_a_fighter_is_still_struck_by_its_name_or_the_start_of_it(kubik, word, ending):
    begin_battle(kubik, word.title() + ending)
    kubik.play(f"{word} 14 2", f"claw {word} 14 1", "yak 14 1", f"{word} claw")
    assert count_wounds(kubik) == [0, 1, 4]


@pytest.mark.parametrize("word", NEW_FIRST_WORDS)
def test_a_strike_is_still_made_by_its_name(kubik, word):
    begin_battle(kubik, "Owl", strike=word)
    kubik.play("claw owl 14", f"{word} 14")
    assert count_wounds(kubik) == [0, 0, 1 + 7]


@pytest.mark.parametrize("word", NEW_FIRST_WORDS)
def test_a_card_is_still_found_by_its_name(kubik, word):
    hero_card(word)
    before = kubik.json(["hero", "show", f"{word}.toml"])
    kubik.play(f"damage {word} 3", f"give {word} 5 coins", f"party {word}")
    after = kubik.json(["hero", "show", f"{word}.toml"])
    assert after["life"]["current"] == before["life"]["current"] - 3
    assert after["card"]["coins"] == before["card"]["coins"] + 5


@pytest.mark.parametrize(("first", "word"), list_new_later_words())
def test_a_card_is_still_an_argument_of_an_old_form(first, word):
    hero_card(word)
    parser = LineParser(COMMANDS, lambda: Session(Kubik, "").workspace())
    form = find_form(first)
    words = parser.parse(f"{first} {word} 3").words
    assert words[: len(form.command)] == form.command or form.by_name
    assert word in [each.rpartition("=")[2] for each in words[len(form.command) :]]
