"""`kubik hero damage`, `heal` and `rest`."""

from typing import Annotated

from kubik import limits
from kubik.commands.cards import CardArgument, CardsArgument, as_creature
from kubik.commands.changing import Draft, own_path, save_changes, tell
from kubik.commands.framework import command
from kubik.commands.options import (
    DryRun,
    Faces,
    Json,
    Overrule,
    Seed,
    argument,
    dice_source,
    integer,
    option,
    parse_whole,
)
from kubik.commands.settings import open_library
from kubik.dice import notation, rolling
from kubik.el5 import pools
from kubik.errors import UsageError
from kubik.i18n import N_, _

Pool = Annotated[
    str, option("--pool", N_("POOL"), N_("life (the default), crystals or character."))
]


def _amount(text: str | None, faces: str | None, seed: int | None, notes: list[str]) -> int:
    """A number or a roll; with no text, more than any pool holds."""
    dice = dice_source(seed, faces)
    amount = 2 * limits.NUMBER if text is None else parse_whole(text)
    if amount is None:
        roll = rolling.roll(notation.parse(text or ""), dice)
        amount = max(roll.total, 0)
        notes.append(f"{text}: {roll.faces()} → {amount}")
    dice.finish()
    if amount < 0:
        raise UsageError(_("{value} is below the limit of {low}.", value=amount, low=0))
    return amount


def _shift(
    card: str, pool: str, sign: int, text: str | None, faces: str | None, seed: int | None,
    force: bool, dry_run: bool, as_json: bool,
) -> None:  # fmt: skip
    library = open_library()

    def change(drafts: list[Draft]) -> None:
        (draft,), rules = drafts, library.el5
        creature = as_creature(draft.card)
        own_path(draft.loaded)
        pools.require_alive(creature, rules, force)
        amount = sign * _amount(text, faces, seed, draft.notes)
        draft.card = pools.shifted(creature, rules.find("pool", pool), amount, rules)

    tell(save_changes([card], library, change, dry_run), dry_run, as_json)


@command(
    N_("Take life, crystals or character points off a card."),
    "kubik hero damage borin 7",
    "kubik hero damage borin 2d6 --pool character",
    signed_arguments=True,
)
def damage(
    card: CardArgument,
    amount: Annotated[str, argument(N_("AMOUNT"), N_("A number or a roll."))],
    pool: Pool = "life",
    faces: Faces = None,
    seed: Seed = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    _shift(card, pool, -1, amount, faces, seed, True, dry_run, as_json)


@command(
    N_("Give life, crystals or character points back."),
    "kubik hero heal borin 5",
    "kubik hero heal mira --pool crystals",
    details=N_("Only --force brings the dead back."),
    signed_arguments=True,
)
def heal(
    card: CardArgument,
    amount: Annotated[
        str | None, argument(N_("AMOUNT"), N_("A number or a roll; by default, in full."))
    ] = None,
    pool: Pool = "life",
    faces: Faces = None,
    seed: Seed = None,
    force: Overrule = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    _shift(card, pool, 1, amount, faces, seed, force, dry_run, as_json)


@command(
    N_("Sleep a night."),
    "kubik hero rest borin mira",
    "kubik hero rest borin --nights 3",
    details=N_(
        "A night restores part of what each pool lacks. One die a night for each such pool sets "
        "the percentage: life first, then crystals, then character points."
    ),
)
def rest(
    cards: CardsArgument,
    nights: Annotated[int, integer("--nights", N_("How many nights."), 1, 1000)] = 1,
    faces: Faces = None,
    seed: Seed = None,
    force: Overrule = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    library = open_library()

    def change(drafts: list[Draft]) -> None:
        rules, dice = library.el5, dice_source(seed, faces)
        for draft in drafts:
            creature = as_creature(draft.card)
            own_path(draft.loaded)
            pools.require_alive(creature, rules, force)
            for _night in range(nights):
                creature, recoveries = pools.rest(creature, dice, rules)
                draft.notes += [
                    _(
                        "{pool}: {percent}% of the missing {missing} = {restored}",
                        **{**each._asdict(), "pool": rules.name("pool", each.pool)},
                    )
                    for each in recoveries
                ]
            draft.card = creature
        dice.finish()

    tell(save_changes(cards, library, change, dry_run), dry_run, as_json)
