"""`campaign.toml` as a stored file."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pytest

from kubik.core.errors import KubikError
from kubik.dice.source import ListedDice
from kubik.el5.character.card import make_item
from kubik.storage.files import CAMPAIGN
from kubik.storage.files.campaign import Campaign, Person, Quest, Stash
from kubik.storage.paths import ForeignFile
from kubik.storage.tables.library import Library
from kubik.workspace.performing import ActionContext, perform
from tests.support import RULES, hero_card, read, write

FILE = Path("campaign.toml")
DAGGER = make_item(RULES.shop["dagger"], "dagger")
BY_HAND = """\
# Наша кампания
"день" = 12  # осень
"погода" = "дождь"

["казна"]
"монеты" = 40
"вещи" = ["кинжал"]  # из склепа

# Не верить ему.
[["люди"]]
"имя" = "Прохор"
"заметки" = "староста"

[["задания"]]
"название" = "Колокол"
"статус" = "выполнено"
"""


class Change(NamedTuple):
    values: dict

    def apply_to(self, work):
        work.save(CAMPAIGN, work.load(CAMPAIGN)._replace(**self.values))


def change(**values):
    perform(Change(values), ActionContext(Path.cwd(), Library.built_in(), lambda: ListedDice([])))


def load():
    return CAMPAIGN.codec.decode(FILE.read_bytes(), FILE, Library.built_in())


def test_a_new_file_has_a_section_for_each_record():
    change(people=(Person("Prokhor", ("elder",)),), quests=(Quest("Bell", coins=5),))
    change(day=3, stash=Stash(7, (DAGGER,)))
    assert read(FILE)["quests"] == [{"name": "Bell", "status": "open", "coins": 5}]
    assert load().stash == Stash(7, (DAGGER,))
    headers = [line for line in FILE.read_text().splitlines() if line.startswith("[")]
    assert headers == ["[stash]", "[[stash.items]]", "[[people]]", "[[quests]]"]
    change(stash=Stash(), people=(), quests=(), day=1)
    assert load() == Campaign()


def test_it_is_read_in_russian_and_a_bare_item_is_the_shops():
    write(FILE, BY_HAND)
    assert load() == Campaign(
        day=12,
        stash=Stash(40, (replace(DAGGER, name="кинжал"),)),
        people=(Person("Прохор", ("староста",)),),
        quests=(Quest("Колокол", "done"),),
    )


def test_a_change_keeps_what_was_written_by_hand():
    write(FILE, BY_HAND)
    change(day=13, people=(Person("Прохор", ("староста", "хромой")),))
    changed = BY_HAND.replace("12", "13").replace('"староста"', '["староста", "хромой"]')
    assert FILE.read_text("utf-8") == changed


@pytest.mark.parametrize(
    "text", ["day = 0", "day = ", "people = [{}]", 'stash = {coins = "a lot"}']
)
def test_a_damaged_file_is_never_written_over(text):
    write(FILE, text)
    with pytest.raises(KubikError):
        change(day=2)
    assert FILE.read_text() == text


def test_a_card_of_that_name_stays_a_card(kubik):
    hero_card("Campaign", top="day = 3")
    with pytest.raises(ForeignFile):
        change(day=2)
    kubik("hero damage campaign 5")
    assert read(FILE)["life"]["current"] == kubik.json("hero show campaign")["life"]["maximum"] - 5
