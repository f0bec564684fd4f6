"""What the prompt shows by itself: its help, its welcome, and the party under the line."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.core.names import shortened
from kubik.el5.character import pools
from kubik.el5.character.card import Hero
from kubik.el5.rulebook import Rulebook
from kubik.views.el5.descriptions import condition_text
from kubik.views.plain import Part, paragraph, say, width
from kubik.workspace.workspace import Workspace


def turn_help() -> str:
    return _(
        "In a battle any other line is a turn: a strike, a target, the roll and the damage, "
        "such as “g2 14” or “spark g2 14 20”. Enter repeats the last strike at the last "
        "target, and kubik rolls what is left out."
    )


def show_crib(examples: Sequence[str]) -> None:
    half, column = -(-len(examples) // 2), max(map(len, examples)) + 1
    columns = (examples[:half], examples[half:]) if 2 * column <= width() else (examples, ())
    for left, right in zip_longest(*columns, fillvalue=""):
        say(f"{left:{column}}{right}".rstrip())
    say()
    paragraph(turn_help())
    paragraph(
        _(
            "A last word ! overrules the rules. Tab completes, and any command works without the "
            "word kubik."
        )
    )


def show_ready_heroes(heroes: Sequence[Hero], rules: Rulebook) -> None:
    say()
    paragraph(_("This folder has no cards yet. These heroes are ready to play:"))
    column = max(len(hero.shown_name) for hero in heroes) + 2
    for hero in heroes:
        who = ", ".join((rules.name("race", hero.race), rules.name("role", hero.role)))
        say("  ", (hero.shown_name.ljust(column), "bold"), who)
    paragraph(
        _(
            "Press Enter to take them all, and again for a first battle. Or choose some, as in "
            "“party ragna pip”, or make your own: “new Borin dwarf warrior”."
        )
    )
    say()


def show_first_turn(tag: str) -> None:
    paragraph(
        _(
            "Press Enter to strike, and kubik rolls. With real dice, type the target and the roll: "
            "“{tag} 14”. “auto” plays on for everybody, and “undo” takes a line back.",
            tag=tag,
        ),
        "cyan",
    )


def offer_status(line: str) -> list[list[Part]]:
    return [[(_("Enter: {line}", line=line), "cyan")]] if line else []


def party_status(work: Workspace) -> list[list[Part]]:
    line: list[Part] = []
    for member in work.party().members if work.has_party() else ():
        with suppress(KubikError):
            card, rules = work.card_file(member).creature, work.library.el5
            life, crystals = (pools.gauge(card, pool, rules) for pool in ("life", "crystals"))
            cell = [shortened(card.shown_name, 20), f"{life.current}/{life.maximum}"]
            cell += [_("cr {n}", n=crystals.current)] * bool(getattr(card, "spells", ()))
            cell += [condition_text(condition, rules) for condition in card.conditions]
            style = "red" if life.current * 3 < life.maximum else ""
            line += [" · ", (" ".join(cell).replace(" ", "\N{NO-BREAK SPACE}"), style)]
    return [line[1:]] if line else []
