"""A level curve: the thresholds in force beside those of the formula."""

from kubik.core.i18n import _
from kubik.el5.progression.ladder import Ladder
from kubik.views.plain import Part, paragraph
from kubik.views.terminal import make_table, show_blocks


def show_ladder(ladder: Ladder, role_names: str) -> None:
    paragraph(f"{ladder.curve}: {role_names}" if role_names else ladder.curve, "bold")
    headers = [_("level"), _("printed")] if ladder.printed else [_("level")]
    headers.append(_("formula"))
    rows = [_level_row(ladder, level) for level in range(1, len(ladder.thresholds) + 1)]
    show_blocks(make_table([*headers, ""], rows, ">" * len(headers)))
    if ladder.printed:
        paragraph(_in_force_text(ladder), "dim")
    if ladder.level is not None:
        paragraph(_position_text(ladder, ladder.level), "bold")


def _level_row(ladder: Ladder, level: int) -> list[Part]:
    in_force = ladder.thresholds[level - 1]
    by_formula = ladder.formula[level - 1]
    is_printed = level <= len(ladder.printed)
    cells = [str(level)]
    if is_printed:
        cells.append(str(ladder.printed[level - 1]))
    elif ladder.printed:
        cells.append(str(in_force))
    cells.append(str(by_formula))
    marks = []
    if level in ladder.slips:
        marks.append(_("slip"))
    if not is_printed and in_force != by_formula:
        marks.append(_("continued"))
    if level == ladder.level:
        marks.append("← " + _("here"))
    return [*cells, (" ".join(marks), "yellow")]


def _in_force_text(ladder: Ladder) -> str:
    if ladder.thresholds == ladder.formula:
        return _("The formula is in force.")
    text = _("The printed table is in force.")
    if ladder.slips:
        text += " " + _("At a slip it leaves its own progression.")
    return text


def _position_text(ladder: Ladder, level: int) -> str:
    text = _("{xp} experience is level {level}", xp=ladder.xp, level=level)
    if ladder.missing is not None:
        text += "; " + _("{missing} more to level {level}", missing=ladder.missing, level=level + 1)
    return text + "."
