"""Actions are values with typed events, and need no command and no global state."""

import threading
from pathlib import Path

from kubik.actions.health import ChangePool
from kubik.core.i18n import _, use_language
from kubik.dice.source import ListedDice
from kubik.storage.tables.library import Library
from kubik.workspace.events import Died, Rolled
from kubik.workspace.performing import ActionContext, perform
from tests.support import hero_card, read, samurai_card, write


def test_an_action_gives_new_cards_and_typed_events_and_prints_nothing(capsys):
    hero_card()
    result = perform(
        ChangePool("bo", -1, "2d6+95"), ActionContext(Path(), Library(), lambda: ListedDice([2, 4]))
    )
    assert [(type(event), event) for _card, event in result.events] == [
        (Rolled, Rolled("2d6+95", [2, 4], 101)),
        (Died, Died()),
    ]
    assert (result.cards[0].card.life.current, read("bo.toml")["life"]["current"]) == (0, 0)
    assert capsys.readouterr() == ("", "")


def test_json_holds_the_roll_and_the_death(kubik):
    hero_card(), samurai_card("Kenji")
    assert kubik.json("hero damage bo 2d6+95 --dice 2,4")["events"] == [
        {"type": "rolled", "card": "Bo", "expression": "2d6+95", "dice": [2, 4], "total": 101},
        {"type": "died", "card": "Bo"},
    ]
    assert kubik.json("hero set kenji dead=true")["events"] == [{"type": "died", "card": "Kenji"}]


def test_events_are_the_same_in_both_languages(kubik):
    hero_card(top="items = ['rope']"), kubik("hero damage bo 9")
    for line in (
        "hero buy bo torch",
        "hero sell bo rope",
        "hero learn bo axe",
        "hero rest bo --seed 1",
    ):
        english, russian = (kubik.json(f"--lang {code} {line} --dry-run") for code in ("en", "ru"))
        assert english["events"] == russian["events"] != []


def test_house_rules_and_the_language_belong_to_one_run(kubik):
    write("ours/el5/shop.toml", "[rope]\nprice = 999")
    hero_card()
    kubik("--lang ru --rules ours hero buy bo rope"), kubik("hero buy bo rope")
    assert read(Path("bo.toml"))["coins"] == 5000 - 999 - 15
    elsewhere = []
    with use_language("ru"):
        thread = threading.Thread(target=lambda: elsewhere.append(_("Error")))
        thread.start(), thread.join()
        assert (_("Error"), elsewhere) == ("Ошибка", ["Error"])
    assert _("Error") == "Error"
