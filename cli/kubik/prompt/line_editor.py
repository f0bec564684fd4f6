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

from kubik.core.names import fold
from kubik.views.plain import Part, clean, compose, flowed, has_colour, width

# From the words typed so far to the names that may come next.
Offers = Callable[[list[str]], Iterable[str]]
_LONGEST_NAME = 4


class _NameCompleter(Completer):
    def __init__(self, offers: Offers) -> None:
        self.offers = offers

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        """A name may have several words, so the longest beginning that fits one is completed."""
        words = document.text_before_cursor.replace(",", " ").split(" ")
        for at in range(max(len(words) - _LONGEST_NAME, 0), len(words)):
            begun = " ".join(words[at:])
            wanted = fold(begun) + " " * (begun.endswith(" ") and bool(words[at]))
            names = dict.fromkeys(map(clean, self.offers([word for word in words[:at] if word])))
            if (words[at] or at + 1 == len(words)) and (
                fitting := [n for n in names if fold(n).startswith(wanted)]
            ):
                yield from (Completion(name, -len(begun)) for name in fitting)
                return


class _Hiding(Processor):
    """Not even the length of the line shows."""

    def apply_transformation(self, line: TransformationInput) -> Transformation:
        return Transformation([], source_to_display=lambda at: 0, display_to_source=lambda at: 0)


class LineEditor:
    """What is typed in `secret` is never shown, and never comes back."""

    def __init__(self, earlier: Sequence[str] = (), secret: bool = False) -> None:
        output = create_output()
        # Asking a terminal where its cursor is costs a second wherever it does not answer.
        output.enable_cpr = False  # type: ignore[attr-defined]
        self._menu, self._status = FormattedTextControl(), FormattedTextControl()
        self._session = PromptSession[str](
            history=DummyHistory() if secret else InMemoryHistory(list(earlier)),
            input_processors=[_Hiding()] if secret else None,
            complete_style=CompleteStyle.READLINE_LIKE,
            complete_while_typing=False,
            output=output,
        )
        above, below = (
            ConditionalContainer(Window(control, dont_extend_height=True), ~is_done)
            for control in (self._menu, self._status)
        )
        above.filter &= Condition(lambda: bool(self._menu.text))
        self._default = ""
        self._session.key_bindings = keys = KeyBindings()
        keys.add("enter", filter=Condition(self._wants_default))(self._take_default)
        layout = self._session.layout
        layout.container = HSplit([above, layout.container, below])

    def _wants_default(self) -> bool:
        return bool(self._default) and not self._session.default_buffer.text.strip()

    def _take_default(self, event: KeyPressEvent) -> None:
        """It then stands on the screen as if it had been typed."""
        event.current_buffer.text = self._default
        event.current_buffer.validate_and_handle()

    def read(
        self, prompt: str, offers: Offers, status: Sequence[Sequence[Part]] = (), default: str = ""
    ) -> str:
        """`status` stands under the line while it is typed. An empty line becomes the `default`.

        Raises `EOFError` at the end of input, and `KeyboardInterrupt` on Ctrl-C.
        """
        self._default = default
        sys.stdout.flush()
        colour = has_colour(sys.stdout)
        lines = (compose(row, colour) for line in status for row in flowed(line, width() - 1))
        self._status.text = ANSI("\n".join(lines).replace("\N{NO-BREAK SPACE}", " "))
        return self._session.prompt(clean(prompt) + " ", completer=_NameCompleter(offers)).strip()

    def pick(self, menu: str, prompt: str, offers: Offers, comment: Callable[[str], str]) -> str:
        """The `menu` stands above the line, and a `comment` on it below, until it is done."""
        sys.stdout.flush()
        self._menu.text = ANSI(menu.rstrip("\n"))
        self._status.text = lambda: clean(comment(self._session.default_buffer.text))
        return self._session.prompt(clean(prompt) + " ", completer=_NameCompleter(offers)).strip()
