"""`current-battle.toml`: a battle as it stands between two turns."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple

from kubik.core import limits
from kubik.core.errors import KubikError
from kubik.core.fields import FORMAT, Between, Count, Label, Positive
from kubik.core.games import EL5
from kubik.core.i18n import _
from kubik.el5.character.card import Creature, as_creature
from kubik.el5.combat.battle import Battle
from kubik.el5.combat.battle_events import Struck
from kubik.el5.combat.combatant import AFTER_ALL, Absence, Combatant, Payment, Timer
from kubik.el5.combat.hits import Hit
from kubik.el5.combat.profile import CombatProfile
from kubik.el5.rulebook import Rulebook
from kubik.el5.terms import Reach, Row
from kubik.storage.files import BATTLE
from kubik.storage.files.cards import no_vocabularies, parse_card
from kubik.storage.paths import ForeignFile
from kubik.storage.tables.editions import check_edition
from kubik.storage.tables.library import Library
from kubik.storage.text import Text
from kubik.storage.toml.dumping import dump
from kubik.storage.toml.schema import Reader
from kubik.storage.toml.syntax import find_entry, parse_toml

# A number of ticks can outgrow TOML's whole numbers, so it is written as text.
Ticks = Annotated[str, Between(1, 2_000)]


class SavedTimer(NamedTuple):
    next: Ticks
    name: str | None = None
    rounds: Positive | None = None
    before: Count = AFTER_ALL
    days: Positive | None = None


class SavedFighter(NamedTuple):
    """A fighter in the file. Other fighters are given by their places, counted from 0.

    `card` is a hero's own file, or else where the `snapshot` was copied from. `kind` is the name
    that the card came with, and `renamed` a later one. `turns` counts those that they have taken.
    """

    name: str
    tag: Label
    kind: Label
    side: Annotated[int, Between(1, 2)]
    card: str
    renamed: Label | None = None
    life: Count = 0
    due: Ticks = "1"
    wait: Ticks = "1"
    row: Row | None = None
    readied: str | None = None
    reach: Reach = "melee"
    target: Count | None = None
    provoker: Count | None = None
    defends: bool = False
    ward: Count | None = None
    gone: Absence | None = None
    xp: Count = 0
    paid: Count = 0
    payments: tuple[Payment, ...] = ()
    turns: Count = 0
    timers: tuple[SavedTimer, ...] = ()
    snapshot: Any = None


class Clock(NamedTuple):
    round_ticks: Ticks
    now: Ticks
    acted: tuple[Count, ...] = ()
    landing: tuple[Hit, ...] = ()


class SavedBlow(NamedTuple):
    """One of the last blows, kept for the players' screen. It is a `help` if meant for a friend."""

    striker: Count
    target: Count
    outcome: Literal["miss", "hit", "kill", "help"]
    amount: Count = 0


class SavedBattle(NamedTuple):
    format: Positive
    clock: Clock
    fighters: tuple[SavedFighter, ...]
    manual: bool = False
    edition: Positive = 1
    seed: str = ""
    last_blows: tuple[SavedBlow, ...] = ()


class BattleTerms(NamedTuple):
    """How a battle is played: by which `edition` of the tables, and with the dice of what `seed`.

    If `manual`, monsters and henchmen are asked for their turns too.
    """

    edition: int
    seed: str
    manual: bool


@lru_cache(1)
def read_battle(raw: bytes) -> SavedBattle:
    """Parses and checks the file. The last is remembered, since the prompt reads each twice."""
    label = str(BATTLE.path)
    data = parse_toml(Text(raw, label).content, label)
    if find_entry(data, "clock") is None and data.keys() - {"format", *BattleTerms._fields}:
        raise ForeignFile(BATTLE.path)
    saved = Reader(label, no_vocabularies, strict=True).build(SavedBattle, data)
    try:
        check_edition(EL5, saved.edition)
    except KubikError as error:
        raise error.in_file(label) from None
    if not _is_consistent(saved):
        raise KubikError(_("Its clock and its fighters do not fit together."), file=label)
    return saved


def is_too_new(error: KubikError) -> bool:
    """Whether the error says that the battle's file needs a later kubik, and is not damaged."""
    return error.key in ("format", "edition")


@lru_cache(limits.FIGHTERS)
def read_snapshot(raw: bytes, at: int, library: Library) -> Creature:
    """Returns the file's copy of the card of the fighter at this place. It is remembered too."""
    snapshot = read_battle(raw).fighters[at].snapshot
    place = ("fighters", at, "snapshot")
    return as_creature(parse_card(snapshot, library, str(BATTLE.path), place).card)


