"""Hiring and dismissing henchmen."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from kubik.actions.party import add_member, remove_member, report_party
from kubik.actions.wages import pay_debt
from kubik.core import limits
from kubik.core.advice import advise, suggest_command
from kubik.core.errors import KubikError, UsageError
from kubik.core.fields import BaseCard
from kubik.core.i18n import _
from kubik.core.names import fold_name
from kubik.core.resolver import FORM, NAME, START, Candidate, make_candidate, resolve_name
from kubik.el5.character import pools
from kubik.el5.character.card import as_creature
from kubik.el5.combat import roster
from kubik.el5.combat.battle_events import Left
from kubik.el5.day_events import Dismissed, Hired
from kubik.el5.items import money
from kubik.storage.files import PARTY
from kubik.storage.files.card_patching import patch_card
from kubik.storage.files.cards import LoadedCard
from kubik.storage.files.party import Henchman
from kubik.storage.locating import card_path
from kubik.storage.paths import TOP_FOLDER
from kubik.workspace.draft import Draft
from kubik.workspace.henchmen import find_henchman
from kubik.workspace.workspace import Workspace


class Hire(NamedTuple):
    """Takes a henchman into the party for a `wage` a day, or gives one new terms.

    The user's own card serves as it is. A ready-made one is copied, as is any that gets a `name`.
    """

    card: Sequence[str]
    wage: str
    manual: bool = False
    name: str | None = None

    def apply_to(self, work: Workspace) -> None:
        wage = money.parse_coins(self.wage, work.library.el5)
        words, name = self._split_off_name(work)
        originals = [_find_original(typed, work) for typed in work.expand_names(words)]
        if name is not None and len(originals) > 1:
            raise UsageError(_("One name cannot serve several henchmen."))
        for original in originals:
            pools.require_alive(original.creature, work.library.el5)
            draft = original
            if name is not None:
                draft = _copy_under_name(original.as_loaded(work.library), name, work)
            elif original.path is None:
                draft = _copy_under_number(original.as_loaded(work.library), work)
            self._sign_on(draft, wage, work)
        report_party(work)

    def _split_off_name(self, work: Workspace) -> tuple[list[str], str | None]:
        """Tells `young dragon`, one card, from `mercenary Boris`, a card and a name for it."""
        words = list(self.card)
        if len(words) == 2 and words[0].isdecimal():
            return words, self.name
        for length in range(len(words), 0, -1):
            card = " ".join(words[:length])
            name = " ".join(words[length:])
            if work.is_card_name(card, loosely=True) and self.name is None and name[:1].isupper():
                return [card], name
            if work.is_card_name(card, loosely=True):
                break
        return [" ".join(words)], self.name

    def _sign_on(self, draft: Draft, wage: int, work: Workspace) -> None:
        party = add_member(draft.reference, work.party(strict=True), work)
        henchmen = list(party.henchmen)
        old = find_henchman(draft.reference, work)
        if old:
            henchmen[henchmen.index(old)] = replace(old, wage=wage, manual=self.manual)
        else:
            henchmen.append(Henchman(draft.reference, wage, manual=self.manual))
        work.save(PARTY, replace(party, henchmen=tuple(henchmen)))
        card = draft.card
        work.emit(None, Hired(card.name, card.shown_name, wage, self.manual, is_new=old is None))
        battle = work.battle()
        if battle and battle.turn is not None and battle.place_of(draft) is None:
            battle.admit([(draft, 1 - battle.monsters_side())])


def _find_original(typed: str, work: Workspace) -> Draft:
    """Returns the card to hire. A ready-made monster's name means one more of its kind."""
    draft = work.find_newcomer(typed)
    as_creature(draft.card)  # It refuses a card of Lost Worlds.
    return draft


def _copy_under_name(original: LoadedCard, typed: str, work: Workspace) -> Draft:
    name = " ".join(typed.encode("utf-8", "replace").decode().split())
    if not 0 < len(name) <= limits.NAME_LENGTH:
        raise UsageError(_("A name has from 1 to {n} characters.", n=limits.NAME_LENGTH))
    path = card_path(name, TOP_FOLDER, work.root)
    if work.contents(path) is not None:
        cause = _("There is a card named {name} here already.", name=name)
        raise KubikError(cause, fix=_("Choose another name."))
    return _save_copy(original, replace(original.card, name=name, name_ru=""), path, work)


