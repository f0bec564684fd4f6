"""An adventure's Markdown cut into scenes. `scene_content.py` reads what is inside one."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.core.names import shorten_text
from kubik.core.steps import is_step
from kubik.markdown.blocks import Block, parse_blocks, read_title, walk_blocks
from kubik.markdown.inline import make_anchor, parse_inline, plain_text

INTRODUCTION_KEY = "0"

# `4. Well`, `B2`, `Room 12a: Crypt`, `3.1 Stairs` and `A) Gate`.
_KEYED_HEADING = re.compile(
    r"""
    (?:(?:room|area|scene|location|комната|сцена|зал|область)\s+)?
    (?P<key>[^\W\d_]{0,2}[0-9]{1,3}(?:\.[0-9]{1,3})*[^\W\d_]? | [^\W\d_](?=[.):]\s))
    (?:\s*[.):—–]\s* | \s+-\s+ | \s+ | $)
    (?P<title>.*)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_HEADING_ID = re.compile(r"\s\{#([\w-]+)\}$")
_HTML_ANCHOR = re.compile(r"""<a\s+(?:id|name)\s*=\s*["']([^"']+)""", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[.!?:](?:\s|$)")
_LONGEST_NAME = 120
_LONGEST_ROOM_TITLE = 50


@dataclass(frozen=True, eq=False)
class Scene:
    """A heading and the `blocks` under it, or a room of a numbered list.

    `name` is the heading, and is unique in its adventure. Of `4. Well`, the `key` is `4` and the
    `title` is `Well`. A scene may have no key.
    """

    name: str
    key: str
    title: str
    line: int
    level: int = 1
    blocks: list[Block] = field(default_factory=list)


class Adventure(NamedTuple):
    """The `scenes` in written order, and the `introduction` that stands before them, if any.

    `anchors` has the scene that each link within the file leads to.
    """

    title: str
    introduction: Scene | None
    scenes: list[Scene]
    anchors: Mapping[str, Scene]

    @property
    def parts(self) -> list[Scene]:
        """The introduction and the scenes."""
        return [self.introduction, *self.scenes] if self.introduction else self.scenes

    def follow_link(self, target: str) -> Scene | None:
        """Returns the scene of `#4-well`, `#4. Well` or Obsidian's `#Crypt#4. Well`."""
        last_heading = target.rpartition("#")[2]
        return self.anchors.get(make_anchor(target)) or self.anchors.get(make_anchor(last_heading))

    def find_following(self, scene: Scene) -> Scene | None:
        return next((after for each, after in pairwise(self.parts) if each is scene), None)


@dataclass
class _Section:
    """A `heading` as plain text, with all the `anchors` that lead to it."""

    heading: str
    line: int
    level: int
    anchors: list[str] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)


def parse_adventure(text: str, file_title: str) -> Adventure:
    """Returns the adventure in a text. One that gives itself no title has the `file_title`."""
    front, *sections = _split_sections(parse_blocks(text))
    title = read_title(text) or file_title
    if _begins_with_title(sections):
        title = sections[0].heading
        if not _is_scene_too(sections):
            first = sections.pop(0)
            front.anchors += first.anchors
            front.blocks += first.blocks
    front.heading = title
    sections = _drop_group_headings(sections) or _split_off_rooms(front)
    if not sections and not front.blocks:
        raise KubikError(_("The file has no scenes."), fix=_("A heading begins a scene."))
    if not sections:
        return _assemble(title, _Section(title, 1, 1), [front])
    return _assemble(title, front, sections)


