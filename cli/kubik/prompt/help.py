"""The prompt's `help`: all its words by topics, one topic, or one word, each on one screen."""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from kubik.core.errors import UsageError
from kubik.core.i18n import _
from kubik.core.names import fold_name, shorten_text, stem_name, suggest_name
from kubik.prompt.parsing import CommandTree
from kubik.prompt.short_forms import (
    ShortForm,
    find_form,
    list_forms,
    list_topic_forms,
    pick_language,
)
from kubik.views.play import help_word_hint
from kubik.views.prompt_help import (
    ExplainedLine,
    TopicSummary,
    show_overview,
    show_topic,
    show_word,
)


@cache
def _read_help() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("help.toml").read_text("utf-8"))


def list_help_words() -> list[str]:
    """Returns all that may follow `help`, in the user's language."""
    topics = [pick_language(topic["name"]) for topic in _read_help()["topics"].values()]
    return [*topics, *(form.word for form in list_forms())]


def show_help(words: list[str], commands: CommandTree) -> list[str]:
    """Shows the help that the words ask for, or returns the command that will."""
    text = " ".join(word for word in words if not word.startswith("--"))
    topic = _find_topic(text)
    form = find_form(text)
    if not text:
        show_overview([_summarize_topic(topic) for topic in _read_help()["topics"]])
    elif topic:
        _show_topic(topic)
    elif form:
        _show_word(form)
    elif words[0] in commands:
        return [*words, "--help"]
    else:
        raise UsageError(
            _("There is no help on “{name}”.", name=shorten_text(text)),
            fix=suggest_name(text, [*list_help_words(), *commands]) or help_word_hint(),
        )
    return []


def _find_topic(text: str) -> str | None:
    """Returns the topic of this name. In another number or case, a form's word comes first."""
    normalize = fold_name if find_form(text) else stem_name
    for topic, about in _read_help()["topics"].items():
        if normalize(text) in map(normalize, about["name"]):
            return str(topic)
    return None


def _summarize_topic(topic: str) -> TopicSummary:
    about = _read_help()["topics"][topic]
    name = pick_language(about["name"])
    if "summary" in about:
        return TopicSummary(name, pick_language(about["summary"]))
    return TopicSummary(name, " ".join(form.word for form in list_topic_forms(topic)))


def _list_forms_of(topic: str) -> list[ShortForm]:
    return [] if "summary" in _read_help()["topics"][topic] else list_topic_forms(topic)


def _show_topic(topic: str) -> None:
    about = _read_help()["topics"][topic]
    lines = [
        ExplainedLine(form.examples[0], _describe_form(form)) for form in _list_forms_of(topic)
    ]
    show_topic([*lines, *_read_lines(about)])


def _show_word(form: ShortForm) -> None:
    about = _read_help()["words"].get(form.words[0], {})
    explained = _read_lines(about)
    typed = {line.example for line in explained}
    plain = [ExplainedLine(example, "") for example in form.examples if example not in typed]
    is_latin = form.word.isascii()
    synonyms = [word for word in form.words[2:] if word.isascii() == is_latin and word.isalpha()]
    show_word([form.word, *synonyms], _describe_form(form), [*plain, *explained])


def _describe_form(form: ShortForm) -> str:
    about = _read_help()["words"].get(form.words[0])
    return pick_language(about["does"]) if about else ""


def _read_lines(about: dict[str, Any]) -> list[ExplainedLine]:
    """Returns the further lines of a topic or a word, each written as `example | meaning`."""
    lines = []
    pairs: Sequence[Sequence[str]] = about.get("lines", ())
    for pair in pairs:
        example, _bar, meaning = pick_language(pair).partition(" | ")
        lines.append(ExplainedLine(example, meaning))
    return lines
