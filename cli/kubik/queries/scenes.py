"""Finding a scene of the open adventure."""

from collections.abc import Callable, Iterator, Sequence

from kubik.core.advice import Advice, advise, suggest_command
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _
from kubik.core.names import (
    did_you_mean,
    fold_name,
    has_name_prefix,
    shorten_text,
    stem_name,
    suggest_name,
)
from kubik.markdown.adventure import Adventure, Scene
from kubik.markdown.scene_content import read_scene_content
from kubik.queries.adventures import require_open_adventure
from kubik.storage.files import CAMPAIGN
from kubik.workspace.workspace import Workspace

_NEXT_WORDS = ("next", "+", "дальше", "далее", "следующая")
# In a key such as B2, Russian letters stand for the Latin ones that they look like.
_LOOKALIKES = str.maketrans("авекмнорстх", "abekmhopctx")
_MOST_SUGGESTED = 5


def find_current_scene(adventure: Adventure, work: Workspace) -> Scene | None:
    """Returns the party's scene. One that was renamed since is known by its key or its title."""
    name = work.load(CAMPAIGN).adventure.scene
    tests: Sequence[Callable[[Scene], bool]] = (
        lambda scene: scene.name == name,
        lambda scene: bool(scene.title) and name.endswith(f" {scene.title}"),
        lambda scene: bool(scene.key) and name.partition(" ")[0].rstrip(".):") == scene.key,
    )
    return next((scene for test in tests for scene in adventure.parts if test(scene)), None)


def require_current_scene(adventure: Adventure, work: Workspace) -> Scene:
    scene = find_current_scene(adventure, work)
    if scene is None:
        name = shorten_text(work.load(CAMPAIGN).adventure.scene)
        raise KubikError(_("There is no scene “{name}”.", name=name), fix=_advise_listing())
    return scene


def list_current_exits(adventure: Adventure, work: Workspace) -> list[Scene]:
    """Returns the scenes that the party's own leads to."""
    current = find_current_scene(adventure, work)
    return read_scene_content(current, adventure).exits if current else []


def _advise_listing() -> Advice:
    return advise(_("See the scenes: {command}"), command=suggest_command("adventure"))


def list_scene_keys(adventure: Adventure) -> dict[Scene, str]:
    """Returns each scene's key. Where none has one, they are numbered in written order."""
    keys = {scene: scene.key for scene in adventure.parts}
    if not any(scene.key for scene in adventure.scenes):
        keys |= {scene: str(number) for number, scene in enumerate(adventure.scenes, 1)}
    return keys


def find_scene(typed: str, adventure: Adventure, work: Workspace) -> Scene:
    """Returns the scene with this key, name or word of its name, or the next one.

    Of several that fit, it is the one exit of the party's scene among them.
    """
    keys = list_scene_keys(adventure)
    wanted = fold_name(typed)
    fitting = [
        scene for scene in adventure.parts if wanted == fold_name(scene.name) and not scene.key
    ]
    fitting += [scene for scene, key in keys.items() if key and _fold_key(key) == _fold_key(typed)]
    if not fitting and typed.lower() in _NEXT_WORDS:
        return _find_next_scene(adventure, work)
    fitting = list(dict.fromkeys(fitting)) or _match_names(typed, adventure)
    if len(fitting) > 1:
        exits = list_current_exits(adventure, work)
        fitting = [scene for scene in fitting if scene in exits] or fitting
    if len(fitting) > 1:
        cause = _("“{text}” fits several scenes.", text=shorten_text(typed))
        raise UsageError(cause, fix=did_you_mean(each.name for each in fitting[:_MOST_SUGGESTED]))
    if not fitting:
        near = suggest_name(typed, [scene.title for scene in adventure.scenes])
        cause = _("There is no scene “{name}”.", name=shorten_text(typed))
        raise UsageError(cause, fix=near or _advise_listing())
    return fitting[0]


def _fold_key(key: str) -> str:
    return fold_name(key).rstrip(".)").translate(_LOOKALIKES)


def _match_names(typed: str, adventure: Adventure) -> list[Scene]:
    """Returns the scenes that fit best: by a whole name, in another case, or by a word of it."""
    tests: Sequence[Callable[[Scene], bool]] = (
        lambda scene: fold_name(typed) in (fold_name(scene.name), fold_name(scene.title)),
        lambda scene: stem_name(typed) == stem_name(scene.title),
        lambda scene: has_name_prefix(scene.title.replace(",", " "), typed),
        lambda scene: fold_name(scene.name).startswith(fold_name(typed)) and " " in typed,
    )
    for test in tests:
        for scenes in (adventure.scenes, adventure.parts):
            fitting = [scene for scene in scenes if test(scene)]
            if fitting:
                return fitting
    return []


def _find_next_scene(adventure: Adventure, work: Workspace) -> Scene:
    following = adventure.find_following(require_current_scene(adventure, work))
    if following is None:
        raise KubikError(_("This is the last scene."), fix=_advise_listing())
    return following


def list_scene_words(work: Workspace, typed: Sequence[str]) -> Iterator[str]:
    """Yields the scenes' titles for Tab to offer, the exits first."""
    if typed:
        return
    adventure = require_open_adventure(work).adventure
    exits = list_current_exits(adventure, work)
    yield from (scene.title or scene.name for scene in (*exits, *adventure.scenes))
    yield _("next")
