"""Finds what is wrong in Enchanted Land's tables although each value alone is well formed."""

from collections.abc import Callable, Iterator

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.el5.progression.levels import parse_curve
from kubik.el5.rulebook import Rulebook
from kubik.el5.terms import POOLS, STATS


def find_contradictions(rules: Rulebook) -> Iterator[tuple[str, KubikError]]:
    """Yields each fault, with the name of the table that is to blame for it."""
    for table, check in _CHECKS:
        for error in check(rules):
            yield table, error


def _make_fixed_list_error(key: str) -> KubikError:
    return KubikError(_("This list is fixed: entries can be changed, not added."), key=key)


def _check_stat_names(rules: Rulebook) -> Iterator[KubikError]:
    for stat in rules.stats.names.keys() - STATS:
        yield _make_fixed_list_error(f"names.{stat}")


def _check_pool_names(rules: Rulebook) -> Iterator[KubikError]:
    for pool in rules.pools.keys() - POOLS:
        yield _make_fixed_list_error(pool)


def _check_curve(curve: str, key: str) -> Iterator[KubikError]:
    try:
        parse_curve(curve)
    except KubikError as error:
        yield KubikError(error.message, fix=error.fix, key=key)


def _check_role_curves(rules: Rulebook) -> Iterator[KubikError]:
    for id, role in rules.roles.items():
        yield from _check_curve(role.curve, f"{id}.curve")


def _check_printed_curves(rules: Rulebook) -> Iterator[KubikError]:
    for curve in rules.levels.printed:
        yield from _check_curve(curve, f"printed.{curve}")
    for curve, thresholds in rules.levels.printed.items():
        if not thresholds or sorted(set(thresholds)) != list(thresholds):
            yield KubikError(_("The thresholds must rise."), key=f"printed.{curve}")


def _check_numbers_by_level(rules: Rulebook) -> Iterator[KubikError]:
    sections = {
        "monster": rules.preparing.monster._asdict(),
        "hero": rules.preparing.hero._asdict(),
    }
    for section, values in sections.items():
        for key, value in values.items():
            if value == ():
                yield KubikError(_("Give a number for level 0."), key=f"{section}.{key}")


def _check_smallest_coin(rules: Rulebook) -> Iterator[KubikError]:
    if not any(coin.worth == 1 and coin.in_change for coin in rules.money.coins.values()):
        yield KubikError(_("Change needs a coin that is worth 1."), key="coins")


def _check_skill_parents(rules: Rulebook) -> Iterator[KubikError]:
    for id in rules.skills:
        if _has_circular_parents(id, rules):
            yield KubikError(_("The parents run in a circle."), key=f"{id}.parent")


def _has_circular_parents(skill: str, rules: Rulebook) -> bool:
    seen = set()
    ancestor: str | None = skill
    while ancestor:
        if ancestor in seen:
            return True
        seen.add(ancestor)
        ancestor = rules.skills[ancestor].parent
    return False


def _check_role_skills(rules: Rulebook) -> Iterator[KubikError]:
    for id, role in rules.roles.items():
        if role.units and not any(rules.skills[skill].parent is None for skill in role.skills):
            cause = _("A role needs a primary skill to spend its units on.")
            yield KubikError(cause, key=f"{id}.skills")


_CHECKS: tuple[tuple[str, Callable[[Rulebook], Iterator[KubikError]]], ...] = (
    ("stats", _check_stat_names),
    ("pools", _check_pool_names),
    ("roles", _check_role_curves),
    ("levels", _check_printed_curves),
    ("preparing", _check_numbers_by_level),
    ("money", _check_smallest_coin),
    ("skills", _check_skill_parents),
    ("roles", _check_role_skills),
)
