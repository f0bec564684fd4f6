"""A level curve: the thresholds in force beside those of the formula."""

from collections.abc import Sequence
from typing import NamedTuple

from kubik.core.i18n import _
from kubik.views.plain import Part, paragraph
from kubik.views.terminal import show, table


class Ladder(NamedTuple):
    """`level` and `missing` say where `xp` stands, if it was given."""

    curve: str
    roles: list[str]
    thresholds: list[int]
    formula: list[int]
    printed: Sequence[int]
    slips: list[int]
    xp: int | None
    level: int | None
    missing: int | None


def show_ladder(ladder: Ladder, role_names: str) -> None:
    paragraph(ladder.curve + f": {role_names}" * bool(role_names), "bold")
    rows: list[list[Part]] = []
    for level, (in_force, exact) in enumerate(
        zip(ladder.thresholds, ladder.formula, strict=True), 1
    ):
        printed = level <= len(ladder.printed)
        shown = ladder.printed[level - 1] if printed else in_force
        marks = [_("slip")] * (level in ladder.slips)
        marks += [_("continued")] * (not printed and in_force != exact)
        marks += ["← " + _("here")] * (level == ladder.level)
        cells = [str(level), *[str(shown)] * bool(ladder.printed), str(exact)]
        rows.append([*cells, (" ".join(marks), "yellow")])
    headers = [_("level"), *[_("printed")] * bool(ladder.printed), _("formula"), ""]
    show(table(headers, rows, ">" * (len(headers) - 1)))
    if ladder.printed:
        exact_rules = ladder.thresholds == ladder.formula
        note = _("The formula is in force.") if exact_rules else _("The printed table is in force.")
        slip = (
            _("At a slip it leaves its own progression.")
            if ladder.slips and not exact_rules
            else ""
        )
        paragraph(f"{note} {slip}".strip(), "dim")
    if ladder.level is not None:
        line = _("{xp} experience is level {level}", xp=ladder.xp, level=ladder.level)
        if ladder.missing is not None:
            line += "; " + _(
                "{missing} more to level {level}", missing=ladder.missing, level=ladder.level + 1
            )
        paragraph(line + ".", "bold")
