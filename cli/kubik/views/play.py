"""What the prompt shows by itself: its help, its welcome, and the party under the line."""

from collections.abc import Sequence
from contextlib import suppress

from kubik.core.errors import KubikError
from kubik.core.i18n import _, ngettext
from kubik.core.names import shorten_text
from kubik.el5.character import pools
from kubik.el5.character.card import Creature, Hero
from kubik.el5.rulebook import Rulebook
from kubik.views.el5.descriptions import condition_text, is_life_low
from kubik.views.plain import Part, keep_together, paragraph, say, show_wrapped
from kubik.views.presenter import battle_view
from kubik.workspace.open_battle import OpenBattle
from kubik.workspace.workspace import Workspace

_LONGEST_NAME_IN_STATUS = 20


def turn_help() -> str:
    return _(
        "In a battle any other line is a turn: a strike, a target, the roll and the damage, "
        "such as “g2 14” or “spark g2 14 20”. Enter repeats the last strike at the last "
        "target, and kubik rolls what is left out."
    )


def battle_over_hint() -> str:
    return _("For the experience and the loot, type end.")


def help_word_hint() -> str:
    return _("Type help for the short words.")


def first_adventure_line(title: str, needs_party: bool) -> str:
    if needs_party:
        return _("adventure {title} ready-made", title=title)
    return _("adventure {title}", title=title)


def show_greeting() -> None:
    paragraph(_("Type help, tutorial (for Lost Worlds), or quit. All is saved as you go."), "dim")


def show_ready_heroes(heroes: Sequence[Hero], rules: Rulebook) -> None:
    say()
    paragraph(_("This folder has no cards yet. These heroes are ready to play:"))
    column = max(len(hero.shown_name) for hero in heroes) + 2
    for hero in heroes:
        who = ", ".join((rules.name("race", hero.race), rules.name("role", hero.role)))
        say("  ", (hero.shown_name.ljust(column), "bold"), who)
    paragraph(
        _(
            "Press Enter to take the first four on an adventure. Or choose some, as in "
            "“party ragna pip”, or make your own: “new Borin dwarf warrior”."
        )
    )
    paragraph(_("For the duelling game Lost Worlds, type tutorial."))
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


def offer_status(line: str, meaning: str) -> list[list[Part]]:
    if not line:
        return [[(meaning, "dim")]] if meaning else []
    return [[(_("Enter: {line}", line=line), "cyan"), (f" · {meaning}" if meaning else "", "dim")]]


def list_turn_lines(battle: OpenBattle) -> list[list[Part]]:
    """Returns whose turn it is and what they can do, or else how to end the battle."""
    lines = battle_view(battle).turn_lines()
    if battle.turn is None:
        lines.append([(battle_over_hint(), "dim")])
    return lines


def show_turn_lines(lines: Sequence[Sequence[Part]]) -> None:
    for line in lines:
        show_wrapped(*line)


def more_lines_hint(count: int) -> list[Part]:
    text = ngettext("Space: {n} more line", "Space: {n} more lines", count)
    return [(text, "cyan")]


def party_status(work: Workspace) -> list[list[Part]]:
    """Returns the line of the party's life, without the members whose cards do not open."""
    if not work.has_party():
        return []
    line: list[Part] = []
    for member in work.party().members:
        with suppress(KubikError):
            cell = _member_status(work.load_card(member).creature, work.library.el5)
            if line:
                line.append(" · ")
            line.append(cell)
    return [line] if line else []


def _member_status(card: Creature, rules: Rulebook) -> Part:
    life = pools.gauge(card, "life", rules)
    words = [
        shorten_text(card.shown_name, _LONGEST_NAME_IN_STATUS),
        f"{life.current}/{life.maximum}",
    ]
    if isinstance(card, Hero) and card.spells:
        words.append(_("cr {n}", n=pools.gauge(card, "crystals", rules).current))
    words += [condition_text(condition, rules) for condition in card.conditions]
    style = "red" if is_life_low(life.current, life.maximum) else ""
    return keep_together(" ".join(words)), style
