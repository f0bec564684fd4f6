"""The real battle: beginning it, a turn, coming and going, and its end."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from kubik.actions.use import use_thing
from kubik.core import limits
from kubik.core.errors import IllegalMove, KubikError, UsageError
from kubik.core.i18n import _
from kubik.core.names import fold, shortened, suggestion
from kubik.core.numerals import parse_whole
from kubik.el5.character import conditions
from kubik.el5.character.card import Hero, Monster
from kubik.el5.combat import battle_clock
from kubik.el5.combat.battle import Battle, Turn
from kubik.el5.combat.battle_events import Left
from kubik.el5.combat.turn_words import WORDS, parse_turn, unusual_amount
from kubik.el5.events import Looted, Received
from kubik.el5.items import equipment, loot, trade
from kubik.el5.progression import advancement
from kubik.queries.battle_sides import battle_sides, cards_named, paired
from kubik.storage.files.party import ForeignFile
from kubik.storage.history import command_log
from kubik.storage.identity import real
from kubik.storage.locating import BATTLE_FILE
from kubik.workspace.drafts import Draft
from kubik.workspace.events import BattleBegan, BattleEnded, SetAside
from kubik.workspace.open_battle import OpenBattle
from kubik.workspace.workspace import PARTY_WORDS, Workspace

_HEROES = (*PARTY_WORDS, "heroes", "герои")
_MONSTERS = ("monsters", "enemies", "монстры", "враги")


def open_battle(work: Workspace, whole: bool = True) -> OpenBattle:
    """If it has to be `whole`, every fighter's card must open."""
    if not (battle := work.battle(strict=True)):
        raise KubikError(_("There is no battle here."), fix=_("Begin one: kubik battle start CARD"))
    if whole and (troubles := battle.troubles()):
        raise troubles[0]
    work.concerns_battle = True
    return battle


class StartBattle(NamedTuple):
    """Without `vs` in the `words`, the party is one side. If `manual`, monsters are asked too."""

    words: Sequence[str]
    manual: bool = False

    def apply_to(self, work: Workspace) -> None:
        if work.battle(strict=True):
            raise KubikError(
                _("A battle is under way here, and stays as it is."),
                fix=_("Go on with kubik battle, or finish it first: kubik battle end"),
            )
        sides = battle_sides(self.words, work)
        battle = OpenBattle(work, battle_clock.empty(work.library.el5, None), [], self.manual)
        work.begin(battle)
        work.tell(None, BattleBegan())
        battle.enter([(draft, side) for side, drafts in enumerate(sides) for draft in drafts])


class TakeTurn(NamedTuple):
    """With `by`, the turn is refused unless it is that fighter's."""

    words: Sequence[str]
    by: str | None = None

    def apply_to(self, work: Workspace) -> None:
        battle = open_battle(work)
        if (me := battle.turn) is None:
            raise KubikError(_("The battle is over."), fix=_("Finish it: kubik battle end"))
        words = " ".join(self.words).split()
        if not battle.is_asked(me):
            # A card edited by hand has left the battle at a turn that plays itself.
            name = battle.state.fighters[me].shown
            battle.play_on()
            if not words:
                return
            if self.by is not None or (me := battle.turn) is None or not battle.is_asked(me):
                cause = _("{name} is not asked for a turn.", name=name)
                raise IllegalMove(cause, fix=_("An empty turn lets the battle go on."))
        if self.by is not None and _place(self.by, battle) != me:
            raise IllegalMove(_("It is the turn of {name}.", name=battle.state.fighters[me].shown))
        if len(others := [w for w in words if fold(w) not in WORDS["use"]]) < len(words):
            _use(battle, me, others, work)
            return
        words = [tag for word in words for tag in work.tags_in(word) or [word]]
        turn = parse_turn(battle.state, me, words, battle.names())
        battle.step(turn)
        if warning := unusual_amount(turn):
            work.warn(KubikError(warning))


class AddFighters(NamedTuple):
    """By default they join the monsters, but a member of the party joins the heroes."""

    words: Sequence[str]
    side: str | None = None

    def apply_to(self, work: Workspace) -> None:
        battle, party = open_battle(work), work.party()
        monsters, named = battle.monsters_side(), fold(self.side or "")
        if not named:
            side = None
        elif named in ("1", "2", *_HEROES, *_MONSTERS):
            side = int(named) - 1 if named.isdigit() else monsters ^ (named in _HEROES)
        else:
            side = battle.state.fighters[_place(named, battle)].side

        def usual_side(draft: Draft) -> int:
            if (me := battle.place_of(draft)) is not None:
                return battle.state.fighters[me].side
            return monsters ^ bool(work.member(party, draft.reference))

        cards = cards_named(self.words, work)
        battle.enter([(draft, usual_side(draft) if side is None else side) for draft in cards])


class RemoveFighters(NamedTuple):
    """Nobody earns experience for them."""

    names: Sequence[str]

    def apply_to(self, work: Workspace) -> None:
        battle = open_battle(work, whole=False)
        names = work.spread(paired(self.names, lambda first, both: battle.find(both) is not None))
        for me in dict.fromkeys([_place(name, battle) for name in names]):
            battle.state = battle.state.with_state(me, stands=False, gone="left")
            battle.tell([Left(battle.state.round, me)])


