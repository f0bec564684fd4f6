"""What happens in an adventure, in words and as JSON. A scene's own view loads only for a scene."""

from typing import Any

from kubik.actions import adventure_events as events
from kubik.core.i18n import _
from kubik.views.narration import EventContext, Narration, Narrations, no_words


def _beginning_words(event: events.AdventureBegan, context: EventContext) -> str:
    return _("An adventure begins: {title}", title=event.adventure.title)


def _beginning_json(event: events.AdventureBegan, context: EventContext) -> dict[str, Any]:
    from kubik.views.adventure import adventure_json

    return adventure_json(event.file, event.adventure)


def _show_beginning(event: events.AdventureBegan, context: EventContext) -> None:
    from kubik.views.adventure import show_title

    show_title(event.adventure)


def _closing_words(event: events.AdventureClosed, context: EventContext) -> str:
    return _("The adventure is closed.")


def _scene_words(event: events.SceneShown, context: EventContext) -> str:
    return _("Place: ") + event.place if event.place else ""


def _scene_json(event: events.SceneShown, context: EventContext) -> dict[str, Any]:
    from kubik.views.scene import scene_json

    return {"scene": scene_json(event)}


def _show_scene(event: events.SceneShown, context: EventContext) -> None:
    from kubik.views.scene import show_scene

    show_scene(event)


def _reading_words(event: events.ReadAloud, context: EventContext) -> str:
    if not event.texts:
        return _("The text is off the players' screen.")
    return _("Read aloud: {scene}", scene=event.scene)


def _reading_json(event: events.ReadAloud, context: EventContext) -> dict[str, Any]:
    return {"read_aloud": event.texts}


def _show_reading(event: events.ReadAloud, context: EventContext) -> None:
    from kubik.views.scene import show_reading

    show_reading(event.texts)


def _skipping_words(event: events.StepSkipped, context: EventContext) -> str:
    return _("Step {n} is skipped: {line}", n=event.number, line=event.line)


ADVENTURE_NARRATIONS: Narrations = {
    events.AdventureBegan: Narration(
        _beginning_words, json=_beginning_json, show=_show_beginning, heads_json=True
    ),
    events.AdventureClosed: Narration(_closing_words),
    events.SceneShown: Narration(_scene_words, json=_scene_json, show=_show_scene, heads_json=True),
    events.ReadAloud: Narration(
        _reading_words, json=_reading_json, show=_show_reading, heads_json=True
    ),
    # The command names a step before it runs, and the journal has what came of it.
    events.StepTaken: Narration(no_words),
    events.StepSkipped: Narration(_skipping_words),
}
