"""A series of questions in which the player can step back."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from kubik.core.errors import UsageError
from kubik.core.i18n import _
from kubik.core.names import Name, fold_name
from kubik.prompt import questions
from kubik.views.errors import warn
from kubik.views.plain import paragraph, say

T = TypeVar("T")

# No id of a table has a space, so this one is free among them.
_BACK_ID = "step back"
_BACK = Name("back", "назад")


class StepBack(Exception):
    """Takes back the last answer of a dialogue."""


class Dialogue:
    """Asks questions, and remembers the answers.

    To step back, it runs the whole script again in silence with all the answers but the last. So
    a script has to do the same for the same answers, and to print only through its dialogue or
    while that is not `replaying`.
    """

    def __init__(self) -> None:
        self._answers: list[str] = []
        self._place = 0

    @property
    def replaying(self) -> bool:
        """Whether the next question has its answer already."""
        return self._place < len(self._answers)

    @property
    def can_step_back(self) -> bool:
        return bool(self._answers)

    def run(self, script: Callable[[], T]) -> T:
        """Returns what the script makes of the answers that the player has let stand."""
        while True:
            self._place = 0
            try:
                return script()
            except StepBack:
                self._answers.pop()

    def forget_answer(self) -> None:
        """Drops the answer just given, which changed nothing, so that `back` passes over it."""
        self._answers.pop()
        self._place -= 1

    def tell(self, text: str = "", style: str = "") -> None:
        """Prints a paragraph, or with no text an empty line."""
        if self.replaying:
            return
        if text:
            paragraph(text, style)
        else:
            say()

    def warn(self, text: str) -> None:
        if not self.replaying:
            warn(text)

    def ask(
        self,
        question: str,
        parse: Callable[[str], T],
        names: Mapping[str, Name] | None = None,
        describe: Callable[[str], str] | None = None,
    ) -> T:
        """Does as `questions.ask`, and takes `back` for an answer too."""

        def parse_new_answer(answer: str) -> T:
            if fold_name(answer) in _BACK.spellings:
                if not self.can_step_back:
                    raise UsageError(_("This is the first question."), fix=_("Ctrl-C gives up."))
                raise StepBack
            value = parse(answer)
            self._answers.append(answer)
            return value

        def describe_name(id: str) -> str:
            return describe(id) if describe and id != _BACK_ID else _("to the previous question")

        if self.replaying:
            value = parse(self._answers[self._place])
        else:
            offered = {**(names or {}), _BACK_ID: _BACK}
            value = questions.ask(question, parse_new_answer, offered, describe and describe_name)
        self._place += 1
        return value

    def choose(
        self,
        question: str,
        names: Mapping[str, Name],
        default: str,
        describe: Callable[[str], str] | None = None,
        vet: Callable[[str], None] = lambda answer: None,
    ) -> str:
        """Asks for one of the `names`. `vet` may refuse a bad answer with a better reason."""
        if not self.replaying:
            questions.show_menu(names)

        def parse(answer: str) -> str:
            vet(answer)
            return questions.pick_id(answer, names) if answer else default

        return self.ask(f"{question} [{names[default]}]:", parse, names, describe)

    def confirm(self, question: str) -> bool:
        """Asks for yes or no. An empty answer is yes."""
        return self.ask(f"{question} {_('[Y/n]')}", questions.parse_yes_or_no)
