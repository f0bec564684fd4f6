"""Every event has its released kind and an entry in a table, whatever its class is called."""

import importlib
import pkgutil
from dataclasses import dataclass

import pytest

import kubik as package
from kubik.core.events import Event
from kubik.el5.combat.battle_events import BattleEvent
from kubik.views.el5.battle_events import EVENT_LINES, event_line
from kubik.views.narrator import narration_of, narrations_for

# The values of `type` in the JSON of 3ad1ac9.
RELEASED_KINDS = """
    rolled died revived saved undone redone removed restored set_aside noted party_set battle_began
    battle_ended bought sold paid received rested ate earned pool_raised rerolled money_rolled
    pool_rolled trained used cast_spell checked afflicted looted attacked fought raised struck
    drained passed tried_to_flee ticked expired entered left
"""


def subclasses(kind):
    for subclass in kind.__subclasses__():
        if subclass.__module__.startswith("kubik."):
            yield subclass
            yield from subclasses(subclass)


@pytest.fixture(scope="module")
def event_types():
    for module in pkgutil.walk_packages(package.__path__, "kubik."):
        importlib.import_module(module.name)
    return [each for each in subclasses(Event) if not list(subclasses(each))]


def test_every_released_kind_is_still_there(event_types):
    assert {each.kind for each in event_types} >= set(RELEASED_KINDS.split())


def test_every_type_of_event_is_in_its_table(event_types):
    for each in event_types:
        assert each in (EVENT_LINES if issubclass(each, BattleEvent) else narrations_for(each.game))


def test_an_event_that_is_in_no_table_is_an_error_and_not_silence():
    @dataclass
    class Feasted(BattleEvent):
        kind = "feasted"

    with pytest.raises(KeyError, match="Feasted"):
        narration_of(Feasted(1))
    with pytest.raises(KeyError, match="Feasted"):
        event_line(None, Feasted(1))
