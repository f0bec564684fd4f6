"""The party's members, in words and as JSON."""

from typing import Any

from kubik.core.i18n import _
from kubik.views.narration import EventContext, Narration, Narrations
from kubik.workspace.events import Member, PartySet


def _party_words(event: PartySet, context: EventContext) -> str:
    if not event.party:
        return _("There is no party here.")
    names = [_member_words(member, context) for member in event.party]
    return _("The party: {names}.", names=", ".join(names))


def _member_words(member: Member, context: EventContext) -> str:
    remarks = [_("back row")] if member.row == "back" else []
    if member.terms:
        from kubik.el5.items.money import format_sum

        rules = context.library.el5
        if member.terms.wage:
            remarks.append(_("{wage} a day", wage=format_sum(member.terms.wage, rules)))
        else:
            remarks.append(_("for food"))
        if member.terms.owed:
            remarks.append(_("owed {coins}", coins=format_sum(member.terms.owed, rules)))
        if member.terms.manual:
            remarks.append(_("played by hand"))
    return f"{member.shown} ({', '.join(remarks)})" if remarks else member.shown


def _party_json(event: PartySet, context: EventContext) -> dict[str, Any]:
    return {"party": [_member_json(member) for member in event.party]}


def _member_json(member: Member) -> dict[str, Any]:
    fields = {"name": member.name, "path": member.path, "row": member.row, "wage": None}
    terms = member.terms
    if terms is None:
        return fields
    return {**fields, "wage": terms.wage, "owed": terms.owed, "manual": terms.manual}


NARRATIONS: Narrations = {PartySet: Narration(_party_words, json=_party_json, heads_json=True)}
