"""Which roles and alignments go with a race and its rolls."""

from collections.abc import Iterator, Mapping

from kubik.core.i18n import _
from kubik.el5.rulebook import Rulebook


def allowed_alignments(race: str, role: str, rules: Rulebook) -> list[str]:
    barred = rules.races[race].barred_alignments
    return [id for id in rules.roles[role].alignments or rules.alignments if id not in barred]


def alignment_objections(race: str, role: str, alignment: str, rules: Rulebook) -> Iterator[str]:
    name, only = rules.name("alignment", alignment), rules.roles[role].alignments
    if alignment in rules.races[race].barred_alignments:
        yield _(
            "The race {race} never has the alignment {alignment}.",
            race=rules.name("race", race),
            alignment=name,
        )
    if only and alignment not in only:
        yield _(
            "The role {role} allows only these alignments: {alignments}.",
            role=rules.name("role", role),
            alignments=rules.listed("alignment", only),
        )


def race_objections(race: str, role: str, rules: Rulebook) -> Iterator[str]:
    if role in rules.races[race].barred_roles or not allowed_alignments(race, role, rules):
        yield _(
            "The race {race} never takes the role {role}.",
            race=rules.name("race", race),
            role=rules.name("role", role),
        )


def stat_objections(stats: Mapping[str, int], role: str, rules: Rulebook) -> Iterator[str]:
    for stat, least in rules.roles[role].minimums.items():
        if stats[stat] < least:
            yield _(
                "The role {role} needs {stat} {least}, and the roll gave {value}.",
                role=rules.name("role", role),
                stat=rules.name("stat", stat),
                least=least,
                value=stats[stat],
            )


def allowed_roles(race: str, stats: Mapping[str, int], rules: Rulebook) -> list[str]:
    return [
        role
        for role in rules.roles
        if not any(race_objections(race, role, rules))
        and not any(stat_objections(stats, role, rules))
    ]
