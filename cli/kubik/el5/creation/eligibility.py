"""Which roles and alignments go with a race and its rolls."""

from collections.abc import Iterator, Mapping

from kubik.core.i18n import _
from kubik.el5.rulebook import Rulebook


def allowed_alignments(race: str, role: str, rules: Rulebook) -> list[str]:
    """Returns the alignments that both the race and the role allow."""
    for_role = rules.roles[role].alignments or rules.alignments
    return [id for id in for_role if id not in rules.races[race].barred_alignments]


def alignments_to_offer(race: str, role: str, rules: Rulebook) -> list[str]:
    """Returns the allowed alignments, or all of them for a race and a role that share none."""
    return allowed_alignments(race, role, rules) or list(rules.alignments)


def alignment_objections(race: str, role: str, alignment: str, rules: Rulebook) -> Iterator[str]:
    """Yields the reasons why the race or the role cannot have this alignment."""
    if alignment in rules.races[race].barred_alignments:
        yield _(
            "The race {race} never has the alignment {alignment}.",
            race=rules.name("race", race),
            alignment=rules.name("alignment", alignment),
        )
    for_role = rules.roles[role].alignments
    if for_role and alignment not in for_role:
        yield _(
            "The role {role} allows only these alignments: {alignments}.",
            role=rules.name("role", role),
            alignments=rules.join_names("alignment", for_role),
        )


def race_objections(race: str, role: str, rules: Rulebook) -> Iterator[str]:
    """Yields an objection if the race is barred from the role, or shares no alignment with it."""
    if role in rules.races[race].barred_roles or not allowed_alignments(race, role, rules):
        yield _(
            "The race {race} never takes the role {role}.",
            race=rules.name("race", race),
            role=rules.name("role", role),
        )


def stat_objections(stats: Mapping[str, int], role: str, rules: Rulebook) -> Iterator[str]:
    """Yields an objection for each characteristic that is below the role's minimum."""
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
    """Returns the roles that are open to this race with these characteristics."""
    return [
        role
        for role in rules.roles
        if not any(race_objections(race, role, rules))
        and not any(stat_objections(stats, role, rules))
    ]
