"""How a battle has ended: who won, and what became of each side."""

from collections import Counter
from collections.abc import Collection, Iterable

from kubik.core.endings import Status
from kubik.core.i18n import N_, _, ngettext
from kubik.el5.combat.battle import Battle
from kubik.el5.combat.combatant import Combatant
from kubik.el5.combat.ranks import SIDES

_OUR_FATES: dict[Status, str] = {
    "dead": N_("Our dead: {names}."),
    "fled": N_("Of ours, fled: {names}."),
    "surrendered": N_("Of ours, surrendered: {names}."),
}
_ENEMY_FATES: dict[Status, str] = {
    "dead": N_("Enemies slain: {names}."),
    "fled": N_("Enemies fled: {names}."),
    "surrendered": N_("Taken prisoner: {names}."),
}
# These serve when neither side is the party's.
_NEUTRAL_FATES: dict[Status, str] = {
    "dead": N_("Fallen: {names}."),
    "fled": N_("Fled: {names}."),
    "surrendered": N_("Surrendered: {names}."),
}


def find_our_side(battle: Battle) -> int | None:
    """Returns the side with more heroes and henchmen, if either has more."""
    ours = Counter(each.side for each in battle.fighters if each.is_of_party)
    if ours[0] == ours[1]:
        return None
    return max(SIDES, key=lambda side: ours[side])


def count_names(fighters: Iterable[Combatant]) -> str:
    """Returns the fighters' names. Several monsters of one kind are counted: `Goblin ×4`."""
    kinds: dict[str, list[Combatant]] = {}
    for fighter in fighters:
        kind = fighter.shown if fighter.is_of_party else fighter.profile.card.shown_name
        kinds.setdefault(kind, []).append(fighter)
    names = []
    for kind, alike in kinds.items():
        names.append(f"{kind} ×{len(alike)}" if len(alike) > 1 else alike[0].shown)
    return ", ".join(names)


def word_sides(battle: Battle) -> str:
    """Returns who fights whom, with the party first."""
    ours = find_our_side(battle) or 0
    return _(
        "{ours} against {theirs}",
        ours=count_names(each for each in battle.fighters if each.side == ours),
        theirs=count_names(each for each in battle.fighters if each.side != ours),
    )


def word_verdict(battle: Battle) -> str:
    """Returns who has won."""
    ending = battle.ending
    if not ending:
        return _("The battle is over.")
    if ending.winner is None:
        return _("Nobody is left standing.")
    names = count_names(fighter for fighter in battle.fighters if fighter.stands)
    if find_our_side(battle) in (None, ending.winner):
        return _("Victory for {names}.", names=names)
    return _("The enemy holds the field: {names}.", names=names)


def summarize_battle(battle: Battle) -> str:
    """Returns a few sentences on how the battle has ended, with each side's losses apart."""
    sentences = [_word_length(battle)]
    if battle.ending:
        sentences.append(word_verdict(battle))
    ours = find_our_side(battle)
    if ours is None:
        sentences += _list_fates(battle, SIDES, _NEUTRAL_FATES)
    else:
        sentences += _list_fates(battle, [1 - ours], _ENEMY_FATES)
        sentences += _list_fates(battle, [ours], _OUR_FATES)
    earned = [each.xp for each in battle.fighters if each.stands and each.takes_share]
    if any(earned) and not all(earned) and not battle.rules.combat.share_experience:
        sentences.append(_("Experience goes to whoever struck the last blow."))
    return " ".join(sentences)


def _word_length(battle: Battle) -> str:
    if not battle.round:
        return _("The battle ends before its first round.")
    return ngettext(
        "The battle ends after {n} round.", "The battle ends after {n} rounds.", battle.round
    )


def _list_fates(battle: Battle, sides: Collection[int], wordings: dict[Status, str]) -> list[str]:
    """Returns a sentence for each fate that somebody of these sides has met."""
    by_fate: dict[Status, list[Combatant]] = {}
    for me, fighter in enumerate(battle.fighters):
        status = battle.status(me)
        was_taken_out_alive = fighter.gone == "left" and status != "dead"
        if fighter.side in sides and not was_taken_out_alive:
            by_fate.setdefault(status, []).append(fighter)
    return [
        _(wording, names=count_names(by_fate[fate]))
        for fate, wording in wordings.items()
        if fate in by_fate
    ]
