"""Noting down, inventing, correcting and forgetting the people whom the party has met."""

from typing import NamedTuple

from kubik.actions.campaign_entries import (
    Correction,
    add_note,
    clean_name,
    clean_text,
    drop_entry,
    swap_entry,
)
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _
from kubik.core.names import fold_name
from kubik.queries.campaign_entries import SPELT_ALIKE, WHOLE_WORDS, find_entry, require_person
from kubik.storage.files import CAMPAIGN
from kubik.storage.files.campaign import Person
from kubik.workspace.campaign_events import PersonForgotten, PersonNoted
from kubik.workspace.workspace import Workspace


class NotePerson(NamedTuple):
    """Adds a note on somebody, who is new unless the `name` is a case or a part of a known one.

    A name that `is_exact` is nobody else's, however alike they are.
    """

    name: str
    text: str
    is_exact: bool = False

    def apply_to(self, work: Workspace) -> None:
        people = work.load(CAMPAIGN).people
        text = clean_text(self.text)
        known = self._find_known(people, work)
        if known is None:
            _add_person(add_note(Person(clean_name(self.name)), text), work)
            return
        person = add_note(known, text)
        _save_people(swap_entry(people, known, person), work)
        work.emit(None, PersonNoted(person.name, text, is_new=False, person=person))

    def _find_known(self, people: tuple[Person, ...], work: Workspace) -> Person | None:
        """Returns who is meant, with a warning if that is a guess."""
        try:
            known = find_entry(self.name, people, SPELT_ALIKE if self.is_exact else WHOLE_WORDS)
        except UsageError as ambiguity:
            ambiguity.fix = _("Type more of the name. For somebody new, put a colon after it.")
            raise
        if known and fold_name(known.name) != fold_name(self.name):
            cause = _("“{text}” is taken for {name}.", text=self.name, name=known.name)
            fix = _("If this is somebody else, undo, and put a colon after the name.")
            work.warn(KubikError(cause, fix=fix))
        return known


class InventPerson:
    """Notes down somebody new, with a name, a trade, a quirk and a wish."""

    def apply_to(self, work: Workspace) -> None:
        from kubik.queries.inventing import invent_person

        person = invent_person(work)
        notes = tuple(clean_text(note) for note in person.notes)
        _add_person(Person(clean_name(person.name), notes), work)


class CorrectPerson(NamedTuple):
    name: str
    correction: Correction

    def apply_to(self, work: Workspace) -> None:
        people = work.load(CAMPAIGN).people
        known = require_person(self.name, people)
        corrected = self.correction.correct(known, people, work)
        _save_people(swap_entry(people, known, corrected), work)


class ForgetPerson(NamedTuple):
    name: str

    def apply_to(self, work: Workspace) -> None:
        people = work.load(CAMPAIGN).people
        known = require_person(self.name, people)
        _save_people(drop_entry(people, known), work)
        work.emit(None, PersonForgotten(known.name))


def _add_person(person: Person, work: Workspace) -> None:
    _save_people((*work.load(CAMPAIGN).people, person), work)
    work.emit(None, PersonNoted(person.name, "; ".join(person.notes), is_new=True, person=person))


def _save_people(people: tuple[Person, ...], work: Workspace) -> None:
    work.save(CAMPAIGN, work.load(CAMPAIGN)._replace(people=people))
