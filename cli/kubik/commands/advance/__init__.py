"""`kubik advance`."""

from typing import Annotated, Any

import typer

from kubik.commands.advance.plan import Adviser, Plan, Records
from kubik.commands.cards import CardsArgument
from kubik.commands.changing import Draft, open_drafts, own_path, save_changes, tell
from kubik.commands.framework import command
from kubik.commands.options import DryRun, Faces, Json, Overrule, Seed, dice_source, integer, option
from kubik.commands.prompts import on_terminal
from kubik.commands.settings import open_library
from kubik.errors import UsageError
from kubik.i18n import N_, _
from kubik.storage.library import Library
from kubik.views.errors import warn
from kubik.views.plain import say


def _adviser(game: str, library: Library) -> Adviser:
    if game == "el5":
        from kubik.commands.advance.el5 import El5Adviser

        return El5Adviser(library)
    from kubik.commands.advance.lostworlds import LostWorldsAdviser

    return LostWorldsAdviser(library)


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
    cards: CardsArgument,
    fights: Annotated[
        list[str] | None, option("--fight", N_("FILE"), N_("Count a recorded fight, once only."))
    ] = None,
    fighter: Annotated[
        str | None, option("--as", N_("NAME"), N_("The card's name in that fight, if it differs."))
    ] = None,
    xp: Annotated[
        int | None, integer("--xp", N_("Experience for each card; may be negative."))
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
    if (deed and xp is None and not fights) or (fighter and (not fights or len(cards) > 1)):
        raise UsageError(_("--for goes with --xp or --fight, and --as with --fight and one card."))
    choices = [("life", "")] * life + [("crystals", "")] * crystals
    for kind, texts in (
        ("skill", skills),
        ("knowledge", knowledge),
        ("stat", stats),
        ("raise", raises),
    ):
        choices += [(kind, part) for text in texts or [] for part in text.split(",")]
    plan = Plan(xp, deed, tuple(choices), tuple(spells or ()), alignment, force)
    library, records = open_library(), Records(fights or [], fighter, force)
    plans = [plan] * len(cards)
    more: dict[str, Any] = {}
    if plan == Plan(force=force) and not fights:
        try:
            plans, more = _consult(cards, library, as_json)
        except (EOFError, KeyboardInterrupt):
            say()
            warn(_("Nothing was changed."))
            raise
        if not as_json and all(each == Plan() for each in plans):
            return

    def change(drafts: list[Draft]) -> None:
        dice = dice_source(seed, faces)
        for draft, own in zip(drafts, plans, strict=True):
            if own != Plan() or fights:
                own_path(draft.loaded)
                fates = records.count_for(draft)
                _adviser(draft.card.game, library).apply(draft, own, fates, dice)
        dice.finish()

    tell(save_changes(cards, library, change, dry_run), dry_run, as_json, **more)


def _consult(
    cards: list[str], library: Library, as_json: bool
) -> tuple[list[Plan], dict[str, Any]]:
    """Shows what each card could do, and on a terminal asks what it will."""
    plans, options = [], []
    for draft in open_drafts(cards, library):
        adviser = _adviser(draft.card.game, library)
        options.append({"card": draft.card.name, **adviser.options(draft.card)})
        may_ask = not as_json and draft.loaded.source.path is not None and on_terminal()
        plans.append(Plan() if as_json else adviser.consult(draft.card, may_ask))
    return plans, {"options": options}
