"""The fighters of a battle, as the resolver of names sees them."""

from collections.abc import Sequence

from kubik.core.resolver import NO_HANDLE, Candidate, Handle, make_candidate
from kubik.el5.combat.battle import Battle


def list_fighters(battle: Battle, handles: Sequence[Handle] = ()) -> list[Candidate[int]]:
    """Returns a candidate for each fighter who is present. With no `handles`, nobody has a tag."""
    candidates = []
    for me in battle.present():
        fighter = battle.fighters[me]
        handle = handles[me] if handles else NO_HANDLE
        card = fighter.profile.card
        candidates.append(make_candidate(me, fighter.name, card, handle, fighter.stands))
    return candidates