def _split_sections(blocks: Sequence[Block]) -> list[_Section]:
    """Returns what stands before any heading, and then a section for each heading."""
    sections = [_Section("", line=1, level=1)]
    repeats: Counter[str] = Counter()
    for block in blocks:
        heading = plain_text(_HEADING_ID.sub("", block.text)) if block.kind == "heading" else ""
        if not heading:
            sections[-1].blocks.append(block)
            sections[-1].anchors += _HTML_ANCHOR.findall(block.text)
            continue
        anchor = make_anchor(heading)
        # GitHub tells headings that are alike by -1, -2 and so on.
        anchors = [f"{heading}-{repeats[anchor]}" if repeats[anchor] else heading]
        anchors += _HEADING_ID.findall(block.text) + _HTML_ANCHOR.findall(block.text)
        repeats[anchor] += 1
        name = shorten_text(heading, _LONGEST_NAME)
        sections.append(_Section(name, block.line, block.level, anchors))
    return sections


def _begins_with_title(sections: Sequence[_Section]) -> bool:
    """Whether the first heading has no key, and stands above all the others."""
    if not sections or _KEYED_HEADING.match(sections[0].heading):
        return False
    return all(section.level > sections[0].level for section in sections[1:])


def _is_scene_too(sections: Sequence[_Section]) -> bool:
    """Whether something is played under the title itself, before scenes that have no keys."""
    first, *others = sections
    if not others or any(_KEYED_HEADING.match(section.heading) for section in others):
        return False
    paragraphs = [block for block in walk_blocks(first.blocks) if block.kind == "paragraph"]
    spans = [span for block in paragraphs for span in parse_inline(block.text)]
    has_step = any(span.kind == "code" and is_step(span.text) for span in spans)
    return has_step or any(block.kind == "quote" for block in first.blocks)


def _drop_group_headings(sections: list[_Section]) -> list[_Section]:
    """Leaves out each heading that only stands over lesser ones. Its links lead to the first."""
    kept = []
    for section, following in pairwise(sections):
        if section.blocks or following.level <= section.level:
            kept.append(section)
        else:
            following.anchors += section.anchors
    return kept + sections[-1:]


def _split_off_rooms(front: _Section) -> list[_Section]:
    """Takes the items of numbered lists out of a text with no headings, as a section each."""
    rooms: list[_Section] = []
    remaining = []
    for block in front.blocks:
        if block.kind == "list" and block.children[0].info:
            for item in block.children:
                rooms.append(_make_room(item, int(block.children[0].info), rooms))
        else:
            remaining.append(block)
    if len(rooms) < 2:
        return []
    front.blocks = remaining
    return rooms


def _make_room(item: Block, first_number: int, earlier: Sequence[_Section]) -> _Section:
    """Names a room by its number and its first words. A list may have `1.` before every item."""
    number = int(item.info)
    if earlier and number == first_number == 1:
        number = len(earlier) + 1
    opening = plain_text(item.children[0].text) if item.children else ""
    title = shorten_text(_SENTENCE_END.split(opening)[0], _LONGEST_ROOM_TITLE)
    name = f"{number}. {title}".strip()
    return _Section(name, item.line, 1, [name], item.children)


def _assemble(title: str, front: _Section, sections: Sequence[_Section]) -> Adventure:
    introduction = None
    names: Counter[str] = Counter()
    if front.blocks:
        introduction = Scene(title, INTRODUCTION_KEY, title, front.line, blocks=front.blocks)
        names[title] += 1
    scenes = []
    anchors: dict[str, Scene] = {}
    for section in sections:
        names[section.heading] += 1
        scenes.append(_make_scene(section, names[section.heading]))
        for anchor in section.anchors:
            anchors.setdefault(make_anchor(anchor), scenes[-1])
    for anchor in front.anchors:
        anchors.setdefault(make_anchor(anchor), introduction or scenes[0])
    return Adventure(title, introduction, scenes, anchors)


def _make_scene(section: _Section, repeat: int) -> Scene:
    name = section.heading if repeat == 1 else f"{section.heading} ({repeat})"
    keyed = _KEYED_HEADING.match(name)
    key, title = (keyed["key"], keyed["title"]) if keyed else ("", name)
    return Scene(name, key, title, section.line, section.level, section.blocks)
