"""Lines typed with editing, history and completion. Only this module loads prompt_toolkit."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, is_done
from prompt_toolkit.formatted_text import ANSI
from prompt_toolkit.history import DummyHistory, InMemoryHistory
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import ConditionalContainer, FormattedTextControl, HSplit, Window
from prompt_toolkit.layout.processors import Processor, Transformation, TransformationInput
from prompt_toolkit.output import create_output
from prompt_toolkit.shortcuts import CompleteStyle

from kubik.core.names import fold_name
from kubik.prompt.paging import pause_paging
from kubik.prompt.pasting import PASTED
from kubik.views.output import InputLost, OutputLost
from kubik.views.plain import (
    Part,
    format_parts,
    has_colour,
    say,
    strip_controls,
    terminal_width,
    wrap_parts,
)

# From the words typed so far to the names that may come next.
Offers = Callable[[list[str]], Iterable[str]]
_PAGE_KEYS = ("space", "pagedown")
_MOST_WORDS_IN_NAME = 4


class _NextPage(Exception):
    """The person asks for more of a long output, and has typed nothing."""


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
        self._is_secret = secret
        self._default = ""
        self._page_keys: Sequence[str] = ()
        self._session.key_bindings = self._bind_keys()
        has_menu = Condition(lambda: bool(self._menu.text))
        above = ConditionalContainer(
            Window(self._menu, dont_extend_height=True), ~is_done & has_menu
        )
        below = ConditionalContainer(Window(self._status, dont_extend_height=True), ~is_done)
        layout = self._session.layout
        layout.container = HSplit([above, layout.container, below])

    def _bind_keys(self) -> KeyBindings:
        keys = KeyBindings()
        keys.add("enter", filter=Condition(self._wants_default))(self._take_default)
        keys.add(Keys.BracketedPaste)(self._take_paste)
        for key in (*_PAGE_KEYS, "enter"):
            keys.add(key, filter=Condition(partial(self._turns_page, key)))(self._ask_for_page)
        return keys

    def _wants_default(self) -> bool:
        return bool(self._default) and not self._session.default_buffer.text.strip()

    def _take_default(self, event: KeyPressEvent) -> None:
        """Enters the default, which then stands on the screen as if it had been typed."""
        event.current_buffer.text = self._default
        event.current_buffer.validate_and_handle()

    def _take_paste(self, event: KeyPressEvent) -> None:
        """Enters the first line of a paste, and leaves the others waiting."""
        buffer = event.current_buffer
        before, after = buffer.document.text_before_cursor, buffer.document.text_after_cursor
        if PASTED.take_paste(before, event.data, after):
            buffer.text = strip_controls(PASTED.waiting.popleft())
            buffer.validate_and_handle()
        else:
            buffer.insert_text(strip_controls(event.data))

    def _turns_page(self, key: str) -> bool:
        return key in self._page_keys and not self._session.default_buffer.text

    def _ask_for_page(self, event: KeyPressEvent) -> None:
        event.app.erase_when_done = True
        event.app.exit(exception=_NextPage())

    def has_lines_ahead(self) -> bool:
        """Whether more has been pasted, or a whole line typed, than has been read."""
        keys = get_typeahead(self._session.input)
        store_typeahead(self._session.input, keys)
        ends = (Keys.ControlM, Keys.ControlJ, Keys.BracketedPaste)
        return bool(PASTED.waiting) or any(press.key in ends for press in keys)

    def read(
        self, prompt: str, offers: Offers, status: Sequence[Sequence[Part]] = (), default: str = ""
    ) -> str:
        """Reads a line, with the `status` under it. An empty line becomes the `default`.

        Raises `EOFError` at the end of input, and `KeyboardInterrupt` on Ctrl-C.
        """
        self._default = default
        self._status.text = ANSI("\n".join(_format_rows(status)))
        return self._read_line(prompt, offers)

    def read_or_turn_page(
        self, above: Sequence[Sequence[Part]], by_enter: bool, read: Callable[[], str]
    ) -> str | None:
        """Reads with the lines `above` the prompt. Returns None if the next page is asked for.

        Space on an empty line asks for it, and `by_enter` so does Enter.
        """
        self._menu.text = ANSI("\n".join(_format_rows(above)))
        self._page_keys = (*_PAGE_KEYS, "enter") if by_enter else _PAGE_KEYS
        try:
            return read()
        except _NextPage:
            return None
        finally:
            self._menu.text = ""
            self._page_keys = ()
            self._session.app.erase_when_done = False

    def count_rows(self, lines: Sequence[Sequence[Part]]) -> int:
        return len(_format_rows(lines))

    def pick(self, menu: str, prompt: str, offers: Offers, comment: Callable[[str], str]) -> str:
        """Reads a line, with the `menu` above and a `comment` on it below until it is done."""
        self._menu.text = ANSI(menu.rstrip("\n"))
        self._status.text = lambda: strip_controls(comment(self._session.default_buffer.text))
        return self._read_line(prompt, offers)

    def _read_line(self, prompt: str, offers: Offers) -> str:
        with pause_paging():
            sys.stdout.flush()
            if PASTED.waiting:
                return self._echo_pasted_line(prompt).strip()
            begun = strip_controls(PASTED.unfinished)
            PASTED.clear()
            try:
                line = self._session.prompt(
                    strip_controls(prompt) + " ", completer=_NameCompleter(offers), default=begun
                )
            except OutputLost:
                raise
            except OSError as error:
                raise InputLost(error.errno, error.strerror) from error
        return line.strip()

    def _echo_pasted_line(self, prompt: str) -> str:
        """Returns the next pasted line, which is shown and recalled as if it had been typed."""
        line = strip_controls(PASTED.waiting.popleft())
        say(prompt, " ", "" if self._is_secret else line)
        if line.strip():
            self._session.history.append_string(line)
        return line


def _format_rows(lines: Sequence[Sequence[Part]]) -> list[str]:
    """Returns the rows that styled lines take beside the prompt."""
    colour = has_colour(sys.stdout)
    rows: list[str] = []
    for line in lines:
        rows += [format_parts(row, colour) for row in wrap_parts(line, terminal_width() - 1)]
    return [row.replace("\N{NO-BREAK SPACE}", " ") for row in rows]
