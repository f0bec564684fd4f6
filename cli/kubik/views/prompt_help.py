"""The pages of the prompt's `help`."""

from collections.abc import Sequence
from typing import NamedTuple

from kubik.core.i18n import _
from kubik.views.plain import paragraph, say, show_wrapped

# A longer example is followed by its meaning at once, and does not widen the column.
_WIDEST_COLUMN = 38
_GAP = "  "


class TopicSummary(NamedTuple):
    name: str
    text: str


class ExplainedLine(NamedTuple):
    """A line that can be typed, and what it does."""

    example: str
    meaning: str


def show_overview(topics: Sequence[TopicSummary]) -> None:
    column = max(len(topic.name) for topic in topics) + len(_GAP)
    for topic in topics:
        show_wrapped((topic.name.ljust(column), "bold"), topic.text, hang=" " * column)
    say()
    paragraph(
        _(
            "For examples, add a topic or a word: “help battle”, “help buy”. A last word ! "
            "overrules the rules. Tab completes, and any command works without the word kubik."
        )
    )


def show_topic(lines: Sequence[ExplainedLine]) -> None:
    _show_explained(lines, indent="")


def show_word(spellings: Sequence[str], meaning: str, lines: Sequence[ExplainedLine]) -> None:
    show_wrapped((", ".join(spellings), "bold"), f": {meaning}" if meaning else "")
    _show_explained(lines, indent="  ")


def _show_explained(lines: Sequence[ExplainedLine], indent: str) -> None:
    widths = [len(line.example) for line in lines if line.meaning]
    column = min(max(widths, default=0), _WIDEST_COLUMN)
    for example, meaning in lines:
        if meaning:
            hang = " " * (len(indent) + column + len(_GAP))
            show_wrapped(indent, (example.ljust(column), "cyan"), _GAP, meaning, hang=hang)
        else:
            show_wrapped(indent, (example, "cyan"))
