"""Lines typed with editing, history and completion. Only this module loads prompt_toolkit."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, is_done
from prompt_toolkit.formatted_text import ANSI
from prompt_toolkit.history import DummyHistory, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import ConditionalContainer, FormattedTextControl, HSplit, Window
from prompt_toolkit.layout.processors import Processor, Transformation, TransformationInput
from prompt_toolkit.output import create_output
from prompt_toolkit.shortcuts import CompleteStyle

from kubik.core.names import fold_name
from kubik.views.output import InputLost, OutputLost
from kubik.views.plain import (
    Part,
    format_parts,
    has_colour,
    strip_controls,
    terminal_width,
    wrap_parts,
)

# From the words typed so far to the names that may come next.
Offers = Callable[[list[str]], Iterable[str]]
_MOST_WORDS_IN_NAME = 4


class _NameCompleter(Completer):
    def __init__(self, offers: Offers) -> None:
        self.offers = offers

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        """Completes the longest end of the line that begins a name, which may be several words."""
        words = document.text_before_cursor.replace(",", " ").split(" ")
        for start in range(max(len(words) - _MOST_WORDS_IN_NAME, 0), len(words)):
            is_last = start == len(words) - 1
            if not words[start] and not is_last:
                continue
            begun = " ".join(words[start:])
            names = self._find_names([word for word in words[:start] if word], begun)
            if names:
                yield from (Completion(name, -len(begun)) for name in names)
                return

    def _find_names(self, earlier_words: list[str], begun: str) -> list[str]:
        wanted = fold_name(begun)
        if begun.endswith(" "):
            wanted += " "
        names = dict.fromkeys(map(strip_controls, self.offers(earlier_words)))
        return [name for name in names if fold_name(name).startswith(wanted)]


class _Hiding(Processor):
    """Hides the line that is typed, and its length too."""

    def apply_transformation(self, line: TransformationInput) -> Transformation:
        return Transformation([], source_to_display=lambda at: 0, display_to_source=lambda at: 0)


class LineEditor:
    """Reads lines on a terminal. What is typed in `secret` is never shown or recalled."""

    def __init__(self, earlier: Sequence[str] = (), secret: bool = False) -> None:
        output = create_output()
        # Asking a terminal where its cursor is costs a second wherever it does not answer.
        output.enable_cpr = False  # type: ignore[attr-defined]
        self._menu = FormattedTextControl()
        self._status = FormattedTextControl()
        self._session = PromptSession[str](
            history=DummyHistory() if secret else InMemoryHistory(list(earlier)),
            input_processors=[_Hiding()] if secret else None,
            complete_style=CompleteStyle.READLINE_LIKE,
            complete_while_typing=False,
            output=output,
        )
        self._default = ""
        keys = KeyBindings()
        keys.add("enter", filter=Condition(self._wants_default))(self._take_default)
        self._session.key_bindings = keys
        has_menu = Condition(lambda: bool(self._menu.text))
        above = ConditionalContainer(
            Window(self._menu, dont_extend_height=True), ~is_done & has_menu
        )
        below = ConditionalContainer(Window(self._status, dont_extend_height=True), ~is_done)
        layout = self._session.layout
        layout.container = HSplit([above, layout.container, below])

    def _wants_default(self) -> bool:
        return bool(self._default) and not self._session.default_buffer.text.strip()

    def _take_default(self, event: KeyPressEvent) -> None:
        """Enters the default, which then stands on the screen as if it had been typed."""
        event.current_buffer.text = self._default
        event.current_buffer.validate_and_handle()

    def read(
        self, prompt: str, offers: Offers, status: Sequence[Sequence[Part]] = (), default: str = ""
    ) -> str:
        """Reads a line, with the `status` under it. An empty line becomes the `default`.

        Raises `EOFError` at the end of input, and `KeyboardInterrupt` on Ctrl-C.
        """
        self._default = default
        sys.stdout.flush()
        colour = has_colour(sys.stdout)
        lines: list[str] = []
        for line in status:
            lines += [format_parts(row, colour) for row in wrap_parts(line, terminal_width() - 1)]
        self._status.text = ANSI("\n".join(lines).replace("\N{NO-BREAK SPACE}", " "))
        return self._read_line(prompt, offers)

    def pick(self, menu: str, prompt: str, offers: Offers, comment: Callable[[str], str]) -> str:
        """Reads a line, with the `menu` above and a `comment` on it below until it is done."""
        sys.stdout.flush()
        self._menu.text = ANSI(menu.rstrip("\n"))
        self._status.text = lambda: strip_controls(comment(self._session.default_buffer.text))
        return self._read_line(prompt, offers)

    def _read_line(self, prompt: str, offers: Offers) -> str:
        try:
            line = self._session.prompt(
                strip_controls(prompt) + " ", completer=_NameCompleter(offers)
            )
        except OutputLost:
            raise
        except OSError as error:
            raise InputLost(error.errno, error.strerror) from error
        return line.strip()