class PlayOut(NamedTuple):
    """kubik plays every turn that is left, the heroes' too."""

    def apply_to(self, work: Workspace) -> None:
        open_battle(work).play_on(everybody=True)


class EndBattle(NamedTuple):
    """With `force` it ends even if a card, or the battle's own file, cannot be read."""

    deed: str | None = None
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        try:
            battle = open_battle(work, whole=not self.force)
        except KubikError as error:
            newer, raw = error.key == "format", work.contents(BATTLE_FILE)
            if not self.force or raw is None or newer or isinstance(error, ForeignFile):
                raise
            aside = work.asides[BATTLE_FILE] = command_log.free_aside(real(BATTLE_FILE))
            work.write(BATTLE_FILE, None)
            work.tell(None, SetAside(str(BATTLE_FILE), command_log.label(aside)))
            return
        rules = work.library.el5
        deed = rules.find("deed", self.deed) if self.deed else advancement.FIGHT_DEED
        if battle.turn is not None:
            cause = _("Both sides still stand, so this ends the battle early.")
            work.warn(KubikError(cause, fix=_("kubik undo takes back the last command.")))
        battle.finish()
        state = battle.state
        work.tell(None, BattleEnded())
        own = [
            me
            for me, seat in enumerate(battle.seats)
            if seat.draft.loaded and isinstance(seat.draft.card, Hero)
        ]
        for (entry, _draft, trouble), left in zip(battle.seats, state.states, strict=True):
            if trouble and left.xp:
                cause = _(
                    "{name} has earned {xp} experience, which is not on the card.",
                    name=entry.name,
                    xp=left.xp,
                )
                work.warn(KubikError(cause, file=entry.card))
        for me in own:
            draft = battle.seats[me].draft
            draft.card = conditions.without_timed(draft.hero)
            if xp := state.states[me].xp:
                draft.card, earned = advancement.award(draft.hero, xp, deed, rules)
                work.tell(draft, earned)
        for side in (0, 1):
            takers = [
                me for me in own if state.fighters[me].side == side and state.states[me].stands
            ]
            _share_loot(state, side, [battle.seats[me].draft for me in takers], work)
        work.named.extend(d for me in own if (d := battle.seats[me].draft).card != d.before)


def _share_loot(state: Battle, side: int, takers: list[Draft], work: Workspace) -> None:
    """Coins are split among the heroes who stand, and the first of them carries the things."""
    rules, coins, loots = work.library.el5, 0, []
    for me, fighter in enumerate(state.fighters if takers else ()):
        if fighter.side != side and not state.life(me) and fighter.beast and fighter.beast.loot:
            loots.append(fighter.beast.loot)
            try:
                coins += loot.loot_coins(fighter.beast.loot, work.dice, rules)
            except KubikError as error:
                work.warn(KubikError(error.message, file=fighter.shown, key="monster.loot.coins"))
    for draft, share in zip(
        takers, trade.shares(coins, len(takers)) if coins else (), strict=False
    ):
        draft.card = trade.receive(draft.hero, share)
        work.tell(draft, Received(share))
    items = loot.loot_items(loots, work.dice, rules)
    work.tell(None, *[Looted(coins, items)] * bool(coins or items))
    for item in items:
        takers[0].card, _at = equipment.add(takers[0].hero, item, rules)
        work.tell(takers[0], Received(item=item))


def _place(name: str, battle: OpenBattle) -> int:
    if (me := battle.find(name.removesuffix(".toml"))) is None and (
        me := battle.find_by_start(name)
    ) is None:
        names = [spellings for spellings in battle.names() if spellings]
        raise UsageError(
            _("Nobody in this fight is called “{name}”.", name=shortened(name)),
            fix=suggestion(name, (spellings[2] for spellings in names))
            or _("Choose from: {choices}.", choices=", ".join(each[0] for each in names)),
        )
    return me


def _use(battle: OpenBattle, me: int, words: list[str], work: Workspace) -> None:
    """The words are the thing, then whom it is for, then how much it healed."""
    user, patient = battle.draft(me), me
    amount = parse_whole(words[-1]) if words[1:] else None
    if amount is not None and 0 <= amount <= limits.NUMBER:
        del words[-1]
    words = [word for word in words if fold(word) not in ("on", "на")]
    if len(words) > 1 and not _owns(user, words, work):
        if _owns(user, words[:-1], work):
            patient = _place(words.pop(), battle)
        elif me in (battle.find(words[0]), battle.find_by_start(words[0])):
            del words[0]
    if isinstance(user.card, Monster) or not words:
        raise UsageError(_("Name a thing that a hero carries."))
    use_thing(user, " ".join(words), battle.draft(patient), work, amount=amount)
    battle.take_in()
    if battle.turn == me:
        battle.step(Turn(), silent=True)


def _owns(draft: Draft, words: list[str], work: Workspace) -> bool:
    with suppress(KubikError):
        equipment.find_item(draft.hero, " ".join(words), work.library.el5)
        return True
    return False
