"""A workspace works under its root, whatever the process's current folder is."""

from pathlib import Path

import pytest

from kubik.actions.battle import StartBattle
from kubik.actions.health import ChangePool
from kubik.actions.new_files import CopyCard
from kubik.actions.notes import Note
from kubik.actions.party import SetParty
from kubik.actions.undo import Redo, Undo
from kubik.core.errors import KubikError
from kubik.dice.source import ListedDice
from kubik.queries.lineup import assemble_lineup
from kubik.storage.tables.library import Library
from kubik.workspace.events import Removed, Saved
from kubik.workspace.performing import ActionContext, perform
from kubik.workspace.workspace import Workspace
from tests.support import ROOT, read, write


@pytest.fixture
def roots(tmp_path, monkeypatch):
    """Two empty roots. The current folder is a third, whose files would spoil whoever read them."""
    north, south, current = (tmp_path / name for name in ("north", "south", "current"))
    for folder in (north, south, current):
        folder.mkdir()
    decoys = ["party.toml", "current-battle.toml", "journal.md", "ragna.toml", "twin.toml"]
    for name in decoys:
        (current / name).write_text("[broken")
    monkeypatch.chdir(current)
    yield north, south
    left = {path.name: path.read_text() for path in current.iterdir()}
    assert left == dict.fromkeys(decoys, "[broken")


def refuse_warning(warning):
    raise AssertionError(warning.message)


def act(action, root):
    """Performs the action, and journals the name of its class."""
    line = type(action).__name__
    context = ActionContext(
        root,
        Library.at(None, root),
        lambda: ListedDice([]),
        refuse_warning,
        line,
        narrate=lambda result: [line],
    )
    return perform(action, context)


def look_at(root):
    return Workspace(root, Library.at(None, root), ListedDice([]), refuse_warning)


def wounds(card):
    """Returns how much less life the card has than the ready-made one that it was copied from."""
    fresh = read(ROOT / "characters/heroes/ragna.toml")
    return fresh["life"]["current"] - read(card)["life"]["current"]


def test_two_workspaces_keep_their_own_party_cards_journal_and_history(roots):
    north, south = roots
    act(SetParty(["ragna"]), north)
    act(CopyCard("ragna", "Twin"), south)
    act(SetParty(["tw*"]), south)
    act(ChangePool("party", -1, "3"), north)
    act(ChangePool("tw", -1, "5"), south)
    act(Note("A bell"), north)
    assert read(north / "party.toml")["members"] == ["ragna.toml"]
    assert read(south / "party.toml")["members"] == ["twin.toml"]
    assert (wounds(north / "ragna.toml"), wounds(south / "twin.toml")) == (3, 5)

    act(Undo("twin"), south)
    assert (wounds(north / "ragna.toml"), wounds(south / "twin.toml")) == (3, 0)
    journals = [[entry.text for entry in look_at(root).read_journal()] for root in roots]
    assert journals == [["SetParty", "ChangePool", "Note"], ["SetParty", "ChangePool", "Undo"]]
    assert (north / "journal.md").read_text().startswith("## ")
    histories = [[command.line for command in look_at(root).read_history().done] for root in roots]
    assert histories == [["SetParty", "ChangePool"], ["CopyCard", "SetParty"]]


def test_files_are_named_as_they_were_typed(roots):
    north, _south = roots
    (north / "far").mkdir()
    made = act(CopyCard("ragna", "Twin", out="far"), north)
    assert made.events[0][1] == Saved(str(Path("far/twin.toml")), "Ragna")
    assert list(look_at(north).list_cards(Path("far"))) == [Path("far/twin.toml")]
    assert act(Undo(), north).events[1][1] == Removed("far/twin.toml")
    act(Redo(), north)
    write(north / "far/twin.toml", "[broken")
    with pytest.raises(KubikError) as refusal:
        act(Undo(), north)
    assert refusal.value.file == "far/twin.toml"
    assert "as far/.kubik/twin.toml.undo/undone.bak." in str(refusal.value.fix)
    with pytest.raises(KubikError, match="needs this name"):
        act(CopyCard("ragna", out="party"), north)


def test_a_battle_and_a_script_find_their_cards_under_the_root(roots):
    north, south = roots
    act(SetParty(["ragna"]), north)
    act(StartBattle(["orc"], manual=True), north)
    assert look_at(north).find("ragna").reference == "ragna.toml"
    assert (look_at(north).battle() is None, look_at(south).battle() is None) == (False, True)
    write(north / "far/duel.toml", 'fighters = [{card = "../ragna"}, {card = "orc"}]')
    lineup = assemble_lineup([], "far/duel", {}, None, look_at(north))
    assert [each.path for each in lineup.entrants] == [Path("far/../ragna.toml"), None]


def test_house_rules_are_those_of_the_root(roots):
    north, south = roots
    write(north / "house-rules/el5/shop.toml", "[rope]\nprice = 999")
    assert [look_at(root).library.el5.shop["rope"].price for root in (north, south)] == [999, 15]
