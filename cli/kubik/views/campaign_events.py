"""What happens to a campaign's people, quests and house rules, in words and as JSON."""

from typing import Any

from kubik.core.i18n import _
from kubik.views.campaign_entries import format_person, format_reward, person_json, quest_json
from kubik.views.narration import EventContext, Narration, Narrations
from kubik.views.plain import show_wrapped
from kubik.workspace import campaign_events as events


def _person_words(event: events.PersonNoted, context: EventContext) -> str:
    noted = f"{event.name} — {event.text}" if event.text else event.name
    return _("Somebody new: {person}", person=noted) if event.is_new else noted


def _show_person(event: events.PersonNoted, context: EventContext) -> None:
    """Prints all that is known, and says so if the person is new: the name may be a slip."""
    label = _("Somebody new: {person}", person="") if event.is_new else ""
    show_wrapped(label, *format_person(event.person), hang="  ")


def _forgetting_words(event: events.PersonForgotten, context: EventContext) -> str:
    return _("Forgotten: {name}.", name=event.name)


def _join_sentences(*sentences: str) -> str:
    return " ".join(sentence for sentence in sentences if sentence)


def _taking_words(event: events.QuestTaken, context: EventContext) -> str:
    reward = format_reward(event.quest, context.library)
    return _join_sentences(
        _("A new quest: “{name}”.", name=event.name),
        _("Reward: {reward}.", reward=reward) if reward else "",
        *event.quest.notes,
    )


def _change_words(event: events.QuestChanged, context: EventContext) -> str:
    if not event.has_new_reward:
        return _("The quest “{name}”: {text}", name=event.name, text=event.text)
    reward = format_reward(event.quest, context.library)
    if reward:
        news = _("The quest “{name}” has a new reward: {reward}.", name=event.name, reward=reward)
    else:
        news = _("The quest “{name}” has no reward.", name=event.name)
    return _join_sentences(news, event.text)


def _closing_words(event: events.QuestClosed, context: EventContext) -> str:
    if event.status == "done":
        news = _("The quest “{name}” is done.", name=event.name)
    else:
        news = _("The quest “{name}” has failed.", name=event.name)
    return _join_sentences(news, event.text)


def _dropping_words(event: events.QuestDropped, context: EventContext) -> str:
    return _("The quest “{name}” is forgotten.", name=event.name)


def _striking_words(event: events.NoteStruck, context: EventContext) -> str:
    return _("{name}: “{text}” is erased.", name=event.name, text=event.text)


def _renaming_words(event: events.EntryRenamed, context: EventContext) -> str:
    return _("A new name: {old} → {new}.", old=event.name, new=event.new_name)


def _entry_json(event: Any, context: EventContext) -> dict[str, Any]:
    """Returns the event's fields, with its person under `people` or its quest under `quests`."""
    from kubik.storage.files.campaign import Person, Quest

    fields: dict[str, Any] = {}
    for key, value in vars(event).items():
        if isinstance(value, Person):
            fields["people"] = [person_json(value)]
        elif isinstance(value, Quest):
            fields["quests"] = [quest_json(value)]
        else:
            fields[key] = value
    return fields


def _forgetting_json(event: events.PersonForgotten, context: EventContext) -> dict[str, Any]:
    return {"name": event.name, "people": []}


def _dropping_json(event: events.QuestDropped, context: EventContext) -> dict[str, Any]:
    return {"name": event.name, "quests": []}


def _rule_words(event: events.RuleSet, context: EventContext) -> str:
    from kubik.views.rule_values import format_rule_change

    return format_rule_change(event)


def _rule_json(event: events.RuleSet, context: EventContext) -> dict[str, Any]:
    return dict(vars(event))


CAMPAIGN_NARRATIONS: Narrations = {
    events.PersonNoted: Narration(
        _person_words, json=_entry_json, show=_show_person, heads_json=True
    ),
    events.PersonForgotten: Narration(_forgetting_words, json=_forgetting_json, heads_json=True),
    events.QuestTaken: Narration(_taking_words, json=_entry_json, heads_json=True),
    events.QuestChanged: Narration(_change_words, json=_entry_json, heads_json=True),
    events.QuestClosed: Narration(_closing_words, json=_entry_json, heads_json=True),
    events.QuestDropped: Narration(_dropping_words, json=_dropping_json, heads_json=True),
    events.NoteStruck: Narration(_striking_words, json=_entry_json, heads_json=True),
    events.EntryRenamed: Narration(_renaming_words, json=_entry_json, heads_json=True),
    events.RuleSet: Narration(_rule_words, json=_rule_json, heads_json=True),
}
