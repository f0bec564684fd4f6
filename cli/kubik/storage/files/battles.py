"""`current-battle.toml`: a battle as it stands between two turns."""

from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple

from kubik.core.errors import KubikError
from kubik.core.fields import FORMAT, Between, Count, Label, Positive, Signed
from kubik.core.i18n import _
from kubik.el5.combat.battle import Battle
from kubik.el5.combat.battle_state import AFTER_ALL, CombatState, Landing, Timer
from kubik.el5.combat.combatant import Combatant
from kubik.el5.combat.ranks import Ranks
from kubik.el5.rulebook import Rulebook
from kubik.el5.terms import Reach, Row
from kubik.storage.files.cards import no_vocabularies
from kubik.storage.files.party import ForeignFile
from kubik.storage.locating import BATTLE_FILE
from kubik.storage.text import Text
from kubik.storage.toml.schema import Reader, dump
from kubik.storage.toml.syntax import entry, parse_toml

# A number of ticks can outgrow TOML's whole numbers, so it is written as text.
Ticks = Annotated[str, Between(1, 2_000)]


class SavedTimer(NamedTuple):
    next: Ticks
    name: str | None = None
    rounds: Positive | None = None
    before: Count = AFTER_ALL


class SavedHit(NamedTuple):
    striker: Count
    target: Count
    change: Signed
    stuns: bool = False
    inflicts: str | None = None
    rounds: Positive | None = None
    cures: tuple[str, ...] = ()


class SavedFighter(NamedTuple):
    """`card` is a hero's own file, or else where the `snapshot` was copied from.

    `kind` is the name on the card. Other fighters are given by their places, counted from 0.
    """

    name: str
    tag: Label
    kind: Label
    side: Annotated[int, Between(1, 2)]
    card: str
    life: Count = 0
    due: Ticks = "1"
    wait: Ticks = "1"
    row: Row | None = None
    readied: str | None = None
    reach: Reach = "melee"
    target: Count | None = None
    provoker: Count | None = None
    gone: Literal["fled", "left"] | None = None
    xp: Count = 0
    paid: Count = 0
    timers: tuple[SavedTimer, ...] = ()
    snapshot: Any = None


class Clock(NamedTuple):
    round_ticks: Ticks
    now: Ticks
    acted: tuple[Count, ...] = ()
    landing: tuple[SavedHit, ...] = ()


class SavedBattle(NamedTuple):
    format: Positive
    clock: Clock
    fighters: tuple[SavedFighter, ...]
    manual: bool = False


@lru_cache(1)
def read_battle(raw: bytes) -> SavedBattle:
    """The prompt reads it to show the turn, and again to take it."""
    label = str(BATTLE_FILE)
    data = parse_toml(Text(raw, label).content, label)
    if entry(data, "clock") is None and data.keys() - {"format", "manual"}:
        raise ForeignFile(BATTLE_FILE)
    saved = Reader(label, no_vocabularies, strict=True).build(SavedBattle, data)
    clock, fighters = saved.clock, saved.fighters
    places = [*clock.acted, *(place for hit in clock.landing for place in hit[:2])]
    places += [place or 0 for each in fighters for place in (each.target, each.provoker)]
    lengths = [clock.round_ticks, *(each.wait for each in fighters)]
    moments = [m for each in fighters for m in (each.due, *(timer.next for timer in each.timers))]
    sound = (
        all(text.isascii() and text.isdigit() for text in (clock.now, *lengths, *moments))
        and all(map(int, lengths))
        and {each.side for each in fighters} == {1, 2}
        and max(places) < len(fighters)
        and len({each.tag for each in fighters}) == len(fighters)
    )
    if not sound:
        raise KubikError(_("Its clock and its fighters do not fit together."), file=label)
    return saved


def restored(saved: SavedBattle, fighters: list[Combatant], rules: Rulebook) -> Battle:
    """The state as it was saved, which the fighters' cards may have left behind."""
    clock, now = saved.clock, int(saved.clock.now)
    states = tuple(
        CombatState(
            each.life,
            fighter.crystals,
            max(int(each.due), now),
            int(each.wait),
            each.life > 0 and not each.gone,
            None if each.readied is None else fighter.strike_like(each.readied, each.reach),
            each.target,
            each.provoker,
            tuple(Timer(t.name, max(int(t.next), now), t.rounds, t.before) for t in each.timers),
            each.gone,
            each.xp,
            each.paid,
        )
        for each, fighter in zip(saved.fighters, fighters, strict=True)
    )
    landing = tuple(Landing(*hit) for hit in clock.landing)
    ticks = int(clock.round_ticks)
    return Battle(
        tuple(fighters), states, Ranks((), ()), rules, ticks, None, now, clock.acted, landing
    ).regrouped()


def battle_bytes(
    battle: Battle, entries: list[SavedFighter], manual: bool, old: bytes | None
) -> bytes:
    """Returns the battle's file, with whatever a person wrote in the `old` one.

    `entries` say who each fighter is; how they stand comes from the `battle`.
    """
    from kubik.storage.toml.rewriting import rewrite_toml
    from kubik.storage.toml.writer import toml_text

    fighters = tuple(
        each._replace(
            life=state.life,
            due=str(state.due),
            wait=str(state.wait),
            row=fighter.row,
            readied=state.readied.id if state.readied else None,
            reach=state.readied.reach if state.readied else "melee",
            target=state.target,
            provoker=state.provoker,
            gone=state.gone,
            xp=state.xp,
            paid=state.paid,
            timers=tuple(SavedTimer(str(t.next), t.name, t.rounds, t.before) for t in state.timers),
            snapshot=each.snapshot and dump(each.snapshot),
        )
        for each, fighter, state in zip(entries, battle.fighters, battle.states, strict=True)
    )
    landing = tuple(SavedHit(*hit) for hit in battle.landing)
    clock = Clock(str(battle.round_ticks), str(battle.now), battle.acted, landing)
    heading = _("A battle under way. See it with kubik battle; kubik battle end removes this file.")
    return rewrite_toml(old, toml_text(SavedBattle(FORMAT, clock, fighters, manual), heading))