def _copy_under_number(original: LoadedCard, work: Workspace) -> Draft:
    """Copies a card to the first free file of `wolf-1`, `wolf-2`…, so that `wolf` stays itself.

    All but the first have the number in their names too.
    """
    card = original.card
    for number in count(1):
        path = card_path(f"{card.shown_name} {number}", TOP_FOLDER, work.root)
        if work.contents(path) is None and path not in work.written:
            break
    if number > 1:
        name_ru = f"{card.name_ru} {number}" if card.name_ru else ""
        card = replace(card, name=f"{card.name} {number}", name_ru=name_ru)
    return _save_copy(original, card, path, work)


def _save_copy(original: LoadedCard, card: BaseCard, path: Path, work: Workspace) -> Draft:
    work.check_free(path, force=False)
    return work.add_card(path, patch_card(original, card, work.library))


class Dismiss(NamedTuple):
    """Lets henchmen go, with as much of what they are owed as the stash holds. Their cards stay."""

    words: Sequence[str]

    def apply_to(self, work: Workspace) -> None:
        whole_name = " ".join(self.words)
        is_one_name = _match_henchman(whole_name, work) is not None
        for name in [whole_name] if is_one_name else work.expand_names(self.words):
            _dismiss_henchman(_require_henchman(name, work), work)
        report_party(work)


def _open_card(henchman: Henchman, work: Workspace) -> Draft | None:
    """Returns the henchman's card, or None if it is gone or does not open."""
    try:
        return work.load_card(henchman.card)
    except KubikError:
        return None


def _match_henchman(typed: str, work: Workspace) -> Henchman | None:
    """Finds a henchman by name or by file, even one who is away or whose card is gone."""
    by_name: list[Candidate[Henchman]] = []
    by_file: list[Candidate[Henchman]] = []
    for henchman in work.party(strict=True).henchmen:
        by_file.append(Candidate(henchman, fold_name(henchman.card).removesuffix(".toml")))
        draft = _open_card(henchman, work)
        if draft:
            by_name.append(make_candidate(henchman, draft.card.name, draft.card))
    file = fold_name(typed).removesuffix(".toml")
    found = resolve_name(file, by_file, [NAME], UsageError)
    return found or resolve_name(typed, by_name, [NAME, FORM, START], UsageError)


def _require_henchman(typed: str, work: Workspace) -> Henchman:
    if not work.party(strict=True).henchmen:
        raise KubikError(_("The party has no henchmen."))
    henchman = _match_henchman(typed, work)
    if henchman:
        return henchman
    draft = work.find(typed, own=True)
    henchman = find_henchman(draft.reference, work)
    if henchman:
        return henchman
    error = KubikError(_("{name} is not hired.", name=draft.card.shown_name))
    if work.member(work.party(), draft.reference):
        removal = suggest_command("party", "--remove", typed)
        error.fix = advise(_("To leave it out, run: {command}"), command=removal)
    raise error


def _dismiss_henchman(henchman: Henchman, work: Workspace) -> None:
    draft = _open_card(henchman, work)
    owed = henchman.owed
    if draft and not draft.is_dead(work.library):
        owed = pay_debt(henchman, draft, work).owed
    if draft:
        work.emit(None, Dismissed(draft.card.name, draft.card.shown_name, owed))
        _leave_battle(draft, work)
    else:
        work.emit(None, Dismissed(henchman.card, henchman.card, owed))
    party = work.party(strict=True)
    member = work.member(party, henchman.card)
    if member:
        party = remove_member(member, party, work)
    others = tuple(each for each in party.henchmen if each != henchman)
    work.save(PARTY, replace(party, henchmen=others))


def _leave_battle(draft: Draft, work: Workspace) -> None:
    battle = work.battle()
    me = battle.place_of(draft) if battle else None
    if battle and me is not None and me in battle.present():
        roster.remove_fighter(battle.state, me)
        battle.emit([Left(battle.state.round, me)])
