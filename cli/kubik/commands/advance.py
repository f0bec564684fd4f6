"""`kubik advance`."""

from itertools import repeat
from typing import Annotated, Any

import typer

from kubik.actions.advance import Advance, Progress
from kubik.commands.framework import command
from kubik.commands.options import (
    CardsArgument,
    DryRun,
    Faces,
    Json,
    Overrule,
    Seed,
    count_option,
    option,
)
from kubik.commands.session import Session
from kubik.core.errors import UsageError
from kubik.core.i18n import N_, _


@command(
    N_("Add experience after a game, and spend it."),
    "kubik advance kenji --fight fight.toml --raise 36",
    "kubik advance borin mira --xp 700 --for quest",
    "kubik advance borin --skill sword --life",
    "kubik advance kenji",
    details=N_(
        "With no flags it shows what can be raised, and on a terminal lets you choose. Each flag "
        "that spends something may be repeated.\n"
        "Deeds: kill, self-defence, murder, quest, good-deed, evil-deed, peace, worship, heresy, "
        "discovery. The hero's alignment decides what each is worth."
    ),
)
def advance(
    session: Session,
    cards: CardsArgument,
    fights: Annotated[
        list[str] | None, option("--fight", N_("FILE"), N_("Count a recorded fight, once only."))
    ] = None,
    fighter: Annotated[
        str | None, option("--as", N_("NAME"), N_("The card's name in that fight, if it differs."))
    ] = None,
    xp: Annotated[
        int | None, count_option("--xp", N_("Experience for each card; may be negative."))
    ] = None,
    raises: Annotated[
        list[str] | None,
        option(
            "--raise", N_("MANEUVER"), N_("Lost Worlds: raise this row, such as 36 or blank-blue.")
        ),
    ] = None,
    deed: Annotated[
        str | None, option("--for", N_("DEED"), N_("EL-5: what the experience is for."))
    ] = None,
    skills: Annotated[
        list[str] | None, option("--skill", N_("SKILL"), N_("EL-5: spend a level on a unit."))
    ] = None,
    knowledge: Annotated[
        list[str] | None,
        option("--knowledge", N_("SKILL"), N_("EL-5: spend a level on knowledge.")),
    ] = None,
    life: Annotated[
        int, typer.Option("--life", count=True, help=N_("EL-5: spend a level on a die of life."))
    ] = 0,
    crystals: Annotated[
        int,
        typer.Option(
            "--crystals", count=True, help=N_("EL-5: spend a level on a die of crystals.")
        ),
    ] = 0,
    stats: Annotated[
        list[str] | None,
        option("--stat", N_("STAT"), N_("EL-5: spend a level on a characteristic of the role.")),
    ] = None,
    spells: Annotated[
        list[str] | None,
        option("--spell", N_("SPELL"), N_("Prefer this among what new knowledge brings.")),
    ] = None,
    alignment: Annotated[
        str | None, option("--alignment", N_("ALIGNMENT"), N_("EL-5: change the alignment."))
    ] = None,
    faces: Faces = None,
    seed: Seed = None,
    force: Overrule = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    is_deed_astray = bool(deed) and xp is None and not fights
    is_fighter_astray = bool(fighter) and (not fights or len(cards) > 1)
    if is_deed_astray or is_fighter_astray:
        raise UsageError(_("--for goes with --xp or --fight, and --as with --fight and one card."))
    choices = (
        *repeat(("life", ""), life),
        *repeat(("crystals", ""), crystals),
        *_parse_choices("skill", skills),
        *_parse_choices("knowledge", knowledge),
        *_parse_choices("stat", stats),
        *_parse_choices("raise", raises),
    )
    from_flags = Progress(xp, deed, choices, tuple(spells or ()), alignment)
    progress = [from_flags]
    more_json: dict[str, Any] = {}
    if from_flags == Progress() and not fights:
        from kubik.commands.level_choices import ask_for_progress

        progress, options = ask_for_progress(cards, session, as_json)
        more_json["options"] = options
        if not as_json and all(chosen == Progress() for chosen in progress):
            return
    action = Advance(tuple(cards), tuple(progress), tuple(fights or ()), fighter, force)
    result = session.perform(action, dry_run, seed, faces)
    session.show(result, as_json, advise=True, **more_json)


def _parse_choices(kind: str, texts: list[str] | None) -> list[tuple[str, str]]:
    """Returns a choice of this kind for each name in a flag's values, which may have commas."""
    return [(kind, name) for text in texts or [] for name in text.split(",")]
