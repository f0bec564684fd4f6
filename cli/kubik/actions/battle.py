"""The real battle: beginning it, a turn, coming and going, and its end."""

from collections.abc import Sequence
from typing import NamedTuple

from kubik.actions.use import use_thing
from kubik.core import limits
from kubik.core.advice import advise, suggest_command
from kubik.core.errors import IllegalMove, KubikError, UsageError, enforce_rules
from kubik.core.i18n import _
from kubik.core.names import fold_name
from kubik.core.numerals import parse_whole
from kubik.core.resolver import BATTLE_ORDER, PARTIAL_RANKS, match_candidates
from kubik.el5.character.card import Hero, Monster
from kubik.el5.combat import roster
from kubik.el5.combat.battle_events import Left
from kubik.el5.combat.called_numbers import describe_unusual_amount
from kubik.el5.combat.spoils import Spoils
from kubik.el5.combat.turn_readings import WORDS
from kubik.el5.combat.turn_words import parse_turn
from kubik.el5.combat.turns import NoOpening, Turn
from kubik.el5.items import equipment
from kubik.el5.progression import advancement
from kubik.queries.battle_sides import (
    CAMP_WORDS,
    find_battle_sides,
    find_living_cards,
    split_off_ambush,
)
from kubik.storage.files import BATTLE
from kubik.storage.files.battles import is_too_new
from kubik.storage.paths import ForeignFile
from kubik.workspace.draft import Draft
from kubik.workspace.events import BattleBegan, BattleEnded
from kubik.workspace.open_battle import OpenBattle
from kubik.workspace.workspace import Workspace, join_name_pairs


def require_battle(work: Workspace, whole: bool = True) -> OpenBattle:
    """Returns the open battle, or raises. If it has to be `whole`, every card must open."""
    battle = work.battle(strict=True)
    if not battle:
        start = suggest_command("battle", "start", _("CARD"))
        raise KubikError(
            _("There is no battle here."), fix=advise(_("Begin one: {command}"), command=start)
        )
    if whole and battle.troubles():
        raise battle.troubles()[0]
    work.concerns_battle = True
    return battle


class StartBattle(NamedTuple):
    """Begins a battle. Without `vs` in the `words`, the party is one side.

    If `manual`, monsters are asked too. `ambush` names the side that acts before the clock starts.
    """

    words: Sequence[str]
    manual: bool = False
    ambush: str | None = None

    def apply_to(self, work: Workspace) -> None:
        if work.battle(strict=True):
            raise KubikError(
                _("A battle is under way here, and stays as it is."),
                fix=advise(
                    _("Go on with {show}, or finish it first: {end}"),
                    show=suggest_command("battle"),
                    end=suggest_command("battle", "end"),
                ),
            )
        ambushers, words = split_off_ambush(self.words, self.ambush, work)
        sides = find_battle_sides(words, work)
        battle = OpenBattle.make_empty(work, self.manual)
        work.begin(battle)
        work.emit(None, BattleBegan())
        battle.admit([(draft, side) for side, drafts in enumerate(sides) for draft in drafts])
        if ambushers:
            roster.begin_ambush(battle.state, battle.find_side(ambushers))


class TakeTurn(NamedTuple):
    """Takes the turn of whoever acts now. With `by`, it is refused unless it is that fighter's."""

    words: Sequence[str]
    by: str | None = None
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        battle = require_battle(work)
        me = battle.turn
        if me is None:
            fix = advise(_("Finish it: {command}"), command=suggest_command("battle", "end"))
            raise KubikError(_("The battle is over."), fix=fix)
        words = " ".join(self.words).split()
        if not battle.is_asked(me):
            # A card edited by hand has left the battle at a turn that plays itself.
            name = battle.state.fighters[me].shown
            battle.play_on()
            if not words:
                return
            me = battle.turn
            if self.by is not None or me is None or not battle.is_asked(me):
                cause = _("{name} is not asked for a turn.", name=name)
                raise IllegalMove(cause, fix=_("An empty turn lets the battle go on."))
        if self.by is not None and battle.require_fighter(self.by) != me:
            raise IllegalMove(_("It is the turn of {name}.", name=battle.state.fighters[me].shown))
        other_words = [word for word in words if fold_name(word) not in WORDS["use"]]
        if len(other_words) < len(words):
            _use_thing_in_turn(battle, me, other_words, work, self.force)
            return
        expanded: list[str] = []
        for word in words:
            expanded += work.tags_in(word) or [word]
        turn = parse_turn(battle.state, me, expanded, battle.list_candidates())
        turn.forced = self.force
        try:
            battle.step(turn)
        except NoOpening as refusal:
            enforce_rules([refusal.message], self.force, refusal.fix)
        warning = describe_unusual_amount(turn)
        if warning:
            work.warn(KubikError(warning))


class AddFighters(NamedTuple):
    """Brings in reinforcements: for the monsters by default, but the party's for the heroes."""

    words: Sequence[str]
    side: str | None = None

    def apply_to(self, work: Workspace) -> None:
        battle = require_battle(work)
        named_side = _find_side(fold_name(self.side or ""), battle)
        newcomers = []
        for draft in find_living_cards(self.words, work):
            side = _usual_side(draft, battle, work) if named_side is None else named_side
            newcomers.append((draft, side))
        battle.admit(newcomers)


