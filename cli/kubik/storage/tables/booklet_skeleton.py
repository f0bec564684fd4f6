"""The text of a new booklet's file, with comments that say how to fill it in from paper."""

import textwrap

from kubik.core.fields import FORMAT
from kubik.core.i18n import _
from kubik.lostworlds.booklet import COLOURS, Booklet
from kubik.storage.toml.dumping import dump
from kubik.storage.toml.writer import format_inline

_COMMENT_WIDTH = 98


def format_skeleton(name: str, id: str, model: Booklet) -> str:
    """Returns the file. Its page numbers, groups and tags are those of the `model` booklet."""
    sections = [
        _format_head(name, id, model),
        _format_names(model),
        _format_sheet(),
        _format_pictures(model),
        _format_movement(model),
    ]
    return "\n\n".join("\n".join(lines) for lines in sections) + "\n"


def _comment(text: str) -> list[str]:
    return [f"# {line}" for line in textwrap.wrap(text, _COMMENT_WIDTH)]


def _format_head(name: str, id: str, model: Booklet) -> list[str]:
    return [
        *_comment(_("A Lost Worlds booklet. Fill it in from the paper, in any order.")),
        *_comment(_("To see what is still missing: {command}", command="kubik rules check")),
        *_comment(_("To proofread a page: {command}", command=f"kubik rules show {id} 2")),
        f"format = {FORMAT}",
        f"name = {format_inline(name)}",
        "",
        *_comment(_("Replace these three with the numbers on the character sheet.")),
        f"height = {model.height}",
        f"body_points = {model.body_points}",
        f"attacks = {model.attacks}",
        *_comment(_("true if the character wears a helm that a samurai could split.")),
        "helm = false",
        *_comment(_("The picture that a fight opens on.")),
        f"opening = {model.opening}",
    ]


def _format_names(model: Booklet) -> list[str]:
    return [
        *_comment(_("The headings on the character sheet. Add any that yours has.")),
        "[groups]",
        *(f"{id} = {format_inline(dump(name))}" for id, name in model.groups.items()),
        "",
        *_comment(_("Kinds of maneuver that instructions speak of, besides colours.")),
        "[tags]",
        *(f"{id} = {format_inline(dump(name))}" for id, name in model.tags.items()),
        "",
        *_comment(_("How many rows of each colour have no maneuver.")),
        "[blanks]",
        "# blue = 3",
        "",
        *_comment(_("What the character may still do without a weapon.")),
        "[disarmed]",
        '# only = [34, "yellow", "green", "brown"]',
        "# never = [40]",
    ]


def _format_sheet() -> list[str]:
    explanation = _(
        "The character sheet: a line for each maneuver, under its page number. Remove the # from "
        "the examples, and change them. A close maneuver has x, the number in its X column. One at "
        'extended range has range = "far". The colours are: {colours}.',
        colours=", ".join(COLOURS),
    )
    return [
        *_comment(explanation),
        "[sheet]",
        '# 36 = { group = "down-swing", name = "bash", colour = "orange", modifier = 4, x = 50 }',
        '# 8 = { group = "jump", name = "dodge", colour = "yellow", x = 52, tags = ["jump"] }',
        '# 46 = { group = "special", name = "pick up", colour = "green", x = 52, '
        "needs_disarmed = true }",
        '# 50 = { group = "extended-range", name = "charge", colour = "white", range = "far" }',
    ]


def _format_pictures(model: Booklet) -> list[str]:
    keys = {
        "score = 3": _("the score on the picture; leave it out if there is none"),
        'only = ["green", "yellow"]': _("what the next maneuver must be: colours, tags or pages"),
        'never = ["red", "thrust"]': _("what it must not be"),
        'range = "far"': _("the next maneuver is at extended range"),
        'bonus = { amount = 2, for = ["orange"] }': _("added to the next round's damage"),
        "redirect = { from = 53, to = 7 }": _("if you are on 53, turn to 7"),
        "disarms = true, rearms = true": _("the weapon is lost, or picked up"),
        "escape_from = true": _("an escape can begin here, as on 21 and 23"),
    }
    column = max(map(len, keys))
    explanation = _(
        "The pictures, which have the odd numbers. Remove the #, and type each caption as its "
        "name. After the name, add any of these keys, with commas between them:"
    )
    return [
        *_comment(explanation),
        *(f"#   {key:{column}}  {meaning}" for key, meaning in keys.items()),
        "[pictures]",
        *(f'# {page} = {{ name = "" }}' for page in sorted(model.pictures)),
    ]


def _format_movement(model: Booklet) -> list[str]:
    explanation = _(
        "The movement pages, which have the even numbers. Type each one's pairs between the "
        "quotes as they are printed, in any order. Pairs that end in 00 may be left out."
    )
    pages = sorted({theirs for theirs, _own in model.cells})
    return [
        *_comment(explanation),
        '#   2 = "2-49 10-13 18-37 26-00"',
        "[movement]",
        *(f'{page} = ""' for page in pages),
    ]
