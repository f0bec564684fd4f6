"""A new kind of stored file is a schema, a codec and one registration. This one is a toy."""

from pathlib import Path
from typing import NamedTuple

import pytest

from kubik.actions.new_files import CopyCard
from kubik.core.errors import KubikError, flatten_errors
from kubik.core.fields import FORMAT, Count, Positive
from kubik.dice.source import ListedDice
from kubik.storage.files import STORED_FILES, StoredFile, register_file
from kubik.storage.files.toml_codec import TomlCodec
from kubik.storage.paths import ForeignFile
from kubik.storage.tables.library import Library
from kubik.workspace.performing import ActionContext, perform
from tests.support import read


class Jar(NamedTuple):
    name: str
    weight: Count = 1


class Pantry(NamedTuple):
    format: Positive = FORMAT
    mice: Count = 0
    jars: tuple[Jar, ...] = ()


PANTRY_CODEC = TomlCodec(Pantry, lambda data: "mice" in data, "The pantry.", "mice = 0")
FILE = Path("pantry.toml")


class Stock(NamedTuple):
    """Adds a jar, which brings mice."""

    pantry: StoredFile
    jar: Jar
    mice: int = 1

    def apply_to(self, work):
        old = work.load(self.pantry)
        work.save(self.pantry, old._replace(jars=(*old.jars, self.jar)))
        stocked = work.load(self.pantry)
        work.save(self.pantry, stocked._replace(mice=stocked.mice + self.mice))


@pytest.fixture
def pantry():
    stored = register_file(StoredFile(FILE.name, f"{__name__}:PANTRY_CODEC"))
    yield stored
    STORED_FILES.remove(stored)


def act(action):
    perform(action, ActionContext(Path.cwd(), Library(), lambda: ListedDice([])))


def test_it_is_made_changed_and_taken_back(kubik, pantry):
    act(Stock(pantry, Jar("jam")))
    first = FILE.read_text()
    assert first.startswith("# The pantry.\nformat = 1\nmice = 1\n")
    act(Stock(pantry, Jar("honey", 3)))
    assert read(FILE)["jars"] == [{"name": "jam"}, {"name": "honey", "weight": 3}]
    assert kubik.json("undo")["events"][1]["type"] == "restored"
    assert FILE.read_text() == first
    pantry.is_mentioned_by_undo = False
    assert [event["type"] for event in kubik.json("undo")["events"]] == ["undone"]
    assert not FILE.exists()


def test_what_a_person_wrote_in_it_stays(pantry):
    text = 'mice = 4 # мыши\r\ncat = 1\r\n\r\n# из сада\r\n[[jars]]\r\nname = "jam"\r\nlid = 1\r\n'
    FILE.write_bytes(text.encode("cp1251"))
    act(Stock(pantry, Jar("honey")))
    expected = text.replace("4", "5") + '\r\n[[jars]]\r\nname = "honey"\r\n'
    assert FILE.read_bytes() == expected.encode("cp1251")


def test_an_edit_made_during_an_action_is_not_lost(pantry):
    class StockWhileEdited:
        def apply_to(self, work):
            Stock(pantry, Jar("jam")).apply_to(work)
            if not FILE.exists():
                FILE.write_text("mice = 10\n")

    act(StockWhileEdited())
    assert read(FILE) == {"mice": 11, "jars": [{"name": "jam"}]}


def test_another_file_of_its_name_is_left_alone(pantry):
    FILE.write_text("shelves = 2\n")
    with pytest.raises(ForeignFile):
        act(Stock(pantry, Jar("jam")))
    assert FILE.read_text() == "shelves = 2\n"


def test_a_value_that_could_not_be_read_is_not_written(pantry):
    with pytest.raises(KubikError) as refusal:
        act(Stock(pantry, Jar("jam"), mice=-1))
    assert [error.key for error in flatten_errors(refusal.value)] == ["mice"]
    assert not FILE.exists()


def test_its_name_is_reserved(kubik, pantry):
    kubik("hero copy ragna Pantry")
    assert [path.name for path in Path().glob("*.toml")] == ["pantry-card.toml"]
    with pytest.raises(KubikError, match="needs this name"):
        act(CopyCard("ragna", out="pantry"))
