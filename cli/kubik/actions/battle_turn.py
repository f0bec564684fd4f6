"""A turn of the real battle: a blow or a stance, a thing, or a whole side's retreat."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from kubik.actions.battle import Surrender, list_standing, require_battle, require_undecided
from kubik.actions.use import use_thing
from kubik.core import limits
from kubik.core.errors import IllegalMove, KubikError, UsageError, enforce_rules
from kubik.core.i18n import _
from kubik.core.names import fold_name
from kubik.core.numerals import parse_whole
from kubik.core.resolver import BATTLE_ORDER
from kubik.el5.character.card import Monster
from kubik.el5.character.conditions import cannot_act_message, condition_name
from kubik.el5.combat.called_numbers import (
    add_numbers,
    describe_unusual_amount,
    is_bonus,
    is_called_number,
)
from kubik.el5.combat.turn_readings import MOST_WORDS_IN_NAME, TurnReader
from kubik.el5.combat.turn_words import parse_turn
from kubik.el5.combat.turns import NoOpening, Turn, check_turn
from kubik.el5.items import equipment
from kubik.queries.battle_sides import CAMP_WORDS
from kubik.workspace.draft import Draft
from kubik.workspace.open_battle import OpenBattle
from kubik.workspace.workspace import Workspace

_WORDS_BEFORE_PATIENT = ("on", "на")


class TakeTurn(NamedTuple):
    """Takes the turn of whoever acts now. With `by`, it is refused unless it is that fighter's."""

    words: Sequence[str]
    by: str | None = None
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        battle = require_battle(work)
        words = " ".join(self.words).split()
        me = self._find_actor(battle, has_words=bool(words))
        if me is None:
            return
        reader = TurnReader(battle.state, me, battle.list_candidates())
        without_use = reader.take_out_word("use", words)
        if without_use is not None:
            self._use_thing(battle, me, without_use, work)
            return
        names = reader.take_out_word("surrender", words)
        if names is not None:
            Surrender(names or [battle.seats[me].entry.tag]).apply_to(work)
            return
        who_flees = reader.take_out_word("flee", words) or []
        camps = [word for word in who_flees if fold_name(word) in CAMP_WORDS]
        if camps and not reader.is_name(camps[0]):
            who_flees.remove(camps[0])
            side = battle.find_side(CAMP_WORDS[fold_name(camps[0])])
            _retreat(battle, side, reader.split_words(" ".join(who_flees)), work)
            return
        self._play_turn(battle, me, words, work)

    def _find_actor(self, battle: OpenBattle, has_words: bool) -> int | None:
        """Returns whose turn the words are for. None means that there is nothing more to do."""
        me = require_undecided(battle)
        if not battle.is_asked(me):
            # A card edited by hand has left the battle at a turn that plays itself.
            name = battle.state.fighters[me].shown
            battle.play_on()
            if not has_words:
                return None
            if self.by is not None or battle.turn is None or not battle.is_asked(battle.turn):
                cause = _("{name} is not asked for a turn.", name=name)
                raise IllegalMove(cause, fix=_("An empty turn lets the battle go on."))
            me = battle.turn
        if self.by is not None and battle.require_fighter(self.by) != me:
            raise IllegalMove(_("It is the turn of {name}.", name=battle.state.fighters[me].shown))
        return me

    def _play_turn(self, battle: OpenBattle, me: int, words: list[str], work: Workspace) -> None:
        expanded: list[str] = []
        for word in words:
            expanded += work.tags_in(word) or [word]
        turn = parse_turn(battle.state, me, expanded, battle.list_candidates())
        try:
            check_turn(battle.state, me, turn)
        except NoOpening as refusal:
            enforce_rules([refusal.message], self.force, refusal.fix)
            turn.forced = True
        battle.step(turn)
        warning = describe_unusual_amount(turn)
        if warning:
            work.warn(KubikError(warning))

    def _use_thing(self, battle: OpenBattle, me: int, words: list[str], work: Workspace) -> None:
        """Spends a turn on a thing. The words are the thing, whom it is for, and what it healed."""
        user = battle.draft(me)
        if isinstance(user.card, Monster) or not words:
            raise UsageError(_("Name a thing that a hero carries."))
        length = _measure_thing(user, words, work)
        if not length and len(words) > 1 and battle.find(words[0], BATTLE_ORDER) == me:
            words = words[1:]
            length = _measure_thing(user, words, work)
        if not length:
            # The thing is unknown, and `use_thing` will say so.
            length = len(list(takewhile(_may_be_in_name, words))) or len(words)
        patient, amount = _read_patient_and_amount(battle, words[length:])
        target = user if patient is None else battle.draft(patient)
        thing = " ".join(words[:length])
        dice = battle.find_turn_luck(me).dice
        use_thing(user, thing, target, work, force=self.force, amount=amount, dice=dice)
        battle.take_in_cards()
        if battle.turn == me:
            battle.step(Turn(), silent=True)


def _may_be_in_name(word: str) -> bool:
    return parse_whole(word) is None and fold_name(word) not in _WORDS_BEFORE_PATIENT


def _measure_thing(user: Draft, words: Sequence[str], work: Workspace) -> int:
    """Returns how many words the longest name of a carried thing takes, at their start."""
    for length in range(min(len(words), MOST_WORDS_IN_NAME), 0, -1):
        if fold_name(words[length - 1]) in _WORDS_BEFORE_PATIENT:
            continue
        try:
            equipment.find_item(user.hero, " ".join(words[:length]), work.library.el5)
        except KubikError:
            continue
        return length
    return 0


def _read_patient_and_amount(battle: OpenBattle, words: list[str]) -> tuple[int | None, int | None]:
    """Reads the words after a thing. A number that ends a fighter's name is no amount."""
    if words and fold_name(words[0]) in _WORDS_BEFORE_PATIENT:
        words = words[1:]
    amount = parse_whole(words[-1]) if words else None
    if amount is not None:
        is_in_name = len(words) > 1 and battle.find(" ".join(words), BATTLE_ORDER) is not None
        if is_in_name or not 0 <= amount <= limits.NUMBER:
            amount = None
        else:
            words = words[:-1]
    patient = battle.require_fighter(" ".join(words)) if words else None
    return patient, amount


def _retreat(battle: OpenBattle, side: int, called: Sequence[str], work: Workspace) -> None:
    """Has all of a side try to flee. A roll may be `called` for each, and a bonus for all."""
    state = battle.state
    runners = []
    for me in list_standing(battle, side):
        fighter = state.fighters[me]
        condition = fighter.stopping_condition()
        if condition:
            cause = cannot_act_message(fighter.shown, condition_name(condition, state.rules))
            work.warn(KubikError(cause))
        else:
            runners.append(me)
    if not runners:
        raise IllegalMove(_("Nobody on that side is able to flee."))
    bonuses = [word for word in called if is_bonus(word)]
    rolls = [word for word in called if not is_bonus(word)]
    if rolls and (len(rolls) != len(runners) or not all(map(is_called_number, rolls))):
        names = ", ".join(state.fighters[me].shown for me in runners)
        raise IllegalMove(
            _("A retreat takes one roll for each who flees, or none."),
            fix=_("The order is: {names}.", names=names),
        )
    turns = {}
    for at, me in enumerate(runners):
        own_roll = [rolls[at]] if rolls else []
        turns[me] = add_numbers(Turn(flees=True), [*own_roll, *bonuses])
    battle.retreat(turns)
