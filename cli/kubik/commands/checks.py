"""`kubik roll --hero`: a roll that a hero's characteristic or skill makes easier."""

from typing import Any

from kubik.commands.session import Session
from kubik.dice.expression import Expression
from kubik.el5.card import as_hero
from kubik.el5.derived import check_bonus
from kubik.errors import UsageError
from kubik.i18n import _
from kubik.views.odds import chance_text, work_out
from kubik.views.plain import number, paragraph


def prepare_check(
    session: Session,
    expression: Expression,
    need: int | None,
    typed: str | None,
    stat: str | None,
    skill: str | None,
    quiet: bool,
) -> tuple[int, dict[str, Any]]:
    """What this hero needs to roll, and more keys for the JSON."""
    if need is None or not typed or not (stat or skill):
        raise UsageError(
            _("--hero goes with --need, and with --stat or --skill."),
            fix=_("Write it like this: {example}", example="--need 14 --hero pip --stat dexterity"),
        )
    library = session.library
    hero, rules = as_hero(session.read(typed).card), library.el5
    stat, skill = stat and rules.find("stat", stat), skill and rules.find("skill", skill)
    lines = check_bonus(hero, stat, skill, rules)
    bonus = sum(line.value for line in lines)
    chance = work_out(expression).at_least(need - bonus)
    if not quiet:
        steps = "".join(
            f" {'+' if value < 0 else '−'} {abs(value)} ({label})" for label, value in lines
        )
        paragraph(
            _(
                "{name} needs {arithmetic}; the chance is {chance}",
                name=hero.shown_name,
                arithmetic=f"{number(need)}{steps} = {number(need - bonus)}",
                chance=chance_text(chance),
            )
        )
    return need - bonus, {"asked": need, "modifier": bonus, "chance": chance}