def _find_side(word: str, battle: OpenBattle) -> int | None:
    """Returns the side that a number, a word or a fighter's name stands for; None for no word."""
    if not word:
        return None
    if word in ("1", "2"):
        return int(word) - 1
    if word in CAMP_WORDS:
        return battle.find_side(CAMP_WORDS[word])
    return battle.state.fighters[battle.require_fighter(word)].side


def _usual_side(draft: Draft, battle: OpenBattle, work: Workspace) -> int:
    me = battle.place_of(draft)
    if me is not None:
        return battle.state.fighters[me].side
    if work.member(work.party(), draft.reference):
        return 1 - battle.monsters_side()
    return battle.monsters_side()


class RemoveFighters(NamedTuple):
    """Takes fighters out of the battle. Nobody earns experience for them."""

    names: Sequence[str]

    def apply_to(self, work: Workspace) -> None:
        battle = require_battle(work, whole=False)
        fighters = battle.list_candidates()

        def is_one_name(first: str, both: str) -> bool:
            if battle.find(both) is not None:
                return True
            is_enough = len(match_candidates(first, fighters, BATTLE_ORDER)) == 1
            return not is_enough and bool(match_candidates(both, fighters, BATTLE_ORDER))

        names = work.expand_names(join_name_pairs(self.names, is_one_name))
        places = [battle.require_fighter(name) for name in names]
        for me in dict.fromkeys(places):
            roster.remove_fighter(battle.state, me)
            battle.emit([Left(battle.state.round, me)])


class PlayOut(NamedTuple):
    """Plays every turn that is left, the heroes' too."""

    def apply_to(self, work: Workspace) -> None:
        require_battle(work).play_on(everybody=True)


class EndBattle(NamedTuple):
    """Ends the battle, with its experience and loot.

    With `force` it ends even if a card, or the battle's own file, cannot be read.
    """

    deed: str | None = None
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        try:
            battle = require_battle(work, whole=not self.force)
        except KubikError as error:
            is_damaged = not is_too_new(error) and not isinstance(error, ForeignFile)
            if work.contents(BATTLE.path) is None or not is_damaged or not self.force:
                raise
            work.set_aside(BATTLE.path)
            work.write(BATTLE.path, None)
            return
        deed = work.library.el5.find("deed", self.deed) if self.deed else advancement.FIGHT_DEED
        if battle.turn is not None:
            cause = _("Both sides still stand, so this ends the battle early.")
            undo = suggest_command("undo")
            fix = advise(_("{command} takes back the last command."), command=undo)
            work.warn(KubikError(cause, fix=fix))
        battle.finish()
        work.emit(None, BattleEnded())
        _warn_of_lost_experience(battle, work)
        _hand_out_spoils(battle, deed, work)


def _warn_of_lost_experience(battle: OpenBattle, work: Workspace) -> None:
    for seat, fighter in zip(battle.seats, battle.state.fighters, strict=True):
        if seat.trouble and fighter.xp:
            cause = _(
                "{name} has earned {xp} experience, which is not on the card.",
                name=seat.entry.name,
                xp=fighter.xp,
            )
            work.warn(KubikError(cause, file=seat.entry.card))


def _hand_out_spoils(battle: OpenBattle, deed: str, work: Workspace) -> None:
    """Puts experience and loot on the cards of the heroes who have files of their own."""
    drafts = {
        me: seat.draft
        for me, seat in enumerate(battle.seats)
        if seat.draft.loaded and isinstance(seat.draft.card, Hero)
    }
    spoils = Spoils(battle.state, {me: draft.hero for me, draft in drafts.items()})
    spoils.award_experience(deed)
    spoils.share_loot(battle.find_luck("loot").dice, work.warn)
    for place, event in spoils.events:
        work.emit(None if place is None else drafts[place], event)
    for me, draft in drafts.items():
        draft.card = spoils.heroes[me]
        if draft.card != draft.before:
            work.named.append(draft)


def _use_thing_in_turn(
    battle: OpenBattle, me: int, words: list[str], work: Workspace, force: bool
) -> None:
    """Spends a turn on a thing. The words are the thing, whom it is for, and how much it healed."""
    user = battle.draft(me)
    patient = me
    amount = parse_whole(words[-1]) if len(words) > 1 else None
    if amount is not None and 0 <= amount <= limits.NUMBER:
        words = words[:-1]
    words = [word for word in words if fold_name(word) not in ("on", "на")]
    if len(words) > 1 and not _has_thing(user, words, work):
        if _has_thing(user, words[:-1], work):
            patient = battle.require_fighter(words.pop())
        elif me in (battle.find(words[0]), battle.find(words[0], PARTIAL_RANKS)):
            del words[0]
    if isinstance(user.card, Monster) or not words:
        raise UsageError(_("Name a thing that a hero carries."))
    use_thing(user, " ".join(words), battle.draft(patient), work, force=force, amount=amount)
    battle.take_in_cards()
    if battle.turn == me:
        battle.step(Turn(), silent=True)


def _has_thing(draft: Draft, words: list[str], work: Workspace) -> bool:
    try:
        equipment.find_item(draft.hero, " ".join(words), work.library.el5)
    except KubikError:
        return False
    return True
