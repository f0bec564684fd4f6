"""The questions of `hero new --paper`: whatever the flags have not said."""

from collections.abc import Callable
from functools import partial

from kubik.core import limits
from kubik.core.errors import UsageError
from kubik.core.i18n import _
from kubik.core.numerals import parse_whole
from kubik.el5.creation.new_hero import Wishes
from kubik.el5.creation.paper_hero import Paper, parse_gauge, parse_mastery
from kubik.el5.items import money
from kubik.el5.rulebook import Rulebook
from kubik.el5.terms import POOLS, STATS
from kubik.prompt.questions import ask, choose
from kubik.views.plain import paragraph, say


def _number(low: int, high: int, answer: str) -> int:
    if (value := parse_whole(answer)) is None or not low <= value <= high:
        raise UsageError(_("Give a number from {low} to {high}.", low=low, high=high))
    return value


def asked(wishes: Wishes, paper: Paper, rules: Rulebook) -> tuple[Wishes, Paper]:
    def pick(question: str, kind: str) -> str:
        names = rules.vocabularies[kind].names
        return choose(question, names, next(iter(names)))

    def text(label: str, check: Callable[[str], object]) -> str | None:
        """None for no answer."""
        return ask(f"{label}:", lambda answer: (check(answer), answer)[1] if answer else None)

    def several(label: str, kind: str, check: Callable[[str], object]) -> list[str]:
        def parse(answer: str) -> list[str]:
            return [(check(part), part)[1] for part in map(str.strip, answer.split(",")) if part]

        return ask(f"{label}:", parse, rules.vocabularies[kind].names)

    wishes = wishes._replace(
        race=wishes.race or pick(_("Race"), "race"),
        role=wishes.role or pick(_("Role"), "role"),
        alignment=wishes.alignment or pick(_("Alignment"), "alignment"),
    )
    say()
    stats = [ask(f"{rules.name('stat', s)}:", partial(_number, 1, limits.STAT)) for s in STATS]
    paragraph(
        _("Enter skips a line. A pool is 90 or 70/90. Lists have commas: sword 6/2/expert, bow 2."),
        "dim",
    )
    pools = {p: paper.pools.get(p) or text(rules.name("pool", p), parse_gauge) for p in POOLS}
    xp = paper.xp
    if xp is None and (answer := text(_("xp"), partial(_number, 0, limits.NUMBER))):
        xp = parse_whole(answer)
    wishes = wishes._replace(
        skills=wishes.skills or several(_("skills"), "skill", partial(parse_mastery, rules=rules)),
        spells=wishes.spells
        or several(_("spells and techniques"), "feat", partial(rules.find, "feat")),
    )
    items = paper.items or several(_("things"), "ware", str)
    coins = paper.coins or text(_("money"), partial(money.coins_in, rules=rules))
    return wishes, Paper(",".join(map(str, stats)), pools, xp, coins, items)
