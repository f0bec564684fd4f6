"""What happens to a campaign's people, quests and house rules. `views/` words these."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from kubik.core.events import Event

if TYPE_CHECKING:
    from kubik.storage.files.campaign import Person, Quest


@dataclass(eq=False, repr=False)
class PersonNoted(Event):
    """This `text`, which may be none, was added to what is known of a `person`."""

    kind = "person_noted"
    name: str
    text: str
    is_new: bool
    person: "Person"


@dataclass(eq=False, repr=False)
class PersonForgotten(Event):
    kind = "person_forgotten"
    name: str


@dataclass(eq=False, repr=False)
class QuestTaken(Event):
    kind = "quest_taken"
    name: str
    quest: "Quest"


@dataclass(eq=False, repr=False)
class QuestChanged(Event):
    """A `quest` got one more line of `text`, or another reward, or both."""

    kind = "quest_changed"
    name: str
    text: str
    has_new_reward: bool
    quest: "Quest"


@dataclass(eq=False, repr=False)
class QuestClosed(Event):
    """A `quest` is `done` or has `failed`. `text` is the line that it got on closing, if any."""

    kind = "quest_closed"
    name: str
    status: str
    text: str
    quest: "Quest"


@dataclass(eq=False, repr=False)
class QuestDropped(Event):
    kind = "quest_dropped"
    name: str


@dataclass(eq=False, repr=False)
class NoteStruck(Event):
    """This `text` was taken out of the notes on a person or a quest, which is now as in `entry`."""

    kind = "note_struck"
    name: str
    text: str
    entry: "Person | Quest"


@dataclass(eq=False, repr=False)
class EntryRenamed(Event):
    """A person or a quest has a `new_name`, and is now as in `entry`."""

    kind = "renamed_entry"
    name: str
    new_name: str
    entry: "Person | Quest"


@dataclass(eq=False, repr=False)
class RuleSet(Event):
    """The house rules in `file` gave the `key` of a `table` a `value`. None is no value at all."""

    kind = "rule_set"
    table: str
    key: str
    old: Any
    value: Any
    file: str
