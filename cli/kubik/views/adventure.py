"""An adventure's title and its scenes, and the adventures at hand."""

from collections.abc import Sequence
from typing import Any

from kubik.core.advice import advise, suggest_command
from kubik.core.i18n import _, ngettext
from kubik.core.names import shorten_text
from kubik.markdown.adventure import INTRODUCTION_KEY, Adventure, Scene
from kubik.markdown.scene_content import read_scene_content
from kubik.queries.adventures import FoundAdventure
from kubik.queries.scenes import list_scene_keys
from kubik.storage.adventure_files import is_shipped
from kubik.views.hints import WordAdvice
from kubik.views.plain import paragraph, shell_word, show_wrapped
from kubik.views.scene import show_passages

# A longer introduction would push the first scene off the screen.
_LONGEST_SHOWN_INTRODUCTION = 240
_LONGEST_TITLE = 100


def adventure_json(file: str, adventure: Adventure) -> dict[str, Any]:
    return {
        "adventure": {"title": adventure.title, "file": file},
        "scenes": [scene.name for scene in adventure.scenes],
    }


def shelf_json(adventures: Sequence[FoundAdventure]) -> list[dict[str, Any]]:
    return [
        {"name": found.word, "title": found.adventure.title, "file": found.label}
        for found in adventures
    ]


def format_scene_count(adventure: Adventure) -> str:
    return ngettext("{n} scene", "{n} scenes", len(adventure.scenes))


def _show_heading(adventure: Adventure, note: str = "") -> None:
    details = format_scene_count(adventure)
    if note:
        details += f" · {note}"
    show_wrapped((shorten_text(adventure.title, _LONGEST_TITLE), "bold"), (f" · {details}", "dim"))


def show_title(adventure: Adventure) -> None:
    """Prints the title with a short introduction, or with where to find a long one."""
    if not adventure.introduction:
        _show_heading(adventure)
        return
    content = read_scene_content(adventure.introduction, adventure)
    if content.steps or len(content.text) > _LONGEST_SHOWN_INTRODUCTION:
        _show_heading(adventure, _("the introduction is scene {key}", key=INTRODUCTION_KEY))
        return
    _show_heading(adventure)
    show_passages([passage for passage in content.passages if passage.kind != "card"], {})


def show_scene_list(adventure: Adventure, current: Scene | None, word_advice: WordAdvice) -> None:
    """Prints each scene under its key, and marks the one that the party is in."""
    _show_heading(adventure)
    keys = list_scene_keys(adventure)
    width = max(len(key) for key in keys.values())
    top_level = min(scene.level for scene in adventure.scenes)
    for scene in adventure.parts:
        title = _("Introduction") if scene is adventure.introduction else scene.title
        indent = "  " * max(scene.level - top_level, 0)
        row = f"{keys[scene].rjust(width)}  {indent}{title}".rstrip()
        if scene is current:
            show_wrapped((f"→ {row}", "bold"))
        else:
            show_wrapped(f"  {row}")
    target = adventure.find_following(current) if current else None
    target = target or adventure.scenes[0]
    command = suggest_command("scene", keys[target] or shell_word(target.title))
    paragraph(word_advice(advise(_("Go to one: {command}"), command=command)), "dim")


def show_shelf(adventures: Sequence[FoundAdventure], word_advice: WordAdvice) -> None:
    for found in adventures:
        origin = _("comes with kubik") if is_shipped(found.label) else found.label
        _show_heading(found.adventure, origin)
    if adventures:
        command = suggest_command("adventure", shell_word(adventures[0].word))
        paragraph(word_advice(advise(_("Begin one: {command}"), command=command)), "dim")
