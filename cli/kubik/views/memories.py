"""What is memorable about each event, for the journal to keep and a recap to retell.

| kind | name | number | detail |
|---|---|---|---|
| `note` | | | |
| `day`, `dawn` | | the day that it is; that has come | |
| `place` | where the party is | | |
| `battle_began` | the foes | | |
| `battle` | the foes | rounds | `won`, `lost`, `fled`, or none |
| `trap` | whom it caught | | |
| `died`, `revived`, `hero` | who; `hero` is a new one | | |
| `xp`, `level` | whose | what was earned; the new level | |
| `coins`, `thing` | the thing that was found | how many | |
| `quest` | which | | `open`, `done`, `failed` or `dropped` |
| `met`, `learnt`, `forgotten` | a person: a new one; a known one | | what was noted |
| `renamed`, `struck` | a person or a quest | | the new name; the note taken out |
| `hired`, `dismissed` | a henchman | | |
"""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from kubik.core.events import Event
from kubik.core.fields import BaseCard
from kubik.core.names import Name
from kubik.storage.files.journal_marks import NOTE, Memory, join_counted
from kubik.storage.games import game_of
from kubik.views.result_reader import ResultReader
from kubik.workspace.draft import Draft

if TYPE_CHECKING:
    from kubik.el5.character.card import Item
    from kubik.workspace.open_battle import OpenBattle


def remember_event(event: Event, reader: ResultReader) -> list[Memory]:
    """Returns what a recap should know of the event, which for most is nothing."""
    remember = MEMORIES.get(event.kind)
    return remember(event, reader) if remember else []


def remember_growth(draft: Draft, reader: ResultReader) -> list[Memory]:
    """Returns the experience and the level that a card has gained, by whatever command."""
    memories = []
    for key, old, new in reader.find_changes(draft):
        if key == "xp":
            memories.append(Memory("xp", _name_card(draft.card), new.value - old.value))
        elif key == "level" and new.value > old.value:
            memories.append(Memory("level", _name_card(draft.card), new.value))
    return memories


def remember_fate(draft: Draft, reader: ResultReader) -> list[Memory]:
    """Returns the death or the revival of anybody but the party's foes in a battle."""
    if draft.card is draft.before:
        return []
    is_dead = draft.is_dead(reader.library)
    if is_dead == draft.was_dead(reader.library):
        return []
    battle = reader.result.battle
    if battle and battle.place_of(draft) in _list_foes(battle) and not draft.path:
        return []
    return [Memory("died" if is_dead else "revived", _name_card(draft.card))]


def remember_new_card(draft: Draft) -> list[Memory]:
    is_hero = game_of(draft.card).is_hero(draft.card)
    return [Memory("hero", _name_card(draft.card))] if is_hero else []


def _name_card(card: BaseCard) -> Name:
    return Name(card.name, card.name_ru)


def _list_foes(battle: "OpenBattle") -> list[int]:
    side = battle.monsters_side()
    return [me for me, fighter in enumerate(battle.state.fighters) if fighter.side == side]


def _name_foes(battle: "OpenBattle") -> Name:
    """Names those who fought against the party. One who was taken out counts only if all were."""
    foes = _list_foes(battle)
    present = [me for me in foes if me in battle.present()]
    return join_counted(_name_card(battle.seats[me].draft.card) for me in present or foes)


def _find_outcome(battle: "OpenBattle") -> str:
    state = battle.state
    foes = _list_foes(battle)
    friends = [state.status(me) for me in battle.present() if me not in foes]
    if "standing" not in friends:
        return "fled" if "fled" in friends else "lost"
    has_foes = any(state.status(me) == "standing" for me in battle.present() if me in foes)
    return "" if has_foes else "won"


def _remember_battle_start(event: Event, reader: ResultReader) -> list[Memory]:
    battle = reader.result.battle
    return [Memory("battle_began", _name_foes(battle))] if battle else []


def _remember_battle_end(event: Event, reader: ResultReader) -> list[Memory]:
    battle = reader.result.battle
    if not battle:
        return []
    return [Memory("battle", _name_foes(battle), battle.state.round, Name(_find_outcome(battle)))]


def _remember_treasure(coins: int, items: Iterable["Item"], reader: ResultReader) -> list[Memory]:
    from kubik.queries.thing_names import name_item

    memories = [Memory("coins", number=coins)] if coins else []
    for item in items:
        memories.append(Memory("thing", name_item(item, reader.library.el5), item.count))
    return memories


def _remember_loot(event: Any, reader: ResultReader) -> list[Memory]:
    return _remember_treasure(event.coins, event.items, reader)


def _remember_gift(event: Any, reader: ResultReader) -> list[Memory]:
    """Takes what the game master gives for treasure, but not what only changes hands."""
    result = reader.result
    has_giver = any(not reader.events_about(draft) for draft in result.cards)
    if has_giver or any(other.kind not in ("received", "saved") for _card, other in result.events):
        return []
    return _remember_treasure(event.coins, [event.item] if event.item else [], reader)


def _remember_days(day: int, passed: int) -> list[Memory]:
    memories = [Memory("day", number=day - passed)]
    if passed:
        memories.append(Memory("dawn", number=day))
    return memories


def _remember_scene(event: Any, reader: ResultReader) -> list[Memory]:
    return [Memory("place", Name(event.place))] if event.place else []


def _remember_trap(event: Any, reader: ResultReader) -> list[Memory]:
    names = {draft.name: _name_card(draft.card) for draft in reader.result.cards}
    caught = [names.get(roll.hero, Name(roll.hero)) for roll in event.rolls if not roll.success]
    return [Memory("trap", join_counted(caught))]


def _remember_hiring(event: Any, reader: ResultReader) -> list[Memory]:
    return [Memory("hired", Name(event.name, event.shown))] if event.is_new else []


def _remember_person(event: Any, reader: ResultReader) -> list[Memory]:
    return [Memory("met" if event.is_new else "learnt", Name(event.name), detail=Name(event.text))]


def _remember_quest(name: str, status: str) -> list[Memory]:
    return [Memory("quest", Name(name), detail=Name(status))]


# By the event's `kind`, so that a command loads no events but its own.
MEMORIES: dict[str, Callable[[Any, ResultReader], list[Memory]]] = {
    "noted": lambda event, _: [NOTE],
    "arrived": lambda event, _: [Memory("place", Name(event.place))],
    "scene_shown": _remember_scene,
    "day_began": lambda event, _: _remember_days(event.day, event.passed),
    "day_travelled": lambda event, _: _remember_days(event.day, passed=1),
    "battle_began": _remember_battle_start,
    "battle_ended": _remember_battle_end,
    "trap_sprang": _remember_trap,
    "looted": _remember_loot,
    "received": _remember_gift,
    "quest_taken": lambda event, _: _remember_quest(event.name, "open"),
    "quest_closed": lambda event, _: _remember_quest(event.name, event.status),
    "quest_dropped": lambda event, _: _remember_quest(event.name, "dropped"),
    "person_noted": _remember_person,
    "person_forgotten": lambda event, _: [Memory("forgotten", Name(event.name))],
    "note_struck": lambda event, _: [Memory("struck", Name(event.name), detail=Name(event.text))],
    "renamed_entry": lambda event, _: [
        Memory("renamed", Name(event.name), detail=Name(event.new_name))
    ],
    "hired": _remember_hiring,
    "dismissed": lambda event, _: [Memory("dismissed", Name(event.name, event.shown))],
}
