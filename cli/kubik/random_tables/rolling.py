"""Rolling on a table: the row, the dice in it, and the tables that it links to."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kubik.core import limits
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _, format_thousands
from kubik.core.names import shorten_text
from kubik.core.steps import find_step_word, is_step
from kubik.dice.source import Dice
from kubik.markdown.inline import Span, parse_inline
from kubik.random_tables.model import RandomTable, TableRow
from kubik.random_tables.numbering import format_die
from kubik.random_tables.row_text import format_row, join_row_parts, list_row_parts
from kubik.random_tables.text_dice import DICE_IN_TEXT, throw_text_dice

# From a link, and the table that it stands in, to the table that it leads to, if any.
FollowLink = Callable[[Span, RandomTable], RandomTable | None]

# After so many throws into gaps, one of the totals that have a row is picked.
_RETHROWS = 20
# The dice of these steps say how many there are, which is known before the step is picked.
_STEPS_THAT_COUNT = ("battle", "loot")
# Obsidian's dice roller writes `dice: 2d6` and `dice: [[Note^table]]`.
_ROLLER_CODE = re.compile(r"dice[-+\w]*: *(.+)")
_STEP_BRACKETS = re.compile(r" ?\(\)")


class RolledText(NamedTuple):
    """A text with its dice thrown, in three forms.

    `shown` is like `2d6 [7] wolves`, `told` is that without its steps, and `settled` is
    `7 wolves`.
    """

    shown: str
    told: str
    settled: str


_NOT_ROLLED = RolledText("", "", "")


@dataclass
class TableResult:
    """What came up on a `table` for a `roll`. `text` is its row as it is written.

    `rows` are all that it was made of, with those of linked tables. `subjects` are the settled
    first cells of those rows, which may name monsters. `dead_links` lead to no table, although
    each is all of its cell.
    """

    table: RandomTable
    roll: int
    text: str
    rolled: RolledText = _NOT_ROLLED
    steps: list[str] = field(default_factory=list)
    subjects: list[str] = field(default_factory=list)
    rows: list[tuple[RandomTable, TableRow]] = field(default_factory=list)
    dead_links: list[str] = field(default_factory=list)


class TableRoller:
    """Rolls results, each within the limits of depth, rolls and length."""

    def __init__(self, dice: Dice, follow_link: FollowLink) -> None:
        self.dice = dice
        self.follow_link = follow_link
        self.rolls_in_all = 0
        self._rolls = 0
        self._length = 0
        self._chain: list[RandomTable] = []

    def roll(self, table: RandomTable, total: int | None = None) -> TableResult:
        """Returns the result for this `total`, or else for one that is thrown."""
        self._rolls = 0
        self._length = 0
        self._chain = []
        total, row = self._throw_row(table) if total is None else _look_up_row(table, total)
        result = TableResult(table, total, format_row(table, row))
        result.rolled = self._roll_row(table, row, result)
        return result

    def _throw_row(self, table: RandomTable) -> tuple[int, TableRow]:
        self._count_roll()
        for _throw in range(_RETHROWS):
            total = table.die.throw(self.dice)
            row = table.find_row(total)
            if row:
                return total, row
        totals = _list_totals_with_rows(table)
        return _look_up_row(table, totals[self.dice.throw(len(totals)) - 1])

    def _roll_row(self, table: RandomTable, row: TableRow, result: TableResult) -> RolledText:
        self._chain.append(table)
        self._length += sum(map(len, row.cells))
        if len(self._chain) > limits.TABLE_DEPTH:
            cause = _("Tables lead to one another more than {n} deep.", n=limits.TABLE_DEPTH)
            raise self._describe_excess(cause)
        if self._length > limits.TABLE_RESULT_LENGTH:
            most = format_thousands(limits.TABLE_RESULT_LENGTH)
            raise self._describe_excess(_("A result has at most {n} characters.", n=most))
        result.rows.append((table, row))
        parts = [self._roll_cell(part, table, result) for part in list_row_parts(table, row)]
        if parts and parts[0].settled not in result.subjects:
            result.subjects.append(parts[0].settled)
        self._chain.pop()
        return RolledText(
            join_row_parts(table, [part.shown for part in parts]),
            join_row_parts(table, [part.told for part in parts]),
            join_row_parts(table, [part.settled for part in parts]),
        )

    def _roll_cell(self, cell: str, table: RandomTable, result: TableResult) -> RolledText:
        spans = _list_spans(cell)
        if len(spans) == 1 and spans[0].is_wiki and not self.follow_link(spans[0], table):
            result.dead_links.append(spans[0].text)
        pieces = [self._roll_span(span, table, result) for span in spans]
        return RolledText(
            _join_pieces([piece.shown for piece in pieces]),
            _STEP_BRACKETS.sub("", _join_pieces([piece.told for piece in pieces])),
            _join_pieces([piece.settled for piece in pieces]),
        )

    def _roll_span(self, span: Span, table: RandomTable, result: TableResult) -> RolledText:
        linked = self.follow_link(span, table) if span.kind == "link" else None
        if linked:
            _total, row = self._throw_row(linked)
            return self._roll_row(linked, row, result)
        line = " ".join(span.text.split())
        if span.kind != "code" or not is_step(line):
            return self._throw_dice_in(span.text)
        step = RolledText(line, line, line)
        if find_step_word(line) in _STEPS_THAT_COUNT:
            step = self._throw_dice_in(line, least=1)
        result.steps.append(step.settled)
        return step._replace(told="")

    def _throw_dice_in(self, text: str, least: int = 0) -> RolledText:
        shown = ""
        settled = ""
        end = 0
        for found in DICE_IN_TEXT.finditer(text):
            self._count_roll()
            total = max(throw_text_dice(found[0], self.dice), least)
            shown += f"{text[end : found.end()]} [{total}]"
            settled += f"{text[end : found.start()]}{total}"
            end = found.end()
        return RolledText(shown + text[end:], shown + text[end:], settled + text[end:])

    def _count_roll(self) -> None:
        self._rolls += 1
        self.rolls_in_all += 1
        if self._rolls > limits.TABLE_ROLLS:
            most = format_thousands(limits.TABLE_ROLLS)
            raise self._describe_excess(_("A result takes at most {n} rolls.", n=most))

    def _describe_excess(self, cause: str) -> KubikError:
        """Returns the error for a limit, which names the circle of tables if there is one."""
        circle = _find_circle(self._chain)
        names = " → ".join(shorten_text(table.name) for table in circle or self._chain)
        if circle:
            fix = _("They go round in a circle: {names}. Give it a way out.", names=names)
        else:
            fix = _("It came up in: {names}.", names=names)
        first = (circle or self._chain)[0]
        return KubikError(cause, fix=fix, file=first.file, line=first.line)


def _list_spans(cell: str) -> list[Span]:
    """Returns a cell's spans without pictures, and with the dice roller's code opened."""
    spans = []
    for span in parse_inline(cell):
        roller_code = _ROLLER_CODE.fullmatch(span.text) if span.kind == "code" else None
        if roller_code:
            spans += parse_inline(roller_code[1])
        elif spans and spans[-1].kind == span.kind == "text":
            spans.append(Span("text", spans.pop().text + span.text))
        elif span.kind != "image":
            spans.append(span)
    return spans


def _join_pieces(pieces: Sequence[str]) -> str:
    return " ".join("".join(pieces).split())


def _look_up_row(table: RandomTable, total: int) -> tuple[int, TableRow]:
    """Returns the row of a total. A die of ten or a hundred shows its highest as zeros."""
    if total == 0 and not table.find_row(0) and table.die.high in (10, 100):
        total = table.die.high
    row = table.find_row(total)
    if row is None:
        raise UsageError(
            _("“{name}” has no row for {total}.", name=table.name, total=total),
            fix=_("Its die is {die}.", die=format_die(table.die)),
        )
    return total, row


def _list_totals_with_rows(table: RandomTable) -> Sequence[int]:
    """Returns the totals that the die can show and a row has, or else each row's first."""
    totals: set[int] = set()
    for row in table.rows:
        low, high = max(row.totals.low, table.die.low), min(row.totals.high, table.die.high)
        totals.update(range(low, high + 1))
    return sorted(totals) or [row.totals.low for row in table.rows]


def _find_circle(chain: Sequence[RandomTable]) -> Sequence[RandomTable]:
    """Returns the first run of tables that ends with the one that it began with."""
    for end, table in enumerate(chain):
        if table in chain[:end]:
            return chain[chain.index(table) : end + 1]
    return ()
