"""The questions of `hero new --paper`: whatever the flags have not said."""

from collections.abc import Callable, Mapping
from functools import partial

from kubik.core import limits
from kubik.core.errors import UsageError
from kubik.core.i18n import _
from kubik.core.names import Name
from kubik.core.numerals import parse_whole
from kubik.el5.creation.new_hero import Wishes
from kubik.el5.creation.paper_hero import Paper, parse_gauge, parse_mastery
from kubik.el5.items import money
from kubik.el5.rulebook import Rulebook
from kubik.el5.terms import POOLS, STATS
from kubik.prompt.questions import ask, choose
from kubik.views.plain import paragraph, say


def ask_for_paper_hero(wishes: Wishes, paper: Paper, rules: Rulebook) -> tuple[Wishes, Paper]:
    """Returns what the flags have said, with the player's answers for all the rest."""
    race = wishes.race or _ask_for_id(_("Race"), "race", rules)
    role = wishes.role or _ask_for_id(_("Role"), "role", rules)
    alignment = wishes.alignment or _ask_for_id(_("Alignment"), "alignment", rules)
    say()
    stats = _ask_for_stats(rules)
    paragraph(
        _("Enter skips a line. A pool is 90 or 70/90. Lists have commas: sword 6/2/expert, bow 2."),
        "dim",
    )
    pools = {}
    for pool in POOLS:
        pools[pool] = paper.pools.get(pool) or _ask_for_text(rules.name("pool", pool), parse_gauge)
    xp = _ask_for_xp() if paper.xp is None else paper.xp
    skills = wishes.skills or _ask_for_list(
        _("skills"), rules.vocabularies["skill"].names, partial(parse_mastery, rules=rules)
    )
    spells = wishes.spells or _ask_for_list(
        _("spells and techniques"), rules.vocabularies["feat"].names, partial(rules.find, "feat")
    )
    # A thing need not be in the shop, so any text will do.
    items = paper.items or _ask_for_list(_("things"), rules.vocabularies["ware"].names, check=str)
    coins = paper.coins or _ask_for_text(_("money"), partial(money.parse_coins, rules=rules))
    wishes = wishes._replace(
        race=race, role=role, alignment=alignment, skills=skills, spells=spells
    )
    return wishes, Paper(stats, pools, xp, coins, items)


def _parse_number(low: int, high: int, answer: str) -> int:
    number = parse_whole(answer)
    if number is None or not low <= number <= high:
        raise UsageError(_("Give a number from {low} to {high}.", low=low, high=high))
    return number


def _ask_for_id(question: str, kind: str, rules: Rulebook) -> str:
    """Offers all the ids of one kind, with the first as the default."""
    names = rules.vocabularies[kind].names
    return choose(question, names, next(iter(names)))


def _ask_for_stats(rules: Rulebook) -> str:
    """Returns the characteristics as `--stats` would give them."""
    parse_stat = partial(_parse_number, 1, limits.STAT)
    values = [ask(f"{rules.name('stat', stat)}:", parse_stat) for stat in STATS]
    return ",".join(str(value) for value in values)


def _ask_for_xp() -> int | None:
    answer = _ask_for_text(_("xp"), partial(_parse_number, 0, limits.NUMBER))
    return parse_whole(answer) if answer else None


def _ask_for_text(label: str, check: Callable[[str], object]) -> str | None:
    """Returns an answer to which `check` raises no error, as it was typed, or None for none."""

    def parse_answer(answer: str) -> str | None:
        if not answer:
            return None
        check(answer)
        return answer

    return ask(f"{label}:", parse_answer)


def _ask_for_list(
    label: str, completions: Mapping[str, Name], check: Callable[[str], object]
) -> list[str]:
    """Returns the parts of an answer with commas, to none of which `check` raises an error."""

    def parse_answer(answer: str) -> list[str]:
        parts = [part.strip() for part in answer.split(",") if part.strip()]
        for part in parts:
            check(part)
        return parts

    return ask(f"{label}:", parse_answer, completions)