def _is_consistent(saved: SavedBattle) -> bool:
    """Returns whether ticks are numbers, places are fighters', tags differ and both sides exist."""
    clock = saved.clock
    fighters = saved.fighters
    places = list(clock.acted)
    for hit in clock.landing:
        places += [hit.striker, hit.target]
    for blow in saved.last_blows:
        places += [blow.striker, blow.target]
    lengths = [clock.round_ticks]
    moments = [clock.now]
    for fighter in fighters:
        others = (fighter.target, fighter.provoker, fighter.ward)
        places += [place for place in others if place is not None]
        places += [payment.earner for payment in fighter.payments]
        lengths.append(fighter.wait)
        moments += [fighter.due, *(timer.next for timer in fighter.timers)]
    return (
        all(text.isascii() and text.isdigit() for text in lengths + moments)
        and all(int(length) > 0 for length in lengths)
        and {fighter.side for fighter in fighters} == {1, 2}
        and all(place < len(fighters) for place in places)
        and len({fighter.tag for fighter in fighters}) == len(fighters)
    )


def restore_battle(
    saved: SavedBattle, profiles: Sequence[CombatProfile], rules: Rulebook
) -> Battle:
    """Returns the battle as it was saved, which the fighters' cards may have left behind."""
    battle = Battle(rules)
    battle.round_ticks = int(saved.clock.round_ticks)
    battle.now = int(saved.clock.now)
    battle.acted = list(saved.clock.acted)
    battle.hits = list(saved.clock.landing)
    for each, profile in zip(saved.fighters, profiles, strict=True):
        battle.fighters.append(_restore_fighter(each, profile, battle.now))
    battle.regroup()
    return battle


def _restore_fighter(saved: SavedFighter, profile: CombatProfile, now: int) -> Combatant:
    """Returns a saved fighter. Whatever was due in the past is due `now`."""
    fighter = Combatant(profile, due=max(int(saved.due), now), wait=int(saved.wait))
    fighter.life = saved.life
    fighter.stands = saved.life > 0 and not saved.gone
    fighter.gone = saved.gone
    if saved.readied is not None:
        fighter.readied = profile.find_strike_like(saved.readied, saved.reach)
    fighter.target = saved.target
    fighter.provoker = saved.provoker
    fighter.defends = saved.defends
    fighter.ward = saved.ward
    fighter.timers = tuple(
        Timer(timer.name, max(int(timer.next), now), timer.rounds, timer.before, timer.days)
        for timer in saved.timers
    )
    fighter.xp = saved.xp
    fighter.paid = saved.paid
    fighter.payments = saved.payments
    return fighter


def summarize_blow(blow: Struck) -> SavedBlow:
    """Returns what the file keeps of a blow: how it fell, and none of its dice."""
    if not blow.impact.hit:
        return SavedBlow(blow.fighter, blow.target, "miss")
    if blow.strike.for_friends:
        return SavedBlow(blow.fighter, blow.target, "help", blow.impact.amount)
    return SavedBlow(blow.fighter, blow.target, "hit" if blow.life else "kill", blow.impact.amount)


def encode_battle(
    battle: Battle,
    entries: Sequence[SavedFighter],
    terms: BattleTerms,
    last_blows: Sequence[SavedBlow],
    old: bytes | None,
) -> bytes:
    """Returns the battle's file, with whatever a person wrote in the `old` one.

    `entries` say who each fighter is; how they stand comes from the `battle`.
    """
    from kubik.storage.toml.rewriting import rewrite_toml
    from kubik.storage.toml.writer import format_toml

    fighters = tuple(
        _update_entry(each, fighter) for each, fighter in zip(entries, battle.fighters, strict=True)
    )
    clock = Clock(str(battle.round_ticks), str(battle.now), tuple(battle.acted), tuple(battle.hits))
    heading = _("A battle under way. See it with kubik battle; kubik battle end removes this file.")
    saved = SavedBattle(
        FORMAT, clock, fighters, terms.manual, terms.edition, terms.seed, tuple(last_blows)
    )
    return rewrite_toml(old, format_toml(saved, heading))


def _update_entry(saved: SavedFighter, fighter: Combatant) -> SavedFighter:
    """Returns the entry with how the fighter stands now, and with its snapshot as plain data."""
    readied = fighter.readied
    return saved._replace(
        life=fighter.life,
        due=str(fighter.due),
        wait=str(fighter.wait),
        row=fighter.profile.row,
        readied=readied.id if readied else None,
        reach=readied.reach if readied else "melee",
        target=fighter.target,
        provoker=fighter.provoker,
        defends=fighter.defends,
        ward=fighter.ward,
        gone=fighter.gone,
        xp=fighter.xp,
        paid=fighter.paid,
        payments=fighter.payments,
        timers=tuple(
            SavedTimer(str(timer.next), timer.name, timer.rounds, timer.before, timer.days)
            for timer in fighter.timers
        ),
        snapshot=None if saved.snapshot is None else dump(saved.snapshot),
    )
